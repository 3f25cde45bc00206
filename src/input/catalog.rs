//! What the manifests say of the grids in and below their folders.
//!
//! A manifest claims a grid by its path, or else by its cells.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::discover::GridFile;
use super::manifest::{Column, Entry, Manifest};
use super::source::Source;
use crate::error::Result;
use crate::grid::Size;
use crate::order;
use crate::problems::{Problem, ProblemName, Puzzle};
use crate::text::portable;

/// The manifests of each absolute folder.
#[derive(Default)]
pub struct Catalog(HashMap<PathBuf, Vec<Indexed>>);

struct Indexed {
    path: PathBuf,
    manifest: Manifest,
    by_input: HashMap<Box<str>, usize>,
    /// Only a grid that was moved or renamed asks for it.
    by_grid_hash: OnceLock<HashMap<Box<str>, usize>>,
    /// Each problem that it lists, with the limit that was last recorded for it.
    problems: HashMap<ProblemName, Option<Size>>,
}

impl Catalog {
    /// The manifests in these absolute folders and above them. They need tell only of `only_file`.
    pub fn above(folders: &[&Path], only_file: Option<&Path>) -> Result<Self> {
        let homes = order::distinct(folders.iter().flat_map(|folder| folder.ancestors()));
        let mut catalog = Self::default();
        for home in homes {
            for path in Manifest::NAMES.map(|name| home.join(name)) {
                if path.is_file() {
                    let only_input = only_file.and_then(|file| file.strip_prefix(home).ok());
                    catalog.add(home, &Source::file(path), only_input.map(portable).as_deref())?;
                }
            }
        }
        Ok(catalog)
    }

    /// Adds the manifest of an absolute folder, unless it is there already.
    pub fn add(&mut self, home: &Path, source: &Source, only_input: Option<&str>) -> Result<()> {
        let path = home.join(source.path.file_name().unwrap_or_default());
        let known = self.0.entry(home.into()).or_default();
        if known.iter().all(|indexed| indexed.path != path) {
            known.push(Indexed::new(path, Manifest::read(source, only_input)?));
        }
        Ok(())
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.values().flatten().map(|indexed| &*indexed.path)
    }

    /// A problem that is not built in, if a manifest lists one.
    pub fn own_problem(&self) -> Option<ProblemName> {
        let listed = self.0.values().flatten().flat_map(|indexed| indexed.problems.keys());
        listed.copied().filter(|problem| problem.built_in().is_none()).min()
    }

    pub fn covers(&self, file: &GridFile) -> bool {
        self.over(file).next().is_some()
    }

    /// The row that has a file's path.
    pub fn by_path(&self, file: &GridFile) -> Option<&Entry> {
        self.over(file).find_map(|(home, indexed)| {
            let input = file.folder().strip_prefix(home).ok()?.join(file.source.path.file_name()?);
            Some(&indexed.manifest.entries[*indexed.by_input.get(&*portable(&input))?])
        })
    }

    /// The row that has a grid's cells, under its problem or a look-alike. Where both are listed,
    /// the file's name decides.
    pub fn by_cells(&self, file: &GridFile, puzzle: &Puzzle) -> Option<&Entry> {
        let problems = [puzzle.problem()].into_iter().chain(puzzle.problem().look_alikes());
        let rows = problems.filter_map(|problem| {
            let mut listing = self.over(file).filter(|(_, indexed)| indexed.has(problem));
            listing.find_map(|(_, indexed)| indexed.with_hash(&puzzle.hash_as(problem)))
        });
        let name = file.source.path.file_name();
        rows.min_by_key(|row| Path::new(row.get(Column::Input)).file_name() != name)
    }

    /// What one of its rows has in the user's own columns, by their names.
    pub fn own_values(&self, file: &GridFile, entry: &Entry) -> Vec<(String, String)> {
        let mut manifests = self.over(file).map(|(_, indexed)| &indexed.manifest);
        let home = manifests.find(|manifest| manifest.entries.element_offset(entry).is_some());
        home.map(|manifest| manifest.own_values(entry)).unwrap_or_default()
    }

    /// The limit of the nearest corpus that has one for this problem.
    pub fn max_size(&self, file: &GridFile, problem: &Problem) -> Option<Size> {
        self.over(file)
            .find_map(|(_, indexed)| *indexed.problems.get(&ProblemName(problem.name))?)
    }

    /// The least size that covers every limit that is recorded for this problem.
    pub fn largest_max_size(&self, problem: &Problem) -> Option<Size> {
        let entries = self.0.values().flatten().flat_map(|indexed| &indexed.manifest.entries);
        let limits = entries
            .filter(|entry| entry.get(Column::Problem) == problem.name)
            .filter_map(Entry::max_size);
        limits.reduce(|a, b| Size { rows: a.rows.max(b.rows), cols: a.cols.max(b.cols) })
    }

    /// The manifests that cover a file, nearest first, each with its own folder.
    fn over<'a, 'f>(
        &'a self,
        file: &'f GridFile,
    ) -> impl Iterator<Item = (&'a Path, &'a Indexed)> + use<'a, 'f> {
        let may_be_covered = !self.0.is_empty() && !file.source.is_stream();
        let above = file.folder().ancestors().take_while(move |_| may_be_covered);
        let homes = above.filter_map(|home| self.0.get_key_value(home));
        homes.flat_map(|(home, all)| all.iter().map(move |indexed| (&**home, indexed)))
    }
}

impl Indexed {
    fn new(path: PathBuf, manifest: Manifest) -> Self {
        let problems = manifest.problems();
        let by_input = places_by(&manifest, Column::Input);
        Self { path, manifest, by_input, by_grid_hash: OnceLock::new(), problems }
    }

    fn has(&self, problem: &Problem) -> bool {
        self.problems.contains_key(&ProblemName(problem.name))
    }

    fn with_hash(&self, grid_hash: &str) -> Option<&Entry> {
        let places = self.by_grid_hash.get_or_init(|| places_by(&self.manifest, Column::GridHash));
        Some(&self.manifest.entries[*places.get(grid_hash)?])
    }
}

fn places_by(manifest: &Manifest, column: Column) -> HashMap<Box<str>, usize> {
    manifest.entries.iter().map(|entry| entry.get(column).into()).zip(0..).collect()
}

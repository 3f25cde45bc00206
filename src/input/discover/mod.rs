//! Finds the grids among files, folders and zips, and the stored answers that belong to them.
//!
//! `walk` lists the files, `name` gives each a key, and `pair` looks at the files of one key.

mod name;
mod pair;
mod root;
mod walk;

use std::cmp::Ordering;
use std::path::{Path, PathBuf};
use std::ptr;
use std::sync::Arc;

use rayon::iter::Either;
use rayon::prelude::*;

use self::name::{Key, Kind};
use self::pair::{Paired, pair};
use self::root::{Root, RootKind, list};
use self::walk::{Folder, Listed, Reason};
pub use self::walk::{absolute, is_zip};
use super::catalog::Catalog;
use super::source::Source;
use crate::error::{Result, refuse};
use crate::order::{self, Order};
use crate::parallel;
use crate::problems::Problem;
use crate::text::shown;

/// A file of grids with its answers, or a finding that takes a grid's place.
pub struct GridFile {
    pub source: Source,
    pub answers: Vec<Source>,
    folder: Arc<Folder>,
    /// Which of the caller's paths led to it.
    root: usize,
    /// The number in a path such as `post.txt#2`.
    pub only_case: Option<usize>,
    /// Whether the caller named it, and it is no source code.
    pub may_be_matrix: bool,
}

#[derive(Default)]
pub struct Discovery {
    pub files: Vec<GridFile>,
    /// Files in the folders that are neither grids nor belong to one.
    pub passed_over: Vec<PathBuf>,
    pub catalog: Catalog,
    pub listings: Listings,
}

/// The lists that the files were found in. They are of no further use, but to free them before the
/// grids are done would slow every later allocation.
#[derive(Default)]
pub struct Listings(Vec<Vec<Listed>>);

impl GridFile {
    /// The absolute path of its folder.
    pub fn folder(&self) -> &Path {
        &self.folder.path
    }
}

/// The grids of `problems` at these paths.
pub fn discover(
    paths: &[&Path],
    problems: &[&'static Problem],
    allows_source_code: bool,
) -> Result<Discovery> {
    let root_at = |(index, path): (usize, &&Path)| {
        let mut root = Root::at(path, index, allows_source_code)?;
        root.source.hold()?;
        Ok(root)
    };
    let roots: Vec<_> = paths.iter().enumerate().map(root_at).collect::<Result<_>>()?;
    let homes = order::distinct(
        roots.iter().filter(|root| !root.source.is_stream()).map(|root| &*root.folder),
    );
    // Two paths may name two cases of one file, so each of those is listed by itself.
    let (numbered, whole): (Vec<_>, Vec<_>) = roots.iter().partition(|root| root.case.is_some());
    let (listed, catalog) = parallel::both(|| list(&whole), || Catalog::above(&homes, None));

    let mut found = Discovery { catalog: catalog?, ..Discovery::default() };
    found.add(listed?, problems, None)?;
    for root in numbered {
        found.add(list(&[root])?, problems, root.case)?;
    }
    if roots.len() > 1 {
        found.files.order_by_key(|file| file.root);
    }
    Ok(found)
}

/// The file at one path, without a search for its answers. It starts no threads, and reads only
/// what it needs of a manifest, as `solve` must start quickly.
pub fn discover_one(path: &Path) -> Result<Discovery> {
    let root = Root::at(path, 0, false)?;
    let (file, catalog) = match root.kind {
        RootKind::Folder => refuse!("{} is a folder; name one file in it", shown(path)),
        RootKind::Zip => {
            refuse!("{} is a zip; name one file in it, as in tests.zip/1.in", shown(path))
        }
        RootKind::Member => {
            let Discovery { mut files, catalog, .. } = discover(&[path], crate::PROBLEMS, false)?;
            (files.remove(0), catalog)
        }
        RootKind::File => {
            let home = Some(&*root.folder).filter(|_| !root.source.is_stream());
            let only_file = root.folder.join(root.source.path.file_name().unwrap_or_default());
            let file = GridFile { only_case: root.case, ..root.as_listed().as_grid() };
            (file, Catalog::above(home.as_slice(), Some(&only_file))?)
        }
    };
    Ok(Discovery { files: vec![file], catalog, ..Discovery::default() })
}

/// The existing files that would be taken for the answers of a grid at this path.
pub fn answers_of(grid: &Path, problem: &'static Problem) -> Result<Vec<PathBuf>> {
    let root = Root::of_file(Source::file(grid), 0)?;
    let (files, _) = sort_out(&list(&[&root])?, &[problem]);
    let answers = files.into_iter().flat_map(|file| file.answers);
    Ok(answers.map(|answer| answer.path.strip_prefix(".").unwrap_or(&answer.path).into()).collect())
}

/// Sorts the names of grids as the files of a folder are sorted, with numbers as numbers.
pub fn order_of(name: &str) -> Vec<u8> {
    Key::of_file(name.as_ref()).0.bytes
}

/// Whether a file's ending is a word for an answer.
pub fn is_named_as_answer(path: &Path) -> bool {
    path.file_name().is_some_and(|name| Key::of_file(name).1 == Kind::Answer)
}

impl Discovery {
    fn add(
        &mut self,
        listed: Vec<Listed>,
        problems: &[&'static Problem],
        only_case: Option<usize>,
    ) -> Result<()> {
        let is_within_a_root =
            |file: &&Listed| file.reason == Reason::Searched || file.source.is_member();
        for manifest in listed.iter().filter(|file| file.is_manifest).filter(is_within_a_root) {
            self.catalog.add(&manifest.folder.path, &manifest.source, None)?;
        }
        let (files, passed_over) = sort_out(&listed, problems);
        self.files.extend(files.into_iter().map(|file| GridFile { only_case, ..file }));
        self.passed_over.extend(passed_over);
        self.listings.0.push(listed);
        Ok(())
    }
}

/// The grids in order, each with its answers, and the files that are passed over.
fn sort_out(listed: &[Listed], problems: &[&'static Problem]) -> (Vec<GridFile>, Vec<PathBuf>) {
    let mut sorted = Vec::new();
    listed.par_iter().map(|file| (sort_key(file), file)).collect_into_vec(&mut sorted);
    // Unlike the unstable sort, this one has no pass that a single thread must make.
    sorted.par_sort_by(|(key, _), (other_key, _)| {
        // Most files that are compared lie in one folder.
        let by_folder =
            if ptr::eq(key.0, other_key.0) { Ordering::Equal } else { key.0.cmp(other_key.0) };
        by_folder.then_with(|| (key.1, key.2).cmp(&(other_key.1, other_key.2)))
    });
    let groups = sorted.par_chunk_by(|(key, _), (other_key, _)| key == other_key);
    let paired = groups.flat_map_iter(|group| {
        let files = group.iter().map(|&(_, file)| file).filter(|file| !file.is_manifest);
        pair(files.collect(), problems)
    });
    paired.partition_map(|file| match file {
        Paired::Grid(grid) => Either::Left(grid),
        Paired::PassedOver(source) => Either::Right(source.path),
    })
}

/// A file's whole key. The number is the start of its last part, which spares most comparisons a
/// trip to memory.
fn sort_key(file: &Listed) -> (&[u8], u128, &[u8]) {
    let name = &file.key.bytes;
    let mut start = [0; 16];
    let length = name.len().min(start.len());
    start[..length].copy_from_slice(&name[..length]);
    (&file.folder.key.bytes, u128::from_be_bytes(start), name)
}

//! Writes a recipe's cases into a folder, with their answers and a manifest.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use super::manifest::{self, Entry};
use super::{Budget, Layout, Recipe};
use crate::error::{AtPath, Result, refuse};
use crate::files::write_whole;
use crate::generate::Case;
use crate::pool::{Progress, in_order};
use crate::problems::short_hash;

pub struct Destination<'a> {
    pub folder: &'a Path,
    pub layout: Layout,
    /// Whether to overwrite files that floodbench did not write, or that were edited since.
    pub force: bool,
    pub budget: Budget,
}

pub struct Written {
    pub cases: usize,
    /// Cases left out because an earlier one has the same grid.
    pub duplicates: usize,
    /// Cases of earlier runs that are still in the folder.
    pub earlier: usize,
}

impl Destination<'_> {
    /// Adds the cases to the folder. Writes nothing unless everything may be written.
    pub fn write(&self, recipe: &Recipe, progress: &dyn Progress) -> Result<Written> {
        if self.folder.exists() && !self.folder.is_dir() {
            refuse!("{} is a file, not a folder", self.folder.display());
        }
        let manifest = self.layout.manifest(self.folder);
        let mut earlier = match manifest::read(&manifest) {
            Err(_) if self.force => Vec::new(),
            Err(error) => refuse!("{error}; --force replaces this manifest"),
            Ok(entries) => entries,
        };
        let cases = self.distinct(recipe)?;
        let paths = self.place(&cases, &earlier);
        if !self.force && self.folder.exists() {
            let ours = earlier.iter().flat_map(Entry::files).collect();
            in_order(cases.len(), |index| self.check(&cases[index].0, &paths[index], &ours), Ok)?;
        }

        let folder = self.folder.join(self.layout.folder());
        fs::create_dir_all(&folder).at(self.folder)?;
        progress.begin(cases.len(), cases.iter().map(|(case, _)| case.work()).sum());
        let write_case = |index: usize| {
            let (case, grid_hash) = &cases[index];
            let _share = self.budget.reserve(case.size.cells());
            let mut files = Vec::new();
            for (path, bytes) in paths[index].iter().cloned().zip(contents(case)?) {
                write_whole(&self.folder.join(&path), &bytes)?;
                files.push((path, hash(&bytes)));
            }
            progress.advance(case.work());
            Ok(Entry::new(case, grid_hash.clone(), files))
        };
        let mut entries = Vec::new();
        let outcome = in_order(cases.len(), write_case, |entry| {
            entries.push(entry);
            Ok(())
        });

        // Even a run that stopped early lists what it wrote.
        let replaced: HashSet<_> = entries.iter().map(|entry| entry.input.clone()).collect();
        earlier.retain(|e| !replaced.contains(&e.input) && self.folder.join(&e.input).exists());
        entries.extend(earlier);
        entries.sort_by_cached_key(Entry::number);
        outcome.and(manifest::write(&manifest, &entries))?;
        let (cases, duplicates) = (cases.len(), recipe.count() - cases.len());
        Ok(Written { cases, duplicates, earlier: entries.len() - cases })
    }

    /// The first case with each grid, and that grid's hash.
    fn distinct(&self, recipe: &Recipe) -> Result<Vec<(Case, String)>> {
        let (mut seen, mut cases) = (HashSet::new(), Vec::new());
        let hash_case = |index| {
            let case = recipe.case(index);
            let _share = self.budget.reserve(case.size.cells());
            Ok((case.generate().hash(), case))
        };
        in_order(recipe.count(), hash_case, |(hash, case)| {
            cases.extend(seen.insert(hash.clone()).then_some((case, hash)));
            Ok(())
        })?;
        Ok(cases)
    }

    /// A grid that the folder already holds keeps its files. Others are numbered on from the last.
    fn place(&self, cases: &[(Case, String)], earlier: &[Entry]) -> Vec<Vec<String>> {
        let held = || earlier.iter().filter(|entry| self.layout.holds(entry));
        let by_grid: HashMap<_, _> = held().map(|entry| (&entry.grid_hash, entry)).collect();
        let mut number = held().filter_map(Entry::number).max().unwrap_or(0);
        let total = number + cases.len();
        let place = |(case, grid_hash): &(Case, String)| match by_grid.get(grid_hash) {
            Some(entry) => self.layout.paths_beside(&entry.input),
            None => {
                number += 1;
                self.layout.paths_beside(&self.layout.input(case, number, total))
            }
        };
        cases.iter().map(place).collect()
    }

    /// A file may be replaced if the manifest vouches for it, or if its bytes would not change.
    fn check(&self, case: &Case, paths: &[String], ours: &HashSet<(&str, &str)>) -> Result<()> {
        let _share = self.budget.reserve(case.size.cells());
        for (index, name) in paths.iter().enumerate() {
            let path = self.folder.join(name);
            let bytes = match fs::read(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                bytes => bytes.at(&path)?,
            };
            if !ours.contains(&(name, &hash(&bytes))) && bytes != contents(case)?[index] {
                let is_listed = ours.iter().any(|file| file.0 == name);
                let why = if is_listed {
                    "was edited since floodbench wrote it"
                } else {
                    "was not written by floodbench"
                };
                refuse!("{} {why}; nothing was written (--force overwrites it)", path.display());
            }
        }
        Ok(())
    }
}

/// The input, the answer and the description.
fn contents(case: &Case) -> Result<[Vec<u8>; 3]> {
    let puzzle = case.generate();
    let answer = puzzle.expected();
    if puzzle.solve() != answer {
        refuse!("a fault in floodbench: `fast` and `reference` differ on `{}`", case.command());
    }
    let description = format!("{}: {}\n", case.family.about, case.command());
    Ok([puzzle.text(), answer.text(puzzle.grid()), description.into()])
}

fn hash(bytes: &[u8]) -> String {
    short_hash(blake3::Hasher::new().update(bytes))
}

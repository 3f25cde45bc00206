//! Gives the staged cases their paths and their rows, and then their files their names.

use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::fs;
use std::io::Write;
use std::path::Path;

use super::layout::{self, Numbering};
use super::staged::{Staged, hash_of_file};
use super::{CorpusWriter, Written};
use crate::error::{AtPath, Error, Remedy, Result};
use crate::files::Draft;
use crate::input::{Column, Entry};
use crate::parallel;
use crate::text::shown;

/// Where a case went, and what its user should know of it.
pub struct Placement {
    /// The name under which it was given.
    pub name: String,
    /// The path of its input, from the corpus's folder on. A duplicate has none.
    pub input: String,
    pub fate: Fate,
    pub has_new_border: bool,
    pub beyond_limits: Option<String>,
    /// How many answers came with it.
    pub answers: usize,
    /// What is wrong with those. The corpus gets the right one.
    pub wrong_answers: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Written,
    /// The corpus had it already, with all its files.
    Present,
    /// Another of the given cases has the same problem and grid.
    Duplicate,
}

impl CorpusWriter {
    pub(super) fn commit(mut self, mut staged: Vec<Staged>) -> Result<Written> {
        mark_duplicates(&mut staged);
        self.give_paths(&mut staged);
        let distinct = || staged.iter().filter(|case| case.placement.fate != Fate::Duplicate);
        let written: Vec<_> = distinct().filter(|case| case.draft.is_some()).collect();
        let refusal =
            parallel::find_first(written.len(), |index| self.check_files(written[index]).err());
        if let Some(refusal) = refusal {
            return Err(refusal);
        }
        let moved: Vec<_> = written.iter().flat_map(|case| self.files_left_behind(case)).collect();

        self.update_rows(distinct());
        self.write_manifest()?;

        written.iter().try_for_each(|case| self.name_files(case))?;
        for path in moved.iter().map(|path| self.folder.join(path)).filter(|path| path.exists()) {
            fs::remove_file(&path).at(&path)?;
        }
        let earlier = self.manifest.entries.len() - distinct().count();
        Ok(Written { placements: staged.into_iter().map(|case| case.placement).collect(), earlier })
    }

    /// Gives each case its row, and drops the rows of the other cases that were deleted.
    fn update_rows<'a>(&mut self, cases: impl Iterator<Item = &'a Staged>) {
        let still_there =
            |entry: Entry| self.folder.join(entry.get(Column::Input)).exists().then_some(entry);
        let mut rows: Vec<_> = self.manifest.entries.drain(..).map(still_there).collect();
        for case in cases {
            match self.row_of(case) {
                Some(row) => rows[row] = Some(case.entry.clone()),
                None => {
                    rows.push(Some(self.manifest.with_own_values(&case.entry, &case.own_values)))
                }
            }
        }
        self.manifest.entries = rows.into_iter().flatten().collect();
    }

    fn row_of(&self, case: &Staged) -> Option<usize> {
        self.rows.get(case.entry.get(Column::GridHash)).copied()
    }

    /// A listed grid keeps its path, unless it becomes a sample. Others are numbered on from the last.
    fn give_paths(&self, staged: &mut [Staged]) {
        let [mut tests, mut samples] = [false, true].map(|of_samples| {
            Numbering::after(&self.manifest.entries, self.layout, of_samples, staged.len())
        });
        for case in staged.iter_mut().filter(|case| case.placement.fate != Fate::Duplicate) {
            let listed = case.entry.get(Column::Input);
            case.placement.input = match case.is_sample {
                true if !layout::is_sample(listed.as_ref()) => samples.next(&case.stem),
                false if listed.is_empty() => tests.next(&case.stem),
                _ => listed.into(),
            };
            if case.draft.is_some() {
                case.entry =
                    case.entry.with_paths(&self.layout.paths_beside(&case.placement.input));
                case.placement.fate = Fate::Written;
            }
        }
    }

    /// The files that a case had before it became a sample.
    fn files_left_behind(&self, case: &Staged) -> Vec<String> {
        let listed = self.row_of(case).map(|row| &self.manifest.entries[row]);
        let moved = listed.filter(|listed| listed.get(Column::Input) != case.placement.input);
        moved.into_iter().flat_map(Entry::files).map(|(path, _)| path.into()).collect()
    }

    /// A file in a case's way may be replaced only if it is as listed, is empty, or would not change.
    fn check_files(&self, case: &Staged) -> Result<()> {
        let listed = self.row_of(case).map(|row| &self.manifest.entries[row]);
        let known = || listed.into_iter().flat_map(Entry::files);
        for (name, _) in case.entry.files().chain(known()) {
            let path = self.folder.join(name);
            let Some(found) = hash_of_file(&path)? else { continue };
            if case.entry.files().chain(known()).any(|file| file == (name, &found)) {
                continue;
            }
            self.guard.check_inputs(&path)?;
            if !self.guard.is_forced() {
                return Err(not_ours(&path, known().any(|(path, _)| path == name)));
            }
        }
        Ok(())
    }

    fn write_manifest(&self) -> Result<()> {
        let path = self.layout.manifest(&self.folder);
        let mut draft = Draft::create(&path)?;
        draft.write_all(&self.manifest.text()).at(&path)?;
        draft.finish_synced()
    }

    fn name_files(&self, case: &Staged) -> Result<()> {
        let Some(draft) = case.draft else { return Ok(()) };
        for (part, (name, _)) in case.entry.files().enumerate() {
            move_file(&self.drafts.path(draft, part), &self.folder.join(name))?;
        }
        Ok(())
    }
}

/// Of the cases with one grid, the first sample stays, or else the first.
fn mark_duplicates(staged: &mut [Staged]) {
    let mut kept: HashMap<String, usize> = HashMap::new();
    for place in 0..staged.len() {
        match kept.entry(staged[place].entry.get(Column::GridHash).into()) {
            Vacant(first) => _ = first.insert(place),
            Occupied(mut first) => {
                let takes_over = staged[place].is_sample && !staged[*first.get()].is_sample;
                let duplicate = if takes_over { first.insert(place) } else { place };
                staged[duplicate].placement.fate = Fate::Duplicate;
            }
        }
    }
}

/// Moves a file, and makes its new folder if need be.
pub fn move_file(from: &Path, to: &Path) -> Result<()> {
    let into_new_folder =
        |_| fs::create_dir_all(to.with_file_name("")).and_then(|()| fs::rename(from, to));
    fs::rename(from, to).or_else(into_new_folder).at(to)
}

/// The refusal to replace a file that is not as floodbench wrote it.
pub fn not_ours(path: &Path, is_listed: bool) -> Error {
    let why = if is_listed {
        "was edited since floodbench wrote it"
    } else {
        "was not written by floodbench"
    };
    Remedy::Force.for_error(format!("{} {why}, so nothing was written", shown(path)))
}

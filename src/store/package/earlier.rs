//! What is in the folder or the zip that a package is to replace.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::error::{AtPath, Remedy, Result, refuse};
use crate::files::Guard;
use crate::input::{Column, Entry, Manifest, Source};
use crate::interrupt;
use crate::store::lock::LOCK_NAME;
use crate::store::placing::not_ours;
use crate::store::staged::{hash_of_stream, is_draft};
use crate::text::{portable, shown};

/// Files by their paths within a package.
pub type Files = BTreeMap<String, Source>;

#[derive(Default)]
pub struct Earlier {
    path: PathBuf,
    /// The files that are as floodbench wrote them, each with its hash.
    pub ours: Manifest,
    /// Those that the user has edited since.
    pub edited: Files,
    /// The files that floodbench did not write.
    pub added: Files,
    /// The cases that no family draws. It may hold their only copies.
    own_cases: Vec<Entry>,
}

/// The files in a folder and below it, other than a writer's lock and drafts.
pub fn files_in(folder: &Path) -> Result<Files> {
    let is_wanted =
        |entry: &walkdir::DirEntry| !is_draft(entry.path()) && entry.file_name() != LOCK_NAME;
    let mut files = Files::new();
    for entry in WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_wanted) {
        let entry = entry.at(folder)?;
        if !entry.file_type().is_dir() {
            let name = portable(entry.path().strip_prefix(folder).unwrap_or(entry.path()));
            files.insert(name, Source::file(entry.path()));
        }
    }
    Ok(files)
}

/// A row of a package's list of files.
pub fn listed(name: &str, source: &Source) -> Result<Entry> {
    interrupt::check()?;
    let hash = source.read(|bytes| hash_of_stream(bytes)).flatten().at(&source.path)?;
    Ok(Entry::default().with([(Column::Input, name), (Column::InputHash, &hash)]))
}

impl Earlier {
    /// Refuses unless the `files` at `path` are a package just as floodbench wrote it, or `guard`
    /// is forced.
    pub fn check(path: &Path, files: Files, guard: &Guard) -> Result<Self> {
        let read = |name| files.get(name).and_then(|source| Manifest::read(source, None).ok());
        let (list, cases) =
            (read(Manifest::FILE_LIST_NAME), read(Manifest::PLAIN_NAME).unwrap_or_default());
        if list.is_none() && !files.is_empty() && !guard.is_forced() {
            let message = format!("{} has files, and is not a floodbench package", shown(path));
            return Err(Remedy::Force.for_error(message));
        }
        let rows = list.iter().flat_map(|list| list.entries.iter().chain(&cases.entries));
        let written: HashSet<_> = rows.flat_map(Entry::files).collect();
        let names: HashSet<_> = written.iter().map(|&(name, _)| name).collect();

        let mut earlier = Self { path: path.into(), ..Self::default() };
        for (name, source) in files.iter().filter(|(name, _)| *name != Manifest::FILE_LIST_NAME) {
            guard.check_inputs(&source.path)?;
            let is_listed = names.contains(name.as_str());
            // A file that was added may be anything, such as a link to a folder.
            let found = is_listed.then(|| listed(name, source)).transpose()?;
            if let Some(file) =
                found.filter(|file| file.files().all(|file| written.contains(&file)))
            {
                earlier.ours.entries.push(file);
            } else if !guard.is_forced() {
                return Err(not_ours(&source.path, is_listed));
            } else if is_listed {
                earlier.edited.insert(name.clone(), source.clone());
            } else {
                earlier.added.insert(name.clone(), source.clone());
            }
        }
        let is_own = |case: &&Entry| {
            case.get(Column::Family).is_empty() && files.contains_key(case.get(Column::Input))
        };
        earlier.own_cases = cases.entries.iter().filter(is_own).cloned().collect();
        Ok(earlier)
    }

    /// Refuses, forced or not, unless each of its own cases has one of these grid hashes.
    pub fn check_own_cases(&self, kept: &HashSet<String>) -> Result<()> {
        let Some(lost) =
            self.own_cases.iter().find(|case| !kept.contains(case.get(Column::GridHash)))
        else {
            return Ok(());
        };
        let case = shown(self.path.join(lost.get(Column::Input)));
        refuse!(
            "{case} may be the only copy of a case of your own, and is not among the new tests; \
             `add` it to the corpus that you package, or delete it"
        )
    }
}

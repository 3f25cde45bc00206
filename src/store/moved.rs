//! Finds the cases that the user has moved or renamed within a corpus.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::Layout;
use super::staged::hash_of_file;
use crate::input::{Column, Entry};
use crate::text::portable;

/// Gives each entry whose input is gone the paths of an unlisted file with the same bytes.
pub fn follow(folder: &Path, layout: Layout, entries: &mut [Entry]) {
    let is_missing =
        |entry: &Entry| layout.holds(entry) && !folder.join(entry.get(Column::Input)).exists();
    let missing: Vec<_> = (0..entries.len()).filter(|&index| is_missing(&entries[index])).collect();
    if missing.is_empty() {
        return;
    }

    let listed: HashSet<_> = entries.iter().map(|entry| entry.get(Column::Input)).collect();
    let mut unlisted: HashMap<String, Vec<String>> = HashMap::new();
    for input in inputs_in(folder, layout).filter(|input| !listed.contains(input.as_str())) {
        if let Ok(Some(hash)) = hash_of_file(&folder.join(&input)) {
            unlisted.entry(hash).or_default().push(input);
        }
    }

    // Two problems can have the same input, so the files that kept their names go first.
    for allows_renamed in [false, true] {
        for &index in &missing {
            let entry = &mut entries[index];
            let Some(inputs) = unlisted.get_mut(entry.get(Column::InputHash)) else { continue };
            let fits =
                |input: &String| allows_renamed || name(input) == name(entry.get(Column::Input));
            if is_missing(entry)
                && let Some(position) = inputs.iter().position(fits)
            {
                *entry = entry.with_paths(&layout.paths_beside(&inputs.remove(position)));
            }
        }
    }
}

/// The files that could be inputs, as a manifest spells their paths.
fn inputs_in(folder: &Path, layout: Layout) -> impl Iterator<Item = String> {
    let belongs_to_corpus = move |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_other_corpus = entry.file_type().is_dir() && layout.manifest(entry.path()).exists();
        !is_hidden && !is_other_corpus
    };
    WalkDir::new(folder)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(belongs_to_corpus)
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .filter_map(move |entry| entry.path().strip_prefix(folder).ok().map(portable))
        .filter(move |path| path.ends_with(layout.input_ending()))
}

fn name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

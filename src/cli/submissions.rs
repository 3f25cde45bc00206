//! The source files in a folder of submissions.

use std::path::{Path, PathBuf};

use crate::judge::Language;
use crate::text::shown;
use anyhow::{Result, ensure};
use walkdir::{DirEntry, WalkDir};

use super::console;

/// Folders that tools leave among people's files.
const CLUTTER: [&str; 2] = ["__MACOSX", "__pycache__"];
const MOST_FILES_NAMED: usize = 10;

/// A submission with an unknown ending must not drop out unnoticed.
pub fn sources_in_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let (sources, others): (Vec<_>, Vec<_>) =
        files_in(folder).into_iter().partition(|path| Language::of_source(path).is_some());
    ensure!(!sources.is_empty(), "no source files found in {}", shown(folder));
    if !others.is_empty() {
        let names: Vec<_> = others.iter().take(MOST_FILES_NAMED).map(shown).collect();
        let more = if others.len() > MOST_FILES_NAMED { ", ..." } else { "" };
        console::tell(format_args!("Not a source file, so not judged: {}{more}", names.join(", ")));
    }
    Ok(sources)
}

/// The files in a folder and below it, in order. Hidden ones are left out.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || CLUTTER.contains(&&*name))
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted)
    {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Ok(_) => {}
            // What cannot be opened is still named, as a row or as a file that is not judged.
            Err(error) => files.extend(error.path().map(PathBuf::from)),
        }
    }
    files
}

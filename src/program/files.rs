//! The files behind a command.

use std::collections::BTreeSet;
use std::env;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::error::{Result, refuse};

/// The file that a command's first word names, if it can be started.
pub fn executable(word: &str) -> Result<PathBuf> {
    let found = if word.contains('/') {
        Some(PathBuf::from(word)).filter(|path| can_run(path))
    } else {
        let folders = env::var_os("PATH").unwrap_or_default();
        env::split_paths(&folders).map(|folder| folder.join(word)).find(|path| can_run(path))
    };
    let cause = match found {
        Some(path) => match interpreter(&path) {
            Some(name) if !can_run(name.as_ref()) => {
                format!("its `#!` line names {name:?}, which is no program")
            }
            _ => return Ok(path),
        },
        None if can_run(word.as_ref()) => format!("it is not on PATH; write ./{word}"),
        None if Path::new(word).exists() => {
            "it is not executable; for a source file, use --program".into()
        }
        None => "no such program".into(),
    };
    refuse!("cannot start `{word}`: {cause}")
}

fn can_run(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

fn interpreter(script: &Path) -> Option<String> {
    let mut start = Vec::new();
    File::open(script).ok()?.take(256).read_to_end(&mut start).ok()?;
    let line = String::from_utf8_lossy(start.strip_prefix(b"#!")?);
    line.trim_start_matches([' ', '\t']).split([' ', '\t', '\n']).next().map(String::from)
}

/// The files that arguments name: directly, within a shell script, or as a Java class. Python
/// modules and Java classes bring along their neighbours, which they may load.
pub fn named_by(arguments: &[String]) -> BTreeSet<PathBuf> {
    let pieces = arguments
        .iter()
        .flat_map(|word| word.split(|c: char| c.is_whitespace() || ";&|()<:'\"".contains(c)));
    let words: Vec<_> = arguments.iter().map(String::as_str).chain(pieces).collect();
    let class_paths =
        words.iter().map(Path::new).filter(|path| path.is_dir()).chain([Path::new(".")]);
    let classes = class_paths
        .flat_map(|folder| words.iter().map(|word| folder.join(word.replace('.', "/") + ".class")));
    let mut files: BTreeSet<_> =
        words.iter().map(PathBuf::from).chain(classes).filter(|path| path.is_file()).collect();
    for file in files.clone() {
        if file.extension().is_some_and(|ending| ending == "py" || ending == "class") {
            let neighbours = fs::read_dir(Path::new(".").join(&file).with_file_name(""))
                .into_iter()
                .flatten()
                .flatten();
            files.extend(
                neighbours
                    .map(|entry| entry.path())
                    .filter(|path| path.extension() == file.extension() && path.is_file()),
            );
        }
    }
    files
}

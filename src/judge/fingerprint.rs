//! The code behind a program, as a hash. Each function returns whether it has hashed all of it.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use blake3::Hasher;

use super::build::Build;
use crate::order::Order;
use crate::process::Command;

/// How the executables of Linux, Windows and macOS start.
const BINARY_MARKS: [&[u8]; 4] = [b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];

/// Only one binary without arguments is known to load no other code.
pub fn of_command(command: &Command, inputs: &[PathBuf], hasher: &mut Hasher) -> bool {
    hasher.update(command.words.join("\0".as_ref()).as_encoded_bytes());
    let unread = inputs.iter().filter(|input| !hash_file(input, hasher)).count();
    unread == 0 && command.words.len() == 1 && is_binary(&inputs[0])
}

/// A binary holds all its code. Any other program is its source, its helpers, and the neighbours
/// that they can load.
pub fn of_build(build: &Build, hasher: &mut Hasher) -> bool {
    if let Some(binary) = build.binary() {
        return hash_file(binary, hasher);
    }
    let sources = [&build.source].into_iter().chain(&build.helpers);
    let mut texts: String = sources.map(|source| source.text.as_str()).collect();
    hasher.update(texts.as_bytes());
    let is_code = |path: &Path| {
        let ending = path.extension().unwrap_or_default();
        ending == "json" || build.language.endings.iter().any(|known| ending == *known)
    };
    // A file can be loaded only by its name, so follow the names until no new one turns up.
    let mut unnamed = listing(&build.source.home);
    let mut folders = HashSet::new();
    while let Some(place) = unnamed.iter().position(|path| is_named_in(&texts, path)) {
        let path = unnamed.remove(place);
        if path.is_dir() && folders.insert(path.canonicalize().unwrap_or_default()) {
            unnamed.extend(listing(&path));
        } else if path.is_file() && is_code(&path) {
            let Ok(code) = fs::read(&path) else { return false };
            // A zip is unpacked into another folder each time.
            let name = path.strip_prefix(&build.source.home).unwrap_or(&path);
            hasher.update(name.as_os_str().as_encoded_bytes()).update(&code);
            texts += &String::from_utf8_lossy(&code);
        }
    }
    // What lies above the source's folder is not known.
    !texts.contains("../") && !texts.contains("sys.path")
}

/// Languages load a few files of a folder by themselves.
fn is_named_in(texts: &str, path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    ["__init__", "index", "package"].contains(&&*stem) || texts.contains(&*stem)
}

fn listing(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.order_by(Ord::cmp);
    paths
}

fn is_binary(path: &Path) -> bool {
    let mut start = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && BINARY_MARKS.iter().any(|mark| start.starts_with(mark))
}

/// Returns whether the file could be read. One that may only be run cannot.
fn hash_file(path: &Path, hasher: &mut Hasher) -> bool {
    File::open(path).and_then(|file| hasher.update_reader(file)).is_ok()
}

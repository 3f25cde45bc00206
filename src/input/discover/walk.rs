//! Lists folders and zips, in parallel.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, FileType};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::name::{Key, Kind};
use crate::input::Manifest;
use crate::input::source::{Access, Source};
use crate::parallel;

pub struct Folder {
    /// Absolute, since any folder on the way may be the `in` to another's `out`.
    pub path: PathBuf,
    pub key: Key,
    /// Whether the search came to it through a folder that is named for answers.
    pub is_for_answers: bool,
}

/// Why a file was listed. Where it was listed twice, the first reason counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// The caller named it.
    Named,
    /// It lies in a folder that the caller named.
    Searched,
    /// It lies in a folder that may hold the answers to a named one.
    Counterpart,
    /// It lies where a named file's answer may lie.
    Nearby,
}

pub struct Listed {
    pub source: Source,
    pub folder: Arc<Folder>,
    pub key: Key,
    pub kind: Kind,
    name_length: usize,
    pub reason: Reason,
    /// Which of the caller's paths led to it.
    pub root: usize,
    pub is_manifest: bool,
}

/// One search through a folder or a zip.
#[derive(Clone, Copy)]
pub struct Walk {
    pub reason: Reason,
    pub root: usize,
}

impl Listed {
    /// The last part of its path, found without parsing that.
    pub fn file_name(&self) -> &[u8] {
        let path = self.source.path.as_os_str().as_encoded_bytes();
        &path[path.len() - self.name_length..]
    }
}

impl Folder {
    /// The folder at an [`absolute`] path.
    pub fn at(path: &Path, is_for_answers: bool) -> Arc<Self> {
        let key = path.iter().fold(Key::default(), |key, name| key.join(name));
        Arc::new(Self { path: path.into(), key, is_for_answers })
    }

    fn join(&self, name: &OsStr) -> Arc<Self> {
        let key = self.key.join(name);
        let is_for_answers = key.answer_words > self.key.answer_words
            || (self.is_for_answers && key.input_words == self.key.input_words);
        Arc::new(Self { path: self.path.join(name), key, is_for_answers })
    }
}

impl Walk {
    /// The files in and below a folder, which the caller spells `path`.
    pub fn folder(self, path: &Path, folder: &Arc<Folder>) -> io::Result<Vec<Listed>> {
        // One thread has to read the whole folder, so it does nothing else.
        let mut files = Vec::new();
        let mut others = Vec::new();
        for entry in fs::read_dir(path)? {
            let entry = entry?;
            let name = entry.file_name();
            match entry.file_type()? {
                _ if is_ignored(&name) && self.reason != Reason::Nearby => {}
                kind if kind.is_file() && !is_zip(&name) => files.push(name),
                kind => others.push((name, kind)),
            }
        }
        let list_file = |name: OsString| {
            self.file_named(
                &name,
                Source { path: joined(path, &name), access: Access::File },
                folder,
            )
        };
        let list_other = |(name, kind): &(OsString, FileType)| {
            let path = joined(path, name);
            // What cannot be searched may hide grids, so it is listed as a finding with the cause.
            self.entry(&path, *kind, folder)
                .unwrap_or_else(|cause| vec![self.file(Source::faulty(path, cause), folder)])
        };
        let mut listed = Vec::new();
        files.into_par_iter().map(list_file).collect_into_vec(&mut listed);
        for mut list in parallel::map(others.len(), |index| list_other(&others[index])) {
            listed.append(&mut list);
        }
        Ok(listed)
    }

    /// The files that a folder's entry stands for: a link, a folder, a zip or a pipe.
    fn entry(self, path: &Path, kind: FileType, folder: &Arc<Folder>) -> io::Result<Vec<Listed>> {
        let name = path.file_name().unwrap_or_default();
        let is_link = kind.is_symlink();
        let kind = if is_link { fs::metadata(path)?.file_type() } else { kind };
        if !(kind.is_dir() || (kind.is_file() && is_zip(name))) {
            let access = if kind.is_file() { Access::File } else { Access::Stream };
            return Ok(vec![self.file(Source { path: path.into(), access }, folder)]);
        }
        if self.reason == Reason::Nearby {
            Ok(Vec::new())
        } else if kind.is_file() {
            self.zip(path, folder.join(name))
        } else if is_link && leads_above(path, &folder.path) {
            Err(io::Error::other("a symbolic link loop: it leads to a folder above it"))
        } else {
            self.folder(path, &folder.join(name))
        }
    }

    /// The files in a zip, which counts as the folder `top`.
    pub fn zip(self, path: &Path, top: Arc<Folder>) -> io::Result<Vec<Listed>> {
        let mut folders = HashMap::new();
        let mut listed = Vec::new();
        for (name, member) in Source::members_of(path)? {
            let parts: Vec<_> =
                name.split('/').filter(|part| !matches!(*part, "" | "." | "..")).collect();
            let Some((_, above)) = parts.split_last() else { continue };
            if parts.iter().any(|part| is_ignored(part.as_ref())) {
                continue;
            }
            let folder = folders.entry(above.join("/")).or_insert_with(|| {
                above.iter().fold(Arc::clone(&top), |folder, name| folder.join(name.as_ref()))
            });
            let path = joined(path, parts.join("/").as_ref());
            listed.push(self.file(Source { path, ..member }, folder));
        }
        Ok(listed)
    }

    pub fn file(self, source: Source, folder: &Arc<Folder>) -> Listed {
        let name = source.path.file_name().unwrap_or_default().to_owned();
        self.file_named(&name, source, folder)
    }

    fn file_named(self, name: &OsStr, source: Source, folder: &Arc<Folder>) -> Listed {
        let (key, kind) = Key::of_file(name);
        Listed {
            key,
            kind,
            name_length: name.len(),
            is_manifest: is_manifest(name),
            source,
            folder: Arc::clone(folder),
            reason: self.reason,
            root: self.root,
        }
    }
}

/// `path` from the root and without `..`. Links keep their names, since names are what pairs.
pub fn absolute(path: &Path) -> io::Result<PathBuf> {
    let mut absolute = PathBuf::new();
    for part in std::path::absolute(Path::new(".").join(path))?.components() {
        if part != Component::ParentDir {
            absolute.push(part);
            continue;
        }
        if absolute.is_symlink() {
            absolute = fs::canonicalize(absolute)?;
        }
        absolute.pop();
    }
    Ok(absolute)
}

pub fn is_zip(name: &OsStr) -> bool {
    name.as_encoded_bytes()
        .last_chunk::<4>()
        .is_some_and(|ending| ending.eq_ignore_ascii_case(b".zip"))
}

/// Like [`Path::join`], in one allocation.
fn joined(folder: &Path, name: &OsStr) -> PathBuf {
    let mut path = PathBuf::with_capacity(folder.as_os_str().len() + 1 + name.len());
    path.push(folder);
    path.push(name);
    path
}

fn is_manifest(name: &OsStr) -> bool {
    Manifest::NAMES.iter().any(|&manifest| name == manifest)
}

fn is_ignored(name: &OsStr) -> bool {
    (name.as_encoded_bytes().starts_with(b".") && !is_manifest(name)) || name == "__MACOSX"
}

fn leads_above(link: &Path, folder: &Path) -> bool {
    let Ok(target) = fs::canonicalize(link) else { return false };
    folder.ancestors().any(|above| fs::canonicalize(above).is_ok_and(|above| above == target))
}

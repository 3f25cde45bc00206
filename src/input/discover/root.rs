//! The paths that the caller gave, and the files that each leads to.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::name::{Key, Kind};
use super::walk::{Folder, Listed, Reason, Walk, absolute, is_zip};
use crate::error::{AtPath, Remedy, Result, refuse};
use crate::input::source::{Access, Source, split_case_number};
use crate::parallel;
use crate::text::shown;

/// One of the caller's paths.
pub struct Root {
    pub source: Source,
    pub kind: RootKind,
    /// The absolute path of the folder or zip, or of a file's folder.
    pub folder: PathBuf,
    /// The number in a path such as `post.txt#2`.
    pub case: Option<usize>,
    /// Its place among the paths.
    index: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum RootKind {
    Folder,
    Zip,
    File,
    /// One file in a zip.
    Member,
}

impl Root {
    pub fn at(path: &Path, index: usize, allows_source_code: bool) -> Result<Self> {
        if path == Path::new("-") {
            return Self::of_file(Source::standard_input(), index);
        }
        let metadata = match fs::metadata(path) {
            Ok(metadata) => metadata,
            Err(_) if let Some((file, case)) = path.to_str().and_then(split_case_number) => {
                return Ok(Self {
                    case: Some(case),
                    ..Self::at(file.as_ref(), index, allows_source_code)?
                });
            }
            Err(_) if let Some(zip) = zip_above(path) => {
                let root = Self::at(zip, index, false)?;
                return Ok(Self { source: Source::file(path), kind: RootKind::Member, ..root });
            }
            Err(cause) => return Err(cause).at(path),
        };
        let source = Source::file(path);
        let name = path.file_name().unwrap_or_default();
        if metadata.is_dir() || (metadata.is_file() && is_zip(name)) {
            let kind = if metadata.is_dir() { RootKind::Folder } else { RootKind::Zip };
            return Ok(Self { source, kind, folder: absolute(path).at(path)?, case: None, index });
        }
        if !metadata.is_file() {
            return Self::of_file(Source { access: Access::Stream, ..source }, index);
        }
        if !allows_source_code && Key::of_file(name).1 == Kind::SourceCode {
            let message = format!("{} is a source file, not a grid", shown(path));
            return Err(Remedy::BuildSource.for_error(message));
        }
        Self::of_file(Source::file(spelled_as_listed(path)), index)
    }

    pub fn of_file(source: Source, index: usize) -> Result<Self> {
        let mut folder = absolute(&source.path).at(&source.path)?;
        folder.pop();
        Ok(Self { source, kind: RootKind::File, folder, case: None, index })
    }

    pub fn as_listed(&self) -> Listed {
        self.walk(Reason::Named).file(self.source.clone(), &Folder::at(&self.folder, false))
    }

    fn walk(&self, reason: Reason) -> Walk {
        Walk { reason, root: self.index }
    }

    fn list(&self) -> Result<Vec<Listed>> {
        let path = &self.source.path;
        let folder = Folder::at(&self.folder, false);
        match self.kind {
            RootKind::File => Ok(vec![self.as_listed()]),
            RootKind::Folder => self.walk(Reason::Searched).folder(path, &folder).at(path),
            RootKind::Zip => self.walk(Reason::Searched).zip(path, folder).at(path),
            RootKind::Member => {
                let zip = zip_above(path).unwrap_or(path);
                let mut listed = self.walk(Reason::Nearby).zip(zip, folder).at(zip)?;
                let Some(named) = listed.iter_mut().find(|file| file.source.path == *path) else {
                    refuse!("{}: there is no such file in the zip", shown(path));
                };
                named.reason = Reason::Named;
                Ok(listed)
            }
        }
    }
}

fn zip_above(path: &Path) -> Option<&Path> {
    path.ancestors().find(|above| is_zip(above.as_os_str()) && above.is_file())
}

/// On Windows and macOS, a file can be named in another case or Unicode form than its folder lists.
fn spelled_as_listed(path: &Path) -> PathBuf {
    if cfg!(any(windows, target_os = "macos"))
        && !path.is_symlink()
        && let Ok(real) = fs::canonicalize(path)
        && let Some(name) = real.file_name()
    {
        return path.with_file_name(name);
    }
    path.into()
}

/// The named files, those in the named folders, and those that may be their answers.
pub fn list(roots: &[&Root]) -> Result<Vec<Listed>> {
    let mut siblings = Siblings::default();
    let mut unnamed = BTreeMap::new();
    for root in roots.iter().filter(|root| !root.source.is_stream()) {
        let reason = match root.kind {
            RootKind::Folder => Reason::Counterpart,
            RootKind::File => Reason::Nearby,
            RootKind::Zip | RootKind::Member => continue,
        };
        if unnamed.contains_key(&(root.folder.clone(), reason)) {
            continue;
        }
        for folder in siblings.with_key_of(&root.folder).at(&root.folder)? {
            if reason == Reason::Nearby || folder != root.folder {
                unnamed.entry((folder, reason)).or_insert(root.walk(reason));
            }
        }
    }
    let unnamed = Vec::from_iter(unnamed);
    let lists = parallel::map(roots.len() + unnamed.len(), |index| match roots.get(index) {
        Some(root) => root.list(),
        None => {
            let ((folder, _), walk) = &unnamed[index - roots.len()];
            list_unnamed(folder, *walk)
        }
    });
    let mut lists = lists.into_iter();
    let mut listed = lists.next().unwrap_or(Ok(Vec::new()))?;
    for list in lists {
        listed.append(&mut list?);
    }
    Ok(listed)
}

/// Lists an absolute folder, by its path from the current one where it lies in that.
fn list_unnamed(folder: &Path, walk: Walk) -> Result<Vec<Listed>> {
    let path = match folder.strip_prefix(env::current_dir().unwrap_or_default()) {
        Ok(path) if path.as_os_str().is_empty() => Path::new("."),
        path => path.unwrap_or(folder),
    };
    let is_counterpart = walk.reason == Reason::Counterpart;
    let inside = walk.folder(path, &Folder::at(folder, is_counterpart));
    // A file may be open to us where its folder is not.
    let inside = if is_counterpart { inside.map(Some) } else { unless_closed(inside) };
    Ok(inside.at(path)?.unwrap_or_default())
}

/// The names in each folder that has been read, by their keys.
#[derive(Default)]
struct Siblings(HashMap<PathBuf, HashMap<Vec<u8>, Vec<OsString>>>);

impl Siblings {
    /// An absolute folder, and the others whose files may pair with its own: `out/a` for `in/a`.
    fn with_key_of(&mut self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut found = vec![PathBuf::new()];
        for name in folder {
            let key = Key::of_folder(name);
            for parent in std::mem::take(&mut found) {
                found.push(parent.join(name));
                if key.input_words > 0 {
                    let others =
                        self.names_in(&parent, &key.bytes)?.iter().filter(|other| *other != name);
                    found.extend(others.map(|other| parent.join(other)));
                }
            }
        }
        found.retain(|path| path.is_dir());
        Ok(found)
    }

    fn names_in(&mut self, folder: &Path, key: &[u8]) -> io::Result<&[OsString]> {
        if !self.0.contains_key(folder) {
            let mut by_key: HashMap<_, Vec<_>> = HashMap::new();
            for entry in unless_closed(fs::read_dir(folder))?.into_iter().flatten() {
                let name = entry?.file_name();
                by_key.entry(Key::of_folder(&name).bytes).or_default().push(name);
            }
            self.0.insert(folder.into(), by_key);
        }
        Ok(self.0[folder].get(key).map_or(&[], Vec::as_slice))
    }
}

/// A folder that nobody named need not be there, nor open to us.
fn unless_closed<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    use io::ErrorKind::{NotADirectory, NotFound, PermissionDenied};
    match result {
        Err(cause) if matches!(cause.kind(), NotFound | NotADirectory | PermissionDenied) => {
            Ok(None)
        }
        result => result.map(Some),
    }
}

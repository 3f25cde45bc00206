//! Where a user's file is: in a folder, or in a zip that was unpacked for the compiler.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;
use walkdir::WalkDir;

use super::folders::temporary_folder;
use crate::error::{AtPath, Error, Result};
use crate::input;

/// What systems, editors and package managers leave among people's files.
const CLUTTER: &[&str] = &[
    "__MACOSX",
    "__pycache__",
    "CMakeFiles",
    "desktop.ini",
    "node_modules",
    "site-packages",
    "Thumbs.db",
    "venv",
];
const MOST_UNPACKED_BYTES: u64 = 1 << 30;

/// A file or a folder.
#[derive(Clone, Default)]
pub struct Location {
    /// As the user knows it. The path of a zip's member goes on from the zip's.
    pub shown: PathBuf,
    /// Where it can be opened.
    pub real: PathBuf,
    zip: Option<Arc<Unpacked>>,
}

struct Unpacked {
    zip: Location,
    /// Removed with the last location in it.
    folder: TempDir,
}

impl Location {
    pub fn of(path: &Path) -> Self {
        Self { shown: path.into(), real: path.into(), zip: None }
    }

    pub fn file_name(&self) -> String {
        file_name(&self.shown)
    }

    pub fn has_ending(&self, endings: &[&str]) -> bool {
        let ending = self.shown.extension().unwrap_or_default();
        endings.iter().any(|known| ending.eq_ignore_ascii_case(known))
    }

    pub fn is_zip(&self) -> bool {
        input::is_zip(self.shown.as_os_str()) && self.real.is_file()
    }

    /// The user's own file that holds it.
    pub fn on_disk(&self) -> &Path {
        self.zip.as_ref().map_or(&self.real, |unpacked| unpacked.zip.on_disk())
    }

    /// The other files in its folder.
    pub fn neighbours(&self) -> impl Iterator<Item = Self> {
        let real = self.real.with_file_name(".");
        let folder = Self { shown: self.shown.with_file_name(""), real, zip: self.zip.clone() };
        folder.entries(1).into_iter().filter(|other| other.file_name() != self.file_name())
    }

    /// What a folder holds down to some depth, in order, without hidden files and clutter. What
    /// cannot be opened is listed too.
    pub fn entries(&self, depth: usize) -> Vec<Self> {
        let walk = WalkDir::new(&self.real).max_depth(depth).follow_links(true).sort_by_file_name();
        let wanted = walk
            .into_iter()
            .filter_entry(|entry| entry.depth() == 0 || !is_clutter(&file_name(entry.path())));
        let paths = wanted.skip(1).filter_map(|entry| match entry {
            Ok(entry) => Some(entry.into_path()),
            Err(error) => error.path().map(PathBuf::from),
        });
        let locate = |real: PathBuf| {
            let shown = self.shown.join(real.strip_prefix(&self.real).ok()?);
            Some(Self { shown, real, zip: self.zip.clone() })
        };
        paths.filter_map(locate).collect()
    }

    /// A zip, as a folder.
    pub fn unpacked(&self) -> Result<Self> {
        let folder = temporary_folder()?;
        unpack(&self.real, folder.path()).at(&self.shown)?;
        let real = folder.path().into();
        let zip = Some(Arc::new(Unpacked { zip: self.clone(), folder }));
        Ok(Self { shown: self.shown.clone(), real, zip })
    }

    /// The error for a source here. Its messages name the zip, and not the temporary folder.
    pub fn does_not_compile(&self, mut messages: String, compiler: Option<String>) -> Error {
        if let Some(unpacked) = &self.zip {
            let folder = unpacked.folder.path().to_string_lossy();
            messages = messages.replace(&*folder, &unpacked.zip.shown.to_string_lossy());
        }
        Error::DoesNotCompile { path: self.shown.clone(), messages, compiler }
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || CLUTTER.contains(&name)
}

fn unpack(zip: &Path, folder: &Path) -> io::Result<()> {
    let mut room = MOST_UNPACKED_BYTES;
    for (name, member) in input::Source::entries_of(zip)? {
        // Without `..` and a root, no name leads out of the folder.
        let parts = Path::new(&name).components();
        let path: PathBuf = parts.filter(|part| matches!(part, Component::Normal(_))).collect();
        if path.iter().any(|part| is_clutter(&part.to_string_lossy())) {
            continue;
        }
        let path = folder.join(path);
        if name.ends_with('/') {
            fs::create_dir_all(path)?;
            continue;
        }
        fs::create_dir_all(path.with_file_name(""))?;
        let mut file = File::create(path)?;
        room -= member.read(|bytes| io::copy(&mut bytes.take(room), &mut file))??;
        if room == 0 {
            return Err(io::Error::other("it unpacks to over 1 GiB, which is past the limit"));
        }
    }
    Ok(())
}

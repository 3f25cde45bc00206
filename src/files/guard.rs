//! The one rule for what an output may replace.

use std::collections::HashMap;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use same_file::Handle;

use super::write_whole;
use crate::error::{AtPath, Remedy, Result, refuse};
use crate::text::shown;

/// How much of a file its [`Kind`] is told from.
const START_BYTES: u64 = 64 << 10;

/// A kind of file that floodbench writes.
pub struct Kind {
    /// What a message calls it, such as "a floodbench CSV".
    pub name: &'static str,
    /// Whether a file that starts with these bytes, up to 64 KiB of them, is of this kind.
    pub recognises: fn(&[u8]) -> bool,
}

/// Lets an output replace only an empty file or an earlier output of its own kind, unless it is
/// forced. It never lets one replace an input.
#[derive(Clone, Default)]
pub struct Guard {
    is_forced: bool,
    inputs: Vec<PathBuf>,
    /// The place of each input by its [`identity`]. It is filled once an output is in the way.
    places: OnceLock<HashMap<u64, usize>>,
}

impl Guard {
    /// A forced guard protects only the inputs.
    pub fn new(is_forced: bool) -> Self {
        Self { is_forced, ..Self::default() }
    }

    /// Adds files that the job reads.
    pub fn with_inputs(mut self, inputs: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.inputs.extend(inputs.into_iter().map(Into::into));
        Self { places: OnceLock::new(), ..self }
    }

    /// Whether files of any kind may be replaced.
    pub(crate) fn is_forced(&self) -> bool {
        self.is_forced
    }

    /// Refuses an output that is one of the inputs, under whatever name.
    pub(crate) fn check_inputs(&self, path: &Path) -> Result<()> {
        let Some(output) = identity(path) else { return Ok(()) };
        let places = self.places.get_or_init(|| {
            let inputs = self.inputs.iter().enumerate();
            inputs.filter_map(|(place, input)| Some((identity(input)?, place))).collect()
        });
        if let Some(input) = places.get(&output).map(|&place| &self.inputs[place]) {
            refuse!("the output {} would overwrite the input {}", shown(path), shown(input));
        }
        Ok(())
    }

    /// Refuses unless a file of this kind may be written to `path`. Call it before a long job.
    pub(crate) fn check(&self, path: &Path, kind: &Kind) -> Result<()> {
        let existing = match fs::metadata(path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return check_folder_of(path),
            existing => existing.at(path)?,
        };
        if existing.is_dir() {
            refuse!("{} is a folder, not a file", shown(path));
        }
        self.check_inputs(path)?;
        if self.is_forced || !existing.is_file() {
            return Ok(());
        }
        if existing.permissions().readonly() {
            return Err(Remedy::Force.for_error(format!("{} is read-only", shown(path))));
        }
        if existing.len() > 0 && !kind.is_at(path) {
            let message = format!("{} exists, and is not {}", shown(path), kind.name);
            return Err(Remedy::Force.for_error(message));
        }
        Ok(())
    }

    /// [Checks](Self::check) a path, and writes the file whole.
    pub(crate) fn write(&self, path: &Path, kind: &Kind, bytes: &[u8]) -> Result<()> {
        self.check(path, kind)?;
        write_whole(path, bytes)
    }
}

impl Kind {
    /// Whether there is a regular file of this kind at `path`.
    pub fn is_at(&self, path: &Path) -> bool {
        let mut start = Vec::new();
        path.is_file()
            && File::open(path)
                .and_then(|file| file.take(START_BYTES).read_to_end(&mut start))
                .is_ok()
            && (self.recognises)(&start)
    }
}

fn check_folder_of(path: &Path) -> Result<()> {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() && !folder.is_dir() => {
            refuse!("cannot write {}: there is no folder {}", shown(path), shown(folder))
        }
        _ => Ok(()),
    }
}

/// The same for all names of one regular file. Unlike a handle, it keeps no file open.
fn identity(path: &Path) -> Option<u64> {
    let handle = Handle::from_path(path.is_file().then_some(path)?).ok()?;
    Some(BuildHasherDefault::<DefaultHasher>::default().hash_one(handle))
}

//! Compiling, starting and limiting outside programs.
//!
//! It measures programs. It is not a sandbox: a program can do whatever its user can.

mod build;
mod descendants;
mod files;
mod java;
mod launcher;
mod protocol;
mod supervise;

use std::fs::File;
use std::path::PathBuf;

pub use launcher::{LAUNCHER_ARGUMENT, Launcher};
pub use protocol::{Allowance, Ending, Usage};
pub use supervise::serve;

use crate::error::{Error, Result, refuse};
use crate::problems::short_hash;

/// A command that reads a grid on standard input and prints its answer.
pub struct Program {
    /// The command line or the source file, as the user gave it.
    pub name: String,
    words: Vec<String>,
    /// The files whose contents decide what it does, as far as the command line shows them.
    pub files: Vec<PathBuf>,
    /// Removed when the program is dropped.
    _build_folder: Option<tempfile::TempDir>,
}

impl Program {
    /// Splits a command line as a shell would. No shell runs it.
    pub fn of_command(line: &str) -> Result<Self> {
        let words = shell_words::split(line).map_err(|error| {
            Error::Refused(format!("cannot split the command `{line}`: {error}"))
        })?;
        Self::of_words(line.into(), words)
    }

    pub fn of_words(name: String, words: Vec<String>) -> Result<Self> {
        let Some(first) = words.first() else { refuse!("the command is empty") };
        let files =
            [files::executable(first)?].into_iter().chain(files::named_by(&words[1..])).collect();
        Ok(Self { name, words, files, _build_folder: None })
    }

    /// Changes when the command or one of its files does.
    pub fn fingerprint(&self) -> String {
        let mut hasher = blake3::Hasher::new();
        for file in &self.files {
            // A file that may be run but not read counts by its name alone.
            let _ = File::open(file).and_then(|file| hasher.update_reader(file).map(drop));
        }
        short_hash(hasher.update(self.name.as_bytes()))
    }
}

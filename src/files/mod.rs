//! Writing files without losing any.
//!
//! A [`Guard`] decides whether an output may take a name, and the file then takes it in one step.

mod draft;
mod guard;

use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::path::Path;

pub(crate) use draft::{Draft, write_whole};
pub use guard::Guard;
pub(crate) use guard::Kind;

use crate::error::{AtPath, Result, refuse};
use crate::text::shown;

/// Keeps other floodbench processes from writing to `path` for as long as `file` is open. The
/// system lets go of the lock however the process ends.
pub(crate) fn lock(file: &File, path: &Path) -> Result<()> {
    match file.try_lock() {
        Ok(()) => Ok(()),
        Err(TryLockError::WouldBlock) => {
            refuse!("another floodbench is writing to {}; wait until it is done", shown(path))
        }
        // Some cluster file systems have no locks, and are still worth writing to.
        Err(TryLockError::Error(cause)) if cause.kind() == ErrorKind::Unsupported => Ok(()),
        Err(TryLockError::Error(cause)) => Err(cause).at(path),
    }
}

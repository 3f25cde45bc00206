//! Writing files without losing any.
//!
//! A [`Guard`] decides whether an output may take a name, and the file then takes it in one step.

mod draft;
mod guard;

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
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
        Err(TryLockError::Error(cause)) => unless_unsupported(cause).at(path),
    }
}

/// Waits until a file is on the disk, as far as its file system can tell.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // On macOS that is `F_FULLFSYNC`, which a network folder refuses although it takes `fsync`.
    #[cfg(target_os = "macos")]
    let synced = synced.or_else(|cause| {
        unless_unsupported(cause).and_then(|()| rustix::fs::fsync(file).map_err(io::Error::from))
    });
    synced.or_else(unless_unsupported)
}

/// Network and cluster file systems may lack locks and syncing, and are still worth writing to.
fn unless_unsupported(cause: io::Error) -> io::Result<()> {
    #[cfg(unix)]
    const CODES: &[i32] = &[libc::ENOLCK, libc::ENOTSUP, libc::ENOTTY, libc::EINVAL];
    /// `ERROR_INVALID_FUNCTION` and `ERROR_NOT_SUPPORTED`.
    #[cfg(windows)]
    const CODES: &[i32] = &[1, 50];

    let is_listed = cause.raw_os_error().is_some_and(|code| CODES.contains(&code));
    if is_listed || cause.kind() == ErrorKind::Unsupported { Ok(()) } else { Err(cause) }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_missing_lock_or_sync_is_no_error_but_a_full_disk_is() {
        let passes = |code| unless_unsupported(io::Error::from_raw_os_error(code)).is_ok();
        assert!(passes(libc::ENOLCK) && passes(libc::ENOTSUP) && !passes(libc::ENOSPC));
        sync(&File::open("/dev/null").unwrap()).unwrap();
    }
}

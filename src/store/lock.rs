//! One writer at a time for a folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::error::{AtPath, Result, refuse};
use crate::files;
use crate::text::shown;

/// A killed run leaves this file behind, empty and unlocked. With no dot in its name, it troubles
/// neither `oj test` nor `verifyproblem`.
pub const LOCK_NAME: &str = "floodbench-lock";

/// Keeps other writers out of a folder until it is dropped.
pub struct FolderLock {
    path: PathBuf,
    /// The folders that were made for it, innermost first. They go again if they stay empty.
    made: Vec<PathBuf>,
    file: Option<Handle>,
}

impl FolderLock {
    /// Makes the folder if need be. Refuses one that another writer holds.
    pub fn take(folder: &Path) -> Result<Self> {
        if folder.exists() && !folder.is_dir() {
            refuse!("{} is a file, not a folder", shown(folder));
        }
        let made =
            folder.ancestors().take_while(|path| !path.exists()).map(Path::to_owned).collect();
        let path = folder.join(LOCK_NAME);
        loop {
            fs::create_dir_all(folder).at(folder)?;
            let file = File::options().read(true).append(true).create(true).open(&path);
            let file = file.at(folder)?;
            files::lock(&file, folder)?;
            // The last holder may have removed this file just before it let go.
            let file = Handle::from_file(file).at(&path)?;
            if Handle::from_path(&path).is_ok_and(|named| named == file) {
                return Ok(Self { path, made, file: Some(file) });
            }
        }
    }

    /// Lets its folder go with it, even if an earlier run made that.
    pub fn removing_folder(mut self) -> Self {
        self.made = vec![self.path.with_file_name("")];
        self
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        // On Windows, a removed file may stay in its folder for as long as it is open.
        drop(self.file.take());
        for folder in &self.made {
            let _ = fs::remove_dir(folder);
        }
    }
}

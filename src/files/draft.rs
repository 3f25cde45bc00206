//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{AtPath, Result};

/// A file that is written under a hidden name, and takes its own when it is finished. Dropped
/// before that, it leaves nothing behind. A device or a pipe is written as it is.
pub struct Draft {
    path: PathBuf,
    destination: Destination,
}

enum Destination {
    Hidden { file: NamedTempFile, target: PathBuf },
    Direct(File),
}

impl Draft {
    /// Begins a file that will replace whatever is at `path`.
    pub fn create(path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), destination: Destination::open(path).at(path)? })
    }

    /// Gives the file its name.
    pub fn finish(self) -> Result<()> {
        let Destination::Hidden { file, target } = self.destination else { return Ok(()) };
        // Closed first, and moved by std, which on Windows can replace a file that is being read.
        let mut hidden = file.into_temp_path();
        fs::rename(&hidden, target).at(&self.path)?;
        hidden.disable_cleanup(true);
        Ok(())
    }

    /// Gives the file its name once it is on the disk. This is for the only copy of earlier work,
    /// which a power cut could otherwise leave empty.
    pub fn finish_synced(self) -> Result<()> {
        if let Destination::Hidden { file, .. } = &self.destination {
            super::sync(file.as_file()).at(&self.path)?;
        }
        self.finish()
    }

    fn file(&mut self) -> &mut File {
        match &mut self.destination {
            Destination::Hidden { file, .. } => file.as_file_mut(),
            Destination::Direct(file) => file,
        }
    }
}

impl Destination {
    fn open(path: &Path) -> io::Result<Self> {
        let (target, permissions) = match fs::metadata(path) {
            Ok(file) if file.is_file() => (fs::canonicalize(path)?, Some(file.permissions())),
            Err(_) if !path.is_symlink() => (path.into(), None),
            _ => return File::create(path).map(Self::Direct),
        };
        // Unlike tempfile's own, a file from `create_new` has the usual permissions.
        let folder = target.parent().unwrap_or(Path::new("."));
        let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Some(permissions) = permissions {
            file.as_file().set_permissions(permissions)?;
        }
        Ok(Self::Hidden { file, target })
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

impl Seek for Draft {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file().seek(position)
    }
}

/// Writes a file that can be made again, in one step.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut draft = Draft::create(path)?;
    draft.write_all(bytes).at(path)?;
    draft.finish()
}

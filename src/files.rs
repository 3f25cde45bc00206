//! Writing files without losing any.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use rayon::prelude::*;

use crate::error::{AtPath, Result, refuse};

/// Writes a file that appears whole or not at all. A device or a pipe is written as it is.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let replace = || -> io::Result<()> {
        let (target, permissions) = match fs::metadata(path) {
            Ok(file) if file.is_file() => (fs::canonicalize(path)?, Some(file.permissions())),
            Err(_) if !path.is_symlink() => (path.into(), None),
            _ => return fs::write(path, bytes),
        };
        // Unlike tempfile's own, a file from `create_new` has the usual permissions.
        let folder = target.parent().unwrap_or(Path::new("."));
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        permissions.map_or(Ok(()), |kept| draft.as_file().set_permissions(kept))?;
        draft.as_file_mut().write_all(bytes)?;
        draft.persist(target)?;
        Ok(())
    };
    replace().at(path)
}

/// Refuses an output that is one of the inputs, under whatever name.
pub fn protect_inputs(output: &Path, inputs: &[impl AsRef<Path> + Sync]) -> Result<()> {
    let length = |path: &Path| fs::metadata(path).ok().filter(|m| m.is_file()).map(|m| m.len());
    let Some(output_length) = length(output) else { return Ok(()) };
    let is_output = |input: &&Path| {
        length(input) == Some(output_length)
            && same_file::is_same_file(input, output).unwrap_or(false)
    };
    if let Some(input) = inputs.par_iter().map(AsRef::as_ref).find_any(is_output) {
        refuse!("the output {} would overwrite the input {}", output.display(), input.display());
    }
    Ok(())
}

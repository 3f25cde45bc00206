//! The rows of an earlier run. They wait in a dotfile beside the CSV while that is written anew, so
//! that a second kill loses nothing either.

use std::collections::HashMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::{Record, printable, sheet};
use crate::error::{AtPath, Result, refuse};
use crate::files::write_whole;

#[derive(Default)]
pub struct Earlier {
    rows: HashMap<blake3::Hash, Record>,
    keep: Option<PathBuf>,
}

impl Earlier {
    pub fn take_over(csv: &Path) -> Result<Self> {
        if csv == Path::new("-") || (csv.exists() && !csv.is_file()) {
            refuse!("--resume needs a CSV in a regular file, not {}", csv.display());
        }
        let name = csv.file_name().unwrap_or_default().display();
        let keep = csv.with_file_name(format!(".{name}.earlier"));
        let mut rows = HashMap::new();
        for path in [&keep, csv] {
            let mut text = match fs::read(path) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                text => text.at(path)?,
            };
            let header = sheet::header();
            if text.starts_with(&header) {
                // A last line without its end was torn.
                text.truncate(memchr::memrchr(b'\n', &text).map_or(0, |end| end + 1));
            }
            if !header.starts_with(&text) {
                sheet::read(path, &text[..], |row| drop(rows.insert(key(&row), row)))?;
            }
        }
        if rows.values().any(|row| row.mode != "verify") {
            refuse!("{}: --resume continues only a CSV that `verify` wrote", csv.display());
        }
        if rows.is_empty() {
            return Ok(Self::default());
        }
        write_whole(&keep, &[sheet::header(), sheet::encode(rows.values())].concat())?;
        Ok(Self { rows, keep: Some(keep) })
    }

    /// The earlier row for the same grid, solver and limits, as a row of the present batch.
    pub fn recall(&self, row: &Record) -> Option<Record> {
        if self.rows.is_empty() || row.setup_hash.is_empty() {
            return None;
        }
        let earlier = self.rows.get(&key(row))?.clone();
        let Record { file, shard, shards, batch, batch_grids, .. } = row.clone();
        Some(Record { file, shard, shards, batch, batch_grids, ..earlier })
    }

    /// Call once the CSV is complete.
    pub fn discard(self) -> Result<()> {
        self.keep.map_or(Ok(()), |keep| fs::remove_file(&keep).at(keep))
    }
}

fn key(row: &Record) -> blake3::Hash {
    let Record { grid_hash, setup_hash, run, .. } = row;
    let file = printable(&row.file);
    blake3::hash(format!("{grid_hash} {setup_hash} {run:?} {file}").as_bytes())
}

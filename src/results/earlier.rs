//! The results of an earlier run that cannot stay where they are, for a run that resumes it.
//!
//! They wait in a dotfile beside the CSV while that is written anew, so that a second kill loses
//! nothing either. Only an index of that file is held in memory.

use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::GridResults;
use super::csv::{CsvFile, Decoder, Kept, encode, header, read_intact};
use crate::error::{AtPath, Result};
use crate::files::Draft;
use crate::pool::lock;
use crate::text::printable;

/// Grids are encoded many at a time.
const MOST_PENDING: usize = 256;

/// Stands for a name, in whatever way a CSV has spelled it.
pub fn key_of(name: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(printable(name).trim())
}

/// Where in the dotfile one grid's rows are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Span {
    key: u64,
    start: u64,
    length: usize,
}

pub struct EarlierResults {
    path: PathBuf,
    file: Mutex<File>,
    /// Sorted.
    index: Vec<Span>,
}

/// Removes the dotfile, once the CSV is complete.
pub fn discard(csv: &CsvFile) -> Result<()> {
    let path = dotfile_of(csv.path());
    if csv.file().is_some() && path.exists() { fs::remove_file(&path).at(path) } else { Ok(()) }
}

fn dotfile_of(csv: &Path) -> PathBuf {
    csv.with_file_name(format!(".{}.earlier", csv.file_name().unwrap_or_default().display()))
}

impl EarlierResults {
    /// Sets aside what `sift` leaves of each grid's results: those `in_csv`, and those that a resumed
    /// run had still set aside when it was cut short. There may be none. An error changes nothing.
    pub fn set_aside(
        csv: &CsvFile,
        in_csv: impl Iterator<Item = Result<GridResults>>,
        mut sift: impl FnMut(&mut GridResults) -> Result<()>,
    ) -> Result<Option<Self>> {
        let path = dotfile_of(csv.path());
        let mut writer = Writer::new(&path)?;
        for results in in_csv {
            let mut results = results?;
            sift(&mut results)?;
            writer.add(results)?;
        }
        writer.flush()?;
        writer.index.sort_unstable();

        let from_csv = writer.index.len();
        match File::open(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => {}
            leftovers => {
                for results in read_intact(&path, &leftovers.at(&path)?, Kept::default())? {
                    let mut results = results?;
                    sift(&mut results)?;
                    if spans_of(&writer.index[..from_csv], &results.name).is_empty() {
                        writer.add(results)?;
                    }
                }
            }
        }
        writer.flush()?;
        if writer.index.is_empty() {
            return Ok(None);
        }
        let index = writer.finish()?;
        Ok(Some(Self { file: Mutex::new(File::open(&path).at(&path)?), path, index }))
    }

    /// The earlier results of the grid with this name. Where its rows stood apart, there are several.
    pub fn recall(&self, name: &str) -> Result<Vec<GridResults>> {
        let mut recalled = Vec::new();
        for span in spans_of(&self.index, name) {
            let mut rows = vec![0; span.length];
            let mut file = lock(&self.file);
            file.seek(SeekFrom::Start(span.start))
                .and_then(|_| file.read_exact(&mut rows))
                .at(&self.path)?;
            drop(file);
            recalled.extend(Decoder::default().decode(&rows));
        }
        Ok(recalled)
    }
}

fn spans_of<'a>(index: &'a [Span], name: &str) -> &'a [Span] {
    let key = key_of(name);
    let rest = &index[index.partition_point(|span| span.key < key)..];
    &rest[..rest.iter().take_while(|span| span.key == key).count()]
}

/// Writes the dotfile and builds its index.
struct Writer<'a> {
    path: &'a Path,
    draft: BufWriter<Draft>,
    written: u64,
    index: Vec<Span>,
    pending: Vec<GridResults>,
}

impl<'a> Writer<'a> {
    fn new(path: &'a Path) -> Result<Self> {
        let mut draft = BufWriter::new(Draft::create(path)?);
        let header = header();
        draft.write_all(header).at(path)?;
        Ok(Self {
            path,
            draft,
            written: header.len() as u64,
            index: Vec::new(),
            pending: Vec::new(),
        })
    }

    fn add(&mut self, results: GridResults) -> Result<()> {
        if !results.runs.is_empty() {
            self.pending.push(results);
        }
        if self.pending.len() < MOST_PENDING { Ok(()) } else { self.flush() }
    }

    fn flush(&mut self) -> Result<()> {
        let text = encode(&self.pending);
        // Each run is one line.
        let mut lines = text.split_inclusive(|&byte| byte == b'\n');
        for results in self.pending.drain(..) {
            let length = lines.by_ref().take(results.runs.len()).map(<[u8]>::len).sum();
            self.index.push(Span { key: key_of(&results.name), start: self.written, length });
            self.written += length as u64;
        }
        self.draft.write_all(&text).at(self.path)
    }

    fn finish(mut self) -> Result<Vec<Span>> {
        self.draft.into_inner().at(self.path)?.finish_synced()?;
        self.index.sort_unstable();
        Ok(self.index)
    }
}

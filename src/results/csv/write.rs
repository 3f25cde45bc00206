//! Typed results to rows, and the file that takes them.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use csv::StringRecord;

use super::KIND;
use super::read::own_column;
use super::row::Row;
use crate::error::{AtPath, Remedy, Result};
use crate::files::{self, Guard};
use crate::results::GridResults;
use crate::text::shown;

/// A CSV that a batch is about to write. No other batch can have it meanwhile, and what it holds
/// stays until the first rows are ready.
pub struct CsvFile {
    path: PathBuf,
    sink: Sink,
    has_begun: bool,
    /// How many of the bytes that it holds stay, header included.
    kept_bytes: u64,
}

enum Sink {
    File { file: File, is_new: bool },
    Stream(Box<dyn Write + Send>),
}

impl CsvFile {
    /// Claims a path that is free, or holds an empty file or an earlier CSV of floodbench's.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        Self::create_with(path.as_ref(), &Guard::default())
    }

    /// Claims a path if `guard` allows it.
    pub fn create_with(path: &Path, guard: &Guard) -> Result<Self> {
        guard.check(path, &KIND)?;
        if let Some(column) = own_column(path).filter(|_| !guard.is_forced()) {
            let message = format!(
                "{} has a column of your own, `{column}`, which would be lost",
                shown(path)
            );
            return Err(Remedy::Force.for_error(message));
        }
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Self::to_stream(path, File::create(path).at(path)?));
        }
        if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
            // The guard was forced, and such a file cannot be opened for writing.
            fs::remove_file(path).at(path)?;
        }
        let mut options = File::options();
        let file =
            options.read(true).write(true).create(true).truncate(false).open(path).at(path)?;
        files::lock(&file, path)?;
        let sink = Sink::File { file, is_new: existing.is_none() };
        Ok(Self { path: path.into(), sink, has_begun: false, kept_bytes: 0 })
    }

    /// Sends the rows to a stream, which messages call `name`.
    pub fn to_stream(name: impl Into<PathBuf>, stream: impl Write + Send + 'static) -> Self {
        Self {
            path: name.into(),
            sink: Sink::Stream(Box::new(stream)),
            has_begun: false,
            kept_bytes: 0,
        }
    }

    /// Writes the rows of some grids.
    pub fn write(&mut self, results: &[GridResults]) -> Result<()> {
        self.append(&encode(results))
    }

    /// Hands [encoded](encode) rows to the system at once, so that a kill loses none of them.
    pub(crate) fn append(&mut self, rows: &[u8]) -> Result<()> {
        if !self.has_begun {
            self.sink.cut_at(self.kept_bytes).at(&self.path)?;
            self.has_begun = true;
            if self.kept_bytes == 0 {
                self.sink.write_all(header()).at(&self.path)?;
            }
        }
        self.sink.write_all(rows).at(&self.path)
    }

    /// Keeps the first `bytes` of the file. New rows are written after them.
    pub(crate) fn keep_start(&mut self, bytes: u64) {
        self.kept_bytes = bytes;
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The regular file behind it, if there is one. On Windows the lock admits no other handle.
    pub(crate) fn file(&self) -> Option<&File> {
        match &self.sink {
            Sink::File { file, .. } => Some(file),
            Sink::Stream(_) => None,
        }
    }
}

impl Sink {
    fn cut_at(&mut self, length: u64) -> io::Result<()> {
        let Self::File { file, .. } = self else { return Ok(()) };
        // Even a cut that removes nothing may wait for the disk.
        if file.metadata()?.len() != length {
            file.set_len(length)?;
        }
        file.seek(SeekFrom::End(0)).map(drop)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::File { file, .. } => file.write_all(bytes),
            Self::Stream(stream) => stream.write_all(bytes),
        }
    }
}

impl Drop for CsvFile {
    /// A batch that never began leaves no empty file.
    fn drop(&mut self) {
        if !self.has_begun && matches!(self.sink, Sink::File { is_new: true, .. }) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// The first line of a CSV.
pub fn header() -> &'static [u8] {
    static HEADER: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.serialize(Row::default()).expect("a row is flat");
        let text = writer.into_inner().expect("writing to memory succeeds");
        text.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default().into()
    });
    &HEADER
}

/// The names in the [`header`].
pub fn columns() -> &'static StringRecord {
    static COLUMNS: LazyLock<StringRecord> =
        LazyLock::new(|| String::from_utf8_lossy(header()).trim_end().split(',').collect());
    &COLUMNS
}

/// The rows of some grids, without the header.
pub fn encode(results: &[GridResults]) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    for results in results {
        let grid_row = Row::of_grid(results);
        if results.grid.is_err() {
            writer.serialize(&grid_row).expect("a row is flat");
        }
        for run in &results.runs {
            writer.serialize(grid_row.with_run(run)).expect("a row is flat");
        }
    }
    writer.into_inner().expect("writing to memory succeeds")
}

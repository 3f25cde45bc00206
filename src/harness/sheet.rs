//! Records to CSV and back, safe for a spreadsheet to open and to save again.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use super::Record;
use crate::error::{AtPath, Error, Result, refuse};
use crate::grid::decoded;

/// Without these, a file is not one of ours.
const REQUIRED: [&str; 9] =
    ["file", "problem", "family", "rows", "cols", "solver", "verdict", "scope", "wall_ns"];

/// A CSV that is being written. An existing file is left alone until the first rows are ready.
pub struct Sheet {
    path: PathBuf,
    out: Option<Box<dyn Write + Send>>,
}

impl Sheet {
    /// The path `-` is standard output.
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), out: None }
    }

    /// Hands [encoded](encode) rows to the system at once, so that a kill loses none of them.
    pub fn append(&mut self, rows: &[u8]) -> Result<()> {
        let out = match &mut self.out {
            Some(out) => out,
            None => {
                let mut out: Box<dyn Write + Send> = if self.path == Path::new("-") {
                    Box::new(io::stdout())
                } else {
                    Box::new(File::create(&self.path).at(&self.path)?)
                };
                out.write_all(&header()).at(&self.path)?;
                self.out.insert(out)
            }
        };
        out.write_all(rows).at(&self.path)
    }
}

pub fn header() -> Vec<u8> {
    let mut text = serialize([&Record::default()], true);
    text.truncate(text.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    text
}

pub fn encode<'a>(records: impl IntoIterator<Item = &'a Record>) -> Vec<u8> {
    serialize(records, false)
}

fn serialize<'a>(records: impl IntoIterator<Item = &'a Record>, has_headers: bool) -> Vec<u8> {
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder.has_headers(has_headers).buffer_capacity(1024).from_writer(Vec::new());
    records.into_iter().for_each(|record| writer.serialize(record).expect("a record is flat"));
    writer.into_inner().expect("writing to memory succeeds")
}

/// Passes on each row of a CSV. Columns are found by name; `path` is for messages.
pub fn read(path: &Path, source: impl Read, mut each: impl FnMut(Record)) -> Result<()> {
    let mut source = BufReader::with_capacity(1 << 16, decoded(source));
    let mut first_line = Vec::new();
    while first_line.trim_ascii().is_empty() || first_line.starts_with(b"sep=") {
        first_line.clear();
        if source.by_ref().take(1 << 16).read_until(b'\n', &mut first_line).at(path)? == 0 {
            refuse!("{}: the file is empty", path.display());
        }
    }
    let in_header = |&delimiter: &u8| memchr::memchr_iter(delimiter, &first_line).take(8).count();
    let delimiter = [b'\t', b';', b','].into_iter().max_by_key(in_header).unwrap_or(b',');
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder.delimiter(delimiter).from_reader(first_line.chain(source));
    let names = reader.byte_headers().at(path)?.iter();
    let names: csv::StringRecord =
        names.map(|n| String::from_utf8_lossy(n.trim_ascii()).to_lowercase()).collect();
    if let Some(missing) = REQUIRED.iter().find(|&&needed| !names.iter().any(|name| name == needed))
    {
        refuse!(
            "{}: not a floodbench CSV: the first line has no column `{missing}`",
            path.display()
        );
    }
    let mut row = csv::StringRecord::new();
    while reader.read_record(&mut row).map_err(|error| explain(path, &names, error))? {
        // Files that were joined with `cat` repeat the header.
        if row != names && !row.iter().all(|field| field.trim().is_empty()) {
            each(row.deserialize(Some(&names)).map_err(|error| explain(path, &names, error))?);
        }
    }
    Ok(())
}

fn explain(path: &Path, names: &csv::StringRecord, error: csv::Error) -> Error {
    let row = error.position().map_or(0, csv::Position::record) + 1;
    let cause = match error.kind() {
        csv::ErrorKind::UnequalLengths { expected_len, len, .. } if len < expected_len => format!(
            "{len} fields, not {expected_len}; if a kill cut the row short, `verify --resume` mends it"
        ),
        csv::ErrorKind::UnequalLengths { expected_len, len, .. } => {
            format!("{len} fields, not {expected_len}")
        }
        csv::ErrorKind::Utf8 { .. } => "not UTF-8 text; save the file as \"CSV UTF-8\"".into(),
        csv::ErrorKind::Deserialize { err, .. } => {
            match err.field().and_then(|f| names.get(f as usize)) {
                Some(name) => format!("column `{name}`: {}", err.kind()),
                None => err.kind().to_string(),
            }
        }
        _ => return Error::Io { path: path.into(), cause: error.into() },
    };
    Error::Refused(format!("{}: row {row}: {cause}", path.display()))
}

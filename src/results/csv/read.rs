//! Rows back to typed results, one grid at a time.

use std::fs::File;
use std::io::{Cursor, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use csv::{StringRecord, Terminator};

use super::fields::BadValue;
use super::row::Row;
use super::write::{columns, header};
use crate::error::{AtPath, Error, Remedy, Result, refuse};
use crate::grid::decoded;
use crate::results::GridResults;
use crate::text::{printable, shown};

/// Without these, a file is not one of ours.
const REQUIRED: [&str; 9] =
    ["file", "problem", "family", "rows", "cols", "solver", "verdict", "scope", "wall_ns"];

/// The header stands within this many bytes of the start.
const START_BYTES: u64 = 64 << 10;
/// Put after a text, this ends up in the last field of a row that a kill has torn, or else in a
/// row of its own.
const END_MARK: &[u8] = b"\0\n";

/// Passes on the results in a CSV, a grid at a time. A grid whose rows do not stand together, as
/// after sorting, comes once for each stretch of them. `path` is for messages.
pub fn read(
    path: &Path,
    source: impl Read,
    mut each: impl FnMut(GridResults) -> Result<()>,
) -> Result<()> {
    let Some(mut reader) = Reader::new(path, decoded(source), b"\n")? else {
        refuse!("{}: the file is empty", shown(path));
    };
    reader.try_for_each(|results| each(results?))
}

/// The start of a CSV that stays as it is: our header and some rows, or nothing.
#[derive(Clone, Copy, Default)]
pub struct Kept {
    pub bytes: u64,
    pub rows: usize,
}

/// Like [`read`], for what follows the `kept` part of a CSV and will be written anew. It passes over
/// a last line that a kill tore, even if that is the header, and refuses columns that a user added.
pub fn read_intact<'a>(
    path: &'a Path,
    mut file: &'a File,
    kept: Kept,
) -> Result<impl Iterator<Item = Result<GridResults>> + use<'a>> {
    file.seek(SeekFrom::Start(kept.bytes)).at(path)?;
    let kept_header = if kept.bytes > 0 { header() } else { &[] };
    let mut reader = Reader::new(path, decoded(kept_header.chain(file)), END_MARK)?;
    if let Some(reader) = &mut reader {
        if let Some(column) = reader.own_column() {
            refuse!(
                "cannot resume: {} has a column of your own, `{column}`, which would be lost",
                shown(path)
            );
        }
        reader.unread_lines = kept.rows as u64;
    }
    Ok(reader.into_iter().flatten())
}

pub fn has_our_header(start: &[u8]) -> bool {
    matches!(Reader::new(Path::new(""), decoded(start), b""), Ok(Some(_)))
}

/// A column that a user has added to the CSV of ours at `path`.
pub fn own_column(path: &Path) -> Option<String> {
    let file = File::open(path.is_file().then_some(path)?).ok()?;
    Reader::new(path, decoded(file), b"").ok()??.own_column()
}

struct Reader<'a> {
    path: &'a Path,
    csv: csv::Reader<Box<dyn Read + 'a>>,
    /// The parser counts only lines that end with LF.
    counts_lines: bool,
    delimiter: u8,
    columns: StringRecord,
    /// Where each of our columns is among those.
    places: Vec<Option<usize>>,
    /// The lines of the file between its header and the rest of the text.
    unread_lines: u64,
    record: StringRecord,
    /// The grid whose rows are being read.
    current: Option<GridResults>,
}

impl<'a> Reader<'a> {
    /// Reads the header. There is no reader for a text without a whole line. `ending` is added to the
    /// text, and decides whether a last line without a line end counts.
    fn new(path: &'a Path, text: impl Read + 'a, ending: &'static [u8]) -> Result<Option<Self>> {
        Self::of_text(path, Box::new(text.chain(ending)))
    }

    fn of_text(path: &'a Path, mut text: Box<dyn Read + 'a>) -> Result<Option<Self>> {
        let mut start = Vec::new();
        text.by_ref().take(START_BYTES).read_to_end(&mut start).at(path)?;
        let Some(header) =
            start.split(|byte| b"\r\n".contains(byte)).find(|line| has_content(line))
        else {
            return Ok(None);
        };
        let in_header = |delimiter: &u8| memchr::memchr_iter(*delimiter, header).count();
        let delimiter = b"\t;,".iter().copied().max_by_key(in_header).unwrap_or(b',');
        if header.len() as u64 == START_BYTES {
            refuse!("{}: not a floodbench CSV: the first line is far too long", shown(path));
        }
        let counts_lines =
            memchr::memchr(b'\r', &start).is_none_or(|end| start.get(end + 1) == Some(&b'\n'));
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        builder.terminator(if counts_lines { Terminator::Any(b'\n') } else { Terminator::CRLF });
        let csv = builder.from_reader(Box::new(Cursor::new(start).chain(text)) as _);
        let mut reader = Self {
            path,
            csv,
            counts_lines,
            delimiter,
            columns: StringRecord::new(),
            places: vec![None; columns().len()],
            unread_lines: 0,
            record: StringRecord::new(),
            current: None,
        };

        if !reader.next_record()? {
            return Ok(None);
        }
        reader.take_header()?;
        if let Some(needed) =
            REQUIRED.iter().find(|&needed| !reader.columns.iter().any(|name| name == *needed))
        {
            refuse!(
                "{}: not a floodbench CSV: the first line has no column `{needed}`",
                shown(path)
            );
        }
        Ok(Some(reader))
    }

    fn take_header(&mut self) -> Result<()> {
        self.columns = self.record.iter().map(|name| column_name(name).to_lowercase()).collect();
        for (ours, place) in columns().iter().zip(&mut self.places) {
            let mut places = (0..self.columns.len()).filter(|&place| &self.columns[place] == ours);
            *place = places.next();
            if places.next().is_some() {
                refuse!("{}: there are two columns called `{ours}`", self.line());
            }
        }
        Ok(())
    }

    fn own_column(&self) -> Option<String> {
        let is_own = |name: &&str| !name.is_empty() && !columns().iter().any(|our| our == *name);
        self.columns.iter().find(is_own).map(|name| printable(name).into())
    }

    /// The rows of one grid that stand together.
    fn next_stretch(&mut self) -> Result<Option<GridResults>> {
        while self.next_record()? {
            let row = match self.row(&self.record) {
                Ok(row) => row,
                Err(_) if is_header(&self.record) => {
                    // Files that were joined with `cat` repeat it, perhaps with more columns.
                    self.take_header()?;
                    continue;
                }
                Err(error) => return Err(error),
            };
            if self.current.as_ref().is_some_and(|current| row.continues(current)) {
                let run = row.run().map_err(|bad| self.explain(bad))?;
                if let Some(current) = &mut self.current {
                    current.runs.push(run);
                }
                continue;
            }
            let setting = match self.current.as_ref().map(|last| &last.setting) {
                Some(last) if row.has_setting(last) => Arc::clone(last),
                _ => Arc::new(row.setting()),
            };
            let results = row.results(setting).map_err(|bad| self.explain(bad))?;
            if let Some(finished) = self.current.replace(results) {
                return Ok(Some(finished));
            }
        }
        Ok(self.current.take())
    }

    /// Reads the next record that holds anything. Returns whether there is one.
    fn next_record(&mut self) -> Result<bool> {
        let mut bytes = std::mem::replace(&mut self.record, StringRecord::with_capacity(0, 0))
            .into_byte_record();
        while self.csv.read_byte_record(&mut bytes).at(self.path)? {
            let is_torn = bytes.iter().next_back().is_some_and(|last| last.contains(&0));
            if is_torn || !has_content(bytes.as_slice()) {
                continue;
            }
            let Ok(text) = StringRecord::from_byte_record(bytes) else {
                refuse!("{}: not UTF-8 text; save the file as \"CSV UTF-8\"", self.line());
            };
            self.record = text;
            let record = &mut self.record;
            // Trimming copies the record, so it is done only where there is something to trim.
            if record.as_byte_record().iter().any(may_be_padded) {
                if record.iter().any(|field| field.starts_with(" \"")) {
                    *record = without_spaces_before_quotes(record, self.delimiter);
                }
                record.trim();
            }
            return Ok(true);
        }
        Ok(false)
    }

    fn row<'r>(&'r self, record: &'r StringRecord) -> Result<Row<'r>> {
        let expected = self.columns.len();
        let found = record.len();
        if found != expected {
            let message = format!("{}: {found} fields, not {expected}", self.line());
            if found > expected {
                return Err(Error::Refused(message));
            }
            return Err(Remedy::Resume.for_error(message + "; a kill may have cut the row short"));
        }
        let fields = self.places.iter().map(|place| place.map_or("", |place| &record[place]));
        Row::parse(fields).map_err(|bad| self.explain(bad))
    }

    fn line(&self) -> String {
        let next = self.csv.position();
        let line = if self.counts_lines { next.line() - 1 } else { next.record() };
        format!("{}: line {}", shown(self.path), line + self.unread_lines)
    }

    fn explain(&self, bad: BadValue) -> Error {
        let number = 1 + self.columns.iter().take_while(|&name| name != bad.column).count();
        let cause = printable(&bad.cause);
        Error::Refused(format!("{}, column {number} (`{}`): {cause}", self.line(), bad.column))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<GridResults>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_stretch().transpose()
    }
}

/// Excel may put a line such as `sep=;` above the header.
fn has_content(line: &[u8]) -> bool {
    !line.trim_ascii().is_empty() && !line.starts_with(b"sep=")
}

fn may_be_padded(field: &[u8]) -> bool {
    let is_plain = |end: Option<&u8>| end.is_none_or(u8::is_ascii_graphic);
    !(is_plain(field.first()) && is_plain(field.last()))
}

/// A quote opens a field only if no space stands before it, so such a field was split at its commas.
fn without_spaces_before_quotes(record: &StringRecord, delimiter: u8) -> StringRecord {
    let fields =
        record.iter().map(|field| if field.starts_with(" \"") { &field[1..] } else { field });
    let line = Vec::from_iter(fields).join(&char::from(delimiter).to_string());
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .from_reader(line.as_bytes());
    reader.records().flatten().next().unwrap_or_default()
}

fn is_header(record: &StringRecord) -> bool {
    let has_column =
        |needed: &&str| record.iter().any(|name| column_name(name).eq_ignore_ascii_case(needed));
    REQUIRED.iter().rev().all(has_column)
}

/// Files that were joined with `cat` have a byte-order mark in the middle.
fn column_name(field: &str) -> &str {
    field.trim_start_matches('\u{feff}')
}

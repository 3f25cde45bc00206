//! Records to CSV and back, safe for a spreadsheet to open and to save again.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use serde::de::{Deserialize, Deserializer, Error as _};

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

/// Users' text. What a spreadsheet would run as a formula gets an apostrophe in front, as does what
/// already has one, so that reading can undo it. Control characters are escaped, so that a row is
/// one line.
pub(super) mod text {
    use serde::{Deserialize, Deserializer, Serializer};

    fn needs_guard(text: &str) -> bool {
        text.trim_start().starts_with(['=', '+', '-', '@', '\''])
    }

    pub fn serialize<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
        let text = super::printable(text);
        if needs_guard(&text) {
            serializer.serialize_str(&format!("'{text}"))
        } else {
            serializer.serialize_str(&text)
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
        let text = <&str>::deserialize(deserializer)?;
        Ok(text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text).into())
    }
}

/// Text with its control characters escaped.
pub fn printable(text: &str) -> std::borrow::Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    let spell = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    text.chars().map(spell).collect()
}

/// A whole number. pandas writes `12.0` in a column that has gaps.
pub(super) fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    let text = <&str>::deserialize(deserializer)?.trim();
    let digits = [".0", ",0"].iter().find_map(|zero| text.strip_suffix(zero)).unwrap_or(text);
    let hint = "a spreadsheet may have rounded it or grouped its digits; use the number format `0`";
    let not_whole = |_| D::Error::custom(format!("`{text}` is not a plain whole number; {hint}"));
    (!text.is_empty()).then(|| digits.parse().map_err(not_whole)).transpose()
}

/// A number with a decimal point or comma.
pub(super) fn fraction<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<f64>, D::Error> {
    let text = <&str>::deserialize(deserializer)?.trim();
    let parse = || text.replace(',', ".").parse().ok().filter(|value| (0.0..=1.0).contains(value));
    let not_fraction = || D::Error::custom(format!("`{text}` is not a density from 0 to 1"));
    (!text.is_empty()).then(|| parse().ok_or_else(not_fraction)).transpose()
}

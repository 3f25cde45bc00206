//! The TOML file that describes a problem of the user's own.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::{Spanned, Value};

use super::{Limits, Problem};
use crate::error::{Error, Result};
use crate::grid::{Border, Format, MOST_SYMBOLS, Mark, read_settings};
use crate::text::{parse_duration, printable, shown};

/// 16 TiB, which still fits every system call that takes it in bytes.
const MOST_MIB: u64 = 1 << 24;

/// What a problem's file says. Its programs are not yet built.
pub(crate) struct Description {
    pub name: String,
    pub text: String,
    pub format: Format,
    pub limits: Limits,
    pub reference: PathBuf,
    pub validator: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    reference: Spanned<PathBuf>,
    validator: Option<Spanned<PathBuf>>,
    header: Option<Spanned<String>>,
    footer: Option<Spanned<String>>,
    separator: Option<Spanned<String>>,
    empty: Spanned<Value>,
    filled: Spanned<Value>,
    marks: Option<Spanned<BTreeMap<String, Value>>>,
    #[serde(default)]
    border: Border,
    sides: Spanned<Value>,
    time: Option<Spanned<Value>>,
    memory: Option<Spanned<Value>>,
}

/// Where in the text something is wrong, and what.
type Fault = (Range<usize>, String);

impl Description {
    pub fn read(path: &Path) -> Result<Self> {
        let text = read_settings(path)?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Problem::check_name(&name).map_err(|cause| {
            Error::Refused(format!(
                "{}: a problem is named after its file, and {cause}",
                shown(path)
            ))
        })?;
        Self::parse(name, &text, &path.with_file_name("")).map_err(|(place, cause)| {
            let line = 1 + text[..place.start].matches('\n').count();
            Error::Refused(format!("{}: line {line}: {}", shown(path), printable(&cause)))
        })
    }

    fn parse(name: String, text: &str, folder: &Path) -> Result<Self, Fault> {
        let keys: Keys = toml::from_str(text)
            .map_err(|error| (error.span().unwrap_or_default(), error.message().to_owned()))?;
        let (format, limits) = (keys.format()?, keys.limits()?);
        if let Some((key, flaw)) = format.flaw().or_else(|| limits.flaw(&format)) {
            return Err((keys.place_of(key).unwrap_or_default(), flaw));
        }
        let program = |source: &Spanned<PathBuf>| {
            read(source, |source| match folder.join(source) {
                path if path.is_file() => Ok(path),
                path => Err(format!("there is no file {}", shown(path))),
            })
        };
        let reference = program(&keys.reference)?;
        let validator = keys.validator.as_ref().map(program).transpose()?;
        Ok(Self { name, text: text.into(), format, limits, reference, validator })
    }
}

impl Keys {
    /// Its texts live as long as the problem does, which is for good.
    fn format(&self) -> Result<Format, Fault> {
        let text = |key: &Option<Spanned<String>>| {
            key.as_ref().map(|text| &*text.get_ref().clone().leak())
        };
        let marks = self.marks.as_ref().map(|marks| read(marks, marks_of)).transpose()?;
        Ok(Format {
            header: text(&self.header).map_or(Format::PLAIN.header, str::trim),
            footer: text(&self.footer).unwrap_or_default().trim(),
            separator: text(&self.separator).unwrap_or_default(),
            empty: read(&self.empty, symbols_of)?.leak(),
            filled: read(&self.filled, symbols_of)?.leak(),
            marks: marks.unwrap_or_default().leak(),
            border: self.border,
        })
    }

    fn limits(&self) -> Result<Limits, Fault> {
        let mut limits = Limits::with_sides(read(&self.sides, counts_of)?);
        if let Some(time) = &self.time {
            limits.time = read(time, |time| parse_duration(&spelled(time)))?;
        }
        if let Some(memory) = &self.memory {
            limits.memory_mib = read(memory, |mib| match spelled(mib).parse() {
                Ok(mib @ 1..=MOST_MIB) => Ok(mib),
                _ => Err(format!("the memory is a whole number of MB, from 1 to {MOST_MIB}")),
            })?;
        }
        Ok(limits)
    }

    fn place_of(&self, key: &str) -> Option<Range<usize>> {
        match key {
            "header" => self.header.as_ref().map(Spanned::span),
            "footer" => self.footer.as_ref().map(Spanned::span),
            "separator" => self.separator.as_ref().map(Spanned::span),
            "empty" => Some(self.empty.span()),
            "filled" => Some(self.filled.span()),
            "marks" => self.marks.as_ref().map(Spanned::span),
            _ => Some(self.sides.span()),
        }
    }
}

fn read<V, T>(key: &Spanned<V>, parse: impl Fn(&V) -> Result<T, String>) -> Result<T, Fault> {
    parse(key.get_ref()).map_err(|cause| (key.span(), cause))
}

/// A number need not be in quotes.
fn spelled(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// The whole numbers of `1..50`, both ends included.
fn range_of(text: &str) -> Option<RangeInclusive<i64>> {
    let (least, most) = text.split_once("..")?;
    Some(least.trim().parse().ok()?..=most.trim_start_matches('=').trim().parse().ok()?)
}

fn counts_of(value: &Value) -> Result<RangeInclusive<usize>, String> {
    let text = spelled(value);
    let range = range_of(&text).or_else(|| text.parse().ok().map(|only| only..=only));
    match range.filter(|range| *range.start() >= 0 && !range.is_empty()) {
        Some(range) => Ok(*range.start() as usize..=*range.end() as usize),
        None => Err(format!("`{text}` is not a number, nor a rising range such as \"2..1000\"")),
    }
}

fn symbols_of(value: &Value) -> Result<Vec<&'static str>, String> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let mut symbols = Vec::new();
    for text in items.iter().map(spelled) {
        match range_of(&text) {
            Some(range) if range.is_empty() => return Err(format!("the range `{text}` must rise")),
            // One too many is enough for the format to refuse them.
            Some(range) => {
                symbols.extend(range.take(MOST_SYMBOLS + 1).map(|number| number.to_string()))
            }
            None => symbols.push(text),
        }
    }
    Ok(symbols.into_iter().map(|symbol| &*symbol.leak()).collect())
}

fn marks_of(table: &BTreeMap<String, Value>) -> Result<Vec<Mark>, String> {
    let mark = |(symbol, count): (&String, _)| {
        Ok(Mark { symbol: symbol.clone().leak(), count: counts_of(count)? })
    };
    table.iter().map(mark).collect()
}

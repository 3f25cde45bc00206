//! Text to a grid. A row in clean form takes the vector path; any other row is read character by
//! character, which forgives what editors and spreadsheets add and finds the place of an error.

use std::io::Read;

use fearless_simd::{Level, dispatch};

use super::lines::{Lines, decoded};
use super::{Flaw, Format, Grid, ReadError, Size, columns};

/// How many lines of other text may stand above the header, or between two cases.
const MOST_TITLE_LINES: usize = 20;
const LONGEST_TITLE: usize = 1 << 20;
/// Room is reserved up to this many words; past that it grows only with the rows really read.
const TRUSTED_WORDS: usize = 1 << 17;

/// Reads a grid in one of `formats`, and tells which.
pub fn read(
    level: Level,
    source: impl Read,
    formats: &[Format],
) -> Result<(usize, Grid), ReadError> {
    let mut source = decoded(source);
    let mut lines = Lines::new(&mut source);
    let size = header(&mut lines, formats)?;
    let stride = size.cols.div_ceil(64);
    let mut words = Vec::with_capacity(TRUSTED_WORDS.min(size.rows * stride));
    let mut format = None;

    while words.len() < size.rows * stride {
        let row = words.len() / stride;
        let (line, number) = next_row(&mut lines, size, row)?;
        if format.is_none() {
            format = format_of(line, number, formats)?;
        }
        if let Some(index) = format {
            Row { format: formats[index], size, row, line, number }.append(level, &mut words)?;
        }
    }
    let format = format.expect("the first row set the format");
    expect_end(&mut lines, size, formats)?;
    Ok((format, Grid { size, stride, words }))
}

/// Tells a grid's format and size, and reads no further than its first row.
pub fn peek(source: impl Read, formats: &[Format]) -> Result<(usize, Size), ReadError> {
    let mut source = decoded(source);
    let mut lines = Lines::new(&mut source);
    let size = header(&mut lines, formats)?;
    loop {
        let (line, number) = next_row(&mut lines, size, 0)?;
        if let Some(format) = format_of(line, number, formats)? {
            return Ok((format, size));
        }
    }
}

/// The next line and its number, after `found` rows.
fn next_row<'a>(
    lines: &'a mut Lines,
    size: Size,
    found: usize,
) -> Result<(&'a [u8], usize), ReadError> {
    let number = lines.number() + 1;
    let missing = || Flaw::MissingRows { found, expected: size.rows }.at(number, 1);
    Ok((lines.next(LONGEST_TITLE + 8 * size.cols)?.ok_or_else(missing)?, number))
}

/// Whether a character only separates or pads: spaces of any kind, and a spreadsheet's marks.
pub fn is_filler(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"' | '\u{200b}' | '\u{feff}')
}

/// What a line outside the rows looks like.
enum Shape {
    Blank,
    Header(usize, usize),
    Number,
    /// Only cells. The first row of a grid, or of a map given as an answer, has none filled.
    Row {
        empty: bool,
    },
    Text,
}

fn shape(line: &[u8], formats: &[Format]) -> Shape {
    let text = String::from_utf8_lossy(line);
    let fields: Vec<_> = text.split(is_filler).filter(|field| !field.is_empty()).take(3).collect();
    let number = |field: &str| {
        let digits = field.bytes().all(|byte| byte.is_ascii_digit());
        digits.then(|| field.parse().unwrap_or(usize::MAX))
    };
    let cells = || text.chars().filter(|&character| !is_filler(character));
    let only = |allowed: [u8; 2]| cells().all(|cell| allowed.map(char::from).contains(&cell));
    match fields[..] {
        [] => Shape::Blank,
        [rows, cols] if let (Some(rows), Some(cols)) = (number(rows), number(cols)) => {
            Shape::Header(rows, cols)
        }
        _ if cells().nth(2).is_some() && formats.iter().any(|f| only([f.empty, f.filled])) => {
            Shape::Row { empty: formats.iter().any(|f| only([f.empty; 2])) }
        }
        [field] if number(field).is_some() => Shape::Number,
        _ => Shape::Text,
    }
}

fn header(lines: &mut Lines, formats: &[Format]) -> Result<Size, ReadError> {
    let mut verdict = Flaw::Empty;
    let mut titles = 0;
    while let Some(line) = lines.next(LONGEST_TITLE)? {
        verdict = match shape(line, formats) {
            Shape::Blank => continue,
            Shape::Header(rows, cols) => {
                return Size::new(rows, cols).map_err(|e| Flaw::BadSize(e).at(lines.number(), 1));
            }
            Shape::Row { empty: true } => return Err(headless(lines)),
            Shape::Number | Shape::Row { .. } if titles == 0 => Flaw::AnswerAsInput,
            _ => Flaw::NotAGrid,
        };
        titles += 1;
        if titles > MOST_TITLE_LINES {
            break;
        }
    }
    Err(verdict.at(1, 1))
}

/// Rows came before any header: either an answer, which has letters, or an input that lost it.
fn headless(lines: &mut Lines) -> ReadError {
    let first = lines.number();
    while let Ok(Some(line)) = lines.next(LONGEST_TITLE) {
        if line.iter().any(u8::is_ascii_uppercase) {
            return Flaw::AnswerAsInput.at(first, 1);
        }
        if lines.number() > first + 10_000 {
            break;
        }
    }
    Flaw::NoHeader.at(first, 1)
}

fn expect_end(lines: &mut Lines, size: Size, formats: &[Format]) -> Result<(), ReadError> {
    let mut first_text = None;
    while let Some(line) = lines.next(LONGEST_TITLE + 8 * size.cols)? {
        match (shape(line, formats), first_text) {
            (Shape::Blank, _) => {}
            (Shape::Header(..), _) => return Err(Flaw::SecondCase.at(lines.number(), 1)),
            (Shape::Row { .. }, None) => {
                return Err(Flaw::ExtraRow(size.rows).at(lines.number(), 1));
            }
            (_, None) => first_text = Some(lines.number()),
            (_, Some(first)) if lines.number() > first + MOST_TITLE_LINES => break,
            _ => {}
        }
    }
    first_text.map_or(Ok(()), |line| Err(Flaw::TrailingText.at(line, 1)))
}

/// The format that a line's first cell belongs to, or `None` for a blank line.
fn format_of(line: &[u8], number: usize, formats: &[Format]) -> Result<Option<usize>, ReadError> {
    let text = String::from_utf8_lossy(line);
    let Some((found, column)) = cells(&text).next() else { return Ok(None) };
    let index = formats.iter().position(|f| [f.empty, f.filled].map(char::from).contains(&found));
    index.map(Some).ok_or_else(|| stray(found, formats).at(number, column))
}

/// The characters of a line that are not filler, each with its column.
fn cells(text: &str) -> impl Iterator<Item = (char, usize)> {
    text.chars().zip(1..).filter(|&(character, _)| !is_filler(character))
}

fn stray(found: char, formats: &[Format]) -> Flaw {
    let pair = |f: &Format| format!("{:?} or {:?}", char::from(f.empty), char::from(f.filled));
    let expected = formats.iter().map(pair).collect::<Vec<_>>().join(", or ");
    if matches!(found, 'O' | 'X') {
        Flaw::AnswerLetter { found, expected }
    } else {
        Flaw::Stray { found, expected }
    }
}

/// A line that should be the next row.
struct Row<'a> {
    format: Format,
    size: Size,
    row: usize,
    line: &'a [u8],
    number: usize,
}

impl Row<'_> {
    /// Appends the row's words, or nothing if the line is blank.
    fn append(&self, level: Level, words: &mut Vec<u64>) -> Result<(), ReadError> {
        let (start, cols) = (words.len(), self.size.cols);
        let trimmed = self.line.trim_ascii();
        let is_clean = trimmed.len() == self.format.row_bytes(cols) && {
            words.resize(start + cols.div_ceil(64), 0);
            dispatch!(level, simd => self.format.pack(simd, trimmed, &mut words[start..]))
        };
        if !is_clean {
            words.truncate(start);
            self.append_by_character(words)?;
        }
        if words.len() > start { self.check_border(&words[start..]) } else { Ok(()) }
    }

    fn append_by_character(&self, words: &mut Vec<u64>) -> Result<(), ReadError> {
        let text = String::from_utf8_lossy(self.line);
        let (mut found, mut word) = (0, 0);
        for (cell, column) in cells(&text) {
            let filled = cell == char::from(self.format.filled);
            if !(filled | (cell == char::from(self.format.empty))) {
                return Err(stray(cell, &[self.format]).at(self.number, column));
            }
            word |= u64::from(filled) << (found % 64);
            found += 1;
            if found % 64 == 0 {
                words.push(std::mem::take(&mut word));
            }
        }
        if found % 64 != 0 {
            words.push(word);
        }
        let expected = self.size.cols;
        let flaw = match found {
            _ if found == 0 || found == expected => return Ok(()),
            _ if found == self.size.rows && self.row == 0 => Flaw::Swapped(self.size),
            _ if found < expected => Flaw::ShortRow { found, expected },
            _ => Flaw::LongRow { found, expected },
        };
        Err(self.at_cell(flaw, found.min(expected)))
    }

    fn check_border(&self, words: &[u64]) -> Result<(), ReadError> {
        let filled = if self.row == 0 || self.row == self.size.rows - 1 {
            columns(words).next()
        } else {
            [0, self.size.cols - 1].into_iter().find(|col| words[col / 64] >> (col % 64) & 1 == 1)
        };
        filled.map_or(Ok(()), |col| Err(self.at_cell(Flaw::FilledBorder, col)))
    }

    /// Places a flaw at a cell, or just after the last one.
    fn at_cell(&self, flaw: Flaw, col: usize) -> ReadError {
        let text = String::from_utf8_lossy(self.line);
        let column = match cells(&text).nth(col) {
            Some((_, column)) => column,
            None => text.trim_end_matches(is_filler).chars().count() + 1,
        };
        flaw.at(self.number, column)
    }
}

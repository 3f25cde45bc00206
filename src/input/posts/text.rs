//! The lines of a post, with a look ahead, and with limits on what is not a row.

use std::collections::VecDeque;
use std::io::Read;

use crate::grid::{Flaw, Lines, ReadError, Rows, Size, fields};

/// Past this many blank lines in a row, the text is refused.
pub const MOST_BLANK_LINES: usize = 1_000_000;
const LONGEST_TEXT_LINE: usize = 1 << 20;
/// The most text beside a case's rows, apart from its answer's map.
const MOST_TEXT_BYTES: usize = 16 << 20;
/// The longest spelling of a cell: a few digits, quotes, a comma and spaces around it.
const MOST_BYTES_PER_CELL: usize = 16;

pub struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
}

pub struct Text<'a> {
    lines: Lines<'a>,
    /// Lines that were looked at, but not taken. None of them is blank.
    ahead: VecDeque<Line>,
    longest_line: usize,
    bytes_left: usize,
}

impl<'a> Text<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        Self {
            lines: Lines::new(source),
            ahead: VecDeque::new(),
            longest_line: LONGEST_TEXT_LINE,
            bytes_left: MOST_TEXT_BYTES,
        }
    }

    /// Makes room for the rows of a grid, and for the text below it.
    pub fn allow_for(&mut self, size: Size) {
        self.longest_line = LONGEST_TEXT_LINE + MOST_BYTES_PER_CELL * size.cols;
        self.bytes_left = MOST_TEXT_BYTES + MOST_BYTES_PER_CELL * size.cells();
    }

    /// The number of the line after the last one that was read.
    pub fn next_number(&self) -> usize {
        self.lines.number() + 1
    }

    /// The line that follows `skipped` others, not counting blank ones.
    pub fn peek(&mut self, skipped: usize) -> Result<Option<&Line>, ReadError> {
        let first = self.next_number();
        while self.ahead.len() <= skipped {
            let number = self.next_number();
            let Some(line) = self.lines.next(self.longest_line)? else { break };
            if line.len() > self.bytes_left || number > first + MOST_BLANK_LINES {
                return Err(Flaw::EndlessText.at(first, 1));
            }
            self.bytes_left -= line.len();
            let text = String::from_utf8_lossy(line);
            if fields(&text).next().is_some() {
                self.ahead.push_back(Line { number, text: text.into() });
            }
        }
        Ok(self.ahead.get(skipped))
    }

    /// The next line that is not blank.
    pub fn take(&mut self) -> Result<Option<Line>, ReadError> {
        self.peek(0)?;
        Ok(self.ahead.pop_front())
    }

    /// Gives `rows` the clean ones that come next, and returns the number of the last one's line.
    pub fn give_clean(&mut self, rows: &mut Rows) -> Option<usize> {
        let before = rows.count();
        if self.ahead.is_empty() {
            rows.take_clean(&mut self.lines);
        }
        (rows.count() > before).then(|| self.lines.number())
    }

    /// Lends the next line and its number to `read`, without a copy. If that fails, the line stays.
    pub fn lend(
        &mut self,
        read: impl FnOnce(&[u8], usize) -> Result<(), ReadError>,
    ) -> Result<Option<usize>, ReadError> {
        if let Some(line) = self.ahead.front() {
            read(line.text.as_bytes(), line.number)?;
            return Ok(self.ahead.pop_front().map(|line| line.number));
        }
        let number = self.next_number();
        let Some(line) = self.lines.next(self.longest_line)? else { return Ok(None) };
        read(line, number).inspect_err(|_| {
            self.ahead.push_back(Line { number, text: String::from_utf8_lossy(line).into() });
        })?;
        Ok(Some(number))
    }
}

//! Lines to the rows of a grid. A clean row of two letters takes the vector path. Any other is read
//! cell by cell, which forgives what editors and spreadsheets add and finds the place of an error.

use fearless_simd::{Level, dispatch};

use super::{Border, Flaw, Format, Grid, Letters, Lines, ReadError, Size, is_filler};

/// Room is reserved up to this many words; past that it grows only with the rows really read.
const TRUSTED_WORDS: usize = 1 << 17;

/// The rows of a grid that have been read so far.
pub struct Rows<'a> {
    level: Level,
    format: &'a Format,
    letters: Option<Letters>,
    size: Size,
    count: usize,
    words: Vec<u64>,
    /// It stays empty for a format of two letters.
    symbols: Vec<u8>,
    /// A copy of a line, with the bytes after it that vectors read.
    padded: Vec<u8>,
}

impl<'a> Rows<'a> {
    pub fn new(level: Level, format: &'a Format, size: Size) -> Self {
        let words = Vec::with_capacity(TRUSTED_WORDS.min(size.rows * size.cols.div_ceil(64)));
        Self {
            level,
            format,
            letters: format.letters(),
            size,
            count: 0,
            words,
            symbols: Vec::new(),
            padded: Vec::new(),
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Adds the clean rows that stand next in the buffer of `lines`, each on a line of its own. That
    /// takes no search for their ends.
    pub fn take_clean(&mut self, lines: &mut Lines) {
        let Some(letters) = self.letters else { return };
        let Size { rows, cols } = self.size;
        dispatch!(self.level, simd => {
            while self.count < rows
                && let Some((text, length)) = lines.peek_line_of(letters.row_bytes(cols))
            {
                let start = self.words.len();
                self.words.resize(start + cols.div_ceil(64), 0);
                if !letters.pack(simd, text, cols, &mut self.words[start..])
                    || self.format.border_breach(self.size, self.count, &self.words[start..]).is_some()
                {
                    self.words.truncate(start);
                    break;
                }
                self.count += 1;
                lines.skip_line(length);
            }
        });
    }

    /// Adds the row on a line, unless that is blank. The columns of an error count from its start.
    pub fn push(&mut self, line: &[u8], number: usize) -> Result<(), ReadError> {
        let start = self.words.len();
        if !self.push_clean(line.trim_ascii()) {
            self.words.truncate(start);
            self.push_by_cell(&String::from_utf8_lossy(line), number)?;
        }
        if self.words.len() == start {
            return Ok(());
        }
        if let Some(col) = self.format.border_breach(self.size, self.count, &self.words[start..]) {
            let flaw = match self.format.border {
                Border::Filled => Flaw::EmptyBorder,
                _ => Flaw::FilledBorder,
            };
            return Err(flaw.at(number, self.column_of(&String::from_utf8_lossy(line), col)));
        }
        self.count += 1;
        Ok(())
    }

    /// The grid, and the index of each cell's symbol.
    pub fn finish(self) -> (Grid, Vec<u8>) {
        let stride = self.size.cols.div_ceil(64);
        (Grid { size: self.size, stride, words: self.words }, self.symbols)
    }

    fn push_clean(&mut self, line: &[u8]) -> bool {
        let cols = self.size.cols;
        let Some(letters) = self.letters.filter(|letters| line.len() == letters.row_bytes(cols))
        else {
            return false;
        };
        let start = self.words.len();
        self.words.resize(start + cols.div_ceil(64), 0);
        self.padded.resize(letters.padded_row_bytes(cols), 0);
        self.padded[..line.len()].copy_from_slice(line);
        dispatch!(self.level, simd => letters.pack(simd, &self.padded, cols, &mut self.words[start..]))
    }

    fn push_by_cell(&mut self, line: &str, number: usize) -> Result<(), ReadError> {
        let mut found = 0;
        for (cell, _) in self.format.cells(line) {
            let Some(symbol) = self.format.index_of(cell) else {
                let flaw = Flaw::stray(cell, self.format.expected_symbols());
                return Err(flaw.at(number, self.column_of(line, found)));
            };
            if found % 64 == 0 {
                self.words.push(0);
            }
            let last = self.words.len() - 1;
            self.words[last] |= u64::from(self.format.is_filled(symbol)) << (found % 64);
            self.symbols.extend(self.letters.is_none().then_some(symbol));
            found += 1;
        }
        let expected = self.size.cols;
        let flaw = match found {
            _ if found == 0 || found == expected => return Ok(()),
            _ if found == self.size.rows && self.count == 0 => Flaw::Swapped(self.size),
            _ if found < expected => Flaw::ShortRow { found, expected },
            _ => Flaw::LongRow { found, expected },
        };
        Err(flaw.at(number, self.column_of(line, found.min(expected))))
    }

    /// The character at which a cell starts, or the one just after the last cell.
    fn column_of(&self, line: &str, cell: usize) -> usize {
        let before = match self.format.cells(line).nth(cell) {
            Some((_, offset)) => &line[..offset],
            None => line.trim_end_matches(is_filler),
        };
        before.chars().count() + 1
    }
}

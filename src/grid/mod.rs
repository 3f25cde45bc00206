//! Cells, and rows of text to cells and back.

mod departure;
mod flaw;
mod format;
mod letters;
mod lines;
mod row;
mod rows;
mod size;
mod transform;

use std::fmt;
use std::ops::Range;

use fearless_simd::dispatch;

use crate::simd;

pub use departure::{Departure, first_departure, is_clean};
pub use flaw::{Flaw, ReadError};
pub(crate) use format::MOST_SYMBOLS;
pub use format::{Border, Format, Mark};
pub use letters::Letters;
pub use lines::{Lines, decoded, fields, is_filler, read_settings, read_text};
pub use row::Rows;
pub use size::{MAX_CELLS, Size};
pub use transform::ORIENTATIONS;

/// A rectangle of cells, each filled or empty.
///
/// Rows and columns count from 0.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    /// Words in a row. Column `c` is bit `c % 64` of word `c / 64`; bits past the last column are 0.
    stride: usize,
    words: Vec<u64>,
}

impl Grid {
    /// An empty grid.
    ///
    /// # Panics
    /// If a side is 0.
    pub fn new(rows: usize, cols: usize) -> Self {
        assert!(rows > 0 && cols > 0, "a grid has at least one cell");
        let stride = cols.div_ceil(64);
        Self { size: Size { rows, cols }, stride, words: vec![0; rows * stride] }
    }

    /// A grid whose cell at `(row, col)` is filled where `filled(row, col)` holds.
    #[inline]
    pub fn from_fn(size: Size, mut filled: impl FnMut(usize, usize) -> bool) -> Self {
        Self::from_words(size, |row, word| {
            let cols = word * 64..size.cols.min(word * 64 + 64);
            cols.fold(0, |bits, col| bits | u64::from(filled(row, col)) << (col % 64))
        })
    }

    /// A grid made of `bits(row, word)`, in reading order. Bits past the last column are dropped.
    #[inline]
    pub(crate) fn from_words(size: Size, mut bits: impl FnMut(usize, usize) -> u64) -> Self {
        let mut grid = Self::new(size.rows, size.cols);
        let last_word = u64::MAX >> (grid.stride * 64 - size.cols);
        for (row, words) in grid.words.chunks_exact_mut(grid.stride).enumerate() {
            for (index, word) in words.iter_mut().enumerate() {
                *word = bits(row, index);
            }
            words[grid.stride - 1] &= last_word;
        }
        grid
    }

    /// Rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.size.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.size.cols
    }

    /// Whether a cell is filled.
    #[inline]
    pub fn get(&self, row: usize, col: usize) -> bool {
        assert!(col < self.cols());
        self.words[row * self.stride + col / 64] >> (col % 64) & 1 == 1
    }

    /// Fills or empties a cell.
    #[inline]
    pub fn set(&mut self, row: usize, col: usize, filled: bool) {
        assert!(col < self.cols());
        let word = &mut self.words[row * self.stride + col / 64];
        *word = *word & !(1 << (col % 64)) | u64::from(filled) << (col % 64);
    }

    /// The number of filled cells.
    pub fn filled(&self) -> usize {
        // For the instruction that counts bits.
        dispatch!(simd::level(), _ => {
            let mut filled = 0;
            for word in &self.words {
                filled += word.count_ones() as usize;
            }
            filled
        })
    }

    /// Whether no cell is filled.
    pub fn is_blank(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The filled cells as `(row, col)`, in reading order.
    pub fn filled_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.rows()).flat_map(|row| columns(self.row(row)).map(move |col| (row, col)))
    }

    /// Fills or empties a rectangle, as far as it lies on the grid.
    #[inline]
    pub(crate) fn fill(&mut self, rows: Range<usize>, cols: Range<usize>, filled: bool) {
        let end = cols.end.min(self.cols());
        if cols.start >= end {
            return;
        }
        for row in rows.start..rows.end.min(self.rows()) {
            for index in cols.start / 64..end.div_ceil(64) {
                let from_start = u64::MAX << cols.start.saturating_sub(index * 64);
                let mask = from_start & u64::MAX >> (index * 64 + 64).saturating_sub(end);
                let word = &mut self.words[row * self.stride + index];
                *word = if filled { *word | mask } else { *word & !mask };
            }
        }
    }

    /// One value for each cell, in reading order.
    pub(crate) fn unpack<T: Copy>(&self, empty: T, filled: T) -> Vec<T> {
        let mut cells = vec![empty; self.size.cells()];
        for (row, cells) in cells.chunks_exact_mut(self.cols()).enumerate() {
            columns(self.row(row)).for_each(|col| cells[col] = filled);
        }
        cells
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.stride..][..self.stride]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.stride..][..self.stride]
    }

    /// All rows, one after another.
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// Feeds the size and the cells to a hash, the same way on every platform.
    pub(crate) fn hash_into(&self, hasher: &mut blake3::Hasher) {
        hasher.update(self.size.to_string().as_bytes());
        for words in self.words.chunks(8192) {
            let bytes: Vec<[u8; 8]> = words.iter().map(|word| word.to_le_bytes()).collect();
            hasher.update(bytes.as_flattened());
        }
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.size)?;
        (0..self.rows()).try_for_each(|row| {
            let cells = (0..self.cols()).map(|col| if self.get(row, col) { '#' } else { '.' });
            writeln!(f, "{}", cells.collect::<String>())
        })
    }
}

/// The positions of the set bits of a word, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// The number of set bits at `col` or below.
#[inline(always)]
pub(crate) fn count_through(bits: u64, col: usize) -> usize {
    (bits << (63 - col)).count_ones() as usize
}

/// The cells of a word that are unlike the cell before them.
#[inline(always)]
pub(crate) fn starts_in(word: u64, word_before: u64) -> u64 {
    word ^ (word << 1 | word_before >> 63)
}

/// The cells of a word that are unlike the cell after them.
#[inline(always)]
pub(crate) fn ends_in(word: u64, word_after: u64) -> u64 {
    word ^ (word >> 1 | word_after << 63)
}

/// The filled columns of a row, from the left.
pub(crate) fn columns(row: &[u64]) -> impl Iterator<Item = usize> {
    row.iter().enumerate().flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
}

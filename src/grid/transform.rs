//! Cropping, pasting, mirroring and transposing, a word at a time.

use std::ops::Range;

use super::{Grid, Size};

/// How many ways there are to [turn](Grid::turned) a grid.
pub const ORIENTATIONS: usize = 8;

impl Grid {
    /// A copy of a rectangle. Columns past the right edge are empty.
    pub(crate) fn crop(&self, rows: Range<usize>, cols: Range<usize>) -> Self {
        let size = Size { rows: rows.len(), cols: cols.len() };
        Self::from_words(size, |row, word| self.window(rows.start + row, cols.start + word * 64))
    }

    /// Adds the filled cells of `other`, which must fit, with its corner at `(top, left)`.
    pub(crate) fn paste(&mut self, other: &Self, top: usize, left: usize) {
        assert!(left + other.cols() <= self.cols());
        for row in 0..other.rows() {
            let target = &mut self.row_mut(top + row)[left / 64..];
            let mut spill = 0;
            for (word, &bits) in target.iter_mut().zip(other.row(row).iter().chain(&[0])) {
                let shifted = u128::from(bits) << (left % 64);
                *word |= shifted as u64 | spill;
                spill = (shifted >> 64) as u64;
            }
        }
    }

    /// This grid inside an empty border one cell wide.
    pub(crate) fn bordered(&self) -> Self {
        let mut grid = Self::new(self.rows() + 2, self.cols() + 2);
        grid.paste(self, 1, 1);
        grid
    }

    /// Filled where this grid is empty.
    pub(crate) fn inverted(&self) -> Self {
        Self::from_words(self.size, |row, word| !self.row(row)[word])
    }

    /// One of the eight orientations: bit 0 of `turn` mirrors, bit 1 flips, then bit 2 transposes.
    pub(crate) fn turned(mut self, turn: usize) -> Self {
        if turn & 1 != 0 {
            self = self.mirrored();
        }
        if turn & 2 != 0 {
            self = Self::from_words(self.size, |row, word| self.row(self.rows() - 1 - row)[word]);
        }
        if turn & 4 != 0 { self.transposed() } else { self }
    }

    pub(crate) fn transposed(&self) -> Self {
        let mut result = Self::new(self.cols(), self.rows());
        for top in (0..self.rows()).step_by(64) {
            for word in 0..self.stride {
                let mut block = [0; 64];
                for (bits, row) in block.iter_mut().zip(top..self.rows()) {
                    *bits = self.row(row)[word];
                }
                transpose_block(&mut block);
                for (bits, row) in block.into_iter().zip(word * 64..self.cols()) {
                    result.row_mut(row)[top / 64] = bits;
                }
            }
        }
        result
    }

    fn mirrored(&self) -> Self {
        Self::from_words(self.size, |row, word| {
            let end = self.cols() - word * 64;
            self.window(row, end.saturating_sub(64)).reverse_bits() >> 64usize.saturating_sub(end)
        })
    }

    /// The 64 cells of a row from column `left` on.
    fn window(&self, row: usize, left: usize) -> u64 {
        let word = |index| u128::from(self.row(row).get(index).copied().unwrap_or(0));
        ((word(left / 64 + 1) << 64 | word(left / 64)) >> (left % 64)) as u64
    }
}

/// Swaps the two off-diagonal quarters of the block, then those of each quarter, and so on.
fn transpose_block(block: &mut [u64; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let left_columns = u64::MAX / ((1 << half) + 1);
        for band in block.chunks_exact_mut(2 * half) {
            let (upper, lower) = band.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let change = (*upper >> half ^ *lower) & left_columns;
                *upper ^= change << half;
                *lower ^= change;
            }
        }
    }
}

//! Rows of two letters to bits and back, 64 cells at a time.

use std::io::{self, Write};

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};

use super::Grid;

/// Text leaves in pieces of about this size, so that the buffer stays in cache.
const PIECE: usize = 64 << 10;

/// How a map is spelled, with one character for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letters {
    pub(crate) empty: u8,
    pub(crate) filled: u8,
    /// The character of a filled cell that an answer marks.
    pub(crate) marked: u8,
    /// Whether one space stands between the cells of a row.
    pub(crate) spaced: bool,
}

impl Letters {
    /// The bytes of a clean row, without its line end.
    pub(super) fn row_bytes(self, cols: usize) -> usize {
        if self.spaced { 2 * cols - 1 } else { cols }
    }

    /// Packs a row of exactly [`Self::row_bytes`] bytes. Returns whether it was in clean form;
    /// if not, `words` is meaningless.
    #[inline(always)]
    pub(super) fn pack<S: Simd>(self, simd: S, line: &[u8], words: &mut [u64]) -> bool {
        if self.spaced {
            self.pack_by::<S, 128>(simd, line, words)
        } else {
            self.pack_by::<S, 64>(simd, line, words)
        }
    }

    #[inline(always)]
    fn pack_by<S: Simd, const BYTES: usize>(self, simd: S, line: &[u8], words: &mut [u64]) -> bool {
        let (chunks, rest) = line.as_chunks::<BYTES>();
        let mut last = [self.empty; BYTES];
        if BYTES == 128 {
            last.iter_mut().skip(1).step_by(2).for_each(|gap| *gap = b' ');
        }
        last[..rest.len()].copy_from_slice(rest);

        let zero = u8x64::splat(simd, 0);
        let mut strays = zero;
        for (index, word) in words.iter_mut().enumerate() {
            let chunk = chunks.get(index).unwrap_or(&last);
            let mut cells = u8x64::from_slice(simd, &chunk[..64]);
            if BYTES == 128 {
                let gaps;
                (cells, gaps) = cells.deinterleave(u8x64::from_slice(simd, &chunk[64..]));
                strays |= gaps ^ b' ';
            }
            strays |= (cells ^ self.empty).min(cells ^ self.filled);
            *word = cells.simd_eq(self.filled).to_bitmask();
        }
        strays.simd_eq(zero).all_true()
    }

    /// Writes every row of `grid`, each with a line end.
    pub(crate) fn write_rows(
        self,
        level: Level,
        grid: &Grid,
        marks: &Grid,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let row_bytes = self.row_bytes(grid.cols()) + 1;
        let mut text = Vec::with_capacity(PIECE.min(row_bytes * grid.rows()) + row_bytes + 128);
        for row in 0..grid.rows() {
            self.spell_row(level, grid, marks, row, &mut text);
            text.push(b'\n');
            if text.len() + row_bytes > PIECE || row + 1 == grid.rows() {
                out.write_all(&text)?;
                text.clear();
            }
        }
        Ok(())
    }

    /// Appends one row to `text`, without a line end.
    pub(crate) fn spell_row(
        self,
        level: Level,
        grid: &Grid,
        marks: &Grid,
        row: usize,
        text: &mut Vec<u8>,
    ) {
        let end = text.len() + self.row_bytes(grid.cols());
        dispatch!(level, simd => self.spell(simd, grid.row(row), marks.row(row), text));
        text.truncate(end);
    }

    #[inline(always)]
    fn spell<S: Simd>(self, simd: S, cells: &[u64], marks: &[u64], text: &mut Vec<u8>) {
        let empty = u8x64::splat(simd, self.empty);
        let filled = u8x64::splat(simd, self.filled);
        let marked = u8x64::splat(simd, self.marked);
        for (&cells, &marks) in cells.iter().zip(marks) {
            let ink = mask8x64::from_bitmask(simd, marks).select(marked, filled);
            let bytes = mask8x64::from_bitmask(simd, cells).select(ink, empty);
            if self.spaced {
                let (first, second) = bytes.interleave(u8x64::splat(simd, b' '));
                text.extend_from_slice(first.as_array());
                text.extend_from_slice(second.as_array());
            } else {
                text.extend_from_slice(bytes.as_array());
            }
        }
    }
}

//! Rows of two letters to bits and back, 64 cells at a time.

use std::io::{self, Write};

use fearless_simd::{Level, dispatch, mask8x64, mask16x32, prelude::*, u8x64, u16x32};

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

    /// The bytes that [`Self::pack`] reads for a row: whole words' worth.
    pub(super) fn padded_row_bytes(self, cols: usize) -> usize {
        cols.next_multiple_of(64) << usize::from(self.spaced)
    }

    /// Packs the row that `text` starts with, whatever follows it. Returns whether it was in clean
    /// form; if not, `words` is meaningless.
    #[inline(always)]
    pub(super) fn pack<S: Simd>(
        self,
        simd: S,
        text: &[u8],
        cols: usize,
        words: &mut [u64],
    ) -> bool {
        let (last, words) = words.split_last_mut().expect("a row has a cell");
        let (is_clean, rest) = match self.spaced {
            true => self.pack_spaced(simd, text, words),
            false => self.pack_dense(simd, text, words),
        };
        let last_text = u8x64::from_slice(simd, &rest[..64]);
        let (letters, gaps) = match self.spaced {
            true => last_text.deinterleave(u8x64::from_slice(simd, &rest[64..128])),
            false => (last_text, u8x64::splat(simd, b' ')),
        };
        let cells = u64::MAX >> (cols.next_multiple_of(64) - cols);
        *last = letters.simd_eq(self.filled).to_bitmask() & cells;
        let strays = cells & !(*last | letters.simd_eq(self.empty).to_bitmask());
        // No space follows the last cell.
        let stray_gaps = cells >> 1 & !gaps.simd_eq(b' ').to_bitmask();
        is_clean && strays | stray_gaps == 0
    }

    /// Fills whole words. Returns whether their text was clean, and the text after it.
    #[inline(always)]
    fn pack_dense<'t, S: Simd>(
        self,
        simd: S,
        text: &'t [u8],
        words: &mut [u64],
    ) -> (bool, &'t [u8]) {
        let (text, rest) = text.split_at(64 * words.len());
        let mut are_letters = mask8x64::splat(simd, true);
        for (word, chunk) in words.iter_mut().zip(text.as_chunks().0) {
            let letters = u8x64::load_array_ref(simd, chunk);
            let filled = letters.simd_eq(self.filled);
            are_letters &= filled | letters.simd_eq(self.empty);
            *word = filled.to_bitmask();
        }
        (are_letters.all_true(), rest)
    }

    /// Likewise, with each letter and the space after it as one lane.
    #[inline(always)]
    fn pack_spaced<'t, S: Simd>(
        self,
        simd: S,
        text: &'t [u8],
        words: &mut [u64],
    ) -> (bool, &'t [u8]) {
        let (text, rest) = text.split_at(128 * words.len());
        let empty_pair = u16::from_ne_bytes([self.empty, b' ']);
        let filled_pair = u16::from_ne_bytes([self.filled, b' ']);
        let mut are_letters = mask16x32::splat(simd, true);
        for (word, halves) in words.iter_mut().zip(text.as_chunks().0.as_chunks::<2>().0) {
            *word = 0;
            for (half, shift) in halves.iter().zip([0, 32]) {
                let pairs: u16x32<S> = u8x64::load_array_ref(simd, half).bitcast();
                let filled = pairs.simd_eq(filled_pair);
                are_letters &= filled | pairs.simd_eq(empty_pair);
                *word |= filled.to_bitmask() << shift;
            }
        }
        (are_letters.all_true(), rest)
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
        let rows_at_once = (PIECE / row_bytes).clamp(1, grid.rows());
        let mut text =
            vec![0; (rows_at_once - 1) * row_bytes + self.padded_row_bytes(grid.cols()) + 1];
        for first in (0..grid.rows()).step_by(rows_at_once) {
            let rows = first..grid.rows().min(first + rows_at_once);
            dispatch!(level, simd => {
                for (row, start) in rows.clone().zip((0..).step_by(row_bytes)) {
                    self.spell(simd, grid.row(row), marks.row(row), &mut text[start..]);
                    text[start + row_bytes - 1] = b'\n';
                }
            });
            out.write_all(&text[..rows.len() * row_bytes])?;
        }
        Ok(())
    }

    /// One row without a line end. Its text is kept in `room`.
    pub(crate) fn spell_row<'t>(
        self,
        level: Level,
        grid: &Grid,
        marks: &Grid,
        row: usize,
        room: &'t mut Vec<u8>,
    ) -> &'t [u8] {
        room.resize(self.padded_row_bytes(grid.cols()), 0);
        dispatch!(level, simd => self.spell(simd, grid.row(row), marks.row(row), room));
        &room[..self.row_bytes(grid.cols())]
    }

    /// Writes whole words' worth to the start of `text`.
    #[inline(always)]
    fn spell<S: Simd>(self, simd: S, cells: &[u64], marks: &[u64], text: &mut [u8]) {
        let words = cells.iter().zip(marks);
        let chunks = text.as_chunks_mut().0;
        if self.spaced {
            for ((&cells, &marks), [first, second]) in words.zip(chunks.as_chunks_mut().0) {
                let halves =
                    self.spell_word(simd, cells, marks).interleave(u8x64::splat(simd, b' '));
                halves.0.store_array(first);
                halves.1.store_array(second);
            }
        } else {
            for ((&cells, &marks), chunk) in words.zip(chunks) {
                self.spell_word(simd, cells, marks).store_array(chunk);
            }
        }
    }

    #[inline(always)]
    fn spell_word<S: Simd>(self, simd: S, cells: u64, marks: u64) -> u8x64<S> {
        let [empty, filled, marked] = [
            u8x64::splat(simd, self.empty),
            u8x64::splat(simd, self.filled),
            u8x64::splat(simd, self.marked),
        ];
        let ink = mask8x64::from_bitmask(simd, marks).select(marked, filled);
        mask8x64::from_bitmask(simd, cells).select(ink, empty)
    }
}

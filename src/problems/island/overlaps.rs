//! Where the runs of a row meet those of the row above. Runs are numbered in reading order.

use fearless_simd::dispatch;

use crate::grid::{Grid, count_through, starts_in};
use crate::simd;

/// Overlaps are listed for this many words, and then visited in a loop of their own.
const WORDS_AT_ONCE: usize = 16;

/// A kind of cell at which two runs meet.
#[derive(Clone, Copy)]
pub enum Overlap {
    /// Two runs of one kind begin to overlap.
    Alike,
    Crossing,
    StartUnderOtherKind,
}

/// The first cell of each run in the word at `index`.
#[inline(always)]
pub fn starts(land: &Grid, index: usize) -> u64 {
    let words = land.words();
    starts_in(words[index], index.checked_sub(1).map_or(0, |left| words[left]))
}

/// Visits the upper and the lower run at each such cell, in reading order.
#[inline(always)]
pub fn for_each_overlap(land: &Grid, kind: Overlap, mut visit: impl FnMut(usize, usize)) {
    let stride = land.row(0).len();
    let mut scan = Scan { land, kind, index: stride, next_row: stride, upper: 0, lower: 0 };
    let mut found = vec![[0; 2]; 64 * land.words().len().min(WORDS_AT_ONCE)];
    while scan.index < land.words().len() {
        let count = scan.list_next(&mut found);
        for &[upper, lower] in &found[..count] {
            visit(upper as usize, lower as usize);
        }
    }
}

struct Scan<'a> {
    land: &'a Grid,
    kind: Overlap,
    /// The next word, and the next that starts a row.
    index: usize,
    next_row: usize,
    /// The runs that come into that word and into the one above it.
    lower: usize,
    upper: usize,
}

impl Scan<'_> {
    /// Writes the overlaps in the next few words to the start of `found`, and returns their number.
    fn list_next(&mut self, found: &mut [[u32; 2]]) -> usize {
        let Self { land, kind, mut next_row, mut upper, mut lower, .. } = *self;
        let words = land.words();
        let stride = land.row(0).len();
        let indices = self.index..words.len().min(self.index + WORDS_AT_ONCE);
        // For the instruction that counts bits.
        dispatch!(simd::level(), _ => {
            let mut count = 0;
            for index in indices.clone() {
                let starts_row = index == next_row;
                next_row += if starts_row { stride } else { 0 };
                let above = starts(land, index - stride);
                let below = starts(land, index);
                let changed = words[index] ^ words[index - stride];
                let mut cells = match kind {
                    Overlap::Alike => (above | below | u64::from(starts_row)) & !changed,
                    Overlap::Crossing => above & below & changed,
                    Overlap::StartUnderOtherKind => below & changed,
                };
                let first = count;
                count += cells.count_ones() as usize;
                for runs in &mut found[first..count] {
                    let col = cells.trailing_zeros() as usize % 64;
                    cells &= cells.wrapping_sub(1);
                    *runs = [(upper + count_through(above, col)) as u32, (lower + count_through(below, col)) as u32];
                }
                upper += above.count_ones() as usize;
                lower += below.count_ones() as usize;
            }
            *self = Self { index: indices.end, next_row, upper, lower, land, kind };
            count
        })
    }
}

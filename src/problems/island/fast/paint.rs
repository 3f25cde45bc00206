//! The last pass: paint the runs that lie in a hole of some island.

use std::hint::select_unpredictable;

use crate::grid::{Grid, ends_in, starts_in};
use crate::problems::island::forest::Forest;

/// Overwrites `map` with the dangerous cells of `land`. `forest` has a label for each of `heads`.
#[inline(always)]
pub fn paint(map: &mut Grid, heads: &Grid, forest: Forest, land: &Grid) {
    // Heads come up in the order of their labels, and parents before their children. So each
    // label's parent can be replaced by its verdict as the pass goes: all ones if enclosed. The
    // open sea is its own parent, 0, which already reads as not enclosed.
    let mut verdicts = forest.parents;
    let mut next_head = 1;
    let mut above = map.row(0).to_vec();
    let mut enclosed = above.clone();
    let mut starts = above.clone();
    let mut ends = above.clone();

    for row in 1..map.rows() - 1 {
        if map.row(row) != above {
            let mut any = 0;
            let words = map.row(row).iter().zip(heads.row(row)).zip(&mut above).zip(&mut enclosed);
            for (((&cells, &heads), above), enclosed) in words {
                // A root is enclosed if it is sea, or if it lies under enclosed sea.
                let as_root = *enclosed | !cells;
                // A cell under its own kind keeps that cell's verdict.
                *enclosed &= !(cells ^ *above);
                if heads != 0 {
                    *enclosed |= judge_heads(heads, as_root, next_head, &mut verdicts);
                    next_head += heads.count_ones() as usize;
                }
                *above = cells;
                any |= *enclosed;
            }
            if any != 0 {
                find_runs(map, row, &mut starts, &mut ends);
                spread(&mut starts, &ends, &mut enclosed);
            }
        }
        for ((word, land), enclosed) in
            map.row_mut(row).iter_mut().zip(land.row(row)).zip(&enclosed)
        {
            *word = land & enclosed;
        }
    }
}

/// Gives the heads of a word their verdicts, and returns those that are enclosed.
#[inline(always)]
fn judge_heads(mut heads: u64, as_root: u64, first_label: usize, verdicts: &mut [u32]) -> u64 {
    let verdicts = &mut verdicts[..first_label + heads.count_ones() as usize];
    let mut enclosed = 0;
    for label in first_label..verdicts.len() {
        let head = heads & heads.wrapping_neg();
        heads ^= head;
        let parent = verdicts[label] as usize;
        let own = if as_root & head != 0 { u32::MAX } else { 0 };
        let verdict = select_unpredictable(parent == label, own, verdicts[parent]);
        verdicts[label] = verdict;
        enclosed |= head & i64::from(verdict.cast_signed()).cast_unsigned();
    }
    enclosed
}

/// Marks the first and the last cell of each run of an inner row.
#[inline(always)]
fn find_runs(map: &Grid, row: usize, starts: &mut [u64], ends: &mut [u64]) {
    // The border is empty, so words may run on from one row into the next.
    let words = map.words()[row * starts.len() - 1..].array_windows();
    for ((&[before, word, after], starts), ends) in words.zip(starts).zip(ends) {
        *starts = starts_in(word, before);
        *ends = ends_in(word, after);
    }
}

/// Widens `cells` to the whole runs that they lie in. A carry only ripples upward, so the way to a
/// run's start is taken on reversed words, which spoils `starts`.
#[inline(always)]
fn spread(starts: &mut [u64], ends: &[u64], cells: &mut [u64]) {
    let mut carry = false;
    let mut ripple = |from: u64, stops: u64| {
        let sum;
        (sum, carry) = (!stops).carrying_add(from & !stops, carry);
        sum ^ !stops | from
    };
    reverse_each(starts);
    reverse_each(cells);
    for (&starts, cells) in starts.iter().zip(cells.iter_mut()).rev() {
        *cells = ripple(*cells, starts) & starts;
    }
    reverse_each(cells);
    for (&ends, cells) in ends.iter().zip(cells) {
        *cells = ripple(*cells, ends);
    }
}

/// In a loop of its own, this runs on vectors.
#[inline(always)]
fn reverse_each(words: &mut [u64]) {
    for word in words {
        *word = word.reverse_bits();
    }
}

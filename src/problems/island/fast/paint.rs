//! The last pass: paint the runs that lie in a hole of some island.

use std::hint::select_unpredictable;

use super::seam::{Seam, sew};
use crate::grid::Grid;
use crate::problems::island::forest::Forest;

/// Overwrites `map`, which `forest` labels, with the dangerous cells of `land`.
#[inline(always)]
pub fn paint(map: &mut Grid, forest: Forest, land: &Grid) {
    // Heads come up in the order of their labels, and parents before their children. So each
    // label's parent can be replaced by its verdict as the pass goes: all ones if enclosed. The
    // open sea is its own parent, 0, which already reads as not enclosed.
    let mut verdicts = forest.parents;
    let mut next_head = 1;
    let mut above = map.row(0).to_vec();
    let mut enclosed = above.clone();
    let mut starts = above.clone();
    let mut seams = vec![Seam::default(); above.len()];

    for row in 1..map.rows() {
        if map.row(row) != above {
            sew(&above, map.row(row), &mut seams);
            above.copy_from_slice(map.row(row));
            let mut any = 0;
            let words = seams.iter().zip(&above).zip(&mut enclosed).zip(&mut starts);
            for (((seam, &cells), enclosed), starts) in words {
                *starts = seam.starts;
                // A root is enclosed if it is sea, or if it lies under enclosed sea.
                let as_root = *enclosed | !cells;
                let heirs = *enclosed & seam.anchors & !seam.changed;
                *enclosed = heirs | judge_heads(seam.heads(), as_root, next_head, &mut verdicts);
                next_head += seam.heads().count_ones() as usize;
                any |= *enclosed;
            }
            if any != 0 {
                spread(&seams, &mut starts, &mut enclosed);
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

/// Widens each set anchor to its whole run. A carry only ripples upward, so the way to the run's
/// start is taken on reversed words. `starts` is a copy of the seams' own, and is spoiled.
#[inline(always)]
fn spread(seams: &[Seam], starts: &mut [u64], cells: &mut [u64]) {
    let mut carry = false;
    let mut ripple = |from: u64, stops: u64| {
        let sum;
        (sum, carry) = (!stops).carrying_add(from, carry);
        sum ^ !stops
    };
    reverse_each(starts);
    reverse_each(cells);
    for (&starts, cells) in starts.iter().zip(cells.iter_mut()).rev() {
        *cells = ripple(*cells, starts);
    }
    reverse_each(cells);
    for (seam, cells) in seams.iter().zip(cells) {
        *cells = ripple(*cells & seam.starts, seam.ends);
    }
}

/// In a loop of its own, this runs on vectors.
#[inline(always)]
fn reverse_each(words: &mut [u64]) {
    for word in words {
        *word = word.reverse_bits();
    }
}

//! Island on runs of cells, 64 columns at a time.
//!
//! A **run** is a stretch of land, or of sea, within a row. Masks of two adjacent rows tell how
//! their runs meet ([`seam`]). Most runs simply take the label of a run above them; only a
//! **head**, a run with nothing of its kind above it, needs a new label. A word is **busy** if a
//! run begins, merges or crosses in it. Between busy words, labels are copied down in bulk.
//!
//! 1. [`smooth`] removes the single cells that cannot change any answer.
//! 2. [`label`] sweeps down the rows, labels land and sea together, and unites labels that touch.
//!    Then it unites the two seas at each crossing between two different islands.
//! 3. [`paint`] goes down once more. A run is exactly as safe as the run above that it touches, so
//!    only heads look at a label.
//!
//! ```text
//! grid        labels      0 is the open sea. Land 1, land 2 and sea 3 start at heads.
//! ........    00000000    The sixth row unites 1 and 2, so the crossing at the upper left
//! ..#####.    00111110    lies within one island, and sea 3 stays apart from sea 0.
//! .#....#.    02333310    Island 1 starts under sea 0: safe.
//! .#.##.#.    02344310    Island 4 starts under sea 3: dangerous.
//! .#....#.    02333310
//! .######.    02222220
//! ........    00000000
//! ```
//!
//! Why it is right: the sea united with label 0 is the safe sea, by that sea's definition. A set's
//! smallest label belongs to its topmost run, and the sea above an island's topmost run is in none
//! of that island's own holes. So another island encloses this one exactly when it encloses that
//! sea. Time is near-linear in words plus runs.

mod inherit;
mod label;
mod paint;
mod seam;
mod smooth;
mod sweep;

use fearless_simd::{Level, dispatch};

use crate::grid::Grid;

pub fn dangerous(level: Level, land: &Grid) -> Grid {
    let mut map = dispatch!(level, _ => smooth::smooth(land));
    let mut heads = Grid::new(land.rows(), land.cols());
    let (mut forest, crossings) = dispatch!(level, simd => label::connect(simd, &map, &mut heads));
    // Two sets are the open sea and one island without a hole, so nothing is enclosed.
    if !forest.has_more_sets_than(2) {
        map.words_mut().fill(0);
        return map;
    }
    dispatch!(level, simd => label::pass_crossings(simd, &map, &mut heads, crossings, &mut forest));
    dispatch!(level, _ => paint::paint(&mut map, &heads, forest, land));
    map
}

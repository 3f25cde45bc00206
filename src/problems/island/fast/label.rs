//! Finds the sets of labels: first the islands and seas, then the safe sea.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::seam::Seam;
use super::sweep::{Block, Sweep};
use crate::grid::Grid;
use crate::problems::island::forest::Forest;

/// Crossings are kept for later while there is at most one for this many cells. Past that, a
/// second sweep finds them again in about the same time, and in no memory.
const CELLS_PER_KEPT_CROSSING: usize = 8;

/// The labels that meet at a crossing.
#[derive(Clone, Copy, Default)]
struct Crossing {
    lands: [u32; 2],
    seas: [u32; 2],
}

impl Crossing {
    /// Also tells whether it may join anything: it does not if its lands or its seas share a label.
    #[inline(always)]
    fn at(Block { upper, lower, upper_right_is_land }: Block) -> (Self, bool) {
        let falling = [upper[0], lower[1]];
        let rising = [upper[1], lower[0]];
        let lands = select_unpredictable(upper_right_is_land, rising, falling);
        let seas = select_unpredictable(upper_right_is_land, falling, rising);
        (Self { lands, seas }, (falling[0] != falling[1]) & (rising[0] != rising[1]))
    }
}

/// A crossing can be judged only once all is labelled: two shores may turn out to be one island in
/// the very last row.
pub enum Crossings {
    Kept(KeptCrossings),
    TooMany { last_row: usize },
}

#[derive(Default)]
pub struct KeptCrossings(Vec<Crossing>);

/// Unites the labels of runs that touch.
#[inline(always)]
pub fn connect<S: Simd>(simd: S, map: &Grid, heads: &mut Grid) -> (Forest, Crossings) {
    // Label 0 is the open sea.
    let mut forest = Forest::new(1);
    let mut sweep = Sweep::new(map, heads);
    let mut crossings = Crossings::Kept(KeptCrossings::default());
    for row in 1..map.rows() {
        if !sweep.step(simd, row, &mut forest) {
            continue;
        }
        sweep.each(
            Seam::merges,
            #[inline(always)]
            |Block { upper, lower, .. }| forest.unite(upper[1], lower[0]),
        );
        let count = sweep.count_crossings();
        // The first rows get some credit, for they say little about the rest.
        let most_kept = (row + CELLS_PER_KEPT_CROSSING) * map.cols() / CELLS_PER_KEPT_CROSSING;
        match &mut crossings {
            _ if count == 0 => {}
            Crossings::Kept(kept) if kept.0.len() + count <= most_kept => kept.add(&sweep, count),
            _ => crossings = Crossings::TooMany { last_row: row },
        }
    }
    forest.parents.truncate(sweep.labels());
    (forest, crossings)
}

/// Unites the two seas at each crossing between different islands.
#[inline(always)]
pub fn pass_crossings<S: Simd>(
    simd: S,
    map: &Grid,
    heads: &mut Grid,
    crossings: Crossings,
    forest: &mut Forest,
) {
    match crossings {
        Crossings::Kept(kept) if kept.0.is_empty() => {}
        Crossings::Kept(kept) => {
            forest.flatten();
            for Crossing { lands, seas } in kept.0 {
                if forest.parents[lands[0] as usize] != forest.parents[lands[1] as usize] {
                    forest.unite(seas[0], seas[1]);
                }
            }
        }
        Crossings::TooMany { last_row } => {
            // Now each land head's parent is its island's root, so equal labels mean one island.
            forest.flatten();
            let mut sweep = Sweep::new(map, heads);
            for row in 1..=last_row {
                if sweep.step(simd, row, forest) {
                    sweep.each(
                        Seam::crossings,
                        #[inline(always)]
                        |block| {
                            if let (Crossing { seas, .. }, true) = Crossing::at(block) {
                                forest.unite_with_head(seas[0], seas[1]);
                            }
                        },
                    );
                }
            }
        }
    }
}

impl KeptCrossings {
    /// Adds those of the `count` crossings of a sweep's row that may join anything.
    #[inline(always)]
    fn add(&mut self, sweep: &Sweep, count: usize) {
        let first = self.0.len();
        self.0.resize(first + count, Crossing::default());
        let slots = &mut self.0[first..];
        let mut kept = 0;
        sweep.each(
            Seam::crossings,
            #[inline(always)]
            |block| {
                let (crossing, may_join) = Crossing::at(block);
                // Always written, and kept only if wanted: a branch here could not be predicted.
                slots[kept] = crossing;
                kept += usize::from(may_join);
            },
        );
        self.0.truncate(first + kept);
    }
}

//! Islands and seas, numbered: what Island's known mistakes share.
//!
//! Only a number for each run of cells is stored. Shores and crossings, of which there can be one
//! for every cell, are found afresh from the bits whenever they are asked for.

use super::forest::Forest;
use super::overlaps::{Overlap, for_each_overlap, starts};
use crate::grid::Grid;

/// The number of the open sea.
pub const OPEN_SEA: usize = 0;

/// Islands and seas are numbered apart, each in the reading order of their first cells.
#[derive(Default)]
pub struct Numbering {
    /// The region of each run. The sea at a row's end runs on into the next row, so seas have the
    /// even places and islands the odd ones.
    of_run: Vec<u32>,
    seas: usize,
    islands: usize,
}

/// A map with its numbering.
pub struct Regions<'a> {
    pub land: &'a Grid,
    pub numbering: &'a Numbering,
}

pub struct Crossing {
    pub islands: [usize; 2],
    /// The upper sea, then the lower.
    pub seas: [usize; 2],
    /// Whether the lower sea cell is the one on the right.
    pub falls: bool,
}

/// A region, met at its first cell.
pub enum FirstCell {
    Island { island: usize, sea_above: usize },
    Sea { sea: usize, island_above: usize },
}

impl Numbering {
    pub fn of(land: &Grid) -> Self {
        let starts = (0..land.words().len()).map(|index| starts(land, index).count_ones());
        let mut sets = Forest::new(1 + starts.sum::<u32>() as usize);
        for_each_overlap(land, Overlap::Alike, |upper, lower| unite(&mut sets, [upper, lower]));

        // A parent comes before its children, so it has its number by the time that they need it.
        let mut of_run = sets.parents;
        let mut counts = [0; 2];
        for run in 0..of_run.len() {
            let parent = of_run[run] as usize;
            of_run[run] = if parent == run { counts[run % 2] } else { of_run[parent] };
            counts[run % 2] += u32::from(parent == run);
        }
        let [seas, islands] = counts.map(|count| count as usize);
        Self { of_run, seas, islands }
    }
}

impl Regions<'_> {
    pub fn islands(&self) -> usize {
        self.numbering.islands
    }

    #[inline(always)]
    pub fn for_each_crossing(&self, mut visit: impl FnMut(&Crossing)) {
        for_each_overlap(self.land, Overlap::Crossing, |upper, lower| {
            // Of runs `n - 1` and `n`, the odd one is land and the even one sea.
            visit(&Crossing {
                islands: [self.region((upper - 1) | 1), self.region((lower - 1) | 1)],
                seas: [self.region(upper & !1), self.region(lower & !1)],
                falls: upper % 2 == 1,
            });
        });
    }

    /// Visits every region but the open sea, in reading order.
    pub fn for_each_first_cell(&self, mut visit: impl FnMut(FirstCell)) {
        let mut next_of_kind = [OPEN_SEA + 1, 0];
        for_each_overlap(self.land, Overlap::StartUnderOtherKind, |upper, lower| {
            let region = self.region(lower);
            if region == next_of_kind[lower % 2] {
                next_of_kind[lower % 2] += 1;
                visit(match lower % 2 {
                    0 => FirstCell::Sea { sea: region, island_above: self.region(upper) },
                    _ => FirstCell::Island { island: region, sea_above: self.region(upper) },
                });
            }
        });
    }

    /// For each sea, the first sea that it is joined to through the crossings that `passes`.
    pub fn joined_seas(&self, passes: impl Fn(&Crossing) -> bool) -> Vec<u32> {
        let mut sets = Forest::new(self.numbering.seas);
        self.for_each_crossing(|crossing| {
            if passes(crossing) {
                unite(&mut sets, crossing.seas);
            }
        });
        sets.flatten();
        sets.parents
    }

    /// For each island, the first island that it is joined to through crossings.
    pub fn joined_islands(&self) -> Vec<u32> {
        let mut sets = Forest::new(self.islands());
        self.for_each_crossing(|crossing| unite(&mut sets, crossing.islands));
        sets.flatten();
        sets.parents
    }

    /// For each island, whether it touches sea that the open sea reaches through the crossings
    /// that `passes`.
    pub fn reached(&self, passes: impl Fn(&Crossing) -> bool) -> Vec<bool> {
        let joined_seas = self.joined_seas(passes);
        self.touching(&Vec::from_iter(joined_seas.iter().map(|&first| first as usize == OPEN_SEA)))
    }

    /// For each island, whether it touches the open sea itself.
    pub fn on_open_sea(&self) -> Vec<bool> {
        let mut seas = vec![false; self.numbering.seas];
        seas[OPEN_SEA] = true;
        self.touching(&seas)
    }

    /// For each island, whether it touches one of these seas.
    fn touching(&self, seas: &[bool]) -> Vec<bool> {
        if !seas.contains(&false) {
            return vec![true; self.islands()];
        }
        let is_open = |sea: usize| seas[sea];
        let mut reached = vec![false; self.islands()];
        for &[left, island, right] in self.numbering.of_run.array_windows().step_by(2) {
            reached[island as usize] |= is_open(left as usize) | is_open(right as usize);
        }
        // A shore that never runs down between two columns ends in crossings.
        if reached.contains(&false) {
            self.for_each_crossing(|&Crossing { islands, seas, .. }| {
                let touches_open_sea = is_open(seas[0]) | is_open(seas[1]);
                reached[islands[0]] |= touches_open_sea;
                reached[islands[1]] |= touches_open_sea;
            });
        }
        reached
    }

    /// The cells of the islands that are not `safe`.
    pub fn dangerous(&self, safe: &[bool]) -> Grid {
        let mut dangerous = self.land.clone();
        let mut run = 1;
        let mut carry = false;
        for (index, word) in dangerous.words_mut().iter_mut().enumerate() {
            let mut safe_starts = 0;
            let mut left = starts(self.land, index) & *word;
            while left != 0 {
                let start = left & left.wrapping_neg();
                safe_starts |= start & u64::from(safe[self.region(run)]).wrapping_neg();
                left ^= start;
                run += 2;
            }
            // A carry from a run's start clears all of it.
            let cleared;
            (cleared, carry) = word.carrying_add(safe_starts, carry);
            *word &= cleared;
        }
        dangerous
    }

    #[inline(always)]
    fn region(&self, run: usize) -> usize {
        self.numbering.of_run[run] as usize
    }
}

#[inline(always)]
fn unite(sets: &mut Forest, [a, b]: [usize; 2]) {
    sets.unite(a as u32, b as u32);
}

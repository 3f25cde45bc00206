//! Goes down the rows, and keeps a label for each run of the last two.

use std::hint::select_unpredictable;

use super::forest::Forest;
use super::seam::{Seam, sew};
use crate::grid::{Grid, ones};

pub struct Sweep<'a> {
    map: &'a Grid,
    seams: Vec<Seam>,
    /// The labels of a row's runs, from the left: sea at even places, land at odd ones. The spare
    /// room lets each word take a window of full length.
    pub above: Vec<u32>,
    pub below: Vec<u32>,
    /// Heads are numbered in reading order, the same way in every sweep.
    next_head: usize,
}

impl<'a> Sweep<'a> {
    pub fn new(map: &'a Grid) -> Self {
        let (seams, labels) = (vec![Seam::default(); map.row(0).len()], vec![0; map.cols() + 66]);
        Self { map, seams, above: labels.clone(), below: labels, next_head: 1 }
    }

    /// Moves on to `row`. Each run takes the label above its anchor, and each head its own parent
    /// in `forest`. Returns `false` for a row like the last, which changes nothing.
    #[inline(always)]
    pub fn step(&mut self, row: usize, forest: &mut Forest) -> bool {
        if self.map.row(row) == self.map.row(row - 1) {
            return false;
        }
        sew(self.map.row(row - 1), self.map.row(row), &mut self.seams);
        std::mem::swap(&mut self.above, &mut self.below);
        let (mut run_above, mut run, mut next_head) = (0, 1, self.next_head);
        for seam in &self.seams {
            let (above, below) = (&self.above[run_above..][..65], &mut self.below[run..][..64]);
            if seam.anchors != seam.starts_above || seam.heads() != 0 {
                let (heads, mut taken) = (forest.parents_from(next_head), 0);
                for (place, col) in ones(seam.anchors).enumerate() {
                    let is_head = seam.changed >> col & 1 == 1;
                    let inherited = above[count_through(seam.starts_above, col)];
                    below[place % 64] = select_unpredictable(is_head, heads[taken % 64], inherited);
                    taken += usize::from(is_head);
                }
                next_head += taken;
            } else if seam.anchors != 0 {
                below.copy_from_slice(&above[1..]);
            }
            run_above += seam.starts_above.count_ones() as usize;
            run += seam.anchors.count_ones() as usize;
        }
        self.next_head = next_head;
        true
    }

    pub fn any(&self, mask: impl Fn(Seam) -> u64) -> bool {
        self.seams.iter().any(|&seam| mask(seam) != 0)
    }

    /// Visits the places of the upper and the lower run at each column of a mask.
    #[inline(always)]
    pub fn each(&self, mask: impl Fn(Seam) -> u64, mut visit: impl FnMut(usize, usize)) {
        let (mut upper, mut lower) = (0, 0);
        for seam in &self.seams {
            let runs_at = |col| {
                (
                    upper + count_through(seam.starts_above, col),
                    lower + count_through(seam.starts, col),
                )
            };
            for (upper, lower) in ones(mask(*seam)).map(runs_at) {
                visit(upper, lower);
            }
            (upper, lower) = runs_at(63);
        }
    }
}

/// The number of set bits at `col` or below.
#[inline(always)]
fn count_through(bits: u64, col: usize) -> usize {
    (bits << (63 - col)).count_ones() as usize
}

//! Goes down the rows, and keeps a label for each run of the last two.

use fearless_simd::Simd;

use super::inherit::{Pool, Sources, inherit};
use super::seam::{Seam, sew};
use crate::grid::{Grid, ones};
use crate::problems::island::forest::Forest;

/// Labels past a row's last run, so that each word can take a window of full length.
const SPARE_LABELS: usize = 66;

pub struct Sweep<'a> {
    map: &'a Grid,
    seams: Vec<Seam>,
    /// The labels of a row's runs, from the left: sea at even places, land at odd ones.
    above: Vec<u32>,
    below: Vec<u32>,
    /// Heads are numbered in reading order, the same way in every sweep.
    next_head: usize,
    pool: Pool,
}

/// In each of two rows, the labels of the run just left of a column and of the run after that.
pub struct Block {
    pub upper: [u32; 2],
    pub lower: [u32; 2],
    pub upper_right_is_land: bool,
}

impl<'a> Sweep<'a> {
    pub fn new(map: &'a Grid) -> Self {
        Self {
            map,
            seams: vec![Seam::default(); map.row(0).len()],
            above: vec![0; map.cols() + SPARE_LABELS],
            below: vec![0; map.cols() + SPARE_LABELS],
            next_head: 1,
            pool: [0; _],
        }
    }

    /// Moves on to `row`. Each run takes the label above its anchor, and each head its own parent
    /// in `forest`. Returns `false` for a row like the last, which changes nothing.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, row: usize, forest: &mut Forest) -> bool {
        if self.map.row(row) == self.map.row(row - 1) {
            return false;
        }
        sew(self.map.row(row - 1), self.map.row(row), &mut self.seams);
        std::mem::swap(&mut self.above, &mut self.below);
        let mut run_above = 0;
        let mut run = 1;
        let mut next_head = self.next_head;
        for &seam in &self.seams {
            let above = window(&self.above, run_above);
            let below = self.below[run..].first_chunk_mut().expect("there are spare labels");
            if seam.anchors != seam.starts_above || seam.heads() != 0 {
                let sources = Sources { above, heads: forest.parents_from(next_head) };
                inherit(simd, seam, sources, &mut self.pool, below);
                next_head += seam.heads().count_ones() as usize;
            } else if seam.anchors != 0 {
                below[..64].copy_from_slice(&above[1..]);
            }
            run_above += seam.starts_above.count_ones() as usize;
            run += seam.anchors.count_ones() as usize;
        }
        self.next_head = next_head;
        true
    }

    /// The number of labels so far.
    pub fn labels(&self) -> usize {
        self.next_head
    }

    #[inline(always)]
    pub fn count_crossings(&self) -> usize {
        let mut count = 0;
        for seam in &self.seams {
            count += seam.crossings().count_ones() as usize;
        }
        count
    }

    /// Visits the block at each column of a mask.
    #[inline(always)]
    pub fn each(&self, mask: impl Fn(Seam) -> u64, mut visit: impl FnMut(Block)) {
        let mut run_above = 0;
        let mut run = 0;
        for &seam in &self.seams {
            if mask(seam) != 0 {
                let above = window(&self.above, run_above);
                let below = window(&self.below, run);
                for col in ones(mask(seam)) {
                    let before = (1 << col) - 1;
                    let upper = (seam.starts_above & before).count_ones() as usize;
                    let lower = (seam.starts & before).count_ones() as usize;
                    visit(Block {
                        upper: [above[upper], above[upper + 1]],
                        lower: [below[lower], below[lower + 1]],
                        upper_right_is_land: (run_above + upper).is_multiple_of(2),
                    });
                }
            }
            run_above += seam.starts_above.count_ones() as usize;
            run += seam.starts.count_ones() as usize;
        }
    }
}

/// The labels of the run that comes into a word, and of the most that can start in it.
#[inline(always)]
fn window(labels: &[u32], first: usize) -> &[u32; 65] {
    labels[first..].first_chunk().expect("there are spare labels")
}

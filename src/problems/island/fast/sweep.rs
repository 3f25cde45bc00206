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
    /// The sweep marks each head here.
    heads: &'a mut Grid,
    /// It starts with the last row's busy words, each with the counts to its left.
    busy: Vec<(Seam, Counts)>,
    busy_words: usize,
    /// The labels of a row's runs, from the left: sea at even places, land at odd ones.
    above: Vec<u32>,
    below: Vec<u32>,
    /// Heads are numbered in reading order, the same way in every sweep.
    next_head: usize,
    pool: Pool,
}

/// How many bits of each kind a row's seams have, up to some word.
#[derive(Clone, Copy, Default)]
struct Counts {
    starts_above: usize,
    starts: usize,
    anchors: usize,
}

/// In each of two rows, the labels of the run just left of a column and of the run after that.
pub struct Block {
    pub upper: [u32; 2],
    pub lower: [u32; 2],
    pub upper_right_is_land: bool,
}

impl<'a> Sweep<'a> {
    pub fn new(map: &'a Grid, heads: &'a mut Grid) -> Self {
        Self {
            map,
            heads,
            busy: vec![Default::default(); map.row(0).len()],
            busy_words: 0,
            above: vec![0; map.cols() + SPARE_LABELS],
            below: vec![0; map.cols() + SPARE_LABELS],
            next_head: 1,
            pool: [0; _],
        }
    }

    /// Moves on to `row`. Each run takes the label above its anchor, and each head its own parent
    /// in `forest`. Returns `false` for a row without a busy word, which changes no label.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, row: usize, forest: &mut Forest) -> bool {
        if self.map.row(row) == self.map.row(row - 1) {
            return false;
        }
        let in_all = self.find_busy_words(row);
        if self.busy_words == 0 {
            return false;
        }
        std::mem::swap(&mut self.above, &mut self.below);
        let mut labelled = 0;
        let mut next_head = self.next_head;
        for &(seam, before) in &self.busy[..self.busy_words] {
            carry_down(&self.above, &mut self.below, labelled, before);
            let above = window(&self.above, before.starts_above);
            let below = &mut self.below[before.anchors + 1..];
            let below = below.first_chunk_mut().expect("there are spare labels");
            let sources = Sources { above, heads: forest.parents_from(next_head) };
            inherit(simd, seam, sources, &mut self.pool, below);
            next_head += seam.heads().count_ones() as usize;
            labelled = before.anchors + seam.anchors.count_ones() as usize;
        }
        carry_down(&self.above, &mut self.below, labelled, in_all);
        self.next_head = next_head;
        true
    }

    /// Also returns the counts of the whole row.
    #[inline(always)]
    fn find_busy_words(&mut self, row: usize) -> Counts {
        let mut counts = Counts::default();
        let mut found = 0;
        let seams = sew(self.map.row(row - 1), self.map.row(row));
        for (seam, heads) in seams.zip(self.heads.row_mut(row)) {
            // Always written, and kept only if busy: a branch here could not be predicted.
            self.busy[found] = (seam, counts);
            found += usize::from(seam.is_busy());
            *heads = seam.heads();
            counts.starts_above += seam.starts_above.count_ones() as usize;
            counts.starts += seam.starts.count_ones() as usize;
            counts.anchors += seam.anchors.count_ones() as usize;
        }
        self.busy_words = found;
        counts
    }

    /// The number of labels so far.
    pub fn labels(&self) -> usize {
        self.next_head
    }

    #[inline(always)]
    pub fn count_crossings(&self) -> usize {
        let mut count = 0;
        for (seam, _) in &self.busy[..self.busy_words] {
            count += seam.crossings().count_ones() as usize;
        }
        count
    }

    /// Visits the block at each merge or each crossing, whichever `mask` gives.
    #[inline(always)]
    pub fn each(&self, mask: impl Fn(Seam) -> u64, mut visit: impl FnMut(Block)) {
        for &(seam, counts) in &self.busy[..self.busy_words] {
            if mask(seam) == 0 {
                continue;
            }
            let above = window(&self.above, counts.starts_above);
            let below = window(&self.below, counts.starts);
            for col in ones(mask(seam)) {
                let before = (1 << col) - 1;
                let upper = (seam.starts_above & before).count_ones() as usize;
                let lower = (seam.starts & before).count_ones() as usize;
                visit(Block {
                    upper: [above[upper], above[upper + 1]],
                    lower: [below[lower], below[lower + 1]],
                    upper_right_is_land: (counts.starts_above + upper).is_multiple_of(2),
                });
            }
        }
    }
}

/// Labels the runs that are anchored between two busy words: those after run `labelled`, up to
/// where `end` was counted.
#[inline(always)]
fn carry_down(above: &[u32], below: &mut [u32], labelled: usize, end: Counts) {
    let count = end.anchors - labelled;
    if count > 0 {
        // Kinds alternate, and the last of these runs touches the last one of its kind above.
        let last_above = end.starts_above - (end.starts_above + end.anchors) % 2;
        below[labelled + 1..][..count].copy_from_slice(&above[last_above + 1 - count..][..count]);
    }
}

/// The labels of the run that comes into a word, and of the most that can start in it.
#[inline(always)]
fn window(labels: &[u32], first: usize) -> &[u32; 65] {
    labels[first..].first_chunk().expect("there are spare labels")
}

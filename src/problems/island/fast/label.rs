//! The first pass: label every run, and unite the labels of each island and of the safe sea.

use std::hint::select_unpredictable;

use super::forest::Forest;
use super::seam::{Seam, sew};
use crate::grid::{Grid, ones};

/// Crossings are settled in batches of about this many, which stay in cache.
const BATCH: usize = 4096;

/// The labels on the two diagonals of a crossing.
#[derive(Clone, Copy)]
struct Crossing {
    land: [u32; 2],
    sea: [u32; 2],
}

#[inline(always)]
pub fn label(map: &Grid) -> Forest {
    let mut forest = Forest { parents: vec![0] };
    let mut seams = vec![Seam::default(); map.row(0).len()];
    // The labels of a row's runs, from the left: sea at even places, land at odd ones. The spare
    // room lets each word take a window of full length.
    let mut above = vec![0; map.cols() + 66];
    let mut below = above.clone();
    let mut crossings = Vec::new();
    let mut settle_at = BATCH;

    for row in 1..map.rows() {
        if map.row(row) == map.row(row - 1) {
            continue;
        }
        sew(map.row(row - 1), map.row(row), &mut seams);
        let runs = inherit(&seams, &above, &mut below, &mut forest);
        connect(&seams, &above, &below, &mut forest, &mut crossings);
        if crossings.len() >= settle_at {
            settle(&mut crossings, &below[..runs], &mut forest);
            settle_at = BATCH + 2 * crossings.len();
        }
        std::mem::swap(&mut above, &mut below);
    }
    settle(&mut crossings, &[], &mut forest);
    forest
}

/// Gives each run the label above its anchor, or a new one. Returns the number of runs.
#[inline(always)]
fn inherit(seams: &[Seam], above: &[u32], below: &mut [u32], forest: &mut Forest) -> usize {
    let mut fresh = forest.parents.len() as u32;
    let (mut run_above, mut runs) = (0, 1);
    for seam in seams {
        let (above, below) = (&above[run_above..][..65], &mut below[runs..][..64]);
        if seam.anchors == seam.starts_above && seam.heads() == 0 {
            if seam.anchors != 0 {
                below.copy_from_slice(&above[1..]);
            }
        } else {
            for (place, col) in ones(seam.anchors).enumerate() {
                let is_head = seam.changed >> col & 1 == 1;
                let inherited = above[count_through(seam.starts_above, col)];
                below[place % 64] = select_unpredictable(is_head, fresh, inherited);
                fresh += u32::from(is_head);
            }
        }
        run_above += seam.starts_above.count_ones() as usize;
        runs += seam.anchors.count_ones() as usize;
    }
    forest.grow(fresh);
    runs
}

/// Unites the labels at each merge, and notes those at each crossing.
#[inline(always)]
fn connect(
    seams: &[Seam],
    above: &[u32],
    below: &[u32],
    forest: &mut Forest,
    crossings: &mut Vec<Crossing>,
) {
    let (mut run_above, mut run) = (0, 0);
    for seam in seams {
        let runs_at = |col| {
            (
                run_above + count_through(seam.starts_above, col),
                run + count_through(seam.starts, col),
            )
        };
        for col in ones(seam.merges()) {
            let (upper, lower) = runs_at(col);
            forest.unite(above[upper], below[lower]);
        }
        for col in ones(seam.crossings()) {
            let (upper, lower) = runs_at(col);
            // Of runs `n - 1` and `n`, the odd one is land and the even one sea.
            let land = [above[(upper - 1) | 1], below[(lower - 1) | 1]];
            crossings.push(Crossing { land, sea: [above[upper & !1], below[lower & !1]] });
        }
        (run_above, run) = runs_at(63);
    }
}

/// Lets the sea through each crossing whose islands are different for good, and drops those within
/// one island. A crossing stays only while both its islands reach the `current` row and may yet meet.
#[inline(always)]
fn settle(crossings: &mut Vec<Crossing>, current: &[u32], forest: &mut Forest) {
    // One flag for each residue of a root. A flag raised by another root only delays a crossing.
    let mut growing = vec![false; (16 * current.len()).next_power_of_two()];
    let residue = growing.len() - 1;
    for &island in current.iter().skip(1).step_by(2) {
        growing[forest.root(island) as usize & residue] = true;
    }
    let mut kept = 0;
    for index in 0..crossings.len() {
        let Crossing { land, sea } = crossings[index];
        let (a, b) = (forest.root(land[0]), forest.root(land[1]));
        let may_meet = growing[a as usize & residue] & growing[b as usize & residue];
        forest.unite(sea[0], select_unpredictable((a != b) & !may_meet, sea[1], sea[0]));
        crossings[kept] = Crossing { land: [a, b], sea };
        kept += usize::from((a != b) & may_meet);
    }
    crossings.truncate(kept);
}

/// The number of set bits at `col` or below.
#[inline(always)]
fn count_through(bits: u64, col: usize) -> usize {
    (bits << (63 - col)).count_ones() as usize
}

//! Finds the sets of labels: first the islands and seas, then the safe sea.

use super::forest::Forest;
use super::seam::Seam;
use super::sweep::Sweep;
use crate::grid::Grid;

/// Unites the labels of runs that touch. Returns the last row that has a crossing, too.
#[inline(always)]
pub fn connect(map: &Grid) -> (Forest, Option<usize>) {
    let (mut forest, mut sweep, mut last_crossing) = (Forest::new(), Sweep::new(map), None);
    for row in 1..map.rows() {
        if sweep.step(row, &mut forest) {
            sweep.each(
                Seam::merges,
                #[inline(always)]
                |upper, lower| forest.unite(sweep.above[upper], sweep.below[lower]),
            );
            if sweep.any(Seam::crossings) {
                last_crossing = Some(row);
            }
        }
    }
    (forest, last_crossing)
}

/// Unites the two seas at each crossing between different islands.
///
/// Only a second sweep can tell: two shores may turn out to be one island in the very last row.
#[inline(always)]
pub fn pass_crossings(map: &Grid, last_row: usize, forest: &mut Forest) {
    // Now each land head's parent is its island's root, so equal labels mean one island.
    forest.flatten();
    let (mut sweep, mut passed) = (Sweep::new(map), vec![[0; 2]; map.cols()]);
    for row in 1..=last_row {
        if sweep.step(row, forest) {
            let (above, below, mut count) = (&sweep.above, &sweep.below, 0);
            sweep.each(
                Seam::crossings,
                #[inline(always)]
                |upper, lower| {
                    // Of runs `n - 1` and `n`, the odd one is land and the even one sea.
                    let is_open = above[(upper - 1) | 1] != below[(lower - 1) | 1];
                    let seas = [above[upper & !1], below[lower & !1]];
                    // Always written, and kept only if wanted: a branch here could not be predicted.
                    passed[count] = seas;
                    count += usize::from(is_open & (seas[0] != seas[1]));
                },
            );
            for &[upper, lower] in &passed[..count] {
                forest.unite(upper, lower);
            }
        }
    }
}

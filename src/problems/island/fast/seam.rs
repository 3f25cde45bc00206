//! How the runs of a row meet those of the row above, as bit masks.
//!
//! ```text
//! above      ..##.##....#..
//! row        .######.##..#.
//! starts      ^     ^^ ^ ^^
//! anchors      ^    ^ ^^ ^^    one per run: its first cell under its own kind, or its last
//! heads               ^  ^     anchors of runs with nothing of their kind above
//! merges          ^            where a run meets a further run of its kind
//! crossings              ^     where both rows change, in opposite ways
//! ```

use crate::grid::{ends_in, starts_in};

/// The masks for one word. The first run of a row is the open sea, and has no start or anchor.
#[derive(Clone, Copy, Default)]
pub struct Seam {
    pub starts_above: u64,
    pub starts: u64,
    /// Cells unlike the one above.
    pub changed: u64,
    pub anchors: u64,
}

impl Seam {
    #[inline(always)]
    pub fn heads(self) -> u64 {
        self.anchors & self.changed
    }

    #[inline(always)]
    pub fn merges(self) -> u64 {
        self.starts_above & !self.changed & !self.anchors
    }

    #[inline(always)]
    pub fn crossings(self) -> u64 {
        self.starts_above & self.starts & self.changed
    }

    /// Without a head, a merge or a crossing, the runs of the two rows pair off in order.
    #[inline(always)]
    pub fn is_busy(self) -> bool {
        self.heads() | self.merges() | self.crossings() != 0
    }
}

/// The seam of each word of `row`.
#[inline(always)]
pub fn sew(above: &[u64], row: &[u64]) -> impl Iterator<Item = Seam> {
    let mut last_above = 0;
    let mut last = 0;
    let mut carry = false;
    above.iter().zip(row).enumerate().map(
        #[inline(always)]
        move |(index, (&above, &word))| {
            let starts_above = starts_in(above, last_above);
            let starts = starts_in(word, last);
            let ends = ends_in(word, row.get(index + 1).copied().unwrap_or(0));
            let changed = word ^ above;
            (last_above, last) = (above, word);
            // A carry from each start ripples over the changed cells, and stops by the run's end.
            let skipped = changed & !ends;
            let landed;
            (landed, carry) = skipped.carrying_add(starts, carry);
            Seam { starts_above, starts, changed, anchors: landed & !skipped }
        },
    )
}

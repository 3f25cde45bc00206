//! Wrong Island solvers. Each starts from the same [`Regions`] and goes wrong in one way.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::fast;
use super::regions::{Crossing, FirstCell, Numbering, OPEN_SEA, Regions};
use crate::grid::Grid;
use crate::problems::{Answer, Mistake, MistakeRunner};
use crate::simd;

/// The rows of the judge's tallest map, but for the last row of land and the border.
const SHORT_ARRAY_ROWS: usize = 1998;
const NO_ISLAND: u32 = u32::MAX;

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "every-diagonal",
        explanation: "The sea passes every diagonal, even one between two cells of the same island.",
        solve: |runner| judge_lenient(runner, |map| map.regions.reached(|_| true)),
    },
    Mistake {
        name: "no-diagonal",
        explanation: "The sea never passes a diagonal, even one between two different islands.",
        solve: |runner| judge(runner, |map| map.on_open_sea().into()),
    },
    Mistake {
        name: "one-diagonal",
        explanation: "The sea passes diagonals that fall to the right; the other slant is left out.",
        solve: |runner| judge(runner, |map| map.regions.reached(|c| c.falls && between_islands(c))),
    },
    Mistake {
        name: "one-crossing",
        explanation: "The open sea passes a diagonal, but the sea behind it passes no further one.",
        solve: |runner| {
            judge(runner, |map| {
                map.regions.reached(|c| c.seas.contains(&OPEN_SEA) && between_islands(c))
            })
        },
    },
    Mistake {
        name: "sea-blocks",
        explanation: "An enclosed sea that is the only way out is taken for a blocking island.",
        solve: |runner| judge(runner, sea_blocks),
    },
    Mistake {
        name: "two-neighbours",
        explanation: "An island that touches two others diagonally is taken to be safe.",
        solve: |runner| judge_lenient(runner, two_neighbours),
    },
    Mistake {
        name: "shore-blockers",
        explanation: "Only islands on the open sea are tried as blockers.",
        solve: |runner| judge_lenient(runner, |map| map.misjudged().shore_blockers.clone()),
    },
    Mistake {
        name: "one-level",
        explanation: "Danger is not passed on to the islands inside a dangerous island.",
        solve: |runner| judge_lenient(runner, |map| map.misjudged().one_level.clone()),
    },
    Mistake {
        name: "byte-labels",
        explanation: "Island labels are 8 bits wide, so islands 256 apart share a verdict.",
        solve: |runner| judge(runner, |map| narrow_labels(map, 1 << 8)),
    },
    Mistake {
        name: "short-labels",
        explanation: "Island labels are 16 bits wide, so islands 65,536 apart share a verdict.",
        solve: |runner| judge(runner, |map| narrow_labels(map, 1 << 16)),
    },
    Mistake {
        name: "square-only",
        explanation: "One bound uses the rows for the columns, so the right of a wide map is lost.",
        solve: |runner| within(runner, runner.grid.rows(), runner.grid.rows()),
    },
    Mistake {
        name: "short-array",
        explanation: "The arrays are too short for the last rows of the judge's tallest map.",
        solve: |runner| within(runner, SHORT_ARRAY_ROWS, runner.grid.cols()),
    },
];

/// What is worked out once for all the mistakes.
#[derive(Default)]
struct Shared {
    numbering: Numbering,
    safe: Vec<bool>,
    on_open_sea: OnceCell<Vec<bool>>,
    misjudged: OnceCell<MisjudgedBlockers>,
    right: OnceCell<Answer>,
}

impl Shared {
    fn of(land: &Grid) -> Self {
        let numbering = Numbering::of(land);
        let safe = Regions { land, numbering: &numbering }.reached(between_islands);
        Self { numbering, safe, ..Self::default() }
    }
}

/// A map's regions, and whether each island really is safe.
struct SolvedMap<'a> {
    regions: Regions<'a>,
    safe: &'a [bool],
    shared: &'a Shared,
}

impl SolvedMap<'_> {
    fn on_open_sea(&self) -> &[bool] {
        self.shared.on_open_sea.get_or_init(|| self.regions.on_open_sea())
    }

    fn misjudged(&self) -> &MisjudgedBlockers {
        self.shared.misjudged.get_or_init(|| MisjudgedBlockers::of(self))
    }
}

/// The answer of a solver that takes these islands to be safe.
fn judge(runner: &MistakeRunner, takes_for_safe: impl Fn(&SolvedMap) -> Vec<bool>) -> Answer {
    let shared @ Shared { numbering, safe, .. } = runner.cached(Shared::of);
    let map = SolvedMap { regions: Regions { land: runner.grid, numbering }, safe, shared };
    match takes_for_safe(&map) {
        taken if taken == *safe => right(runner),
        taken => Answer::island(map.regions.dangerous(&taken)),
    }
}

/// Like [`judge`], for a solver that never takes a safe island to be dangerous.
fn judge_lenient(
    runner: &MistakeRunner,
    takes_for_safe: impl Fn(&SolvedMap) -> Vec<bool>,
) -> Answer {
    let has_dangerous = runner.cached(Shared::of).safe.contains(&false);
    if has_dangerous { judge(runner, takes_for_safe) } else { right(runner) }
}

fn right(runner: &MistakeRunner) -> Answer {
    let solve = || Answer::island(fast::dangerous(simd::level(), runner.grid));
    runner.expected.unwrap_or_else(|| runner.cached(Shared::of).right.get_or_init(solve)).clone()
}

fn between_islands(crossing: &Crossing) -> bool {
    crossing.islands[0] != crossing.islands[1]
}

/// A sea is the only way out for the islands that touch no other sea, and for any group of islands
/// and pools that floats in it. Such a group's first island lies under that sea.
fn sea_blocks(map: &SolvedMap) -> Vec<bool> {
    let first_of_group = map.regions.joined_islands();
    let mut safe = map.safe.to_vec();
    map.regions.for_each_first_cell(|first_cell| {
        if let FirstCell::Island { island, sea_above } = first_cell {
            let first = first_of_group[island] as usize;
            safe[island] &= if first == island { sea_above == OPEN_SEA } else { safe[first] };
        }
    });
    safe
}

fn two_neighbours(map: &SolvedMap) -> Vec<bool> {
    let mut safe = map.safe.to_vec();
    let mut last_neighbour = vec![NO_ISLAND; map.regions.islands()];
    map.regions.for_each_crossing(|&Crossing { islands: [a, b], .. }| {
        if a != b {
            for (island, neighbour) in [(a, b as u32), (b, a as u32)] {
                let last = std::mem::replace(&mut last_neighbour[island], neighbour);
                safe[island] |= last != NO_ISLAND && last != neighbour;
            }
        }
    });
    safe
}

/// The islands that two mistakes take to be safe. Both go by the innermost island round each one.
struct MisjudgedBlockers {
    shore_blockers: Vec<bool>,
    one_level: Vec<bool>,
}

impl MisjudgedBlockers {
    fn of(map: &SolvedMap) -> Self {
        let on_open_sea = map.on_open_sea();
        let mut shore_blockers = vec![true; map.regions.islands()];
        let mut one_level = shore_blockers.clone();
        for_each_blocked(&map.regions, |island, blocker| {
            shore_blockers[island] = shore_blockers[blocker] && !on_open_sea[blocker];
            one_level[island] = !map.safe[blocker];
        });
        Self { shore_blockers, one_level }
    }
}

/// Visits each dangerous island and the innermost island that encloses it, in reading order.
fn for_each_blocked(regions: &Regions, mut visit: impl FnMut(usize, usize)) {
    // As each sea comes up, the first sea of its group gives way to the island round that group.
    let mut of_sea = regions.joined_seas(between_islands);
    of_sea[OPEN_SEA] = NO_ISLAND;
    regions.for_each_first_cell(|first_cell| match first_cell {
        FirstCell::Sea { sea, island_above } => {
            let first = of_sea[sea] as usize;
            of_sea[sea] = if first == sea { island_above as u32 } else { of_sea[first] };
        }
        FirstCell::Island { island, sea_above } => {
            if of_sea[sea_above] != NO_ISLAND {
                visit(island, of_sea[sea_above] as usize);
            }
        }
    });
}

/// A label is safe if any of the islands that share it is.
fn narrow_labels(map: &SolvedMap, labels: usize) -> Vec<bool> {
    let mut label_is_safe = vec![false; labels.min(map.safe.len())];
    for islands in map.safe.chunks(labels) {
        for (label, island) in label_is_safe.iter_mut().zip(islands) {
            *label |= island;
        }
    }
    label_is_safe.into_iter().cycle().take(map.safe.len()).collect()
}

/// The right answer for the first `rows` and `cols`, with sea beyond them.
fn within(runner: &MistakeRunner, rows: usize, cols: usize) -> Answer {
    match runner.truncated(rows, cols) {
        Cow::Borrowed(_) => right(runner),
        Cow::Owned(seen) => Answer::island(fast::dangerous(simd::level(), &seen)),
    }
}

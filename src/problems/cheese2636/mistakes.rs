//! Wrong solvers of Cheese 2636.

use super::{SIDES, answer};
use crate::grid::Grid;
use crate::problems::cheese::common_mistakes::CommonMistakes;
use crate::problems::cheese::{Melt, fast, reference};
use crate::problems::{Answer, Mistake};
use crate::simd;

pub const MISTAKES: &[Mistake] = &[
    Cheese2636::HOLES_COUNT,
    Cheese2636::HOLES_STAY_SHUT,
    Cheese2636::HOLES_SEEP,
    Cheese2636::IN_PLACE,
    Cheese2636::DIAGONAL_AIR,
    Cheese2636::NO_UPWARD_AIR,
    Mistake {
        name: "two-sides",
        explanation: "Cheese needs two sides on outside air to melt, as in Baekjoon 2638.",
        solve: |runner| answer(fast::melt(simd::level(), runner.grid, 2)),
    },
    Mistake {
        name: "hours-only",
        explanation: "Only the hours are printed, without the cheese that was left.",
        solve: |runner| Answer::Hours(Cheese2636::right(runner).hours.into()),
    },
    Mistake {
        name: "first-count",
        explanation: "The cheese is counted at the start, not before the last hour.",
        solve: |runner| {
            answer(Melt { last_cells: runner.grid.filled(), ..Cheese2636::right(runner) })
        },
    },
    Mistake {
        name: "late-count",
        explanation: "The cheese is counted only after each hour, so a melt of one hour leaves 0.",
        solve: |runner| late_count(Cheese2636::right(runner)),
    },
    Mistake {
        name: "least-count",
        explanation: "The smallest melt of any hour is printed, as if each hour melted less than the one before.",
        solve: |runner| least_count(runner.grid),
    },
    Mistake {
        name: "counted-twice",
        explanation: "A melting cell is counted once for each of its sides on outside air.",
        solve: |runner| counted_twice(runner.grid, Cheese2636::right(runner).hours),
    },
    Cheese2636::NO_CHEESE,
    Cheese2636::HOUR_LATE,
    Cheese2636::SQUARE_ONLY,
    Cheese2636::SHORT_ARRAY,
];

struct Cheese2636;

impl CommonMistakes<SIDES> for Cheese2636 {
    fn answer(melt: Melt) -> Answer {
        answer(melt)
    }
}

fn late_count(melt: Melt) -> Answer {
    answer(if melt.hours == 1 { Melt { last_cells: 0, ..melt } } else { melt })
}

fn least_count(grid: &Grid) -> Answer {
    let is_cheese = grid.unpack(false, true);
    let mut melted = Vec::new();
    let melt = reference::melt::<SIDES>(grid, |cell, hour| {
        melted.resize(hour as usize + 1, 0);
        melted[hour as usize] += usize::from(is_cheese[cell]);
    });
    answer(Melt { last_cells: melted.into_iter().skip(1).min().unwrap_or(0), ..melt })
}

fn counted_twice(grid: &Grid, hours: u32) -> Answer {
    let cols = grid.cols();
    let mut closed = Grid::new(grid.rows(), cols);
    reference::melt::<SIDES>(grid, |cell, hour| {
        if hour == hours {
            closed.set(cell / cols, cell % cols, true);
        }
    });
    let mut open_sides = 0;
    for (row, col) in closed.filled_cells().filter(|&(row, col)| grid.get(row, col)) {
        let sides = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)];
        open_sides += sides.into_iter().filter(|&(row, col)| !closed.get(row, col)).count();
    }
    answer(Melt { hours, last_cells: open_sides })
}

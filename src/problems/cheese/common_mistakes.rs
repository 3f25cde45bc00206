//! The mistakes that people make under either melting rule.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::fast::wrong_holes::{self, Holes};
use super::wrong_melt::{Board, Fault};
use super::{Melt, fast};
use crate::grid::Grid;
use crate::problems::{Answer, Mistake, MistakeRunner};
use crate::simd;

/// The rows of the judge's tallest grid, but for the last row of cheese and the border.
const SHORT_ARRAY_ROWS: usize = 98;

/// What is worked out at most once for all the mistakes.
#[derive(Default)]
struct Shared {
    right: OnceCell<Melt>,
    /// The grid after a right first flood.
    flooded: OnceCell<Board>,
}

fn shared<'a>(runner: &'a MistakeRunner) -> &'a Shared {
    runner.cached(|_| Shared::default())
}

/// A problem in which `SIDES` on outside air melt a cell gets these by spelling its answer.
pub trait CommonMistakes<const SIDES: u8> {
    fn answer(melt: Melt) -> Answer;

    const HOLES_COUNT: Mistake = Mistake {
        name: "holes-count",
        explanation: "Air in a closed hole counts as outside air.",
        solve: |runner| Self::with_holes(runner, Holes::AreOutside),
    };
    const HOLES_STAY_SHUT: Mistake = Mistake {
        name: "holes-stay-shut",
        explanation: "Outside air is flooded only once, so an opened hole never fills.",
        solve: |runner| Self::with_holes(runner, Holes::StayShut),
    };
    const HOLES_SEEP: Mistake = Mistake {
        name: "holes-seep",
        explanation: "Air enters an opened hole one cell an hour, not all at once.",
        solve: |runner| Self::with_holes(runner, Holes::FillSlowly),
    };
    const IN_PLACE: Mistake = Mistake {
        name: "in-place",
        explanation: "Cheese melts during the scan, so it exposes later cells within the same hour.",
        solve: |runner| Self::with_fault(runner, Fault::InPlace),
    };
    const DIAGONAL_AIR: Mistake = Mistake {
        name: "diagonal-air",
        explanation: "Air flows diagonally into holes.",
        solve: |runner| Self::with_fault(runner, Fault::DiagonalAir),
    };
    const NO_UPWARD_AIR: Mistake = Mistake {
        name: "no-upward-air",
        explanation: "The flood leaves out one direction, so air never flows up.",
        solve: |runner| Self::with_fault(runner, Fault::NoUpwardAir),
    };
    const NO_CHEESE: Mistake = Mistake {
        name: "no-cheese",
        explanation: "The loop always runs once, so a grid with no cheese gives 1.",
        solve: |runner| Self::with_hours(runner, |hours| hours.max(1)),
    };
    const HOUR_LATE: Mistake = Mistake {
        name: "hour-late",
        explanation: "The last round, in which nothing is left to melt, is counted too.",
        solve: |runner| Self::with_hours(runner, |hours| hours + 1),
    };
    const SQUARE_ONLY: Mistake = Mistake {
        name: "square-only",
        explanation: "One bound uses the rows for the columns, so the right of a wide grid is lost.",
        solve: |runner| Self::within(runner, runner.grid.rows(), runner.grid.rows()),
    };
    const SHORT_ARRAY: Mistake = Mistake {
        name: "short-array",
        explanation: "The arrays are too short for the last rows of the judge's tallest grid.",
        solve: |runner| Self::within(runner, SHORT_ARRAY_ROWS, runner.grid.cols()),
    };

    fn melt(grid: &Grid) -> Melt {
        fast::melt(simd::level(), grid, SIDES)
    }

    /// The melt without any mistake.
    fn right(runner: &MistakeRunner) -> Melt {
        *shared(runner).right.get_or_init(|| Self::melt(runner.grid))
    }

    fn with_holes(runner: &MistakeRunner, fault: Holes) -> Answer {
        Self::answer(wrong_holes::melt(simd::level(), runner.grid, SIDES, fault))
    }

    fn with_fault(runner: &MistakeRunner, fault: Fault) -> Answer {
        let flood = |fault| Board::flooded(runner.grid, SIDES, fault);
        // This fault does not show before the first hour.
        let right_flood = || shared(runner).flooded.get_or_init(|| flood(Fault::InPlace));
        let board = match fault {
            Fault::InPlace => Some(right_flood().clone()),
            // Without holes, no more air is left to flood wrongly.
            Fault::DiagonalAir => right_flood().has_holes().then(|| flood(fault)),
            Fault::NoUpwardAir => Some(flood(fault)).filter(Board::has_holes),
        };
        Self::answer(board.map_or_else(|| Self::right(runner), Board::melt))
    }

    fn with_hours(runner: &MistakeRunner, change: fn(u32) -> u32) -> Answer {
        let right = Self::right(runner);
        Self::answer(Melt { hours: change(right.hours), ..right })
    }

    fn within(runner: &MistakeRunner, rows: usize, cols: usize) -> Answer {
        Self::answer(match runner.truncated(rows, cols) {
            Cow::Borrowed(_) => Self::right(runner),
            Cow::Owned(seen) => Self::melt(&seen),
        })
    }
}

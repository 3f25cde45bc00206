//! Cheese (Baekjoon 2638): how many hours until all the cheese has melted?
//!
//! **Outside air** is air connected to the border; other air is a **hole**. Each hour, all cheese
//! with two or more sides on outside air melts at once. An opened hole counts from the next hour.
//!
//! The solvers take that number of sides as `SIDES`, so that they serve `cheese2636` too.

pub(super) mod common_mistakes;
pub(super) mod fast;
mod mistakes;
pub(super) mod naive;
pub(super) mod reference;
mod wrong_melt;

use std::time::Duration;

use super::{Annotation, Answer, AnswerForm, Limits, PackageSources, Parts, Problem, Puzzle};
use crate::grid::{Border, Format, Grid};

/// The sides on outside air that melt a cell.
const SIDES: u8 = 2;

pub(super) const FORMAT: Format = Format { separator: " ", border: Border::Empty, ..Format::PLAIN };

pub static CHEESE: Problem = Problem {
    name: "cheese",
    limits: Limits { sides: 5..=100, time: Duration::from_secs(1), memory_mib: 128 },
    format: FORMAT,
    reference: &|puzzle: &Puzzle| answer(reference::melt::<SIDES>(puzzle.grid(), |_, _| {})),
    parts: Some(&PARTS),
    from_file: None,
};

pub(super) static PARTS: Parts = Parts {
    title: "Cheese",
    about: "How many hours does cheese last if two sides on outside air melt it?",
    number: 2638,
    needs_filled: false,
    doubtful_blank: Some("a grid with no cheese"),
    answer_form: AnswerForm::Numbers(1),
    judge_recipe: include_str!("../../../generators/cheese-judge.toml"),
    package: PackageSources {
        statement: include_str!("package/statement.tex"),
        samples: &[include_str!("package/sample-1.in"), include_str!("package/sample-2.in")],
        accepted: &[
            ("linear.cpp", include_str!("package/linear.cpp")),
            ("flood.py", include_str!("package/flood.py")),
        ],
        wrong: include_str!("package/wrong.py"),
        mistakes: &["holes-count", "holes-stay-shut"],
        replacements: &[("@sides@", "two"), ("@output@", include_str!("package/output.tex"))],
    },
    naive: |grid| answer(naive::melt::<SIDES>(grid)),
    naive_declines: naive::declines,
    fast: |level, grid| Answer::Hours(fast::hours(level, grid, SIDES).into()),
    mistakes: mistakes::MISTAKES,
    annotate: annotate::<SIDES>,
};

/// How the cheese of a grid ends.
#[derive(Clone, Copy, Default)]
pub(super) struct Melt {
    pub hours: u32,
    /// The cells that melt in the last hour.
    pub last_cells: usize,
}

fn answer(melt: Melt) -> Answer {
    Answer::Hours(melt.hours.into())
}

pub(super) fn annotate<const SIDES: u8>(grid: &Grid) -> Annotation {
    let mut hours = vec![0; grid.size().cells()];
    reference::melt::<SIDES>(grid, |cell, hour| hours[cell] = hour);
    Annotation::Hours(hours)
}

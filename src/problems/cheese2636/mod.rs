//! The other Cheese (Baekjoon 2636): how many hours until all the cheese has melted, and how much
//! of it was left an hour before?
//!
//! It is [Cheese](super::cheese) with another melting rule: one side on outside air is enough.

mod mistakes;

use std::time::Duration;

use super::cheese::{self, Melt, fast, naive, reference};
use super::{Answer, AnswerForm, Limits, PackageSources, Parts, Problem, Puzzle, Quantity};

/// The sides on outside air that melt a cell.
const SIDES: u8 = 1;

pub static CHEESE_2636: Problem = Problem {
    name: "cheese2636",
    limits: Limits { sides: 3..=100, time: Duration::from_secs(1), memory_mib: 128 },
    format: cheese::FORMAT,
    reference: &|puzzle: &Puzzle| answer(reference::melt::<SIDES>(puzzle.grid(), |_, _| {})),
    parts: Some(&PARTS),
    from_file: None,
};

static PARTS: Parts = Parts {
    title: "Cheese 2636",
    about: "How many hours does cheese last if one side melts it, and how much melts last?",
    number: 2636,
    needs_filled: false,
    doubtful_blank: cheese::PARTS.doubtful_blank,
    answer_form: AnswerForm::Numbers(2),
    judge_recipe: include_str!("../../../generators/cheese2636-judge.toml"),
    package: PackageSources {
        replacements: &[
            ("PROBLEM = 2638", "PROBLEM = 2636"),
            ("@sides@", "one"),
            ("@output@", include_str!("package/output.tex")),
        ],
        ..cheese::PARTS.package
    },
    naive: |grid| answer(naive::melt::<SIDES>(grid)),
    naive_declines: naive::declines,
    fast: |level, grid| answer(fast::melt(level, grid, SIDES)),
    mistakes: mistakes::MISTAKES,
    annotate: cheese::annotate::<SIDES>,
};

impl Answer {
    /// The answer to Cheese 2636: the hours until no cheese is left, and the cells of cheese that
    /// were left an hour before that.
    pub fn cheese2636(hours: i64, last_cells: i64) -> Self {
        Self::Numbers(vec![
            Quantity { value: hours, unit: "hour" },
            Quantity { value: last_cells, unit: "cell" },
        ])
    }
}

fn answer(melt: Melt) -> Answer {
    Answer::cheese2636(melt.hours.into(), melt.last_cells as i64)
}

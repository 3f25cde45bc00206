//! Island (Baekjoon 16000): which islands can be cut off from the border by one other island?
//!
//! The **open sea** is the sea connected to the border. A **crossing** is a 2×2 block whose two sea
//! cells touch only diagonally. The **safe sea** is what the open sea reaches by also passing each
//! crossing that lies between two different islands. An island is safe if it touches the safe sea.

mod fast;
mod forest;
mod mistakes;
mod naive;
mod overlaps;
mod reference;
mod regions;

use std::time::Duration;

use super::{Annotation, Answer, AnswerForm, Limits, PackageSources, Parts, Problem, Puzzle};
use crate::grid::{Border, Format, Grid, Letters};

const ANSWER_LETTERS: Letters = Letters { empty: b'.', filled: b'O', marked: b'X', spaced: false };

pub static ISLAND: Problem = Problem {
    name: "island",
    limits: Limits { sides: 3..=2000, time: Duration::from_secs(5), memory_mib: 768 },
    format: Format { empty: &["."], filled: &["#"], border: Border::Empty, ..Format::PLAIN },
    reference: &|puzzle: &Puzzle| Answer::island(reference::Labels::of(puzzle.grid()).dangerous()),
    parts: Some(&PARTS),
    from_file: None,
};

static PARTS: Parts = Parts {
    title: "Island",
    about: "Which islands can one other island cut off from the border?",
    number: 16000,
    needs_filled: true,
    doubtful_blank: None,
    answer_form: AnswerForm::Map(ANSWER_LETTERS),
    judge_recipe: include_str!("../../../generators/island-judge.toml"),
    package: PackageSources {
        statement: include_str!("package/statement.tex"),
        samples: &[include_str!("package/sample-1.in"), include_str!("package/sample-2.in")],
        accepted: &[
            ("linear.cpp", include_str!("package/linear.cpp")),
            ("flood.py", include_str!("package/flood.py")),
        ],
        wrong: include_str!("package/wrong.py"),
        mistakes: &["every-diagonal", "no-diagonal"],
        replacements: &[],
    },
    naive: |grid| Answer::island(naive::dangerous(grid)),
    naive_declines: naive::declines,
    fast: |level, grid| Answer::island(fast::dangerous(level, grid)),
    mistakes: mistakes::MISTAKES,
    annotate,
};

impl Answer {
    /// The answer to Island in which exactly these cells are dangerous. The grid has the size of
    /// the puzzle's, and its filled cells are the ones printed as `X`.
    pub fn island(dangerous: Grid) -> Self {
        Self::Map { marked: dangerous, letters: ANSWER_LETTERS }
    }
}

fn annotate(grid: &Grid) -> Annotation {
    let labels = reference::Labels::of(grid);
    let mut of_cell = grid.unpack(0, 2);
    for (cell, part) in of_cell.iter_mut().enumerate() {
        *part += u8::from(!labels.is_safe(cell));
    }
    let names = ["safe sea", "enclosed sea", "safe island", "dangerous island"];
    Annotation::Parts { of_cell, names }
}

//! What only a built-in problem has.

use fearless_simd::Level;

use super::{Answer, Mistake};
use crate::grid::{Grid, Letters};

pub(crate) struct Parts {
    /// What people call the problem.
    pub title: &'static str,
    /// What it asks, in a line.
    pub about: &'static str,
    /// Its number on Baekjoon Online Judge.
    pub number: u32,
    /// Whether a grid must have a filled cell.
    pub needs_filled: bool,
    /// What a grid with no filled cell is called, if the statement allows one but the judge very
    /// likely never uses it.
    pub doubtful_blank: Option<&'static str>,
    pub answer_form: AnswerForm,
    /// The text of the recipe `NAME-judge`: tests within the limits that catch every known mistake.
    pub judge_recipe: &'static str,
    pub package: PackageSources,
    pub naive: fn(&Grid) -> Answer,
    /// Why `naive` would take too long on a grid, if it would.
    pub naive_declines: fn(&Grid) -> Option<String>,
    pub fast: fn(Level, &Grid) -> Answer,
    pub mistakes: &'static [Mistake],
    pub annotate: fn(&Grid) -> Annotation,
}

/// What all the answers to a problem look like.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AnswerForm {
    Map(Letters),
    /// This many numbers.
    Numbers(usize),
    /// Whatever its reference solver prints.
    Words,
}

/// What a picture shows of a solved grid. Cells are in reading order.
pub(crate) enum Annotation {
    /// Each cell's part, and the names of the four parts: empty cells that the flood reaches,
    /// those it does not, plain filled cells and marked ones.
    Parts { of_cell: Vec<u8>, names: [&'static str; 4] },
    /// The hour after which each cell is outside air.
    Hours(Vec<u32>),
    /// Nothing but the symbols of the input.
    Symbols,
}

/// The sources of a judge package, which are plain files in the problem's folder.
///
/// Words such as `@max_rows@` in them are filled in when it is written.
#[derive(Clone, Copy)]
pub(crate) struct PackageSources {
    /// The statement, in LaTeX.
    pub statement: &'static str,
    /// The sample inputs, smallest first.
    pub samples: &'static [&'static str],
    /// The file name and text of each solution that must be accepted.
    pub accepted: &'static [(&'static str, &'static str)],
    /// A Python program that makes whichever of `mistakes` is filled in for `@mistake@`.
    pub wrong: &'static str,
    /// Names of known mistakes.
    pub mistakes: &'static [&'static str],
    /// Texts and what replaces them, where two problems share their sources.
    pub replacements: &'static [(&'static str, &'static str)],
}

//! The problems, behind one interface: rules and format, three solvers, and known mistakes.

mod answer;
mod cheese;
mod island;
mod mistake;
mod puzzle;
mod solver;
mod strict;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use fearless_simd::Level;

pub use answer::{Answer, Mismatch, tokens};
pub use mistake::{Mistake, Study};
pub use puzzle::{Puzzle, short_hash};
pub use solver::BuiltIn;
pub use strict::check_strictly;

use crate::error::{Result, refuse};
use crate::grid::{Format, Grid};

/// Every problem that floodbench knows.
pub static PROBLEMS: &[&Problem] = &[&island::ISLAND, &cheese::CHEESE];

/// A flood-fill problem: its format, its judge's limits and its solvers.
pub struct Problem {
    /// `island` or `cheese`.
    pub name: &'static str,
    /// Its number on Baekjoon Online Judge.
    pub number: u32,
    /// What its judge allows.
    pub limits: Limits,
    pub(crate) format: Format,
    pub(crate) naive: fn(&Grid) -> Answer,
    /// Why `naive` would take too long on a grid, if it would.
    pub(crate) naive_declines: fn(&Grid) -> Option<String>,
    pub(crate) reference: fn(&Grid) -> Answer,
    pub(crate) fast: fn(Level, &Grid) -> Answer,
    pub(crate) mistakes: &'static [Mistake],
    pub(crate) anatomy: fn(&Grid) -> Anatomy,
}

/// What a problem's judge allows.
pub struct Limits {
    /// The number of rows, and of columns.
    pub sides: RangeInclusive<usize>,
    /// Whether a grid must have a filled cell.
    pub needs_filled: bool,
    /// The time for one grid.
    pub time: Duration,
    /// The memory for one grid, in MiB.
    pub memory_mib: u64,
}

/// What a picture shows of a solved grid. Cells are in reading order.
pub enum Anatomy {
    /// Each cell's part, and the names of the four parts: empty cells that the flood reaches,
    /// those it does not, plain filled cells and marked ones.
    Parts { of_cell: Vec<u8>, names: [&'static str; 4] },
    /// The hour after which each cell is outside air.
    Hours(Vec<u32>),
}

impl Problem {
    /// The problem with this name or number.
    pub fn named(name: &str) -> Result<&'static Self> {
        let matches =
            |p: &&&Self| p.name.eq_ignore_ascii_case(name) || name.parse() == Ok(p.number);
        let Some(problem) = PROBLEMS.iter().find(matches) else {
            let known: Vec<_> = PROBLEMS.iter().map(|p| format!("{p} ({})", p.number)).collect();
            refuse!("no problem `{name}`; choose {}", known.join(" or "));
        };
        Ok(problem)
    }

    /// Its place in [`PROBLEMS`].
    pub(crate) fn index(&self) -> usize {
        PROBLEMS.iter().take_while(|&&other| other != self).count()
    }

    /// The wrong solvers that people plausibly write.
    pub fn mistakes(&self) -> &'static [Mistake] {
        self.mistakes
    }
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

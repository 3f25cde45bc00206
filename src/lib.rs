//! Generates, solves and verifies grids for flood-fill problems: Island (Baekjoon 16000), Cheese
//! (2638), the other Cheese (2636), and [your own](Problem::new).
//!
//! ```
//! use floodbench::{Answer, BuiltIn, Case, Family, Problem, Puzzle};
//!
//! // Generate: rings that are closed only diagonally.
//! let case = Case::new(Problem::named("island")?, Family::named("rings")?, "30x40".parse()?, 1)?;
//! let puzzle = case.with("corners", "diagonal")?.generate();
//!
//! // Solve, and verify against the reference solver.
//! let expected = puzzle.expected();
//! assert_eq!(puzzle.solve(), expected);
//!
//! // Judge any program's output as the judge would.
//! let wrong = "wrong:every-diagonal".parse::<BuiltIn>()?.solve(&puzzle)?;
//! let mismatch = expected.compare(puzzle.grid(), &wrong.text(puzzle.grid()));
//! assert!(mismatch.is_some_and(|mismatch| mismatch.detail.contains("expected X, got O")));
//!
//! // Read a grid; its cells tell the problem.
//! let crumb = Puzzle::read("3 3\n0 0 0\n0 1 0\n0 0 0\n".as_bytes())?;
//! assert_eq!(crumb.solve(), Answer::Hours(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Any `Fn(&Puzzle) -> Answer` is a [`Solver`], like the built-in ones and outside programs. A
//! solver can join a [`batch`] or be the subject of a [`search`]; the folder `examples` shows both.
//!
//! The library never prints. Without the default feature `cli`, it builds nothing that only the
//! `floodbench` command needs.

#![warn(missing_docs)]
// Much that is private serves only the command.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod batch;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod clock;
mod error;
pub mod files;
mod generate;
mod grid;
mod growth;
mod input;
pub mod interrupt;
pub mod judge;
mod order;
mod parallel;
#[cfg(feature = "cli")]
mod picture;
mod pool;
mod problems;
#[doc(hidden)]
pub mod process;
pub mod report;
pub mod results;
pub mod search;
pub mod simd;
mod store;
mod text;

pub mod corpus {
    //! Many grids: recipes that describe them, folders that hold them, and the two as one list.

    pub use crate::generate::{RECIPES, Recipe};
    pub use crate::input::{Grids, MemoryBudget, Shard};
    pub use crate::store::{CaseFile, CorpusWriter, Layout, Written};
}

pub use error::{Error, Remedy, Result};
pub use generate::{Case, FAMILIES, Family, Param};
pub use grid::{Border, Flaw, Format, Grid, Letters, Mark, ReadError, Size};
pub use pool::Progress;
pub use problems::{
    Answer, BuiltIn, Limits, Mismatch, Mistake, PROBLEMS, Problem, Puzzle, Quantity, Solver,
    Verdict,
};

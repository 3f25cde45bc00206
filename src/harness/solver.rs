//! Anything that can answer a grid.

use std::fmt;
use std::path::Path;

use crate::error::Result;
use crate::problems::{BuiltIn, Puzzle};
use crate::program::Program;
use crate::simd;

pub enum Solver {
    InMemory(BuiltIn),
    /// A built-in solver as `floodbench solve`, to be timed beside outside programs.
    AsProcess(BuiltIn, Program),
    Outside(Program),
}

impl Solver {
    pub(super) fn as_process(solver: BuiltIn, floodbench: &Path) -> Result<Self> {
        let (path, name) = (floodbench.to_string_lossy(), solver.to_string());
        let words = [&path, "solve", "--solver", &name, "--simd", simd::name()].map(String::from);
        Ok(Self::AsProcess(solver, Program::of_words(name, words.into())?))
    }

    /// Why it will not solve a puzzle, if it will not.
    pub fn declines(&self, puzzle: &Puzzle) -> Option<String> {
        self.built_in()?.declines(puzzle)
    }

    pub(super) fn built_in(&self) -> Option<BuiltIn> {
        match self {
            Self::InMemory(solver) | Self::AsProcess(solver, _) => Some(*solver),
            Self::Outside(_) => None,
        }
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InMemory(solver) => solver.fmt(f),
            Self::AsProcess(_, program) | Self::Outside(program) => program.name.fmt(f),
        }
    }
}

//! The built-in solvers, by name.

use std::fmt;
use std::str::FromStr;

use super::{
    Answer, Effort, Execution, Fingerprint, Mistake, MistakeRunner, Outcome, PROBLEMS, Problem,
    Puzzle, Solver, Verdict,
};
use crate::error::{Error, Remedy, Result};
use crate::simd;
use crate::text::printable;

/// A solver that is part of floodbench. A problem of your own has only `reference`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltIn {
    /// The problem's definition. It declines large grids.
    Naive,
    /// Plain and linear. It gives the expected answers.
    Reference,
    /// Bit-parallel.
    Fast,
    /// The [`Mistake`] of this name.
    Wrong(&'static str),
}

impl BuiltIn {
    /// Solves a puzzle, or says why this solver declines it.
    pub fn solve(self, puzzle: &Puzzle) -> Result<Answer> {
        match self.declines(puzzle) {
            Some(reason) => Err(Error::Refused(reason)),
            None if self == Self::Reference => puzzle.try_expected(),
            None => Ok(self.solve_admitted(puzzle)),
        }
    }

    /// The quickest solver that a problem has.
    pub(crate) fn quickest_for(problem: &Problem) -> Self {
        if problem.is_built_in() { Self::Fast } else { Self::Reference }
    }

    /// Why this solver will not solve a puzzle, if it will not.
    pub(crate) fn declines(self, puzzle: &Puzzle) -> Option<String> {
        match (self, puzzle.problem().parts) {
            (Self::Naive, Some(parts)) => (parts.naive_declines)(puzzle.grid()),
            _ => self.declines_all(puzzle.problem()),
        }
    }

    /// Why this solver solves none of a problem's puzzles, if it solves none.
    pub(crate) fn declines_all(self, problem: &Problem) -> Option<String> {
        match self {
            Self::Reference => None,
            _ if !problem.is_built_in() => Some(format!(
                "only the built-in problems have the solver `{self}`; {problem} has just `reference`"
            )),
            Self::Wrong(name) if mistake(problem, name).is_none() => {
                Some(format!("{self} is not a mistake of {problem}"))
            }
            _ => None,
        }
    }

    fn solve_admitted(self, puzzle: &Puzzle) -> Answer {
        const ADMITTED: &str = "the solver admitted the grid";
        let problem = puzzle.problem();
        match self {
            Self::Naive => (problem.parts.expect(ADMITTED).naive)(puzzle.grid()),
            Self::Reference => puzzle.expected(),
            Self::Fast => puzzle.solve(),
            Self::Wrong(name) => {
                MistakeRunner::new(puzzle.grid()).answer(mistake(problem, name).expect(ADMITTED))
            }
        }
    }
}

impl Solver for BuiltIn {
    fn name(&self) -> String {
        self.to_string()
    }

    fn run(&self, puzzle: &Puzzle, effort: Effort) -> Result<Execution> {
        match self.declines(puzzle) {
            Some(reason) => Ok(Outcome::new(Verdict::Skip, reason).into()),
            None if *self == Self::Reference => puzzle.problem().reference.run(puzzle, effort),
            None => (|puzzle: &Puzzle| self.solve_admitted(puzzle)).run(puzzle, effort),
        }
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint { text: format!("{self} {}", simd::name()), is_complete: true }
    }

    fn built_in(&self) -> Option<BuiltIn> {
        Some(*self)
    }
}

fn mistake(problem: &Problem, name: &str) -> Option<&'static Mistake> {
    problem.mistakes().iter().find(|mistake| mistake.name == name)
}

impl FromStr for BuiltIn {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = |name| PROBLEMS.iter().find_map(|problem| mistake(problem, name));
        Ok(match name {
            "naive" => Self::Naive,
            "reference" => Self::Reference,
            "fast" => Self::Fast,
            _ if let Some(wrong) = name.strip_prefix("wrong:").and_then(known) => {
                Self::Wrong(wrong.name)
            }
            _ => {
                let message = format!("no solver `{}`", printable(name));
                return Err(Remedy::ListSolvers.for_error(message));
            }
        })
    }
}

impl fmt::Display for BuiltIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Naive => f.write_str("naive"),
            Self::Reference => f.write_str("reference"),
            Self::Fast => f.write_str("fast"),
            Self::Wrong(name) => write!(f, "wrong:{name}"),
        }
    }
}

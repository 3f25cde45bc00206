//! Problems, their grids and answers, and the solvers that answer them.
//!
//! Each built-in problem is a folder that defines one [`Problem`]. Nothing outside it knows its name.

mod answer;
mod built_in;
mod cause;
mod cheese;
mod cheese2636;
mod compare;
mod file;
mod in_memory;
mod island;
mod memory;
mod mistake;
mod outcome;
mod parts;
mod problem;
mod puzzle;
mod solver;
mod stopwatch;
mod strict;
#[cfg(test)]
mod tests;
mod verdict;

pub use answer::{Answer, Quantity};
pub use built_in::BuiltIn;
pub use cause::Cause;
pub use compare::Mismatch;
pub(crate) use compare::tokens;
pub(crate) use file::Description;
pub use mistake::Mistake;
pub(crate) use mistake::MistakeRunner;
pub use outcome::{Evidence, Outcome, Scope, Timing, Verdict};
pub(crate) use parts::{Annotation, AnswerForm, PackageSources, Parts};
pub(crate) use problem::{FromFile, Validator};
pub use problem::{Limits, Problem, ProblemName};
pub use puzzle::Puzzle;
pub(crate) use puzzle::short_hash;
pub use solver::{Effort, Execution, Fingerprint, Named, Solver};
pub(crate) use stopwatch::Stopwatch;

/// Every built-in problem. Where two share a format, bare cells mean the earlier one.
pub static PROBLEMS: &[&Problem] = &[&island::ISLAND, &cheese::CHEESE, &cheese2636::CHEESE_2636];

/// What a recipe draws unless it names a problem. It never grows, so that a recipe keeps its grids.
pub(crate) static DEFAULT_PROBLEMS: &[&Problem] = &[&island::ISLAND, &cheese::CHEESE];

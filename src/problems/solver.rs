//! Anything that can answer a grid.

use std::path::PathBuf;
use std::time::Duration;

use super::{Answer, BuiltIn, Outcome, Problem, Puzzle};
use crate::error::Result;

/// A way to answer grids: a [`BuiltIn`], an outside program, or any `Fn(&Puzzle) -> Answer`.
///
/// ```
/// use floodbench::{Answer, Puzzle, Solver, Verdict};
///
/// let guess = (|_: &Puzzle| Answer::Hours(7)).named("guess");
/// let crumb = Puzzle::read("3 3\n0 0 0\n0 1 0\n0 0 0\n".as_bytes())?;
/// let outcome = guess.judge(&crumb, &crumb.expected())?;
/// assert_eq!(outcome.verdict, Verdict::Wa);
/// assert_eq!(outcome.detail, "expected 1 hour, got 7");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Solver: Send + Sync {
    /// What results call it.
    fn name(&self) -> String;

    /// Runs it on a grid. A crash is part of the result; an error means that it could not be run.
    fn run(&self, puzzle: &Puzzle, effort: Effort) -> Result<Execution>;

    /// Runs it once, and compares its answer with `expected`.
    fn judge(&self, puzzle: &Puzzle, expected: &Answer) -> Result<Outcome> {
        self.judge_with(puzzle, expected, Effort::ONCE)
    }

    /// Like [`Self::judge`], with more repeats or less time.
    fn judge_with(&self, puzzle: &Puzzle, expected: &Answer, effort: Effort) -> Result<Outcome> {
        let outcome = self.run(puzzle, effort)?.judged(puzzle, expected);
        Ok(if outcome.verdict.is_failure() {
            self.explain(puzzle, expected, outcome)
        } else {
            outcome
        })
    }

    /// Adds to a failure whatever it knows of the cause.
    fn explain(&self, _puzzle: &Puzzle, _expected: &Answer, failure: Outcome) -> Outcome {
        failure
    }

    /// Identifies its code and its limits, so that a resumed batch knows which results still hold.
    fn fingerprint(&self) -> Fingerprint {
        Fingerprint { text: self.name(), is_complete: false }
    }

    /// The time after which it is stopped, if it is.
    fn time_limit(&self, _problem: &Problem) -> Option<Duration> {
        None
    }

    /// The built-in solver that it runs, if it runs one.
    fn built_in(&self) -> Option<BuiltIn> {
        None
    }

    /// The user's files behind it. A solver that has some is a program, and solves one problem.
    fn inputs(&self) -> &[PathBuf] {
        &[]
    }

    /// Its compiler's warnings that can explain a failure, one line each.
    fn warnings(&self) -> &[String] {
        &[]
    }

    /// The same code with checks of its use of memory, if it can be built so. A fault that they
    /// find is an `RTE` that names its line.
    fn sanitized(&self) -> Result<Option<Box<dyn Solver>>> {
        Ok(None)
    }

    /// The same solver under another name.
    fn named(self, name: impl Into<String>) -> Named<Self>
    where
        Self: Sized,
    {
        Named { solver: self, name: name.into() }
    }
}

/// How much a solver is to do in one run.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// A solver that is too quick for the clock may solve the grid this often, and give mean times.
    pub repeats: u32,
    /// A solver that can be stopped gets no more time than this, whatever its own limit.
    pub time: Duration,
}

impl Effort {
    /// One solve, within the solver's own limit.
    pub const ONCE: Self = Self { repeats: 1, time: Duration::MAX };
}

/// One run of a solver, before its answer is judged.
#[derive(Clone, Debug)]
pub struct Execution {
    /// There is none if the solver failed, or declined the grid.
    pub answer: Option<Answer>,
    /// What the run took. Without an answer it also tells why, and with one its verdict is `AC`.
    pub outcome: Outcome,
}

impl From<Outcome> for Execution {
    fn from(outcome: Outcome) -> Self {
        Self { answer: None, outcome }
    }
}

/// What is known of the things that decide a solver's results.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    /// It changes when one of those things does.
    pub text: String,
    /// Whether it covers all of them. A command may load files that nothing tells of.
    pub is_complete: bool,
}

/// A solver with a name of its user's choice, from [`Solver::named`].
pub struct Named<S> {
    solver: S,
    name: String,
}

impl<S: Solver> Solver for Named<S> {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn run(&self, puzzle: &Puzzle, effort: Effort) -> Result<Execution> {
        self.solver.run(puzzle, effort)
    }

    fn explain(&self, puzzle: &Puzzle, expected: &Answer, failure: Outcome) -> Outcome {
        self.solver.explain(puzzle, expected, failure)
    }

    fn fingerprint(&self) -> Fingerprint {
        self.solver.fingerprint()
    }

    fn time_limit(&self, problem: &Problem) -> Option<Duration> {
        self.solver.time_limit(problem)
    }

    fn built_in(&self) -> Option<BuiltIn> {
        self.solver.built_in()
    }

    fn inputs(&self) -> &[PathBuf] {
        self.solver.inputs()
    }

    fn warnings(&self) -> &[String] {
        self.solver.warnings()
    }

    fn sanitized(&self) -> Result<Option<Box<dyn Solver>>> {
        self.solver.sanitized()
    }
}

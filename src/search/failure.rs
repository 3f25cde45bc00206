//! A grid that a solver gets wrong.

use std::time::Duration;

use crate::error::Result;
use crate::generate::SMALL_SIDE;
use crate::problems::{Answer, Effort, Outcome, Puzzle, Solver, Timing, Verdict};

/// A failure that shows half of the time passes this many further runs once in sixteen.
const CONFIRMING_RUNS: usize = 4;

/// A grid that a solver gets wrong.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The grid.
    pub puzzle: Puzzle,
    /// The answer of `reference`.
    pub expected: Answer,
    /// How the solver failed.
    pub outcome: Outcome,
}

/// What comes of a run that may be stopped before the solver's own limit.
pub(super) enum Attempt {
    Passed(Option<Timing>),
    Failed(Box<Failure>),
    CutOff,
}

impl Failure {
    /// Runs a solver on a grid, and tells how it fails, if it does.
    pub fn on(puzzle: Puzzle, solver: &dyn Solver) -> Result<Option<Self>> {
        Ok(Attempt::of(puzzle, solver, Duration::MAX)?.failure())
    }

    /// Runs the solver on the grid again, a few times and alone. If a run ends in another way or
    /// gives another answer, the solver is flaky, and that outcome is returned. A timeout is repeated only once.
    pub(crate) fn contradiction(&self, solver: &dyn Solver) -> Result<Option<Outcome>> {
        let runs = if self.is_timeout() { 1 } else { CONFIRMING_RUNS };
        for _ in 0..runs {
            let again = solver.judge(&self.puzzle, &self.expected)?;
            // Extra output may hold a time or an address, and tells nothing by changing.
            let has_changed = again.evidence.cause.is_none()
                && again.evidence.output != self.outcome.evidence.output;
            if !again.is_like(&self.outcome) || has_changed {
                return Ok(Some(again));
            }
        }
        Ok(None)
    }

    /// Whether the verdict is `TLE`.
    pub(crate) fn is_timeout(&self) -> bool {
        self.outcome.verdict == Verdict::Tle
    }

    /// Whether the grid is small enough to be taken in at a glance.
    pub(crate) fn is_small(&self) -> bool {
        self.puzzle.grid().rows().max(self.puzzle.grid().cols()) <= SMALL_SIDE
    }

    /// Orders failures by their cells, then by their filled cells, and then by their symbols.
    pub(super) fn weight(&self) -> (usize, usize, usize) {
        (
            self.puzzle.grid().size().cells(),
            self.puzzle.grid().filled(),
            self.puzzle.sum_of_symbols(),
        )
    }
}

impl Attempt {
    pub fn of(puzzle: Puzzle, solver: &dyn Solver, time: Duration) -> Result<Self> {
        let expected = puzzle.try_expected()?;
        let outcome = solver.judge_with(&puzzle, &expected, Effort { time, ..Effort::ONCE })?;
        let is_cut_short = solver.time_limit(puzzle.problem()).is_some_and(|limit| time < limit);
        Ok(match outcome.verdict {
            Verdict::Tle if is_cut_short => Self::CutOff,
            verdict if verdict.is_failure() => {
                Self::Failed(Box::new(Failure { puzzle, expected, outcome }))
            }
            _ => Self::Passed(outcome.timing),
        })
    }

    pub fn failure(self) -> Option<Failure> {
        match self {
            Self::Failed(failure) => Some(*failure),
            Self::Passed(_) | Self::CutOff => None,
        }
    }
}

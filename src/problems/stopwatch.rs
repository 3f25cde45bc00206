//! Repeated timing of one solver on one grid.

use std::time::Duration;

use super::{Answer, Effort, Outcome, Puzzle, Scope, Solver};
use crate::error::Result;
use crate::interrupt;

/// A timed region lasts at least this long: some thousand times the cost of reading the clock.
const SHORTEST_REGION: Duration = Duration::from_micros(200);

/// Repeats a solve in memory until the clock can resolve it, and remembers how often that is.
pub struct Stopwatch<'a> {
    solver: &'a dyn Solver,
    puzzle: &'a Puzzle,
    expected: &'a Answer,
    repeats: u32,
}

impl<'a> Stopwatch<'a> {
    pub fn new(solver: &'a dyn Solver, puzzle: &'a Puzzle, expected: &'a Answer) -> Self {
        Self { solver, puzzle, expected, repeats: 1 }
    }

    pub fn measure(&mut self) -> Result<Outcome> {
        loop {
            interrupt::check()?;
            let effort = Effort { repeats: self.repeats, ..Effort::ONCE };
            let outcome = self.solver.judge_with(self.puzzle, self.expected, effort)?;
            let is_too_short = outcome.timing.is_some_and(|timing| {
                let does_repeat = timing.scope == Scope::Solve && timing.repeats == self.repeats;
                does_repeat && timing.judged() * self.repeats < SHORTEST_REGION
            });
            if !(is_too_short && outcome.verdict.is_right()) {
                return Ok(outcome);
            }
            self.repeats *= 2;
        }
    }
}

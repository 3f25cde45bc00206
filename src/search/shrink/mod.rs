//! Makes a failing grid smaller, for as long as it fails in the same way.

mod edit;
mod stage;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use super::Failure;
use super::deadline::Deadline;
use super::failure::Attempt;
use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::interrupt;
use crate::order::Order;
use crate::parallel;
use crate::pool::{Progress, lock};
use crate::problems::Solver;
use edit::Edit;
use stage::Stage;

/// Each thread tries one more edit ahead for every so many that have not failed, up to a most.
const PASSES_PER_EDIT_AHEAD: usize = 8;
const MOST_EDITS_AHEAD: usize = 16;

/// The smallest failure that shrinking reached.
pub struct Shrunk {
    /// It fails in the same way as the one that it came from.
    pub failure: Failure,
    /// Whether nothing more can go. If not, the budget ran out or the user interrupted.
    pub is_minimal: bool,
}

/// Shrinks each failure in turn, the smallest first, and keeps the smallest result. When the budget
/// ends, or on an interrupt, that is the best so far.
///
/// # Panics
/// If there are no failures.
pub fn shrink(
    solver: &dyn Solver,
    mut failures: Vec<Failure>,
    budget: Duration,
    progress: &dyn Progress,
) -> Result<Shrunk> {
    failures.order_by_key(Failure::weight);
    let deadline = Deadline::after(budget);
    let mut results = Vec::new();
    for best in failures {
        let interior = best.puzzle.interior();
        let passed = Mutex::default();
        results.push(Shrinker { solver, deadline, progress, best, interior, passed }.finish()?);
    }
    let smallest = results.into_iter().min_by_key(|shrunk| shrunk.failure.weight());
    Ok(smallest.expect("there is a failure"))
}

struct Shrinker<'a> {
    solver: &'a dyn Solver,
    deadline: Deadline,
    progress: &'a dyn Progress,
    best: Failure,
    /// The cells of `best` inside its border.
    interior: Grid,
    /// The hashes of candidates that did not fail in the same way.
    passed: Mutex<HashSet<String>>,
}

/// An edit that keeps the failure.
struct Step {
    edit_index: usize,
    failure: Failure,
}

impl Shrinker<'_> {
    fn finish(mut self) -> Result<Shrunk> {
        while self.run_until_a_stage_helps()? {}
        Ok(Shrunk { is_minimal: !self.is_late(), failure: self.best })
    }

    /// Goes from coarse edits to fine ones. Returns whether any helped.
    fn run_until_a_stage_helps(&mut self) -> Result<bool> {
        for stage in Stage::all_for(&self.best.puzzle, self.interior.size()) {
            if self.run_stage(stage)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// After each step the stage goes on from the same edit, as those before it have been tried.
    fn run_stage(&mut self, stage: Stage) -> Result<bool> {
        let before = self.best.weight();
        let mut from = 0;
        while !self.is_late()
            && let Some(step) =
                self.first_step(&stage.edits(&self.best.puzzle, &self.interior), from)?
        {
            from = step.edit_index;
            self.interior = step.failure.puzzle.interior();
            self.best = step.failure;
        }
        Ok(self.best.weight() < before)
    }

    /// Tries a few edits at a time, but always takes the first, so the threads change nothing.
    fn first_step(&self, edits: &[Edit], from: usize) -> Result<Option<Step>> {
        let mut start = from;
        while start < edits.len() && !self.is_late() {
            // The longer nothing has failed, the less likely that work ahead is wasted.
            let ahead = (1 + (start - from) / PASSES_PER_EDIT_AHEAD).min(MOST_EDITS_AHEAD);
            let end = edits.len().min(start + rayon::current_num_threads() * ahead);
            match self.first_step_among(edits, start..end) {
                Ok(None) | Err(Error::Interrupted) => start = end,
                found => return found,
            }
        }
        Ok(None)
    }

    fn first_step_among(&self, edits: &[Edit], indices: Range<usize>) -> Result<Option<Step>> {
        let step = |edit_index| {
            let failure = self.failure_after(&edits[edit_index]).transpose()?;
            Some(failure.map(|failure| Step { edit_index, failure }))
        };
        parallel::find_first(indices.len(), |place| step(indices.start + place)).transpose()
    }

    fn failure_after(&self, edit: &Edit) -> Result<Option<Failure>> {
        let Some(puzzle) = edit.apply(&self.best.puzzle, &self.interior) else { return Ok(None) };
        let hash = puzzle.hash();
        if self.is_late() || lock(&self.passed).contains(&hash) || !puzzle.is_fair_test()? {
            return Ok(None);
        }
        self.progress.advance(1);
        let failure = Attempt::of(puzzle, self.solver, self.deadline.remaining())?.failure();
        let failure = failure.filter(|failure| failure.outcome.is_like(&self.best.outcome));
        if failure.is_none() {
            lock(&self.passed).insert(hash);
        }
        Ok(failure)
    }

    fn is_late(&self) -> bool {
        self.deadline.has_passed() || interrupt::check().is_err()
    }
}

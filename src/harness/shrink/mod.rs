//! Makes a failing grid smaller, for as long as it fails in the same way.

mod edit;
mod stage;

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::{Judge, Outcome, Solver, Verdict};
use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::interrupt;
use crate::pool::{Progress, lock};
use crate::problems::{Answer, Puzzle};
use edit::Edit;
use stage::Stage;

/// A grid that a solver gets wrong.
#[derive(Clone)]
pub struct Failure {
    pub puzzle: Puzzle,
    pub expected: Answer,
    pub outcome: Outcome,
}

pub struct Shrunk {
    pub failure: Failure,
    /// Whether nothing more can go. If not, the budget ran out or the user interrupted.
    pub is_minimal: bool,
}

impl Failure {
    pub fn on(puzzle: Puzzle, judge: &Judge, solver: &Solver) -> Result<Option<Self>> {
        let expected = puzzle.expected();
        let outcome = judge.run(solver, &puzzle, &expected)?;
        Ok(outcome.verdict.is_failure().then_some(Self { puzzle, expected, outcome }))
    }

    fn weight(&self) -> (usize, usize) {
        (self.puzzle.grid().size().cells(), self.puzzle.grid().filled())
    }
}

/// Shrinks each failure in turn, the smallest first, and keeps the smallest result.
///
/// # Panics
/// If there are no failures.
pub fn shrink(
    judge: &Judge,
    solver: &Solver,
    mut failures: Vec<Failure>,
    budget: Duration,
    progress: &dyn Progress,
) -> Result<Shrunk> {
    failures.sort_by_key(Failure::weight);
    let mut results = Vec::new();
    let start = Instant::now();
    for failure in failures {
        let shrinker =
            Shrinker { judge, solver, start, budget, progress, passed: Mutex::default() };
        results.push(shrinker.shrink(failure)?);
    }
    Ok(results
        .into_iter()
        .min_by_key(|shrunk| shrunk.failure.weight())
        .expect("there is a failure"))
}

struct Shrinker<'a> {
    judge: &'a Judge,
    solver: &'a Solver,
    start: Instant,
    budget: Duration,
    progress: &'a dyn Progress,
    /// The hashes of candidates that did not fail in the same way.
    passed: Mutex<HashSet<String>>,
}

impl Shrinker<'_> {
    /// Goes from coarse edits to fine ones, and starts over after any stage that helped.
    fn shrink(&self, mut best: Failure) -> Result<Shrunk> {
        let mut interior = best.puzzle.interior();
        'over: loop {
            for stage in Stage::all_for(interior.size()) {
                let (weight, mut done) = (best.weight(), 0);
                while !self.is_late() {
                    let edits = stage.edits(&interior);
                    let Some((skipped, failure)) =
                        self.first_to_fail(&best, &interior, &edits[done.min(edits.len())..])?
                    else {
                        break;
                    };
                    (done, interior, best) = (done + skipped, failure.puzzle.interior(), failure);
                }
                if self.is_late() {
                    return Ok(Shrunk { failure: best, is_minimal: false });
                }
                if best.weight() < weight {
                    continue 'over;
                }
            }
            return Ok(Shrunk { failure: best, is_minimal: true });
        }
    }

    /// Tries a few edits at a time, but always takes the first, so the threads change nothing.
    fn first_to_fail(
        &self,
        best: &Failure,
        interior: &Grid,
        edits: &[Edit],
    ) -> Result<Option<(usize, Failure)>> {
        let (mut start, threads) = (0, rayon::current_num_threads());
        while start < edits.len() && !self.is_late() {
            // The longer nothing has failed, the less likely that work ahead is wasted.
            let end = edits.len().min(start + threads * (1 + start / 8).min(16));
            let attempt = |index| {
                self.attempt(best, interior, &edits[index]).map(|f| Some((index, f?))).transpose()
            };
            // A time is only worth judging alone.
            let found = match best.outcome.verdict {
                Verdict::Tle => (start..end).find_map(attempt),
                _ => (start..end).into_par_iter().find_map_first(attempt),
            };
            match found {
                None | Some(Err(Error::Interrupted)) => start = end,
                Some(found) => return found.map(Some),
            }
        }
        Ok(None)
    }

    fn attempt(&self, best: &Failure, interior: &Grid, edit: &Edit) -> Result<Option<Failure>> {
        let problem = best.puzzle.problem();
        let least = problem.limits.sides.start() - 2;
        let Some(candidate) =
            edit.apply(interior, least).filter(|grid| !grid.is_blank() && !self.is_late())
        else {
            return Ok(None);
        };
        let puzzle = Puzzle::around(problem, &candidate);
        let hash = puzzle.hash();
        if lock(&self.passed).contains(&hash) {
            return Ok(None);
        }
        self.progress.advance(1);
        let failure = Failure::on(puzzle, self.judge, self.solver)?;
        let failure = failure.filter(|failure| failure.outcome.verdict == best.outcome.verdict);
        if failure.is_none() {
            lock(&self.passed).insert(hash);
        }
        Ok(failure)
    }

    fn is_late(&self) -> bool {
        self.start.elapsed() >= self.budget || interrupt::check().is_err()
    }
}

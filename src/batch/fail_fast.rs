//! Stops each solver at its first failure.
//!
//! A thread skips a solver that is known to have failed on an earlier grid. Another thread may have
//! run it on a later grid meanwhile, so delivery, which goes in order, has the last word.
//!
//! A failure on a grid that the judge very likely lacks stops nothing: a recipe may begin with one,
//! and right and wrong programs would get the same mark.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use crate::input::{CaseIndex, TestCase};
use crate::pool::lock;
use crate::problems::{Outcome, Verdict};
use crate::results::{GridResults, Role, Run};

#[derive(Default)]
pub struct FailFast {
    /// For each solver that has failed, the earliest grid on which it is known to.
    first_failures: Mutex<HashMap<Arc<str>, CaseIndex>>,
    /// The solvers whose first failure has been delivered.
    stopped: Mutex<HashSet<Arc<str>>>,
}

impl FailFast {
    pub fn note(&self, case: &TestCase, runs: &[Run]) {
        let grid = case.index;
        for run in runs.iter().filter(|run| stops_solver(run, case.puzzle.doubt().is_some())) {
            let mut first_failures = lock(&self.first_failures);
            let first = first_failures.entry(Arc::clone(&run.solver)).or_insert(grid);
            *first = grid.min(*first);
        }
    }

    pub fn has_stopped(&self, solver: &str, grid: CaseIndex) -> bool {
        lock(&self.first_failures).get(solver).is_some_and(|&first| first < grid)
    }

    /// Call it on each grid in order. Runs after a solver's first failure become skipped ones.
    pub fn settle(&self, results: &mut GridResults) {
        let mut stopped = lock(&self.stopped);
        let is_doubtful = results.grid.as_ref().is_ok_and(|facts| facts.doubt().is_some());
        for run in &mut results.runs {
            if stopped.contains(&run.solver) && run.verdict != Verdict::Ref {
                *run = Self::skipped(Arc::clone(&run.solver));
            } else if stops_solver(run, is_doubtful) {
                stopped.insert(Arc::clone(&run.solver));
            }
        }
    }

    /// It has no setup hash, so a resumed batch does not keep it.
    pub fn skipped(solver: Arc<str>) -> Run {
        Run::new(solver, Role::Solver, Outcome::new(Verdict::Skip, "it failed on an earlier grid"))
    }
}

fn stops_solver(run: &Run, is_grid_doubtful: bool) -> bool {
    let is_excused = is_grid_doubtful && run.verdict != Verdict::Ce;
    run.role == Role::Solver && run.verdict.is_failure() && !is_excused
}

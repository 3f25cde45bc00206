//! Running totals of a batch, in memory that does not grow with it.

use std::collections::BTreeMap;

use super::{Record, Scope, Verdict};

const FAILURES_KEPT: usize = 10;

#[derive(Default)]
pub struct Tally {
    pub grids: usize,
    pub invalid: usize,
    /// Rows with a wrong answer or a failed run.
    pub failures: usize,
    pub reused_rows: usize,
    pub solvers: Vec<SolverTally>,
    /// Invalid grids among them.
    pub first_failures: Vec<Record>,
}

#[derive(Default)]
pub struct SolverTally {
    pub problem: String,
    pub solver: String,
    pub verdicts: BTreeMap<Verdict, usize>,
    /// The time of its right answers.
    pub wall_ns: u64,
    /// The time of `reference` on the same grids, where the two are timed alike.
    pub reference_ns: u64,
}

impl Tally {
    /// Adds one grid's rows, of which `reference`'s is the first.
    pub(super) fn add(&mut self, rows: Vec<Record>, reused: usize) {
        self.grids += 1;
        self.reused_rows += reused;
        let reference_ns = rows[0].time();
        for row in rows {
            if row.verdict == Verdict::Invalid {
                self.invalid += 1;
            } else {
                self.failures += usize::from(row.verdict.is_failure());
                let total = self.total_for(&row);
                *total.verdicts.entry(row.verdict).or_default() += 1;
                total.wall_ns += row.time().unwrap_or(0);
                if row.time().is_some() && row.scope == Some(Scope::Solve) {
                    total.reference_ns += reference_ns.unwrap_or(0);
                }
            }
            if row.verdict.is_failure() && self.first_failures.len() < FAILURES_KEPT {
                self.first_failures.push(row);
            }
        }
    }

    fn total_for(&mut self, row: &Record) -> &mut SolverTally {
        let is_its =
            |total: &SolverTally| total.problem == row.problem && total.solver == row.solver;
        let place = self.solvers.iter().position(is_its).unwrap_or_else(|| {
            let (problem, solver) = (row.problem.clone(), row.solver.clone());
            let place = self.solvers.iter().rposition(|total| total.problem == problem);
            let place = place.map_or(self.solvers.len(), |last| last + 1);
            self.solvers.insert(place, SolverTally { problem, solver, ..SolverTally::default() });
            place
        });
        &mut self.solvers[place]
    }
}

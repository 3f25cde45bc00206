//! The totals of a batch, in memory that does not grow with it.

mod solver;
mod speed;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use solver::SolverSummary;
pub use speed::{LARGE_CELLS, Speed, is_large};

use super::series::Series;
use crate::order::Order;
use crate::problems::{ProblemName, Verdict};
use crate::results::{Collector, GridFacts, GridResults, Mode, Role, Run, Setting};

/// How many findings are kept for each solver, and how many invalid grids.
const FINDINGS_KEPT: usize = 10;

/// The totals of a batch. Its counts are of grids, however often a solver ran on each.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// The valid grids of each problem.
    pub(crate) problems: BTreeMap<ProblemName, usize>,
    /// By problem, and then in order of appearance.
    solvers: Vec<SolverSummary>,
    invalid: usize,
    first_invalid: Vec<Finding>,
    with_stored_answer: usize,
    /// What a grid that the judge very likely lacks is called, if there was one.
    pub(crate) doubt: Option<&'static str>,
    settings: Vec<Arc<Setting>>,
}

/// A solver's failure on a grid, or a grid that could not be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The grid's name.
    pub grid: String,
    /// The solver's name. It is empty for a grid that could not be read.
    pub solver: Arc<str>,
    /// The judge's word.
    pub verdict: Verdict,
    /// The first difference, or the cause.
    pub detail: String,
    /// What the grid is called, if the judge very likely has none like it.
    doubt: Option<&'static str>,
}

impl Summary {
    /// All grids, valid or not.
    pub fn grids(&self) -> usize {
        self.invalid + self.problems.values().sum::<usize>()
    }

    /// The grids that could not be read.
    pub fn invalid(&self) -> usize {
        self.invalid
    }

    /// The first few grids that could not be read.
    pub fn first_invalid(&self) -> &[Finding] {
        &self.first_invalid
    }

    /// One for each grid and each solver that failed on it. The stored answers count as a solver.
    pub fn mismatches(&self) -> usize {
        self.solvers().map(SolverSummary::failed).sum()
    }

    /// Whether there is a mismatch or an invalid grid.
    pub fn has_findings(&self) -> bool {
        self.invalid + self.mismatches() > 0
    }

    /// The valid grids that came with no answer.
    pub fn without_stored_answer(&self) -> usize {
        self.grids() - self.invalid - self.with_stored_answer
    }

    /// Each solver, once for each problem.
    pub fn solvers(&self) -> impl Iterator<Item = &SolverSummary> {
        self.solvers.iter()
    }

    /// The solvers' mismatches on grids that the judge very likely lacks.
    pub(crate) fn blank_mismatches(&self) -> usize {
        self.solvers().map(|solver| solver.excused).sum()
    }

    /// The ways in which the results were measured. One batch has one.
    pub(crate) fn settings(&self) -> impl Iterator<Item = &Setting> {
        self.settings.iter().map(Arc::as_ref)
    }

    /// Whether all results come from checking answers, and none from a benchmark.
    pub(crate) fn is_verification(&self) -> bool {
        self.settings().all(|setting| matches!(setting.mode, Some(Mode::Verify | Mode::Quick)))
    }

    /// The solvers that the user chose. A quick check adds `fast` of its own accord.
    pub(crate) fn under_test(&self) -> impl Iterator<Item = &SolverSummary> {
        let is_quick = self.settings().all(|setting| setting.mode == Some(Mode::Quick));
        let solvers = || self.solvers().filter(|solver| solver.role == Role::Solver);
        let is_fast = |solver: &SolverSummary| &*solver.name == "fast";
        let is_fast_added = is_quick && !solvers().all(is_fast);
        solvers().filter(move |solver| !(is_fast_added && is_fast(solver)))
    }

    pub(super) fn add_grid(&mut self, results: &GridResults) {
        self.add_setting(&results.setting);
        match &results.grid {
            Ok(facts) => self.add_valid(&results.name, facts, &results.runs),
            Err(cause) => {
                self.invalid += 1;
                keep_first(&mut self.first_invalid, [Finding::of_invalid(&results.name, cause)]);
            }
        }
    }

    pub(super) fn add_setting(&mut self, setting: &Arc<Setting>) {
        // `Arc` compares addresses first, and the latest is the likeliest.
        if !self.settings.iter().rev().any(|known| known == setting) {
            self.settings.push(Arc::clone(setting));
        }
    }

    fn add_valid(&mut self, name: &str, facts: &GridFacts, runs: &[Run]) {
        *self.problems.entry(facts.problem).or_default() += 1;
        self.with_stored_answer +=
            usize::from(runs.iter().any(|run| run.role == Role::StoredAnswer));
        self.doubt = self.doubt.or(facts.doubt());
        let reference = Series::find(runs, |run| run.role == Role::Reference);
        for series in Series::all(runs) {
            let Run { solver, role, .. } = series.first();
            self.solver_mut(facts.problem, solver, *role).add(name, facts, series, reference);
        }
    }

    fn solver_mut(
        &mut self,
        problem: ProblemName,
        name: &Arc<str>,
        role: Role,
    ) -> &mut SolverSummary {
        let is_wanted = |solver: &SolverSummary| solver.name == *name && solver.problem == problem;
        let index = self.solvers.iter().position(is_wanted).unwrap_or_else(|| {
            let index = self.solvers.partition_point(|solver| solver.problem <= problem);
            self.solvers.insert(index, SolverSummary::new(problem, Arc::clone(name), role));
            index
        });
        &mut self.solvers[index]
    }
}

impl Collector for Summary {
    const READS_HASHES: bool = false;

    fn add(&mut self, results: GridResults) {
        self.add_grid(&results);
    }

    fn merge(&mut self, later: Self) {
        for (problem, grids) in later.problems {
            *self.problems.entry(problem).or_default() += grids;
        }
        for solver in later.solvers {
            self.solver_mut(solver.problem, &solver.name, solver.role).merge(solver);
        }
        self.invalid += later.invalid;
        keep_first(&mut self.first_invalid, later.first_invalid);
        self.with_stored_answer += later.with_stored_answer;
        self.doubt = self.doubt.or(later.doubt);
        later.settings.iter().for_each(|setting| self.add_setting(setting));
    }
}

impl Finding {
    pub(super) fn of_run(grid: &str, run: &Run) -> Self {
        let (solver, detail) = (Arc::clone(&run.solver), run.detail.clone());
        Self { grid: grid.into(), solver, verdict: run.verdict, detail, doubt: None }
    }

    pub(super) fn of_invalid(grid: &str, cause: &str) -> Self {
        let (solver, verdict) = (Arc::default(), Verdict::Invalid);
        Self { grid: grid.into(), solver, verdict, detail: cause.into(), doubt: None }
    }
}

/// A doubtful finding gives way to any other: it would hide what is really wrong with a program.
fn keep_first(kept: &mut Vec<Finding>, later: impl IntoIterator<Item = Finding>) {
    kept.extend(later);
    kept.order_by_key(|finding| finding.doubt.is_some());
    kept.truncate(FINDINGS_KEPT);
}

//! The totals of a batch, in memory that does not grow with it.

mod solver;
mod speed;

use std::sync::Arc;

pub use solver::SolverSummary;
pub use speed::Speed;

use super::series::Series;
use crate::problems::ProblemName;
use crate::problems::Verdict;
use crate::results::{Collector, GridFacts, GridResults, Mode, Role, Run, Setting};

/// How many findings are kept for each solver, and how many invalid grids.
const FINDINGS_KEPT: usize = 10;

/// The totals of a batch. Its counts are of grids, however often a solver ran on each.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    problems: Vec<ProblemSummary>,
    invalid: usize,
    first_invalid: Vec<Finding>,
    with_stored_answer: usize,
    blank_mismatches: usize,
    /// What the grids of those mismatches are called.
    pub(super) doubt: &'static str,
    settings: Vec<Arc<Setting>>,
}

/// The totals on one problem's grids.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProblemSummary {
    /// The problem.
    pub problem: ProblemName,
    /// Its valid grids.
    pub grids: usize,
    /// Its solvers and its stored answers, in order of appearance.
    pub solvers: Vec<SolverSummary>,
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
    /// Whether the grid is blank, and the judge very likely has none like it.
    is_doubtful: bool,
}

impl Summary {
    /// All grids, valid or not.
    pub fn grids(&self) -> usize {
        self.invalid + self.problems.iter().map(|problem| problem.grids).sum::<usize>()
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

    /// The solvers' mismatches on blank grids, of problems whose judge very likely has none.
    pub fn blank_mismatches(&self) -> usize {
        self.blank_mismatches
    }

    /// Whether there is a mismatch or an invalid grid.
    pub fn has_findings(&self) -> bool {
        self.invalid + self.mismatches() > 0
    }

    /// The valid grids that came with no answer.
    pub fn without_stored_answer(&self) -> usize {
        self.grids() - self.invalid - self.with_stored_answer
    }

    /// The problems, in the order of [`PROBLEMS`](crate::PROBLEMS).
    pub fn problems(&self) -> &[ProblemSummary] {
        &self.problems
    }

    /// Each solver, once for each problem.
    pub fn solvers(&self) -> impl Iterator<Item = &SolverSummary> {
        self.problems.iter().flat_map(|problem| &problem.solvers)
    }

    /// The ways in which the results were measured. One batch has one.
    pub fn settings(&self) -> impl Iterator<Item = &Setting> {
        self.settings.iter().map(Arc::as_ref)
    }

    /// Whether all results come from checking answers, and none from a benchmark.
    pub fn is_verification(&self) -> bool {
        self.settings().all(|setting| matches!(setting.mode, Some(Mode::Verify | Mode::Quick)))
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
        if runs.iter().any(|run| run.role == Role::StoredAnswer) {
            self.with_stored_answer += 1;
        }
        if let Some(doubt) = facts.doubt() {
            self.doubt = doubt;
            let deciding = Series::all(runs).map(Series::deciding_run);
            self.blank_mismatches += deciding.filter(|run| is_about_the_grid(run)).count();
        }
        let problem = self.problem_mut(facts.problem);
        problem.grids += 1;
        for series in Series::all(runs) {
            let Run { solver, role, .. } = series.first();
            problem.solver_mut(solver, *role).add(name, facts, series, Series::of_reference(runs));
        }
    }

    fn problem_mut(&mut self, problem: ProblemName) -> &mut ProblemSummary {
        if !self.problems.iter().any(|known| known.problem == problem) {
            self.problems.push(ProblemSummary { problem, grids: 0, solvers: Vec::new() });
            self.problems.sort_by_key(|known| known.problem);
        }
        let mut problems = self.problems.iter_mut();
        problems.find(|known| known.problem == problem).expect("it was just added")
    }
}

impl Collector for Summary {
    fn add(&mut self, results: GridResults) {
        self.add_grid(&results);
    }

    fn merge(&mut self, later: Self) {
        self.invalid += later.invalid;
        keep_first(&mut self.first_invalid, later.first_invalid);
        self.with_stored_answer += later.with_stored_answer;
        self.doubt = self.doubt.max(later.doubt);
        self.blank_mismatches += later.blank_mismatches;
        later.settings.iter().for_each(|setting| self.add_setting(setting));
        for later_problem in later.problems {
            let problem = self.problem_mut(later_problem.problem);
            problem.grids += later_problem.grids;
            for solver in later_problem.solvers {
                problem.solver_mut(&solver.name, solver.role).merge(solver);
            }
        }
    }
}

impl ProblemSummary {
    fn solver_mut(&mut self, name: &Arc<str>, role: Role) -> &mut SolverSummary {
        let known = self.solvers.iter().position(|solver| solver.name == *name);
        let index = known.unwrap_or(self.solvers.len());
        if known.is_none() {
            self.solvers.push(SolverSummary::new(self.problem, Arc::clone(name), role));
        }
        &mut self.solvers[index]
    }
}

impl Finding {
    pub(super) fn of_run(grid: &str, run: &Run) -> Self {
        let solver = Arc::clone(&run.solver);
        Self {
            grid: grid.into(),
            solver,
            verdict: run.verdict,
            detail: run.detail.clone(),
            is_doubtful: false,
        }
    }

    pub(super) fn of_invalid(grid: &str, cause: &str) -> Self {
        let solver = Arc::default();
        Self {
            grid: grid.into(),
            solver,
            verdict: Verdict::Invalid,
            detail: cause.into(),
            is_doubtful: false,
        }
    }
}

/// Whether this is a solver's failure that another grid might have spared it.
fn is_about_the_grid(run: &Run) -> bool {
    run.role == Role::Solver && run.verdict.is_failure() && run.verdict != Verdict::Ce
}

/// A doubtful finding gives way to any other: it would hide what is really wrong with a program.
fn keep_first(kept: &mut Vec<Finding>, later: impl IntoIterator<Item = Finding>) {
    kept.extend(later);
    kept.sort_by_key(|finding| finding.is_doubtful);
    kept.truncate(FINDINGS_KEPT);
}

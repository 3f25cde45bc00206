//! Is a new run slower than an old one, wrong where that was right, or short of what that did?

mod pair;
mod rule;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub use pair::Clock;
pub use rule::{Change, Trend};

use self::pair::Pair;
use self::rule::Rule;
use super::dataset::{GridKey, ValidGrid, portable};
use super::series::{SCOPES, Series};
use super::{Dataset, Finding, Gap, TimedSolver};
use crate::problems::{BuiltIn, ProblemName};
use crate::results::{GridResults, Role, Run};

/// A new run against its baseline.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Comparison {
    /// Each solver under test that has times on the same grids in both.
    pub solvers: Vec<SolverChange>,
    /// The failures and invalid grids that the baseline does not have.
    pub new_mismatches: Vec<Finding>,
    /// The solvers that have results in the baseline, and on the same grids none in the new run.
    pub missing: Vec<Missing>,
    /// The grids that only the baseline has.
    pub only_in_baseline: usize,
    /// The grids that only the new run has.
    pub only_in_new: usize,
    /// Whether the new run lacks grids of its own batch. If its CSV does not tell the size of that,
    /// whether it lacks grids of the baseline.
    pub is_cut_short: bool,
}

/// How one solver's time has changed on one problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolverChange {
    /// The solver.
    pub timed: TimedSolver,
    /// The grids on which it was timed in both runs.
    pub grids: usize,
    /// The change over all those grids.
    pub overall: Change,
    /// The grids on which it is slower beyond doubt, the worst first.
    pub slower_cases: Vec<CaseChange>,
}

/// A grid on which a solver has become slower.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CaseChange {
    /// The grid's name in the new run.
    pub grid: String,
    /// Its best time in the baseline, in nanoseconds.
    pub old_ns: f64,
    /// Its best time in the new run, in nanoseconds.
    pub new_ns: f64,
}

/// A solver that the new run left out, skipped, or timed in another way than the baseline.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Missing {
    /// The problem.
    pub problem: ProblemName,
    /// Its name in the baseline.
    pub solver: Arc<str>,
    /// On how many grids.
    pub grids: usize,
}

/// The pairs of each solver under test.
type Groups<'a> = Vec<(TimedSolver, Vec<Pair<'a>>)>;

impl Comparison {
    /// `threshold` is the slowdown that may pass, as a fraction.
    pub fn of(old: &Dataset, new: &Dataset, threshold: f64) -> Self {
        let partners = Partners::among(old, new);
        let mut comparison = Self::default();
        let mut groups = Groups::new();
        for results in new.grids() {
            let partner = partners.of(results);
            comparison.only_in_new += usize::from(partner.is_none());
            comparison.add_mismatches(partner, results);
            if let Some((old, new)) = partner.and_then(ValidGrid::of).zip(ValidGrid::of(results)) {
                comparison.add_missing(old, new);
                add_pairs(&mut groups, old, new);
            }
        }
        groups.sort_by_key(|(timed, _)| timed.problem);
        for (timed, pairs) in groups {
            let rule = Rule::new(&pairs, threshold);
            comparison.solvers.push(SolverChange {
                timed,
                grids: pairs.len(),
                overall: rule.overall(),
                slower_cases: rule.slower_cases(),
            });
        }

        comparison.only_in_baseline = partners.left_over(old, new);
        let knows_its_size = new.grids().iter().all(|grid| grid.setting.batch_grids.is_some());
        comparison.is_cut_short = if knows_its_size {
            new.gaps().iter().any(|gap| matches!(gap, Gap::PartialRun { .. }))
        } else {
            comparison.only_in_baseline > 0
        };
        comparison
    }

    /// One for each solver that is slower as a whole, and for the others one for each slower grid.
    pub fn slowdowns(&self) -> usize {
        let counts = self.solvers.iter().map(|solver| match solver.overall.trend {
            Trend::Slower => 1,
            _ => solver.slower_cases.len(),
        });
        counts.sum()
    }

    /// The solvers that may or may not be slower.
    pub fn inconclusive(&self) -> usize {
        self.solvers.iter().filter(|solver| solver.trend() == Trend::Inconclusive).count()
    }

    /// Whether the new run fails the check. An inconclusive result does not.
    pub fn has_findings(&self) -> bool {
        self.is_cut_short || self.slowdowns() + self.new_mismatches.len() + self.missing.len() > 0
    }

    fn add_mismatches(&mut self, old: Option<&GridResults>, new: &GridResults) {
        if let (Err(cause), None) = (&new.grid, old) {
            self.new_mismatches.push(Finding::of_invalid(&new.name, cause));
        }
        for series in Series::all(&new.runs).filter(|&series| has_failed(series)) {
            if !old.and_then(|old| counterpart(series, &old.runs)).is_some_and(has_failed) {
                self.new_mismatches.push(Finding::of_run(&new.name, series.deciding_run()));
            }
        }
    }

    fn add_missing(&mut self, old: ValidGrid, new: ValidGrid) {
        let problem = old.facts.problem;
        for series in under_test(old) {
            // A quick check adds `fast` of its own accord.
            let is_unasked = old.is_quick
                && series
                    .first()
                    .solver
                    .parse::<BuiltIn>()
                    .is_ok_and(|solver| solver == BuiltIn::Fast);
            if is_unasked || is_carried_on(series, counterpart(series, new.runs)) {
                continue;
            }
            let solver = &series.first().solver;
            let mut known = self.missing.iter_mut();
            match known.find(|missing| missing.problem == problem && missing.solver == *solver) {
                Some(missing) => missing.grids += 1,
                None => self.missing.push(Missing { problem, solver: solver.clone(), grids: 1 }),
            }
        }
    }
}

impl SolverChange {
    /// The trend overall, unless a single grid is slower.
    pub fn trend(&self) -> Trend {
        if self.slower_cases.is_empty() { self.overall.trend } else { Trend::Slower }
    }
}

impl CaseChange {
    /// The new time over the old.
    pub fn ratio(&self) -> f64 {
        self.new_ns / self.old_ns
    }
}

/// Finds a new grid in the baseline: by its cells, or by its name if a run does not tell those.
struct Partners<'a> {
    key_of: fn(&GridResults) -> GridKey,
    old: HashMap<GridKey, &'a GridResults>,
}

impl<'a> Partners<'a> {
    fn among(old: &'a Dataset, new: &Dataset) -> Self {
        let both_have_hashes = [old, new]
            .iter()
            .all(|dataset| dataset.valid_grids().any(|grid| !grid.facts.hash.is_empty()));
        let key_of = if both_have_hashes { GridKey::by_cells } else { GridKey::by_name };
        Self { key_of, old: old.grids().iter().map(|grid| (key_of(grid), grid)).collect() }
    }

    fn of(&self, new: &GridResults) -> Option<&'a GridResults> {
        self.old.get(&(self.key_of)(new)).copied()
    }

    /// The valid grids of the baseline that are no new grid's partner.
    fn left_over(&self, old: &Dataset, new: &Dataset) -> usize {
        let taken: HashSet<_> = new.grids().iter().map(self.key_of).collect();
        let valid = old.grids().iter().filter(|results| results.grid.is_ok());
        valid.filter(|results| !taken.contains(&(self.key_of)(results))).count()
    }
}

fn add_pairs<'a>(groups: &mut Groups<'a>, old: ValidGrid<'a>, new: ValidGrid<'a>) {
    for series in under_test(new) {
        let Some(earlier) = counterpart(series, old.runs) else { continue };
        for scope in SCOPES {
            let Some(pair) = Pair::of(old, earlier, new, series, scope) else { continue };
            let timed = TimedSolver::of(new, series, scope);
            match groups.iter_mut().find(|(known, _)| *known == timed) {
                Some((_, pairs)) => pairs.push(pair),
                None => groups.push((timed, vec![pair])),
            }
        }
    }
}

fn under_test(grid: ValidGrid<'_>) -> impl Iterator<Item = Series<'_>> {
    Series::all(grid.runs).filter(|series| series.first().role == Role::Solver)
}

/// The same solver among other runs, perhaps on another platform.
fn counterpart<'a>(series: Series, others: &'a [Run]) -> Option<Series<'a>> {
    let name = &series.first().solver;
    Series::of_solver(others, name)
        .or_else(|| Series::find(others, |run| portable(&run.solver) == portable(name)))
}

fn has_failed(series: Series) -> bool {
    series.deciding_run().verdict.is_failure()
}

/// Whether the new run has what it takes to tell if a solver is still as good on a grid.
fn is_carried_on(old: Series, new: Option<Series>) -> bool {
    let Some(new) = new else { return false };
    let mut scopes = SCOPES.into_iter().filter(|&scope| old.times(scope).is_some()).peekable();
    scopes.peek().is_none() || has_failed(new) || scopes.any(|scope| new.times(scope).is_some())
}

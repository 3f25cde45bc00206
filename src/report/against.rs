//! Which of two solvers is faster, and how surely.
//!
//! Their ratio is the geometric mean, over the grids, of the ratio of their median times. Its
//! interval comes from how the ratio varies from round to round: the two runs of a round are close
//! in time, so a drift in the machine's speed cancels.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use super::dataset::ValidGrid;
use super::series::{SCOPES, Series, nanoseconds};
use super::statistics::{Sample, geometric_mean, student_95};
use super::{Dataset, Summary};
use crate::error::{Result, refuse};
use crate::problems::ProblemName;
use crate::problems::Scope;
use crate::results::Role;
use crate::text::printable;

/// The order of the runs and the layout of memory cause differences this large, which no number of
/// rounds averages out.
const NEGLIGIBLE: f64 = 1.02;
/// Among many families one is always off by chance, so a family must differ by more, and with
/// twice its margin.
const NEGLIGIBLE_IN_A_FAMILY: f64 = 1.05;

/// Every other solver, against one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Against {
    /// The solver that the others are compared with.
    pub base: Arc<str>,
    /// The solvers that share timed grids with it, the fastest first.
    pub solver_ratios: Vec<SolverRatio>,
    /// The solvers under test that share none.
    pub unmatched: Vec<Arc<str>>,
}

/// One solver against the base, on the grids that both answered rightly and were timed on alike.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolverRatio {
    /// The solver's name.
    pub solver: Arc<str>,
    /// Its part in the batch.
    pub role: Role,
    /// The grids that the ratio covers.
    pub grids: usize,
    /// Its time over the base's.
    pub ratio: Ratio,
    /// The same for each family, the lowest first.
    pub families: Vec<FamilyRatio>,
}

/// A solver's time over the base's, on one family of one problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FamilyRatio {
    /// The problem.
    pub problem: ProblemName,
    /// The family. It is empty if it is not known.
    pub family: String,
    /// The ratio.
    pub ratio: Ratio,
}

/// A ratio of times. Below 1, the solver is faster than the base.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Ratio {
    /// The best estimate.
    pub value: f64,
    /// The 95% interval reaches from `value / margin` to `value × margin`. One run tells none.
    pub margin: Option<f64>,
    /// The same ratio of the best runs, which a busy machine bends least.
    of_best_runs: f64,
}

/// Two solvers on one grid.
struct GridRatio<'a> {
    grid: ValidGrid<'a>,
    of_medians: f64,
    of_best_runs: f64,
    /// The logarithm of the ratio in each round.
    rounds: Sample,
}

impl Against {
    /// Compares each other solver with the one named `base`.
    pub fn of(dataset: &Dataset, base: &str) -> Result<Self> {
        let mut solvers = solvers(&dataset.summary());
        let Some((base, _)) = solvers.remove_entry(base) else {
            let names: Vec<_> = solvers.keys().map(|name| printable(name)).collect();
            refuse!("no solver `{}` in the results; choose {}", printable(base), names.join(", "));
        };
        let mut against = Self { base, solver_ratios: Vec::new(), unmatched: Vec::new() };
        for (solver, role) in solvers {
            match SolverRatio::of(dataset, &solver, role, &against.base) {
                Some(solver_ratio) => against.solver_ratios.push(solver_ratio),
                None if role == Role::Solver => against.unmatched.push(solver),
                None => {}
            }
        }
        against.solver_ratios.sort_by(|a, b| a.ratio.value.total_cmp(&b.ratio.value));
        Ok(against)
    }

    /// The fastest solver against the next, among those that never failed and were timed on every
    /// grid. There is none unless two such solvers were timed alike. The reference solver counts
    /// only for want of a second solver under test.
    pub fn of_leaders(dataset: &Dataset) -> Option<Self> {
        let summary = dataset.summary();
        let rankings = SCOPES.map(|scope| ranking(&summary, scope));
        let ranking = rankings.iter().max_by_key(|ranking| ranking.len())?;
        let under_test: Vec<_> =
            ranking.iter().filter(|name| Role::of_name(name) == Role::Solver).cloned().collect();
        let ranking = if under_test.len() >= 2 { &under_test } else { ranking };
        let [fastest, next, ..] = ranking.as_slice() else { return None };
        let solver_ratio = SolverRatio::of(dataset, fastest, Role::of_name(fastest), next)?;
        Some(Self {
            base: Arc::clone(next),
            solver_ratios: vec![solver_ratio],
            unmatched: Vec::new(),
        })
    }
}

fn solvers(summary: &Summary) -> BTreeMap<Arc<str>, Role> {
    let solvers = summary.solvers().filter(|solver| solver.role != Role::StoredAnswer);
    solvers.map(|solver| (Arc::clone(&solver.name), solver.role)).collect()
}

/// The solvers that were right on every grid and timed in this way, the fastest first.
fn ranking(summary: &Summary, scope: Scope) -> Vec<Arc<str>> {
    let mut ranked = Vec::new();
    for name in solvers(summary).into_keys() {
        let faultless = summary.solvers().filter(|own| own.name == name && own.failed() == 0);
        let speeds: Vec<_> =
            faultless.flat_map(|own| own.speeds()).filter(|speed| speed.scope() == scope).collect();
        let grids: usize = speeds.iter().map(|speed| speed.grids()).sum();
        if grids == summary.grids() - summary.invalid() {
            let logs = speeds.iter().map(|speed| speed.grids() as f64 * speed.time_ns().ln());
            ranked.push((name, logs.sum::<f64>()));
        }
    }
    ranked.sort_by(|(_, a), (_, b)| a.total_cmp(b));
    ranked.into_iter().map(|(name, _)| name).collect()
}

impl SolverRatio {
    fn of(dataset: &Dataset, solver: &Arc<str>, role: Role, base: &str) -> Option<Self> {
        let mut grids: Vec<_> =
            dataset.valid_grids().filter_map(|grid| GridRatio::of(grid, solver, base)).collect();
        grids.sort_by_key(GridRatio::family);
        let mut families = Vec::new();
        for of_family in grids.chunk_by(|a, b| a.family() == b.family()) {
            let grid = of_family[0].grid;
            let ratio = Ratio::over(of_family)?;
            let family = grid.family().into();
            families.push(FamilyRatio { problem: grid.facts.problem, family, ratio });
        }
        families.sort_by(|a, b| a.ratio.value.total_cmp(&b.ratio.value));
        let ratio = Ratio::over(&grids)?;
        Some(Self { solver: Arc::clone(solver), role, grids: grids.len(), ratio, families })
    }

    /// Whether one of the two is clearly the faster.
    pub fn is_clear(&self) -> bool {
        self.ratio.differs_by(NEGLIGIBLE)
    }

    /// The families on which the order is clearly reversed, the clearest first. If neither solver
    /// is clearly the faster, these are the families on which one of them is.
    pub fn exceptions(&self) -> Vec<&FamilyRatio> {
        let mut exceptions: Vec<_> = self.families.iter().collect();
        exceptions.retain(|family| {
            family.ratio.with_twice_the_margin().differs_by(NEGLIGIBLE_IN_A_FAMILY)
        });
        if self.is_clear() {
            exceptions.retain(|family| family.ratio.is_faster() != self.ratio.is_faster());
        }
        exceptions.sort_by(|a, b| b.ratio.lead().value.total_cmp(&a.ratio.lead().value));
        exceptions
    }
}

impl Ratio {
    /// The ends of the 95% interval.
    pub fn interval(self) -> Option<(f64, f64)> {
        self.margin.map(|margin| (self.value / margin, self.value * margin))
    }

    /// Whether the solver took less time than the base, clearly or not.
    pub fn is_faster(self) -> bool {
        self.value < 1.0
    }

    /// The slower one's time over the faster one's.
    pub fn lead(self) -> Self {
        if !self.is_faster() {
            return self;
        }
        Self { value: self.value.recip(), of_best_runs: self.of_best_runs.recip(), ..self }
    }

    fn with_twice_the_margin(self) -> Self {
        Self { margin: self.margin.map(|margin| margin.powi(2)), ..self }
    }

    /// Whether the whole interval, and the best runs too, are past `factor` on one side of 1.
    fn differs_by(self, factor: f64) -> bool {
        let lead = self.lead();
        lead.interval().is_some_and(|(low, _)| low.min(lead.of_best_runs) > factor)
    }

    fn over(grids: &[GridRatio]) -> Option<Self> {
        let value = geometric_mean(grids.iter().map(|grid| grid.of_medians))?;
        let of_best_runs = geometric_mean(grids.iter().map(|grid| grid.of_best_runs))?;
        let reach = reach_from_rounds(grids).or_else(|| reach_from_grids(grids));
        Some(Self { value, margin: reach.map(f64::exp), of_best_runs })
    }
}

/// Half the interval of the ratio's logarithm, by Welch's method. Each grid needs two rounds.
fn reach_from_rounds(grids: &[GridRatio]) -> Option<f64> {
    let mut variance = 0.0;
    let mut doubt_of_variance = 0.0;
    for grid in grids {
        // A median varies π/2 times as much as a mean.
        let own = FRAC_PI_2 * grid.rounds.variance_of_mean()?;
        variance += own;
        doubt_of_variance += own.powi(2) / (grid.rounds.count() - 1) as f64;
    }
    if variance == 0.0 {
        return Some(0.0);
    }
    let degrees_of_freedom = variance.powi(2) / doubt_of_variance;
    Some(student_95(degrees_of_freedom) * variance.sqrt() / grids.len() as f64)
}

/// The same from the scatter between the grids, for want of rounds.
fn reach_from_grids(grids: &[GridRatio]) -> Option<f64> {
    let logs = Sample::of(grids.iter().map(|grid| grid.of_medians.ln()))?;
    Some(logs.variance_of_mean()?.sqrt() * student_95((logs.count() - 1) as f64))
}

impl<'a> GridRatio<'a> {
    fn of(grid: ValidGrid<'a>, solver: &str, base: &str) -> Option<Self> {
        let solver = Series::of_solver(grid.runs, solver)?;
        let base = Series::of_solver(grid.runs, base)?;
        SCOPES.into_iter().find_map(|scope| {
            let own_times = solver.times(scope)?;
            let base_times = base.times(scope)?;
            let of_medians = own_times.median() / base_times.median();
            let of_best_runs = own_times.least() / base_times.least();
            let rounds = by_round(solver, scope).zip(by_round(base, scope));
            let rounds = Sample::of(rounds.map(|(own, base)| (own / base).ln()))?;
            Some(Self { grid, of_medians, of_best_runs, rounds })
        })
    }

    fn family(&self) -> (ProblemName, &'a str) {
        (self.grid.facts.problem, self.grid.family())
    }
}

/// The times of the right answers in the order of their rounds, however the rows were sorted.
fn by_round(series: Series, scope: Scope) -> impl Iterator<Item = f64> {
    let mut runs: Vec<_> = series.runs().collect();
    runs.retain(|run| run.timing.is_some_and(|timing| timing.scope == scope));
    runs.sort_by_key(|run| run.number);
    runs.into_iter().filter_map(|run| run.time()).map(nanoseconds)
}

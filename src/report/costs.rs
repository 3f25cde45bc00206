//! Each solver's time on each grid, and the grids that cost it most.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Dataset;
use super::dataset::ValidGrid;
use super::series::{SCOPES, Series};
use super::statistics::Sample;
use crate::grid::Size;
use crate::problems::ProblemName;
use crate::problems::Scope;
use crate::results::Role;

/// In memory, smaller grids show fixed costs, not the cost of their cells.
pub(super) const FEWEST_TELLING_CELLS: f64 = 4000.0;
/// A process that takes this many times its quickest time spends most of it on the cells.
const WELL_PAST_START_UP: f64 = 4.0;

/// A solver on one problem, timed in one way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TimedSolver {
    /// The problem.
    pub problem: ProblemName,
    /// The solver's name.
    pub solver: Arc<str>,
    /// Its part in the batch.
    pub role: Role,
    /// What its times cover.
    pub scope: Scope,
}

/// What one grid costs one solver.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CaseCost {
    /// The solver.
    pub timed: TimedSolver,
    /// The grid's name.
    pub grid: String,
    /// The grid's size.
    pub size: Size,
    /// The median of the runs, in nanoseconds.
    pub time_ns: f64,
    /// The interquartile range of the runs over their median.
    pub spread: Option<f64>,
}

/// What one family's grids cost one solver, which got them all right.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FamilyCost {
    /// The solver.
    pub timed: TimedSolver,
    /// The family. It is empty if it is not known.
    pub family: String,
    /// The family's grids.
    pub grids: usize,
    /// All their median times over all their cells.
    pub ns_per_cell: f64,
    /// The same of their lower quartiles, and of their upper ones.
    pub quartiles: (f64, f64),
}

/// A timed's times on each grid that it answered rightly. There is at least one.
pub(super) struct Profile<'a> {
    pub timed: TimedSolver,
    pub cases: Vec<TimedGrid<'a>>,
}

pub(super) struct TimedGrid<'a> {
    pub grid: ValidGrid<'a>,
    pub times: Sample,
}

impl Dataset {
    /// The grids with the highest cost per cell, the highest first. Each solver's worst grid is
    /// chosen before any solver's second worst. Grids so small that they show only a fixed cost
    /// are left out, and so is the reference solver unless it is the only one.
    pub fn slowest(&self, most: usize) -> Vec<CaseCost> {
        let mut profiles = self.profiles();
        if profiles.iter().any(|profile| profile.timed.role == Role::Solver) {
            profiles.retain(|profile| profile.timed.role == Role::Solver);
        }
        let mut ranked: Vec<(usize, CaseCost)> = Vec::new();
        for profile in &profiles {
            ranked.extend(profile.slowest(most).into_iter().enumerate());
        }
        ranked.sort_by(|(_, a), (_, b)| b.ns_per_cell().total_cmp(&a.ns_per_cell()));
        ranked.sort_by_key(|&(rank, _)| rank);
        let mut chosen: Vec<_> = ranked.into_iter().take(most).map(|(_, cost)| cost).collect();
        chosen.sort_by(|a, b| b.ns_per_cell().total_cmp(&a.ns_per_cell()));
        chosen
    }

    /// Each solver's cost on each family. A solver that lacks a time on one of a family's grids
    /// has no cost there, so all costs on a family cover the same grids.
    pub fn family_costs(&self) -> Vec<FamilyCost> {
        let mut grid_counts: BTreeMap<(ProblemName, &str), usize> = BTreeMap::new();
        for grid in self.valid_grids() {
            *grid_counts.entry((grid.facts.problem, grid.family())).or_default() += 1;
        }
        let mut costs = Vec::new();
        for Profile { timed, mut cases } in self.profiles() {
            cases.sort_by_key(|case| case.grid.family());
            for cases in cases.chunk_by(|a, b| a.grid.family() == b.grid.family()) {
                if cases.len() == grid_counts[&(timed.problem, cases[0].grid.family())] {
                    costs.push(FamilyCost::of(&timed, cases));
                }
            }
        }
        costs
    }

    /// By problem, and then in order of appearance.
    pub(super) fn profiles(&self) -> Vec<Profile<'_>> {
        let mut profiles: Vec<Profile> = Vec::new();
        for grid in self.valid_grids() {
            for series in Series::all(grid.runs) {
                for scope in SCOPES {
                    let Some(times) = series.times(scope) else { continue };
                    let timed = TimedSolver::of(grid, series, scope);
                    let case = TimedGrid { grid, times };
                    match profiles.iter_mut().find(|profile| profile.timed == timed) {
                        Some(profile) => profile.cases.push(case),
                        None => profiles.push(Profile { timed, cases: vec![case] }),
                    }
                }
            }
        }
        profiles.sort_by_key(|profile| profile.timed.problem);
        profiles
    }
}

impl TimedSolver {
    pub(super) fn of(grid: ValidGrid, series: Series, scope: Scope) -> Self {
        let run = series.first();
        Self { problem: grid.facts.problem, solver: Arc::clone(&run.solver), role: run.role, scope }
    }
}

impl FamilyCost {
    fn of(timed: &TimedSolver, cases: &[TimedGrid]) -> Self {
        Self {
            timed: timed.clone(),
            family: cases[0].grid.family().into(),
            grids: cases.len(),
            ns_per_cell: per_cell(cases, Sample::median),
            quartiles: (
                per_cell(cases, Sample::lower_quartile),
                per_cell(cases, Sample::upper_quartile),
            ),
        }
    }
}

fn per_cell(cases: &[TimedGrid], time: fn(&Sample) -> f64) -> f64 {
    let cells: f64 = cases.iter().map(|case| case.grid.cells()).sum();
    cases.iter().map(|case| time(&case.times)).sum::<f64>() / cells
}

impl CaseCost {
    /// The time over the cells.
    pub fn ns_per_cell(&self) -> f64 {
        self.time_ns / self.size.cells() as f64
    }
}

impl TimedGrid<'_> {
    fn ns_per_cell(&self) -> f64 {
        self.times.median() / self.grid.cells()
    }
}

impl Profile<'_> {
    fn slowest(&self, most: usize) -> Vec<CaseCost> {
        let mut cases = self.telling_cases();
        cases.sort_by(|a, b| b.ns_per_cell().total_cmp(&a.ns_per_cell()));
        let costs = cases.into_iter().map(|case| CaseCost {
            timed: self.timed.clone(),
            grid: case.grid.name.into(),
            size: case.grid.facts.size,
            time_ns: case.times.median(),
            spread: case.times.spread(),
        });
        costs.take(most).collect()
    }

    /// Those whose time is not mostly a fixed cost, and the largest in any case.
    fn telling_cases(&self) -> Vec<&TimedGrid<'_>> {
        let largest = self.cases.iter().map(|case| case.grid.cells()).fold(0.0, f64::max);
        let quickest = self.cases.iter().map(|case| case.times.median()).fold(f64::MAX, f64::min);
        let telling = self.cases.iter().filter(|case| {
            let is_past_fixed_cost = match self.timed.scope {
                Scope::Solve => case.grid.cells() >= FEWEST_TELLING_CELLS,
                Scope::Process => case.times.median() >= WELL_PAST_START_UP * quickest,
            };
            is_past_fixed_cost || case.grid.cells() >= largest / 2.0
        });
        telling.collect()
    }
}

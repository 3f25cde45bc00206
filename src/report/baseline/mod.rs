//! Is a new run slower or larger than an old one, wrong where that was right, or short of it?

mod change;

use std::collections::{BTreeMap, BTreeSet, HashMap};

pub use change::{Change, Trend};

use super::dataset::{key_of, portable};
use super::ratio::Pair;
use super::series::{SCOPES, Series};
use super::times::{Column, Entry, Times};
use super::{Dataset, Finding};
use crate::problems::ProblemName;
use crate::results::{GridResults, Mode, Role, Run};

/// A new run against its baseline.
#[derive(Default)]
pub struct Baseline<'a> {
    /// The growth of time or memory that may pass, as a fraction.
    pub threshold: f64,
    /// Each solver under test that has times on the same grids in both.
    pub changes: Vec<Change<'a>>,
    /// The failures and invalid grids that the baseline does not have.
    pub new_mismatches: Vec<Finding>,
    /// On how many grids the new run left out a solver, skipped it, or timed it in another way.
    pub missing: BTreeMap<(ProblemName, &'a str), usize>,
    /// The solvers under test that the baseline lacks on grids of both runs.
    pub new_solvers: BTreeSet<&'a str>,
    pub only_in_baseline: usize,
    pub only_in_new: usize,
    /// Whether the new run lacks grids of its own batch. If its CSV does not tell the size of that,
    /// whether it lacks grids of the baseline.
    pub is_cut_short: bool,
}

impl<'a> Baseline<'a> {
    pub fn of(
        (old, old_times): (&'a Dataset, &'a Times),
        (new, new_times): (&'a Dataset, &'a Times),
        threshold: f64,
    ) -> Self {
        let (partners, only_in_baseline) = partners(old, new);
        let mut baseline = Self { threshold, only_in_baseline, ..Self::default() };
        for (results, partner) in new.grids.iter().zip(&partners) {
            baseline.add_grid(partner.map(|at| &old.grids[at]), results);
        }
        let knows_its_size = new.grids.iter().all(|grid| grid.setting.batch_grids.is_some());
        baseline.is_cut_short = !new.gaps.is_empty() || (!knows_its_size && only_in_baseline > 0);

        let pairs_of = |column: &'a Column| -> Vec<Pair<'a>> {
            let Some(earlier) = earlier_column(old_times, column) else { return Vec::new() };
            let pair = |entry: &'a Entry| {
                Some(Pair::new(entry, earlier.entry(partners[entry.grid]?)?, column.scope))
            };
            column.entries.iter().filter_map(pair).collect()
        };
        for column in new_times.columns.iter().filter(|column| column.role == Role::Solver) {
            let references = new_times.columns.iter().filter(|it| it.role == Role::Reference);
            let references = references.filter(|it| it.problem == column.problem);
            let reference = references.max_by_key(|it| it.scope == column.scope);
            let of_reference = reference.map(pairs_of).unwrap_or_default();
            let is_on_wall_time = new.is_on_wall_time(column.scope);
            let pairs = pairs_of(column);
            baseline.changes.extend(Change::of(
                column,
                &pairs,
                &of_reference,
                threshold,
                is_on_wall_time,
            ));
        }
        baseline
    }

    /// One for each solver that is slower as a whole, and for the others one for each slower grid.
    pub fn slowdowns(&self) -> usize {
        let counts = self.changes.iter().map(|change| match change.overall {
            Trend::Slower => 1,
            _ => change.slower_cases.len(),
        });
        counts.sum()
    }

    /// The solvers that may or may not be slower.
    pub fn inconclusive(&self) -> usize {
        self.changes.iter().filter(|change| change.trend() == Trend::Inconclusive).count()
    }

    pub fn memory_increases(&self) -> usize {
        self.changes.iter().filter(|change| change.needs_more_memory).count()
    }

    /// Whether the new run fails the check. An inconclusive result does not.
    pub fn has_findings(&self) -> bool {
        let regressions = self.slowdowns() + self.memory_increases();
        self.is_cut_short || regressions + self.new_mismatches.len() + self.missing.len() > 0
    }

    fn add_grid(&mut self, old: Option<&'a GridResults>, new: &'a GridResults) {
        self.only_in_new += usize::from(old.is_none());
        if let (Err(cause), None) = (&new.grid, old) {
            self.new_mismatches.push(Finding::of_invalid(&new.name, cause));
        }
        for series in Series::all(&new.runs).filter(|series| series.has_failed()) {
            if !old.and_then(|old| counterpart(series, &old.runs)).is_some_and(Series::has_failed) {
                self.new_mismatches.push(Finding::of_run(&new.name, series.deciding_run()));
            }
        }
        let (Some(old), Ok(facts)) = (old, &new.grid) else { return };
        for series in chosen(old) {
            if !is_carried_on(series, counterpart(series, &new.runs)) {
                *self.missing.entry((facts.problem, &series.first().solver)).or_default() += 1;
            }
        }
        let added = chosen(new).filter(|&series| counterpart(series, &old.runs).is_none());
        self.new_solvers.extend(added.map(|series| &*series.first().solver));
    }
}

/// The place in `old` of each new grid, and how many valid old grids are no new grid's partner.
/// Grids pair by their cells, or by their names if a run does not tell those.
fn partners<'a>(old: &'a Dataset, new: &'a Dataset) -> (Vec<Option<usize>>, usize) {
    let has_hashes = |dataset: &Dataset| dataset.grids.iter().any(|it| key_of(it).2.is_some());
    let is_by_cells = has_hashes(old) && has_hashes(new);
    let key = |results: &'a GridResults| {
        let (problem, name, hash) = key_of(results);
        (problem, hash.filter(|_| is_by_cells).ok_or(name))
    };
    let mut places = HashMap::with_capacity(old.grids.len());
    let firsts: Vec<usize> =
        old.grids.iter().enumerate().map(|(at, it)| *places.entry(key(it)).or_insert(at)).collect();
    let partners: Vec<_> = new.grids.iter().map(|it| places.get(&key(it)).copied()).collect();

    let mut is_taken = vec![false; old.grids.len()];
    partners.iter().flatten().for_each(|&at| is_taken[at] = true);
    let left = old.grids.iter().zip(firsts).filter(|&(it, at)| it.grid.is_ok() && !is_taken[at]);
    (partners, left.count())
}

/// The solvers under test on a grid. A quick check adds `fast` of its own accord.
fn chosen(results: &GridResults) -> impl Iterator<Item = Series<'_>> {
    let is_quick = results.setting.mode == Some(Mode::Quick);
    let is_chosen =
        move |run: &Run| run.role == Role::Solver && !(is_quick && &*run.solver == "fast");
    Series::all(&results.runs).filter(move |series| is_chosen(series.first()))
}

/// The same solver among other runs, perhaps on another platform.
fn counterpart<'a>(series: Series, others: &'a [Run]) -> Option<Series<'a>> {
    let name = &series.first().solver;
    Series::find(others, |run| run.solver == *name)
        .or_else(|| Series::find(others, |run| portable(&run.solver) == portable(name)))
}

fn earlier_column<'a>(old: &'a Times, new: &Column) -> Option<&'a Column<'a>> {
    let alike = old.columns.iter().filter(|it| (it.problem, it.scope) == (new.problem, new.scope));
    let namesakes = alike.filter(|it| portable(it.solver) == portable(new.solver));
    namesakes.max_by_key(|it| it.solver == new.solver)
}

/// Whether the new run has what it takes to tell if a solver is still as good on a grid.
fn is_carried_on(old: Series, new: Option<Series>) -> bool {
    let Some(new) = new else { return false };
    let is_timed = |series: Series, scope| series.timings(scope).next().is_some();
    let mut scopes = SCOPES.into_iter().filter(|&scope| is_timed(old, scope)).peekable();
    scopes.peek().is_none() || new.has_failed() || scopes.any(|scope| is_timed(new, scope))
}

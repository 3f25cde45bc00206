//! The table of solver × grid, from which every cost and comparison is read.

use super::Dataset;
use super::series::{SCOPES, Series};
use super::statistics::Sample;
use super::summary::is_large;
use crate::order::Order;
use crate::problems::{ProblemName, Scope};
use crate::results::{GridFacts, Role};

/// A process that has no small grid to show its start-up is taken to need this long for it.
const LEAST_START_UP_NS: f64 = 1e6;

/// The times of a dataset's right answers.
pub struct Times<'a> {
    /// By problem, and then in order of appearance.
    pub columns: Vec<Column<'a>>,
}

/// One solver on one problem, timed in one way.
pub struct Column<'a> {
    pub problem: ProblemName,
    pub solver: &'a str,
    pub role: Role,
    pub scope: Scope,
    /// In the order of the dataset's grids. There is at least one.
    pub entries: Vec<Entry<'a>>,
}

/// One solver's times on one grid.
pub struct Entry<'a> {
    /// The grid's place in the dataset.
    pub grid: usize,
    pub name: &'a str,
    pub facts: &'a GridFacts,
    pub series: Series<'a>,
    /// In nanoseconds.
    pub times: Sample,
}

impl<'a> Times<'a> {
    pub fn of(dataset: &'a Dataset) -> Self {
        let mut table = Self { columns: Vec::new() };
        for (grid, results) in dataset.grids.iter().enumerate() {
            let Ok(facts) = &results.grid else { continue };
            for series in Series::all(&results.runs) {
                for scope in SCOPES {
                    let Some(times) = series.times(scope) else { continue };
                    table.add(scope, Entry { grid, name: &results.name, facts, series, times });
                }
            }
        }
        table.columns.order_by_key(|column| column.problem);
        table
    }

    fn add(&mut self, scope: Scope, entry: Entry<'a>) {
        let (problem, run) = (entry.facts.problem, entry.series.first());
        let (solver, role) = (&*run.solver, run.role);
        let is_its =
            |own: &&mut Column| (own.scope, own.solver, own.problem) == (scope, solver, problem);
        match self.columns.iter_mut().find(is_its) {
            Some(column) => column.entries.push(entry),
            None => {
                self.columns.push(Column { problem, solver, role, scope, entries: vec![entry] })
            }
        }
    }

    /// The solvers under test, or the reference solver if there are none.
    pub fn under_test(&self) -> impl Iterator<Item = &Column<'a>> {
        let has_some = self.columns.iter().any(|column| column.role == Role::Solver);
        self.columns.iter().filter(move |column| column.role == Role::Solver || !has_some)
    }
}

impl<'a> Column<'a> {
    /// Its times on the grid with this place in the dataset.
    pub fn entry(&self, grid: usize) -> Option<&Entry<'a>> {
        let index = self.entries.binary_search_by_key(&grid, |entry| entry.grid).ok()?;
        Some(&self.entries[index])
    }

    /// Its times on all these grids, or none, so that figures side by side cover the same grids.
    pub fn entries_on(&self, grids: &[usize]) -> Option<Vec<&Entry<'a>>> {
        grids.iter().map(|&grid| self.entry(grid)).collect()
    }

    /// What a process takes on any grid: its least time on a small one.
    pub fn start_up_ns(&self) -> f64 {
        if self.scope == Scope::Solve {
            return 0.0;
        }
        let small = self.entries.iter().filter(|entry| !is_large(entry.facts.size));
        small.map(Entry::time).reduce(f64::min).unwrap_or(LEAST_START_UP_NS)
    }
}

impl<'a> Entry<'a> {
    /// The median of the runs.
    pub fn time(&self) -> f64 {
        self.times.median()
    }

    pub fn cells(&self) -> f64 {
        self.facts.size.cells() as f64
    }

    pub fn ns_per_cell(&self) -> f64 {
        self.time() / self.cells()
    }

    /// It is empty if it is not known.
    pub fn family(&self) -> &'a str {
        &self.facts.origin.family
    }
}

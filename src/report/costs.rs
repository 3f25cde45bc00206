//! Where solvers spend their time: by family, by size, and on which grids.

use super::Dataset;
use super::dataset::known;
use super::statistics::geometric_mean;
use super::summary::{LARGE_CELLS, is_large};
use super::times::{Column, Entry, Times};
use crate::growth::{Sweep, exponent};
use crate::order::{Order, grouped};
use crate::problems::{ProblemName, Scope};
use crate::results::GridFacts;

/// A process shows its work once it takes this many times its start-up.
const PAST_START_UP: f64 = 2.0;
/// From this many times its start-up, nearly all its time goes to the cells.
const WELL_PAST_START_UP: f64 = 4.0;
/// The sizes in a fit span at least this factor.
const LEAST_SPAN: f64 = 4.0;

/// How a solver's time grows with the number of cells: an exponent of 1 is linear.
pub struct Growth<'a> {
    /// The exponent that fits all families best.
    pub exponent: f64,
    /// The family with the highest exponent. It is empty if it is not known.
    pub steepest_family: &'a str,
    pub steepest_exponent: f64,
}

impl Dataset {
    /// A problem's valid grids, each with its place in the dataset.
    pub fn grids_of(&self, problem: ProblemName) -> impl Iterator<Item = (usize, &GridFacts)> {
        let facts = self.grids.iter().map(|results| results.grid.as_ref().ok()).enumerate();
        facts.filter_map(move |(at, facts)| Some((at, facts.filter(|it| it.problem == problem)?)))
    }

    /// The places of each family's large grids, or of all its grids if the problem has no large one.
    pub fn families_of(&self, problem: ProblemName) -> Vec<(&str, Vec<usize>)> {
        let has_large = self.grids_of(problem).any(|(_, facts)| is_large(facts.size));
        let chosen = self.grids_of(problem).filter(|(_, facts)| is_large(facts.size) || !has_large);
        let families = grouped(chosen, |(_, facts)| facts.origin.family.as_str()).into_iter();
        families
            .map(|(family, grids)| (family, grids.iter().map(|&(at, _)| at).collect()))
            .collect()
    }
}

impl<'a> Times<'a> {
    /// The grids with the highest cost per cell, the highest first. Each solver's worst grid is
    /// chosen before any solver's second worst.
    pub fn slowest(&self, most: usize) -> Vec<(&Column<'a>, &Entry<'a>)> {
        let mut ranked = Vec::new();
        for column in self.under_test() {
            let mut entries = column.past_fixed_costs();
            entries.order_by(|(a, _), (b, _)| b.total_cmp(a));
            let worst = entries.into_iter().take(most).enumerate();
            ranked.extend(worst.map(|(rank, (cost, entry))| (rank, cost, column, entry)));
        }
        ranked.order_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        ranked.truncate(most);
        ranked.order_by(|a, b| b.1.total_cmp(&a.1));
        ranked.into_iter().map(|(_, _, column, entry)| (column, entry)).collect()
    }
}

impl<'a> Column<'a> {
    /// Its mean cost of a cell on these grids, if it has times on them all.
    pub fn ns_per_cell_on(&self, grids: &[usize]) -> Option<f64> {
        Some(geometric_mean(self.entries_on(grids)?.into_iter().map(Entry::ns_per_cell)))
    }

    /// The grids on which start-up is more than half of its time.
    pub fn hidden_by_start_up(&self) -> usize {
        let limit = PAST_START_UP * self.start_up_ns();
        self.entries.iter().filter(|entry| entry.time() < limit).count()
    }

    /// The grids whose time is not mostly a fixed cost, and the largest in any case, each after its
    /// cost per cell.
    fn past_fixed_costs(&self) -> Vec<(f64, &Entry<'a>)> {
        let largest = self.entries.iter().map(Entry::cells).fold(0.0, f64::max);
        let least_time = WELL_PAST_START_UP * self.start_up_ns();
        let telling = self.entries.iter().filter(|entry| {
            let is_past_fixed_cost = is_large(entry.facts.size) && entry.time() >= least_time;
            is_past_fixed_cost || entry.cells() >= largest / 2.0
        });
        telling.map(|entry| (entry.ns_per_cell(), entry)).collect()
    }

    /// There is none unless a family has sizes that can tell it.
    pub fn growth(&self) -> Option<Growth<'a>> {
        let mut all = Vec::new();
        let mut exponents = Vec::new();
        for (family, entries) in grouped(&self.entries, |entry| known(entry.family())) {
            let by_params = grouped(entries, |entry| known(&entry.facts.origin.params)).into_iter();
            let sweeps: Vec<_> = by_params.filter_map(|(_, entries)| self.sweep(entries)).collect();
            if !sweeps.is_empty() {
                exponents.push((family.unwrap_or_default(), exponent(&sweeps)));
                all.extend(sweeps);
            }
        }
        let (steepest_family, steepest_exponent) =
            exponents.into_iter().max_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(Growth { exponent: exponent(&all), steepest_family, steepest_exponent })
    }

    /// `entries` differ only in size and seed.
    fn sweep(&self, entries: Vec<&Entry>) -> Option<Sweep> {
        let mut points = Vec::new();
        for (cells, entries) in grouped(entries, |entry| entry.facts.size.cells()) {
            points.push((cells as f64, geometric_mean(entries.into_iter().map(Entry::time))));
        }
        let origin = match self.scope {
            Scope::Solve => (0.0, 0.0),
            Scope::Process => points[0],
        };
        points.retain(|&(cells, time)| {
            cells >= LARGE_CELLS as f64 && time >= PAST_START_UP * origin.1
        });
        let span = points.last()?.0 / points.first()?.0;
        (span >= LEAST_SPAN).then_some(Sweep { origin, points })
    }
}

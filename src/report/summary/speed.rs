//! A solver's times, summed up over grids.

use crate::problems::Scope;
use crate::report::statistics::{GeometricMean, Histogram, Sample};

/// How fast a solver gave its right answers. Its time on a grid is the median of its runs there.
///
/// Two solvers' figures can be compared only if they cover the same [grids](Self::grids).
#[derive(Clone, Debug)]
pub struct Speed {
    scope: Scope,
    times: GeometricMean,
    speed_ups: GeometricMean,
    spreads: Histogram,
    total_ns: f64,
    total_cells: f64,
    runs: usize,
}

impl Speed {
    pub(super) fn new(scope: Scope) -> Self {
        Self {
            scope,
            times: GeometricMean::default(),
            speed_ups: GeometricMean::default(),
            spreads: Histogram::default(),
            total_ns: 0.0,
            total_cells: 0.0,
            runs: 0,
        }
    }

    /// What the times cover.
    pub fn scope(&self) -> Scope {
        self.scope
    }

    /// The grids that the figures cover.
    pub fn grids(&self) -> usize {
        self.times.count()
    }

    /// The timed runs on all those grids together.
    pub fn runs(&self) -> usize {
        self.runs
    }

    /// The geometric mean of its times on the grids, in nanoseconds.
    pub fn time_ns(&self) -> f64 {
        self.times.value().unwrap_or_default()
    }

    /// All its time over all the cells.
    pub fn ns_per_cell(&self) -> f64 {
        self.total_ns / self.total_cells
    }

    /// The geometric mean of the reference solver's time over its own. There is one only if the
    /// two were timed alike on each of its grids.
    pub fn speed_up(&self) -> Option<f64> {
        self.speed_ups.value().filter(|_| self.speed_ups.count() == self.grids())
    }

    /// On a typical grid, the interquartile range of its runs over their median.
    pub fn spread(&self) -> Option<f64> {
        self.spreads.median()
    }

    pub(super) fn add(&mut self, cells: usize, times: &Sample, reference: Option<&Sample>) {
        let median = times.median();
        self.times.add(median);
        self.total_ns += median;
        self.total_cells += cells as f64;
        self.runs += times.count();
        if let Some(reference) = reference {
            self.speed_ups.add(reference.median() / median);
        }
        if let Some(spread) = times.spread() {
            self.spreads.add(spread);
        }
    }

    pub(super) fn merge(&mut self, later: Self) {
        self.times.merge(later.times);
        self.speed_ups.merge(later.speed_ups);
        self.spreads.merge(later.spreads);
        self.total_ns += later.total_ns;
        self.total_cells += later.total_cells;
        self.runs += later.runs;
    }
}

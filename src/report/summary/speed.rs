//! A solver's times, summed up over grids.

use crate::grid::Size;
use crate::problems::Scope;
use crate::report::statistics::{GeometricMean, Histogram, Sample};

/// Smaller grids show a solver's fixed costs, not the cost of their cells.
pub const LARGE_CELLS: usize = 4000;

pub fn is_large(size: Size) -> bool {
    size.cells() >= LARGE_CELLS
}

/// How fast a solver gave its right answers. Its time on a grid is the median of its runs there,
/// without the time spent waiting for a processor. Means over grids are geometric.
///
/// Two solvers' figures can be compared only if they cover the same [grids](Self::grids).
#[derive(Clone, Debug)]
pub struct Speed {
    scope: Scope,
    /// The time for a grid, on the small grids.
    pub(crate) small: GeometricMean,
    /// The time for a cell, on the large grids.
    pub(crate) large: GeometricMean,
    times: GeometricMean,
    cells: GeometricMean,
    speed_ups: GeometricMean,
    spreads: Histogram,
    runs: usize,
}

impl Speed {
    pub(super) fn new(scope: Scope) -> Self {
        let none = GeometricMean::default();
        Self {
            scope,
            small: none,
            large: none,
            times: none,
            cells: none,
            speed_ups: none,
            spreads: Histogram::default(),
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

    /// Its mean time for a grid, in nanoseconds.
    pub fn time_ns(&self) -> f64 {
        self.times.value().unwrap_or_default()
    }

    /// Its mean time for a cell on the grids of 4000 cells or more, or on all if there are none.
    pub fn ns_per_cell(&self) -> f64 {
        self.large.value().unwrap_or_else(|| self.time_ns() / self.cells.value().unwrap_or(1.0))
    }

    /// The reference solver's mean time over its own, if the two were timed alike on all its grids.
    pub fn speed_up(&self) -> Option<f64> {
        self.speed_ups.value().filter(|_| self.speed_ups.count() == self.grids())
    }

    /// On a typical grid, the interquartile range of its runs over their median.
    pub fn spread(&self) -> Option<f64> {
        self.spreads.median()
    }

    pub(super) fn add(&mut self, size: Size, times: &Sample, reference: Option<&Sample>) {
        let (median, cells) = (times.median(), size.cells() as f64);
        if is_large(size) {
            self.large.add(median / cells);
        } else {
            self.small.add(median);
        }
        self.times.add(median);
        self.cells.add(cells);
        self.runs += times.count();
        if let Some(reference) = reference {
            self.speed_ups.add(reference.median() / median);
        }
        if let Some(spread) = times.spread() {
            self.spreads.add(spread);
        }
    }

    pub(super) fn merge(&mut self, later: Self) {
        self.small.merge(later.small);
        self.large.merge(later.large);
        self.times.merge(later.times);
        self.cells.merge(later.cells);
        self.speed_ups.merge(later.speed_ups);
        self.spreads.merge(later.spreads);
        self.runs += later.runs;
    }
}

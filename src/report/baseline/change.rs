//! When a solver counts as slower than in the baseline, or as needing more memory.
//!
//! The **raw** ratio is the new time over the old. The **corrected** ratio divides that by the
//! reference solver's, which stands for the machine's speed. Either can be fooled, so they must
//! agree.

use crate::order::Order;
use crate::report::ratio::{Comparison, Pair, Ratio};
use crate::report::statistics::Sample;
use crate::report::times::{Column, Entry};

/// The factor and the added nanoseconds of a slowdown that is past all noise, even in one run.
const LEAP: (f64, f64) = (3.0, 20e6);
/// The same where the times include waiting for a processor.
const LEAP_IN_WALL_TIME: (f64, f64) = (10.0, 200e6);
/// Small peaks vary by a large share, with the libraries and the size of a page.
const NEGLIGIBLE_KIB: u64 = 4096;

/// Which way a solver's time has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    Faster,
    Unchanged,
    /// Some figures say that it is slower, and others do not.
    Inconclusive,
    Slower,
}

/// How one solver has changed on one problem.
pub struct Change<'a> {
    /// Its times in the new run.
    pub column: &'a Column<'a>,
    pub comparison: Comparison<'a>,
    /// The same ratio for the reference solver, if both runs have that.
    pub drift: Option<f64>,
    pub is_on_wall_time: bool,
    /// The trend over all grids.
    pub overall: Trend,
    /// The old and new times on the grids where it is slower beyond doubt, the worst first.
    pub slower_cases: Vec<(&'a Entry<'a>, &'a Entry<'a>)>,
    /// Its highest peaks on the shared grids, the old and the new.
    pub peaks_kib: Option<(u64, u64)>,
    pub needs_more_memory: bool,
}

impl<'a> Change<'a> {
    /// Both lists of pairs are in the order of the new run's grids.
    pub fn of(
        column: &'a Column,
        pairs: &[Pair<'a>],
        of_reference: &[Pair],
        threshold: f64,
        is_on_wall_time: bool,
    ) -> Option<Self> {
        let comparison = Comparison::of(pairs)?;
        let reference_on = |pair: &Pair| {
            let at = of_reference.binary_search_by_key(&pair.own.grid, |it| it.own.grid).ok()?;
            Some(&of_reference[at])
        };
        // A reference solver that ran only on a few disputed grids says little of the machine.
        let shared: Vec<_> = pairs.iter().filter_map(reference_on).collect();
        let drift = (2 * shared.len() >= pairs.len()).then(|| Ratio::over(&shared).value());

        let scatter = Sample::of(pairs.iter().map(Pair::ratio))?.spread().unwrap_or(0.0);
        let leap = if is_on_wall_time { LEAP_IN_WALL_TIME } else { LEAP };
        let mut slower = Vec::from_iter(pairs);
        slower.retain(|pair| {
            let drifts = [drift, reference_on(pair).map(Pair::ratio)].into_iter().flatten();
            is_slower(pair, drifts.fold(1.0, f64::max), threshold + 2.0 * scatter, leap)
        });
        slower.order_by(|a, b| b.ratio().total_cmp(&a.ratio()));

        let old_peak = pairs.iter().filter_map(|pair| peak_kib(pair.base)).max();
        let peaks_kib = old_peak.zip(pairs.iter().filter_map(|pair| peak_kib(pair.own)).max());
        Some(Self {
            column,
            overall: trend(
                comparison.ratio,
                drift.unwrap_or(1.0),
                1.0 + threshold,
                is_on_wall_time,
            ),
            comparison,
            drift,
            is_on_wall_time,
            slower_cases: slower.into_iter().map(|pair| (pair.base, pair.own)).collect(),
            peaks_kib,
            needs_more_memory: peaks_kib.is_some_and(|(old, new)| {
                new > old.saturating_add(NEGLIGIBLE_KIB)
                    && new as f64 > old as f64 * (1.0 + threshold)
            }),
        })
    }

    /// The ratio with the machine's drift removed.
    pub fn corrected(&self) -> Option<f64> {
        self.drift.map(|drift| self.comparison.ratio.value() / drift)
    }

    /// The trend overall, unless a single grid is slower.
    pub fn trend(&self) -> Trend {
        if self.slower_cases.is_empty() { self.overall } else { Trend::Slower }
    }
}

fn trend(ratio: Ratio, drift: f64, limit: f64, is_on_wall_time: bool) -> Trend {
    let (raw, corrected) = (ratio.value(), ratio.value() / drift);
    // Other programs can move the median of a wall time, but seldom its quick runs too.
    let is_believed = ratio.is_clear() && (!is_on_wall_time || ratio.of_quick_runs > limit);
    if raw.min(corrected) > limit && is_believed {
        Trend::Slower
    } else if raw.max(corrected) > limit {
        Trend::Inconclusive
    } else if raw.max(corrected) < limit.recip() && ratio.is_clear() {
        Trend::Faster
    } else {
        Trend::Unchanged
    }
}

/// Among hundreds of grids some are always disturbed. So one alone must be slower in its best run
/// than in most old ones, and by more than its own runs differ.
fn is_slower(pair: &Pair, drift: f64, allowed: f64, (factor, added_ns): (f64, f64)) -> bool {
    let (old, new) = (&pair.base.times, &pair.own.times);
    let expected = old.upper_quartile() * drift;
    let least_slow = match old.spread().zip(new.spread()) {
        Some((old, new)) => expected * (1.0 + old.hypot(new).max(allowed)),
        None => (expected * factor.max(1.0 + allowed)).max(expected + added_ns),
    };
    new.least() > least_slow
}

fn peak_kib(entry: &Entry) -> Option<u64> {
    entry.series.runs().filter_map(|run| run.timing?.peak_kib).max()
}

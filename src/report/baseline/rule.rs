//! When a solver counts as slower.
//!
//! There are two figures. The **raw** ratio is the new time over the old. The **corrected** ratio
//! divides that by the reference solver's, which stands for the machine's speed. Either can be
//! fooled, so they must agree.
//!
//! There are also two clocks. Processor time holds up on a busy machine, but misses a solver that
//! has begun to sleep or block. Wall time sees that, so it is asked too, and is believed where
//! other programs cannot be the cause.

use super::CaseChange;
use super::pair::{Clock, Pair, Samples};
use crate::report::statistics::{Sample, geometric_mean};

/// The noise assumed of a time that was measured once or twice.
const UNKNOWN_NOISE: f64 = 1.0;
/// Up to this [contention](Pair::contention), the machine counts as quiet.
const QUIET: f64 = 1.1;

/// A slowdown that is past all noise, even in one run on a busy machine.
struct Jump {
    factor: f64,
    added_ns: f64,
}

const PROCESSOR_JUMP: Jump = Jump { factor: 3.0, added_ns: 20e6 };
const WALL_JUMP: Jump = Jump { factor: 10.0, added_ns: 200e6 };

/// Which way a solver's time has gone, from the best news to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trend {
    /// Both figures say that it is faster.
    Faster,
    /// Neither says that it is slower.
    Unchanged,
    /// Only one says that it is slower, or other programs may be the cause.
    Inconclusive,
    /// Both say that it is slower.
    Slower,
}

/// A solver's new time over its old, as geometric means over the grids.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Change {
    /// The clock that decided.
    pub clock: Clock,
    /// The ratio as it was measured.
    pub raw: f64,
    /// The same ratio for the reference solver, if both runs have that.
    pub drift: Option<f64>,
    /// The fraction by which the ratio may be off.
    pub noise: f64,
    /// What follows from these.
    pub trend: Trend,
}

impl Change {
    /// The ratio with the machine's drift removed.
    pub fn corrected(&self) -> Option<f64> {
        self.drift.map(|drift| self.raw / drift)
    }

    /// The lower of the raw and the corrected ratio.
    pub fn lower(&self) -> f64 {
        self.raw.min(self.corrected().unwrap_or(self.raw))
    }

    /// The higher of the raw and the corrected ratio.
    pub fn higher(&self) -> f64 {
        self.raw.max(self.corrected().unwrap_or(self.raw))
    }
}

/// The rule, for one solver's pairs. There is at least one.
pub struct Rule<'a> {
    pairs: &'a [Pair<'a>],
    threshold: f64,
    by_processor: Reading,
    by_wall: Reading,
    is_quiet: bool,
}

/// What one clock says of all the pairs.
struct Reading {
    change: Change,
    /// The spread of the ratio between grids.
    scatter: f64,
}

impl<'a> Rule<'a> {
    pub fn new(pairs: &'a [Pair<'a>], threshold: f64) -> Self {
        let contention = geometric_mean(pairs.iter().filter_map(Pair::contention));
        Self {
            pairs,
            threshold,
            by_processor: Reading::of(pairs, Clock::Processor, threshold),
            by_wall: Reading::of(pairs, Clock::Wall, threshold),
            is_quiet: is_quiet(contention),
        }
    }

    pub fn overall(&self) -> Change {
        let mut by_wall = self.by_wall.change;
        if !self.pairs.iter().any(|pair| pair.solver.has_processor_times()) {
            return by_wall;
        }
        // Single runs come from `verify`, which keeps the machine busy itself.
        let is_repeated =
            self.pairs.iter().all(|pair| pair.solver.by(Clock::Wall).spread().is_some());
        let is_believed = (is_repeated && self.is_quiet) || by_wall.lower() > WALL_JUMP.factor;
        if !is_believed {
            by_wall.trend = by_wall.trend.min(Trend::Inconclusive);
        }
        let by_processor = self.by_processor.change;
        if by_wall.trend > by_processor.trend.max(Trend::Unchanged) {
            by_wall
        } else {
            by_processor
        }
    }

    pub fn slower_cases(&self) -> Vec<CaseChange> {
        let mut cases = Vec::new();
        for pair in self.pairs {
            let mut readings = [&self.by_processor, &self.by_wall].into_iter();
            if let Some(reading) = readings.find(|reading| self.is_slower(pair, reading)) {
                let Samples { old, new } = pair.solver.by(reading.change.clock);
                let grid = pair.grid.into();
                cases.push(CaseChange { grid, old_ns: old.least(), new_ns: new.least() });
            }
        }
        cases.sort_by(|a, b| b.ratio().total_cmp(&a.ratio()));
        cases
    }

    /// Among hundreds of grids some are always disturbed. So one alone must be slower in its best
    /// run than in most old ones, with the drift and without, by either measure of the drift.
    fn is_slower(&self, pair: &Pair, reading: &Reading) -> bool {
        let clock = reading.change.clock;
        let samples = pair.solver.by(clock);
        let drifts = [pair.drift(clock), reading.change.drift];
        let drift = drifts.into_iter().flatten().fold(1.0, f64::max);
        let expected = samples.old.upper_quartile() * drift;
        let best = samples.new.least();
        if best <= expected * (1.0 + self.threshold) {
            return false;
        }

        let is_processor_time = clock == Clock::Processor && pair.solver.has_processor_times();
        let jump = if is_processor_time { PROCESSOR_JUMP } else { WALL_JUMP };
        if best > expected * jump.factor && best > expected + jump.added_ns {
            return true;
        }
        let Some(spread) = samples.spread() else { return false };
        let allowed = spread.max(self.threshold + 2.0 * reading.scatter);
        let is_believed = is_processor_time || (self.is_quiet && is_quiet(pair.contention()));
        is_believed && best > expected * (1.0 + allowed)
    }
}

fn is_quiet(contention: Option<f64>) -> bool {
    contention.is_none_or(|contention| contention <= QUIET)
}

impl Reading {
    fn of(pairs: &[Pair], clock: Clock, threshold: f64) -> Self {
        let samples = pairs.iter().map(|pair| pair.solver.by(clock));
        let ratios = samples.clone().map(Samples::ratio);
        let raw = geometric_mean(ratios.clone()).unwrap_or(1.0);
        let scatter = Sample::of(ratios).and_then(|ratios| ratios.spread()).unwrap_or(0.0);

        let noises = Sample::of(samples.map(|each| each.spread().unwrap_or(UNKNOWN_NOISE)));
        let typical_noise = noises.map_or(0.0, |noises| noises.median());
        let noise = typical_noise.max(scatter) / (pairs.len() as f64).sqrt();

        // A reference solver that ran only on a few disputed grids says little of the machine.
        let drifts: Vec<_> = pairs.iter().filter_map(|pair| pair.drift(clock)).collect();
        let is_telling = 2 * drifts.len() >= pairs.len();
        let drift = geometric_mean(drifts).filter(|_| is_telling);

        let mut change = Change { clock, raw, drift, noise, trend: Trend::Unchanged };
        let limit = 1.0 + threshold.max(noise);
        if change.lower() > limit {
            change.trend = Trend::Slower;
        } else if change.higher() > limit {
            change.trend = Trend::Inconclusive;
        } else if change.higher() < limit.recip() {
            change.trend = Trend::Faster;
        }
        Self { change, scatter }
    }
}

//! One solver's times on one grid, in the baseline and in the new run.

use std::time::Duration;

use crate::problems::{Scope, Timing};
use crate::report::dataset::ValidGrid;
use crate::report::series::{Series, nanoseconds};
use crate::report::statistics::Sample;

/// Windows counts processor time in ticks of this length, which is too coarse to compare.
const COARSE_TICK: Duration = Duration::from_micros(15_625);

/// What a time is read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// The time on a processor, which other programs hardly disturb. Work on several processors at
    /// once counts as no more than its wall time.
    Processor,
    /// The time that passed, which also shows sleeping and waiting.
    Wall,
}

pub struct Pair<'a> {
    pub grid: &'a str,
    pub solver: Times,
    /// The reference solver on the same grid, which stands for the machine's speed.
    pub reference: Option<Times>,
}

/// The runs then and now, by each clock.
pub struct Times {
    wall: Samples,
    processor: Option<Samples>,
}

pub struct Samples {
    pub old: Sample,
    pub new: Sample,
}

impl<'a> Pair<'a> {
    pub fn of(
        old_grid: ValidGrid,
        old: Series,
        new_grid: ValidGrid<'a>,
        new: Series,
        scope: Scope,
    ) -> Option<Self> {
        let solver = Times::of(old, new, scope)?;
        let references =
            Series::of_reference(old_grid.runs).zip(Series::of_reference(new_grid.runs));
        let reference = references.and_then(|(old, new)| {
            Times::of(old, new, scope).or_else(|| Times::of(old, new, Scope::Solve))
        });
        Some(Self { grid: new_grid.name, solver, reference })
    }

    /// How the machine's speed has changed, as the reference solver's new time over its old one.
    pub fn drift(&self, clock: Clock) -> Option<f64> {
        Some(self.reference.as_ref()?.by(clock).ratio())
    }

    /// The reference solver's wall time over its processor time, in the new run. It never sleeps,
    /// so all above 1 went to other programs.
    pub fn contention(&self) -> Option<f64> {
        let reference = self.reference.as_ref()?;
        let processor = reference.processor.as_ref()?;
        Some(reference.wall.new.upper_quartile() / processor.new.upper_quartile())
    }
}

impl Times {
    fn of(old: Series, new: Series, scope: Scope) -> Option<Self> {
        let wall = Samples { old: old.times(scope)?, new: new.times(scope)? };
        let processor = processor_times(old, scope).zip(processor_times(new, scope));
        Some(Self { wall, processor: processor.map(|(old, new)| Samples { old, new }) })
    }

    pub fn has_processor_times(&self) -> bool {
        self.processor.is_some()
    }

    /// The wall time stands in for a processor time that is not known.
    pub fn by(&self, clock: Clock) -> &Samples {
        match (clock, &self.processor) {
            (Clock::Processor, Some(processor)) => processor,
            _ => &self.wall,
        }
    }
}

impl Samples {
    /// Of the best runs, since a disturbance only ever adds time.
    pub fn ratio(&self) -> f64 {
        self.new.least() / self.old.least()
    }

    /// The two spreads together, if there are enough runs to tell them.
    pub fn spread(&self) -> Option<f64> {
        Some(self.old.spread()?.hypot(self.new.spread()?))
    }
}

/// There are none unless every run has a fine one.
fn processor_times(series: Series, scope: Scope) -> Option<Sample> {
    let times: Option<Vec<_>> = series.timings(scope).map(processor_time).collect();
    Sample::of(times?)
}

fn processor_time(timing: Timing) -> Option<f64> {
    let cpu = timing.cpu?;
    let is_coarse = cpu.as_nanos().is_multiple_of(COARSE_TICK.as_nanos());
    (!is_coarse).then(|| nanoseconds(cpu.min(timing.wall)))
}

//! How a solver's time grows with the size of the grid.
//!
//! The model is `time = fixed + factor × cells^exponent`. Each sweep, which is one family with the
//! same parameters at several sizes, has its own `fixed` and `factor`. Subtracting the sweep's
//! smallest grid cancels `fixed`, which for a process is its start-up. The right exponent then
//! leaves the same `factor` at every size.

use std::collections::BTreeMap;

use super::Dataset;
use super::costs::{FEWEST_TELLING_CELLS, Profile, TimedSolver};
use super::statistics::GeometricMean;
use crate::problems::Scope;

/// The sizes in a fit span at least this factor.
const LEAST_SPAN: f64 = 4.0;
/// A process counts once it takes this many times as long as on the smallest grid.
const PAST_START_UP: f64 = 2.0;
/// The exponents that are tried, in hundredths.
const CANDIDATES: std::ops::RangeInclusive<u32> = 1..=400;

/// How a solver's time grows with the number of cells: an exponent of 1 is linear.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Growth {
    /// The solver.
    pub timed: TimedSolver,
    /// The exponent that fits all families best.
    pub exponent: f64,
    /// The family with the highest exponent. It is empty if it is not known.
    pub steepest_family: String,
    /// That family's exponent.
    pub steepest_exponent: f64,
}

#[derive(Clone, Copy, Default)]
struct Point {
    cells: f64,
    time: f64,
}

struct Sweep<'a> {
    family: &'a str,
    /// What is subtracted from each point.
    origin: Point,
    points: Vec<Point>,
}

impl Dataset {
    /// The growth of each solver for which the sizes can tell it.
    pub fn growth(&self) -> Vec<Growth> {
        self.profiles().iter().filter_map(Growth::of).collect()
    }
}

impl Growth {
    fn of(profile: &Profile) -> Option<Self> {
        let sweeps = sweeps(profile);
        let families = sweeps.chunk_by(|a, b| a.family == b.family);
        let exponents = families.map(|sweeps| (sweeps[0].family, best_exponent(sweeps)));
        let (family, steepest_exponent) = exponents.max_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(Self {
            timed: profile.timed.clone(),
            exponent: best_exponent(&sweeps),
            steepest_family: family.into(),
            steepest_exponent,
        })
    }
}

/// In the order of their families.
fn sweeps<'a>(profile: &Profile<'a>) -> Vec<Sweep<'a>> {
    let mut groups: BTreeMap<(&str, &str), BTreeMap<usize, GeometricMean>> = BTreeMap::new();
    for case in &profile.cases {
        let facts = case.grid.facts;
        let by_cells = groups.entry((case.grid.family(), &facts.origin.params)).or_default();
        by_cells.entry(facts.size.cells()).or_default().add(case.times.median());
    }
    let mut sweeps = Vec::new();
    for ((family, _), by_cells) in groups {
        let points = by_cells
            .into_iter()
            .filter_map(|(cells, time)| Some(Point { cells: cells as f64, time: time.value()? }));
        sweeps.extend(Sweep::of(family, points.collect(), profile.timed.scope));
    }
    sweeps
}

fn best_exponent(sweeps: &[Sweep]) -> f64 {
    let fits = CANDIDATES.map(|hundredths| {
        let exponent = f64::from(hundredths) / 100.0;
        (exponent, sweeps.iter().map(|sweep| sweep.misfit(exponent)).sum::<f64>())
    });
    let (exponent, _) = fits.min_by(|(_, a), (_, b)| a.total_cmp(b)).expect("there are candidates");
    exponent
}

impl<'a> Sweep<'a> {
    /// `points` are in order of size. There is no sweep if they cannot tell an exponent.
    fn of(family: &'a str, mut points: Vec<Point>, scope: Scope) -> Option<Self> {
        let origin = match scope {
            Scope::Solve => Point::default(),
            Scope::Process => *points.first()?,
        };
        points.retain(|point| {
            point.cells >= FEWEST_TELLING_CELLS && point.time >= PAST_START_UP * origin.time
        });
        let span = points.last()?.cells / points.first()?.cells;
        (span >= LEAST_SPAN).then_some(Self { family, origin, points })
    }

    /// How much the logarithm of `factor` varies between the sizes, as a sum of squares.
    fn misfit(&self, exponent: f64) -> f64 {
        let factors = self.points.iter().map(|point| {
            let work = point.cells.powf(exponent) - self.origin.cells.powf(exponent);
            ((point.time - self.origin.time) / work).ln()
        });
        let factors: Vec<_> = factors.collect();
        let mean = factors.iter().sum::<f64>() / factors.len() as f64;
        factors.iter().map(|factor| (factor - mean).powi(2)).sum()
    }
}

//! One solver's time over another's, or over its own in a baseline.
//!
//! The ratio is the geometric mean, over the grids, of the ratio of the median times. Its interval
//! comes from how that varies from round to round. Within one benchmark the two runs of a round are
//! close in time, so a drift in the machine's speed cancels.

use std::f64::consts::FRAC_PI_2;

use super::dataset::known;
use super::series::nanoseconds;
use super::statistics::{geometric_mean, student_95, variance_of_mean};
use super::times::Entry;
use crate::grid::Size;
use crate::order::{Order, grouped};
use crate::problems::{ProblemName, Scope};

/// The order of the runs and the layout of memory cause differences this large, which no number of
/// rounds averages out.
const NEGLIGIBLE: f64 = 1.02;
/// Among many parts one is always off by chance, so a part must differ by more, and with twice its
/// margin.
const NEGLIGIBLE_IN_A_PART: f64 = 1.05;

/// The two sides' times on one grid.
pub struct Pair<'a> {
    pub own: &'a Entry<'a>,
    pub base: &'a Entry<'a>,
    /// The variance of the ratio's logarithm, and its degrees of freedom. It needs two rounds.
    variance: Option<(f64, f64)>,
}

/// A ratio of times. Above 1 is slower than the base.
#[derive(Clone, Copy, Debug)]
pub struct Ratio {
    /// The solver's mean time for a grid, in nanoseconds.
    pub own_ns: f64,
    pub base_ns: f64,
    /// The 95% interval reaches from `value / margin` to `value × margin`. One run tells none.
    pub margin: Option<f64>,
    /// The same ratio of the lower quartiles. Disturbances mostly add time, but the very best run
    /// of a process may have been charged too little.
    pub of_quick_runs: f64,
}

/// The ratio on all grids that two sides share, and where it comes from.
pub struct Comparison<'a> {
    pub grids: usize,
    pub ratio: Ratio,
    pub by_family: Vec<Part<'a>>,
    /// In steps of four times the cells, the smallest first.
    pub by_size: Vec<Part<'a>>,
    /// The family and size with the highest ratio that the runs vouch for, if there are several.
    pub worst: Option<Part<'a>>,
}

/// Some of the grids. The family and the size are those of the first.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub problem: ProblemName,
    pub family: &'a str,
    pub size: Size,
    pub ratio: Ratio,
}

impl<'a> Pair<'a> {
    pub fn new(own: &'a Entry, base: &'a Entry, scope: Scope) -> Self {
        let by_round = |entry: &Entry| {
            let mut timings: Vec<_> = entry.series.timings(scope).collect();
            timings.order_by_key(|&(round, _)| round);
            timings.into_iter().map(|(_, timing)| nanoseconds(timing))
        };
        if own.times.count().min(base.times.count()) < 2 {
            return Self { own, base, variance: None };
        }
        let logs: Vec<_> = by_round(own).zip(by_round(base)).map(|(a, b)| (a / b).ln()).collect();
        // A median varies π/2 times as much as a mean.
        let variance = variance_of_mean(&logs).map(|of_mean| FRAC_PI_2 * of_mean);
        Self { own, base, variance: variance.zip(Some(logs.len() as f64 - 1.0)) }
    }

    pub fn ratio(&self) -> f64 {
        self.own.time() / self.base.time()
    }
}

impl Ratio {
    /// There is at least one pair.
    pub fn over(pairs: &[&Pair]) -> Self {
        let quick = pairs
            .iter()
            .map(|pair| pair.own.times.lower_quartile() / pair.base.times.lower_quartile());
        Self {
            own_ns: geometric_mean(pairs.iter().map(|pair| pair.own.time())),
            base_ns: geometric_mean(pairs.iter().map(|pair| pair.base.time())),
            margin: reach_from_rounds(pairs).or_else(|| reach_from_grids(pairs)).map(f64::exp),
            of_quick_runs: geometric_mean(quick),
        }
    }

    pub fn value(self) -> f64 {
        self.own_ns / self.base_ns
    }

    /// The ends of the 95% interval.
    pub fn interval(self) -> Option<(f64, f64)> {
        self.margin.map(|margin| (self.value() / margin, self.value() * margin))
    }

    /// Whether the solver took less time than the base, clearly or not.
    pub fn is_faster(self) -> bool {
        self.value() < 1.0
    }

    /// The slower side's time over the faster side's.
    pub fn lead(self) -> Self {
        if !self.is_faster() {
            return self;
        }
        let of_quick_runs = self.of_quick_runs.recip();
        Self { own_ns: self.base_ns, base_ns: self.own_ns, of_quick_runs, ..self }
    }

    /// Whether one side is clearly the faster.
    pub fn is_clear(self) -> bool {
        self.lead().at_least(1) > Some(NEGLIGIBLE)
    }

    /// The least that the ratio can be, by the quick runs and by this many times its margin.
    fn at_least(self, margins: i32) -> Option<f64> {
        Some((self.value() / self.margin?.powi(margins)).min(self.of_quick_runs))
    }
}

/// Half the interval of the ratio's logarithm, by Welch's method. Each grid needs two rounds.
fn reach_from_rounds(pairs: &[&Pair]) -> Option<f64> {
    let mut variance = 0.0;
    let mut doubt_of_variance = 0.0;
    for pair in pairs {
        let (own, degrees_of_freedom) = pair.variance?;
        variance += own;
        doubt_of_variance += own.powi(2) / degrees_of_freedom;
    }
    if variance == 0.0 {
        return Some(0.0);
    }
    Some(student_95(variance.powi(2) / doubt_of_variance) * variance.sqrt() / pairs.len() as f64)
}

/// The same from the scatter between the grids, for want of rounds.
fn reach_from_grids(pairs: &[&Pair]) -> Option<f64> {
    let logs: Vec<_> = pairs.iter().map(|pair| pair.ratio().ln()).collect();
    Some(variance_of_mean(&logs)?.sqrt() * student_95(logs.len() as f64 - 1.0))
}

impl<'a> Comparison<'a> {
    /// There is none without pairs.
    pub fn of(pairs: &[Pair<'a>]) -> Option<Self> {
        let all = Vec::from_iter(pairs);
        let ratio = (!all.is_empty()).then(|| Ratio::over(&all))?;
        let by_both =
            parts(pairs, |own| (known(own.family()), own.facts.size.rows, own.facts.size.cols));
        let worse = by_both.iter().filter(|part| part.ratio.value() >= ratio.value());
        let vouched = worse.filter_map(|part| Some((part.ratio.at_least(2)?, *part)));
        let worst = vouched.max_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, part)| part);
        Some(Self {
            grids: pairs.len(),
            ratio,
            by_family: parts(pairs, |own| known(own.family())),
            by_size: parts(pairs, |own| own.facts.size.cells().ilog(4)),
            worst: worst.filter(|_| by_both.len() > 1),
        })
    }

    /// The worst part, if it is clearly slower than the base, and clearly worse than the whole.
    pub fn outlier(&self) -> Option<Part<'a>> {
        let limit = NEGLIGIBLE_IN_A_PART * self.ratio.value().max(1.0);
        self.worst.filter(|worst| worst.ratio.at_least(2) > Some(limit))
    }

    /// The families on which the order is clearly reversed, the clearest first. If neither side is
    /// clearly the faster, these are the families on which one of them is.
    pub fn exceptions(&self) -> Vec<Part<'a>> {
        let mut exceptions = self.by_family.clone();
        exceptions.retain(|part| part.ratio.lead().at_least(2) > Some(NEGLIGIBLE_IN_A_PART));
        if self.ratio.is_clear() {
            exceptions.retain(|part| part.ratio.is_faster() != self.ratio.is_faster());
        }
        exceptions.order_by(|a, b| b.ratio.lead().value().total_cmp(&a.ratio.lead().value()));
        exceptions
    }
}

/// One for each problem and key.
fn parts<'a, K: Ord>(pairs: &[Pair<'a>], key: impl Fn(&Entry<'a>) -> K) -> Vec<Part<'a>> {
    let mut parts = Vec::new();
    for of_problem in pairs.chunk_by(|a, b| a.own.facts.problem == b.own.facts.problem) {
        for (_, pairs) in grouped(of_problem, |pair| key(pair.own)) {
            let (facts, ratio) = (pairs[0].own.facts, Ratio::over(&pairs));
            let family = &facts.origin.family;
            parts.push(Part { problem: facts.problem, family, size: facts.size, ratio });
        }
    }
    parts
}

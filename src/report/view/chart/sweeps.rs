//! The charts of time against something that was varied.
//!
//! A **sweep** is a set of grids of one family that differ in only one thing, besides their seed:
//! their size, or one parameter. Sweeps share a chart only if they have the same steps, so every
//! point of a line covers the same kinds of grid.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Chart, Mark, Positions, Report, family_name, lines};
use crate::problems::ProblemName;
use crate::report::dataset::known;
use crate::report::statistics::geometric_mean;
use crate::report::times::Entry;

/// A parameter needs this many steps for a chart, and a problem gets at most this many such charts.
const FEWEST_STEPS: usize = 3;
const MOST_PARAMETERS: usize = 2;
/// Steps that span this factor are drawn on a logarithmic axis.
const WIDE_SPAN: u32 = 16;

/// At each step, the places of its grids in the dataset.
type Steps = BTreeMap<u32, Vec<usize>>;

pub fn of_size(report: &Report, problem: ProblemName) -> Chart {
    let mut sweeps: BTreeMap<_, Steps> = BTreeMap::new();
    for (at, facts) in report.dataset.grids_of(problem) {
        // There are four steps to each doubling of the cells, so that near sizes make one point.
        let step = (4.0 * (facts.size.cells() as f64).log2()).round() as u32;
        let sweep =
            sweeps.entry((known(&facts.origin.family), known(&facts.origin.params))).or_default();
        sweep.entry(step).or_default().push(at);
    }
    let (keys, steps) = longest(sweeps);
    let mut families: Vec<_> = keys.into_iter().map(|(family, _)| family).collect();
    families.dedup();
    let covered = match families[..] {
        [family] => family_name(family.unwrap_or_default()).into(),
        _ => format!("mean of {} families", families.len()),
    };
    let title = format!("{problem}: time against size, {covered}");
    let cells = |_, entries: &[&Entry]| geometric_mean(entries.iter().map(|entry| entry.cells()));
    let lines = curves(report, problem, &steps, cells);
    Chart { lines, ..Chart::new(format!("{problem}-size"), title, Positions::cells()) }
}

/// Of the numeric parameters that were swept through the most steps, each at one size.
pub fn of_parameters(report: &Report, problem: ProblemName) -> Vec<Chart> {
    // By family, parameter and size, and then by the other parameters.
    let mut sweeps: BTreeMap<_, BTreeMap<_, Steps>> = BTreeMap::new();
    for (at, facts) in report.dataset.grids_of(problem) {
        let family = facts.origin.family.as_str();
        let params = || facts.origin.params.split(' ').filter_map(|param| param.split_once('='));
        for (name, value) in params().filter(|(name, _)| is_plain(family) && is_plain(name)) {
            let Ok(step) = value.parse() else { continue };
            let others: Vec<_> = params().filter(|(other, _)| *other != name).collect();
            let of_size =
                sweeps.entry((family, name, facts.size.rows, facts.size.cols)).or_default();
            of_size.entry(others).or_default().entry(step).or_default().push(at);
        }
    }
    let mut pools: Vec<_> =
        sweeps.into_iter().map(|(key, sweeps)| (key, longest(sweeps).1)).collect();
    pools.retain(|(_, steps)| steps.len() >= FEWEST_STEPS);
    pools.sort_by_key(|((_, _, rows, cols), steps)| Reverse((steps.len(), rows * cols)));

    let mut charts: Vec<Chart> = Vec::new();
    for ((family, param, rows, cols), steps) in pools {
        let name = format!("{problem}-{family}-{param}");
        if charts.len() < MOST_PARAMETERS && charts.iter().all(|chart| chart.name != name) {
            let values = Vec::from_iter(steps.keys().copied());
            let is_logarithmic = values[0] > 0 && values[values.len() - 1] / values[0] >= WIDE_SPAN;
            let positions = Positions::Numbers { name: param.into(), is_logarithmic };
            let title = format!("{problem}: time against {param}, {family} at {rows}x{cols}");
            let lines = curves(report, problem, &steps, |step, _| step.into());
            charts.push(Chart { lines, ..Chart::new(name, title, positions) });
        }
    }
    charts
}

/// Whether it is like the names of our families and parameters, and so is safe in a file's name.
fn is_plain(name: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
    !name.is_empty() && name.bytes().all(is_plain)
}

/// The sweeps with the most steps, and among those the steps that most of them share, as one.
fn longest<K>(sweeps: BTreeMap<K, Steps>) -> (Vec<K>, Steps) {
    let mut pools: BTreeMap<Vec<u32>, (Vec<K>, Steps)> = BTreeMap::new();
    for (key, sweep) in sweeps {
        let (keys, steps) = pools.entry(sweep.keys().copied().collect()).or_default();
        keys.push(key);
        for (step, grids) in sweep {
            steps.entry(step).or_default().extend(grids);
        }
    }
    pools.into_values().max_by_key(|(keys, steps)| (steps.len(), keys.len())).unwrap_or_default()
}

fn curves(
    report: &Report,
    problem: ProblemName,
    steps: &Steps,
    position: fn(u32, &[&Entry]) -> f64,
) -> Vec<(String, Vec<Mark>)> {
    if steps.len() < 2 {
        return Vec::new();
    }
    lines(report, problem, |column| {
        let marks = steps.iter().filter_map(|(&step, grids)| {
            let entries = column.entries_on(grids)?;
            Some(Mark::of_times(position(step, &entries), &entries, |_| 1.0))
        });
        marks.collect()
    })
}

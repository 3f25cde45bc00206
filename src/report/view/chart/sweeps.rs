//! The charts of time against something that was varied.
//!
//! A **sweep** is a set of grids of one family that differ in only one thing, besides their seed:
//! their size, or one parameter. Sweeps share a chart only if they have the same steps, so every
//! point of a line covers the same kinds of grid.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Chart, Mark, Positions, Report, family_name, lines};
use crate::order::{self, Order, grouped};
use crate::problems::ProblemName;
use crate::report::dataset::known;
use crate::report::statistics::geometric_mean;
use crate::report::times::Entry;

/// A parameter needs this many steps for a chart, and a problem gets at most this many such charts.
const FEWEST_STEPS: usize = 3;
const MOST_PARAMETERS: usize = 2;
/// Steps that span this factor are drawn on a logarithmic axis.
const WIDE_SPAN: u32 = 16;

/// Each step in order, with the places of its grids in the dataset.
type Steps = Vec<(u32, Vec<usize>)>;

pub fn of_size(report: &Report, problem: ProblemName) -> Chart {
    let mut points = Vec::new();
    for (at, facts) in report.dataset.grids_of(problem) {
        // There are four steps to each doubling of the cells, so that near sizes make one point.
        let step = (4.0 * (facts.size.cells() as f64).log2()).round() as u32;
        points.push(((known(&facts.origin.family), known(&facts.origin.params)), step, at));
    }
    let (keys, steps) = longest(points);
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
    // By family, parameter and size. Grids are in one sweep if their other parameters are the same.
    let mut points: HashMap<_, Vec<_>> = HashMap::new();
    for (at, facts) in report.dataset.grids_of(problem) {
        let family = facts.origin.family.as_str();
        let params = || facts.origin.params.split(' ').filter_map(|param| param.split_once('='));
        for (name, value) in params().filter(|(name, _)| is_plain(family) && is_plain(name)) {
            let Ok(step) = value.parse() else { continue };
            let others: Vec<_> = params().filter(|(other, _)| *other != name).collect();
            let key = (family, name, facts.size.rows, facts.size.cols);
            points.entry(key).or_default().push((others, step, at));
        }
    }
    let mut pools: Vec<_> =
        points.into_iter().map(|(key, points)| (key, longest(points).1)).collect();
    pools.retain(|(_, steps)| steps.len() >= FEWEST_STEPS);
    pools.order_by_key(|&(key @ (_, _, rows, cols), ref steps)| {
        (Reverse((steps.len(), rows * cols)), key)
    });

    let mut charts: Vec<Chart> = Vec::new();
    for ((family, param, rows, cols), steps) in pools {
        let name = format!("{problem}-{family}-{param}");
        if charts.len() < MOST_PARAMETERS && charts.iter().all(|chart| chart.name != name) {
            let values = Vec::from_iter(steps.iter().map(|&(step, _)| step));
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
/// Each point is a grid's sweep, its step and its place.
fn longest<K: Ord + Clone>(points: Vec<(K, u32, usize)>) -> (Vec<K>, Steps) {
    let sweeps = grouped(points, |(sweep, ..)| sweep.clone()).into_iter().map(|(sweep, points)| {
        (order::distinct(points.iter().map(|&(_, step, _)| step)), sweep, points)
    });
    let pools = grouped(sweeps, |(steps, ..)| steps.clone());
    let best = pools.into_iter().max_by_key(|(steps, sweeps)| (steps.len(), sweeps.len()));
    let Some((steps, sweeps)) = best else { return Default::default() };
    let mut pooled: Steps = steps.iter().map(|&step| (step, Vec::new())).collect();
    for &(_, step, at) in sweeps.iter().flat_map(|(.., points)| points) {
        pooled[steps.partition_point(|&earlier| earlier < step)].1.push(at);
    }
    (sweeps.into_iter().map(|(_, sweep, _)| sweep).collect(), pooled)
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
        let marks = steps.iter().filter_map(|&(step, ref grids)| {
            let entries = column.entries_on(grids)?;
            Some(Mark::of_times(position(step, &entries), &entries, |_| 1.0))
        });
        marks.collect()
    })
}

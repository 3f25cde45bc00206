//! Which charts the rows allow. Points are pooled, so a chart's size does not grow with the rows.

use std::collections::{BTreeMap, BTreeSet};

use super::Results;
use super::chart::{Axis, Chart, Line};
use super::results::GridResults;
use super::statistics::geometric_mean;
use super::units::time;
use crate::problems::PROBLEMS;

const PER_CELL: Axis = Axis::Log { name: "ns per cell", spell: round };

pub fn charts(results: &Results) -> Vec<Chart> {
    let problems: Vec<_> = PROBLEMS.iter().map(|problem| problem.name).collect();
    let kinds = [by_family, by_size, by_density, by_granularity];
    let all =
        kinds.iter().flat_map(|kind| problems.iter().map(move |problem| kind(results, problem)));
    all.filter(|chart| chart.lines.iter().any(|line| line.points.len() >= 2)).collect()
}

fn by_family(results: &Results, problem: &str) -> Chart {
    let timed = results.timed_on(problem);
    let figures: Vec<_> = timed.iter().map(|&place| results.by_family(place)).collect();
    let families =
        Vec::from_iter(BTreeSet::from_iter(figures.iter().flat_map(|each| each.keys().copied())));
    let line = |(&place, figures): (&usize, &BTreeMap<&str, f64>)| {
        let point = |(row, family)| Some((*figures.get(family)?, row as f64));
        Line {
            label: results.label(place),
            points: families.iter().enumerate().filter_map(point).collect(),
        }
    };
    Chart {
        name: format!("{problem}-families"),
        title: format!("{problem}: solvers by family"),
        x: PER_CELL,
        lines: timed.iter().zip(&figures).map(line).collect(),
        y: Axis::Names(families.iter().map(|&family| family.into()).collect()),
    }
}

fn by_size(results: &Results, problem: &str) -> Chart {
    let point =
        |grid: &GridResults, time| Some(((grid.cells().log2() * 2.0) as i64, grid.cells(), time));
    let mut lines = pooled(results, problem, point);
    for (line, place) in lines.iter_mut().zip(results.timed_on(problem)) {
        if let Some((exponent, _)) = results.growth_of(place) {
            line.label += &format!(", exponent {exponent:.2}");
        }
    }
    Chart {
        name: format!("{problem}-size"),
        title: format!("{problem}: time against size"),
        x: Axis::Log { name: "cells", spell: cells },
        y: Axis::Log {
            name: "",
            spell: |value| time(value).replace(".00", "").replace(".0 ", " "),
        },
        lines,
    }
}

/// Of noise if there is any, and of the largest grids only: shape and size would blur the picture.
fn by_density(results: &Results, problem: &str) -> Chart {
    let is_noise = |grid: &GridResults| ["noise", "blocks"].contains(&grid.family.as_str());
    let has_noise = results.grids.iter().any(is_noise);
    let is_fit = |grid: &GridResults| !has_noise || is_noise(grid);
    let timed = results.timed_on(problem).into_iter().flat_map(|place| results.samples(place));
    let largest =
        timed.filter(|(grid, _)| is_fit(grid)).map(|(grid, _)| grid.cells()).fold(0.0, f64::max);
    let point = |grid: &GridResults, time: f64| {
        let density = grid.density.filter(|_| is_fit(grid) && grid.cells() * 4.0 >= largest)?;
        let twentieths = (density * 20.0).round();
        Some((twentieths as i64, twentieths / 20.0, time / grid.cells()))
    };
    Chart {
        name: format!("{problem}-density"),
        title: format!("{problem}: time against density"),
        x: Axis::Percent { name: "filled cells" },
        y: PER_CELL,
        lines: pooled(results, problem, point),
    }
}

fn by_granularity(results: &Results, problem: &str) -> Chart {
    let point = |grid: &GridResults, time: f64| {
        let side = grid.params.split(' ').find_map(|param| param.strip_prefix("granularity="))?;
        let side = side.parse::<u16>().ok().filter(|&side| side > 0)?;
        Some((side.into(), side.into(), time / grid.cells()))
    };
    Chart {
        name: format!("{problem}-granularity"),
        title: format!("{problem}: time against granularity"),
        x: Axis::Log { name: "side of a block", spell: round },
        y: PER_CELL,
        lines: pooled(results, problem, point),
    }
}

/// A line for each solver. `point` takes a grid and its median time to a pool, an `x` and a `y`.
fn pooled(
    results: &Results,
    problem: &str,
    point: impl Fn(&GridResults, f64) -> Option<(i64, f64, f64)>,
) -> Vec<Line> {
    let line = |place| {
        let mut pools: BTreeMap<i64, Vec<(f64, f64)>> = BTreeMap::new();
        for (pool, x, y) in
            results.samples(place).filter_map(|(grid, sample)| point(grid, sample.median()))
        {
            pools.entry(pool).or_default().push((x, y));
        }
        let middle = |pool: Vec<(f64, f64)>| {
            geometric_mean(pool.iter().map(|p| p.0)).zip(geometric_mean(pool.iter().map(|p| p.1)))
        };
        Line {
            label: results.label(place),
            points: pools.into_values().filter_map(middle).collect(),
        }
    };
    results.timed_on(problem).into_iter().map(line).collect()
}

fn round(value: f64) -> String {
    ((value * 1e6).round() / 1e6).to_string()
}

fn cells(value: f64) -> String {
    match value.round() {
        1e6.. => round(value / 1e6) + "M",
        1e3.. => round(value / 1e3) + "k",
        _ => round(value),
    }
}

//! The charts of time against something that was varied.
//!
//! A **sweep** is a set of grids of one family that differ in only one thing, besides their seed:
//! their size, or one parameter. Sweeps share a chart only if they have the same steps, so every
//! point of a line covers the same kinds of grid.

use std::collections::{BTreeMap, BTreeSet};

use super::{Axis, Chart, Mark, Subject};
use crate::problems::Scope;
use crate::report::dataset::ValidGrid;
use crate::report::series::{Series, nanoseconds};
use crate::report::statistics::{Sample, geometric_mean};
use crate::report::view::family_name;
use crate::results::Run;
use crate::text::count;

/// Steps that span this factor are drawn on a logarithmic axis.
const WIDE_SPAN: f64 = 16.0;

/// The grids at each step.
type Sweep<'a, Step> = BTreeMap<Step, Vec<ValidGrid<'a>>>;

/// Sweeps with the same steps, as one.
struct Pool<'a, Step> {
    steps: Sweep<'a, Step>,
    sweeps: usize,
}

/// A parameter's value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Value<'a> {
    Number(u64),
    Word(&'a str),
}

/// Over all the families that were swept alike.
pub fn of_size(subject: &Subject) -> Option<Chart> {
    let pool = size_pool(grids(subject))?;
    let families = BTreeSet::from_iter(pool.grids().map(ValidGrid::family));
    let covered = match families.first() {
        Some(family) if families.len() == 1 => family_name(family).into(),
        _ => format!("geometric mean over {} families", families.len()),
    };
    Some(Chart {
        name: format!("{}-size", subject.problem),
        title: format!("{}: time against size", subject.problem),
        ..size_chart(subject, &pool, &covered)
    })
}

/// One for each family, if several were swept.
pub fn of_size_by_family(subject: &Subject) -> Vec<Chart> {
    let problem = subject.problem;
    let mut charts = Vec::new();
    for (family, grids) in by_family(subject) {
        let Some(pool) = size_pool(grids.into_iter()) else { continue };
        charts.push(Chart {
            name: format!("{problem}-{family}-size"),
            title: format!("{problem}, {family}: time against size"),
            ..size_chart(subject, &pool, &pool.coverage())
        });
    }
    if charts.len() == 1 {
        charts.clear();
    }
    charts
}

/// One for each family and each parameter of it that was swept.
pub fn of_parameters(subject: &Subject) -> Vec<Chart> {
    let mut charts = Vec::new();
    for (family, grids) in by_family(subject) {
        let names = grids.iter().flat_map(|&grid| parameters(grid)).map(|(name, _)| name);
        for name in BTreeSet::from_iter(names).into_iter().filter(|name| is_plain(name)) {
            let pool = parameter_pool(&grids, name);
            charts.extend(pool.map(|pool| parameter_chart(subject, family, name, &pool)));
        }
    }
    charts
}

fn grids<'a>(subject: &Subject<'a>) -> impl Iterator<Item = ValidGrid<'a>> {
    let problem = subject.problem;
    subject.report.dataset.valid_grids().filter(move |grid| grid.facts.problem == problem)
}

fn by_family<'a>(subject: &Subject<'a>) -> BTreeMap<&'a str, Vec<ValidGrid<'a>>> {
    let mut families: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for grid in grids(subject) {
        families.entry(grid.family()).or_default().push(grid);
    }
    families.retain(|family, _| is_plain(family));
    families
}

/// Whether it is like the names of our families and parameters, and so is safe in a file's name.
fn is_plain(name: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
    !name.is_empty() && name.bytes().all(is_plain)
}

fn parameters(grid: ValidGrid<'_>) -> impl Iterator<Item = (&str, &str)> {
    grid.facts.origin.params.split(' ').filter_map(|setting| setting.split_once('='))
}

fn size_pool<'a>(grids: impl Iterator<Item = ValidGrid<'a>>) -> Option<Pool<'a, usize>> {
    let mut sweeps: BTreeMap<_, Sweep<usize>> = BTreeMap::new();
    for grid in grids {
        let sweep = sweeps.entry((grid.family(), &grid.facts.origin.params)).or_default();
        sweep.entry(size_step(grid)).or_default().push(grid);
    }
    Pool::of_longest(sweeps.into_values().collect())
}

/// There are four steps to each doubling of the cells, so that near sizes make one point.
fn size_step(grid: ValidGrid) -> usize {
    (4.0 * grid.cells().log2()).round() as usize
}

/// Of one size only: the largest at which the parameter was swept in the most steps.
fn parameter_pool<'a>(grids: &[ValidGrid<'a>], name: &str) -> Option<Pool<'a, Value<'a>>> {
    let mut by_size: BTreeMap<_, BTreeMap<_, Sweep<Value>>> = BTreeMap::new();
    for &grid in grids {
        let mut others = BTreeMap::from_iter(parameters(grid));
        let Some(value) = others.remove(name) else { continue };
        let value = value.parse().map_or(Value::Word(value), Value::Number);
        let size = grid.facts.size;
        let sweep =
            by_size.entry((size.cells(), size.rows)).or_default().entry(others).or_default();
        sweep.entry(value).or_default().push(grid);
    }
    let sweeps = by_size.into_values().map(|sweeps| sweeps.into_values().collect());
    sweeps.filter_map(Pool::of_longest).max_by_key(|pool| pool.steps.len())
}

/// A chart without its name and title.
fn size_chart(subject: &Subject, pool: &Pool<usize>, covered: &str) -> Chart {
    let lines = subject.lines(|profile| {
        let marks = pool.steps.values().filter_map(|grids| {
            let cells = geometric_mean(grids.iter().map(|grid| grid.cells()))?;
            mark(cells, grids, &profile.timed.solver, profile.timed.scope)
        });
        marks.collect()
    });
    Chart {
        name: String::new(),
        title: String::new(),
        subtitle: subject.subtitle(covered),
        x: Axis::cells(),
        y: Axis::time(""),
        lines,
    }
}

fn parameter_chart(subject: &Subject, family: &str, name: &str, pool: &Pool<Value>) -> Chart {
    let numbers: Option<Vec<_>> = pool.steps.keys().map(|value| value.number()).collect();
    let mut steps: Vec<_> = pool.steps.iter().collect();
    if numbers.is_none() {
        steps.sort_by(|(_, a), (_, b)| typical_time(b).total_cmp(&typical_time(a)));
    }
    let rows = (0..steps.len()).map(|row| row as f64).collect();
    let positions = numbers.clone().unwrap_or(rows);
    let lines = subject.lines(|profile| {
        let marks = positions.iter().zip(&steps).filter_map(|(&position, (_, grids))| {
            mark(position, grids, &profile.timed.solver, profile.timed.scope)
        });
        marks.collect()
    });
    let (x, y) = match numbers {
        Some(numbers) => (number_axis(name, &numbers), Axis::time("")),
        None => {
            (Axis::time(""), Axis::Names(steps.iter().map(|(value, _)| value.text()).collect()))
        }
    };
    let size = pool.grids().next().map(|grid| grid.facts.size.to_string()).unwrap_or_default();
    Chart {
        name: format!("{}-{family}-{name}", subject.problem),
        title: format!("{}, {family}: time against {name}", subject.problem),
        subtitle: subject.subtitle(&format!("{size}, {}", pool.coverage())),
        x,
        y,
        lines,
    }
}

/// Of all right answers on these grids, as a geometric mean.
fn typical_time(grids: &[ValidGrid]) -> f64 {
    let times = grids.iter().flat_map(|grid| grid.runs).filter_map(Run::time);
    geometric_mean(times.map(nanoseconds)).unwrap_or_default()
}

/// `numbers` are in order.
fn number_axis(name: &str, numbers: &[f64]) -> Axis {
    match numbers {
        [first, .., last] if *first > 0.0 && last / first >= WIDE_SPAN => Axis::log(name),
        _ => Axis::Linear { name: name.into() },
    }
}

/// A solver's time on the grids of one step. There is none unless it has a time on each.
fn mark(position: f64, grids: &[ValidGrid], solver: &str, scope: Scope) -> Option<Mark> {
    let samples = grids.iter().map(|grid| Series::of_solver(grid.runs, solver)?.times(scope));
    let samples: Vec<Sample> = samples.collect::<Option<_>>()?;
    Some(Mark {
        position,
        value: geometric_mean(samples.iter().map(Sample::median))?,
        low: samples.iter().map(Sample::lower_quartile).reduce(f64::min)?,
        high: samples.iter().map(Sample::upper_quartile).reduce(f64::max)?,
    })
}

impl<'a, Step: Ord + Copy> Pool<'a, Step> {
    /// Of the sweeps with the most steps, and among those of the steps that most of them share.
    fn of_longest(sweeps: Vec<Sweep<'a, Step>>) -> Option<Self> {
        let mut pools: BTreeMap<Vec<Step>, Self> = BTreeMap::new();
        for sweep in sweeps.into_iter().filter(|sweep| sweep.len() >= 2) {
            let entry = pools.entry(sweep.keys().copied().collect());
            let pool = entry.or_insert(Self { steps: Sweep::new(), sweeps: 0 });
            pool.sweeps += 1;
            for (step, grids) in sweep {
                pool.steps.entry(step).or_default().extend(grids);
            }
        }
        pools.into_values().max_by_key(|pool| (pool.steps.len(), pool.sweeps))
    }

    fn grids(&self) -> impl Iterator<Item = ValidGrid<'a>> {
        self.steps.values().flatten().copied()
    }

    fn coverage(&self) -> String {
        let grids = count(self.grids().count(), "grid");
        match self.sweeps {
            1 => grids,
            sweeps => format!("{grids} in {sweeps} sweeps"),
        }
    }
}

impl Value<'_> {
    fn number(self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number as f64),
            Self::Word(_) => None,
        }
    }

    fn text(self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Word(word) => word.into(),
        }
    }
}

//! The charts that sort solvers or families by a figure.

use std::collections::BTreeMap;

use super::{Axis, Chart, Line, Mark, Subject, typical_time};
use crate::report::costs::Profile;
use crate::report::statistics::{GeometricMean, Sample, geometric_mean};
use crate::report::view::family_name;
use crate::report::view::summary::marked_programs;
use crate::report::{FamilyCost, SolverSummary};
use crate::results::Role;
use crate::text::count;

/// Programs that were marked go by their longest time, as on a judge. Other solvers go by their
/// typical time.
pub fn by_time(subject: &Subject) -> Chart {
    let problem = subject.problem;
    let mut programs = marked_programs(&subject.report.summary);
    programs.retain(|program| program.problem == problem);
    if !programs.is_empty() {
        let rows = programs.iter().filter_map(|program| {
            let longest = program.longest?.as_nanos().max(1) as f64;
            Some((name_with_failure(program), Mark::without_spread(longest)))
        });
        return Chart {
            name: format!("{problem}-solvers"),
            title: format!("{problem}: longest time"),
            subtitle: "on any grid, failed or not".into(),
            ..ranking(rows.collect(), Axis::time(""))
        };
    }

    let grids = subject.report.dataset.valid_grids();
    let grids = grids.filter(|grid| grid.facts.problem == problem).count();
    let whole = subject.profiles.iter().filter(|profile| profile.cases.len() == grids);
    let rows = whole.map(|profile| (subject.label(&profile.timed), time_mark(profile)));
    Chart {
        name: format!("{problem}-solvers"),
        title: format!("{problem}: time for a grid"),
        subtitle: format!("geometric mean over {}", count(grids, "grid")),
        ..ranking(rows.collect(), Axis::time(""))
    }
}

pub fn by_memory(subject: &Subject) -> Chart {
    let problem = subject.problem;
    let solvers = subject.report.summary.solvers().filter(|solver| solver.problem == problem);
    let rows = solvers.filter_map(|solver| {
        let mib = solver.peak_kib?.max(1) as f64 / 1024.0;
        Some((name_with_failure(solver), Mark::without_spread(mib)))
    });
    Chart {
        name: format!("{problem}-memory"),
        title: format!("{problem}: peak memory"),
        subtitle: "on any grid, failed or not".into(),
        ..ranking(rows.collect(), Axis::log("MB"))
    }
}

/// The family that costs the solvers most comes first.
pub fn by_family(subject: &Subject) -> Chart {
    let is_drawn = |cost: &&FamilyCost| subject.drawn.iter().any(|drawn| drawn.timed == cost.timed);
    let costs: Vec<_> = subject.report.family_costs.iter().filter(is_drawn).collect();
    let families = costliest_first(&costs);
    let lines = subject.lines(|profile| {
        let own = costs.iter().filter(|cost| cost.timed == profile.timed);
        own.filter_map(|cost| family_mark(cost, &families)).collect()
    });
    Chart {
        name: format!("{}-families", subject.problem),
        title: format!("{}: solvers by family", subject.problem),
        subtitle: subject.subtitle("the costliest first"),
        x: Axis::log("ns per cell"),
        y: Axis::Names(families.iter().map(|&family| family_name(family).into()).collect()),
        lines,
    }
}

/// A chart without its name and titles. The lowest value comes first.
fn ranking(mut rows: Vec<(String, Mark)>, x: Axis) -> Chart {
    rows.sort_by(|(_, a), (_, b)| a.value.total_cmp(&b.value));
    let (names, mut marks): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
    for (row, mark) in marks.iter_mut().enumerate() {
        mark.position = row as f64;
    }
    Chart {
        name: String::new(),
        title: String::new(),
        subtitle: String::new(),
        x,
        y: Axis::Names(names),
        lines: vec![Line { label: String::new(), colour: 0, marks }],
    }
}

/// A program that crashes at once must not look like the best.
fn name_with_failure(solver: &SolverSummary) -> String {
    match solver.verdict() {
        verdict if verdict.is_failure() => format!("{} ({verdict})", solver.name),
        _ => solver.name.to_string(),
    }
}

fn time_mark(profile: &Profile) -> Mark {
    let [low, high] = [Sample::lower_quartile, Sample::upper_quartile].map(|quartile| {
        geometric_mean(profile.cases.iter().map(|case| quartile(&case.times))).unwrap_or_default()
    });
    Mark { position: 0.0, value: typical_time(profile), low, high }
}

fn family_mark(cost: &FamilyCost, families: &[&str]) -> Option<Mark> {
    let row = families.iter().position(|&family| family == cost.family)?;
    let (low, high) = cost.quartiles;
    Some(Mark { position: row as f64, value: cost.ns_per_cell, low, high })
}

fn costliest_first<'a>(costs: &[&'a FamilyCost]) -> Vec<&'a str> {
    let has_solvers_under_test = costs.iter().any(|cost| cost.timed.role == Role::Solver);
    let mut means: BTreeMap<&str, GeometricMean> = BTreeMap::new();
    for cost in costs {
        let mean = means.entry(&cost.family).or_default();
        if cost.timed.role == Role::Solver || !has_solvers_under_test {
            mean.add(cost.ns_per_cell);
        }
    }
    let means = means.into_iter().map(|(family, mean)| (family, mean.value().unwrap_or_default()));
    let mut means: Vec<_> = means.collect();
    means.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    means.into_iter().map(|(family, _)| family).collect()
}

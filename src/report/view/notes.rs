//! The sentences around the tables: what was run, and reasons for doubt.

use super::FEW_ROWS;
use super::marks::is_marked;
use crate::order;
use crate::report::Summary;
use crate::report::times::Times;
use crate::report::units::percent;
use crate::results::{Mode, Role, Setting};
use crate::text::{count, first_few, printable};

/// Above this spread, a median is not to be published.
const LARGE_SPREAD: f64 = 0.15;

/// What to do about times that vary too much from run to run, if some do.
pub fn spread(summary: &Summary) -> Option<String> {
    let spreads = summary.solvers().flat_map(|solver| {
        solver.speeds().filter_map(move |speed| Some((solver, speed.spread()?)))
    });
    let (solver, spread) = spreads.max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    (spread > LARGE_SPREAD).then(|| {
        format!(
            "the times of {} spread by {}. Close other programs, raise --runs and --warmup, or \
             quote only the ratios",
            solver.name,
            percent(spread)
        )
    })
}

/// Whether a program's times say more of starting a process than of its code.
pub fn start_up(times: &Times) -> Option<String> {
    let columns = times.columns.iter().filter(|column| column.role == Role::Solver);
    let mut hidden = columns.map(|column| (column, column.hidden_by_start_up()));
    let (column, grids) = hidden.find(|(column, grids)| 2 * grids > column.entries.len())?;
    Some(format!(
        "start-up is most of the time of {} on {grids} of {}, which hides the speed of its code. \
         If it can take larger grids, time those, as with --recipe speed and --problem",
        column.solver,
        count(column.entries.len(), "grid")
    ))
}

/// The solvers whose times the table of solvers leaves out.
pub fn partly_timed(summary: &Summary) -> Option<String> {
    let mut names = Vec::new();
    for solver in summary.under_test().filter(|solver| !is_marked(summary, solver)) {
        let most = solver.speeds().map(|speed| speed.grids()).max();
        if most.is_some_and(|most| most < summary.problems[&solver.problem]) {
            names.push(solver.name.to_string());
        }
    }
    (!names.is_empty()).then(|| {
        format!(
            "timed on only some grids, and so without a mean time: {}. `--against SOLVER` compares \
             two solvers on the grids that they share",
            first_few(order::distinct(names), FEW_ROWS)
        )
    })
}

pub fn processors(summary: &Summary) -> Vec<String> {
    distinct(summary, |setting| setting.processor.clone())
}

/// Each as `bench, floodbench 0.1.0, avx2, 1 thread`.
pub fn methods(summary: &Summary) -> Vec<String> {
    distinct(summary, method)
}

fn method(setting: &Setting) -> String {
    let command = setting.mode.map(|mode| match mode {
        Mode::Quick => "verify --quick".into(),
        Mode::Verify | Mode::Bench => mode.to_string(),
    });
    let parts = [
        command,
        (!setting.version.is_empty()).then(|| format!("floodbench {}", setting.version)),
        (!setting.simd.is_empty()).then(|| setting.simd.clone()),
        setting.threads.map(|threads| count(threads, "thread")),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

/// When the batch began, or the first and the last one. It is empty if that is not known.
pub fn started(summary: &Summary) -> String {
    let times = distinct(summary, |setting| match setting.started.strip_suffix('Z') {
        Some(utc) => format!("{} UTC", utc.replace('T', " ")),
        None => setting.started.clone(),
    });
    match times.first().zip(times.last()) {
        Some((first, last)) if first != last => format!("{first} to {last}"),
        _ => times.into_iter().collect(),
    }
}

/// What the figures were measured on, and how.
pub fn setting(summary: &Summary) -> String {
    Vec::from_iter(processors(summary).into_iter().chain(methods(summary))).join("; ")
}

pub fn mixed_settings(summary: &Summary) -> Option<String> {
    let is_mixed = processors(summary).len() > 1 || methods(summary).len() > 1;
    is_mixed.then(|| format!("the rows were not all measured alike: {}", setting(summary)))
}

fn distinct(summary: &Summary, describe: impl Fn(&Setting) -> String) -> Vec<String> {
    let texts = summary.settings().map(describe).filter(|text| !text.is_empty());
    order::distinct(texts.map(|text| printable(&text).into_owned()))
}

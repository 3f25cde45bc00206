//! The wording of a comparison with a baseline.

use std::collections::{BTreeMap, BTreeSet};

use super::summary::{findings_table, in_turns};
use super::{Room, Table, notes};
use crate::report::statistics::geometric_mean;
use crate::report::units::{factor, percent, time};
use crate::report::{Clock, Comparison, Finding, SolverChange, Summary, Trend};
use crate::text::{count, printable};

/// The machine's speed has moved if it differs by more than this.
const NOTABLE_DRIFT: f64 = 1.1;

pub fn tables(comparison: &Comparison, room: Room) -> Vec<Table> {
    vec![changes(comparison), slower_cases(comparison, room), new_mismatches(comparison, room)]
}

/// As `0 new mismatches, 1 slowdown`.
pub fn totals(comparison: &Comparison) -> String {
    let mismatches = count(comparison.new_mismatches.len(), "new mismatch");
    let mut text = format!("{mismatches}, {}", count(comparison.slowdowns(), "slowdown"));
    if comparison.inconclusive() > 0 {
        text += &format!(", {} inconclusive", comparison.inconclusive());
    }
    let missing = BTreeSet::from_iter(comparison.missing.iter().map(|missing| &missing.solver));
    if !missing.is_empty() {
        text += &format!(", {} missing", count(missing.len(), "solver"));
    }
    if comparison.is_cut_short {
        text += ", but the new run is cut short";
    }
    text
}

pub fn trend_name(trend: Trend) -> &'static str {
    match trend {
        Trend::Faster => "faster",
        Trend::Unchanged => "ok",
        Trend::Inconclusive => "inconclusive",
        Trend::Slower => "SLOWER",
    }
}

pub fn clock_name(clock: Clock) -> &'static str {
    match clock {
        Clock::Processor => "cpu",
        Clock::Wall => "wall",
    }
}

fn changes(comparison: &Comparison) -> Table {
    let columns =
        ["problem", "solver", "verdict", ">new/old", ">drift removed", ">noise", ">grids", "clock"];
    let mut table = Table::new("Against the baseline", columns);
    for solver in &comparison.solvers {
        let overall = solver.overall;
        table.add([
            solver.timed.problem.to_string(),
            solver.timed.solver.to_string(),
            verdict(solver),
            factor(overall.raw),
            overall.corrected().map(factor).unwrap_or_default(),
            percent(overall.noise),
            solver.grids.to_string(),
            clock_name(overall.clock).into(),
        ]);
        table.stress_last_row_if(solver.trend() == Trend::Slower);
    }
    table.without_empty_columns().noted("Ratios of best runs, as geometric means over the grids.")
}

fn verdict(solver: &SolverChange) -> String {
    let name = trend_name(solver.trend());
    if solver.trend() == solver.overall.trend {
        return name.into();
    }
    format!("{name} on {}", count(solver.slower_cases.len(), "grid"))
}

fn slower_cases(comparison: &Comparison, room: Room) -> Table {
    let mut cases = Vec::new();
    for solver in &comparison.solvers {
        cases.extend(solver.slower_cases.iter().map(|case| (&solver.timed.solver, case)));
    }
    cases.sort_by(|(_, a), (_, b)| b.ratio().total_cmp(&a.ratio()));
    let mut table = Table::new("Slower cases", ["file", "solver", ">old", ">new", ">new/old"]);
    for (solver, case) in cases.iter().take(room.rows()) {
        let ratio = factor(case.ratio());
        table.add([case.grid.as_str(), solver, &time(case.old_ns), &time(case.new_ns), &ratio]);
    }
    table.out_of(cases.len())
}

fn new_mismatches(comparison: &Comparison, room: Room) -> Table {
    let mut by_solver: BTreeMap<&str, Vec<Finding>> = BTreeMap::new();
    for finding in &comparison.new_mismatches {
        by_solver.entry(&finding.solver).or_default().push(finding.clone());
    }
    let lists: Vec<_> = by_solver.values().map(Vec::as_slice).collect();
    let table = findings_table("New mismatches", in_turns(&lists, room.rows()));
    table.out_of(comparison.new_mismatches.len())
}

/// Each without its capital and its full stop.
pub fn notes(comparison: &Comparison, old: &Summary, new: &Summary) -> Vec<String> {
    let mut notes = Vec::new();
    for missing in &comparison.missing {
        notes.push(format!(
            "{} is missing from the new run on {} of the baseline. Run it under the same name, \
             and in the same way, or make a new baseline",
            printable(&missing.solver),
            count(missing.grids, &format!("{} grid", missing.problem))
        ));
    }
    if comparison.only_in_baseline + comparison.only_in_new > 0 {
        notes.push(format!(
            "not compared: {} only in the baseline, {} only in the new run",
            count(comparison.only_in_baseline, "grid"),
            comparison.only_in_new
        ));
    }
    if comparison.inconclusive() > 0 {
        notes.push(
            "inconclusive means that one figure says slower and another does not, or that only wall time \
             does and the machine was not shown to be quiet. Run bench for both versions again \
             on a quiet machine, or time the two in one bench with --against"
                .into(),
        );
    }
    notes.extend(different_settings(old, new));
    notes.extend(drift(comparison));
    notes
}

fn different_settings(old: &Summary, new: &Summary) -> Option<String> {
    let difference = if differ(&notes::processors(old), &notes::processors(new)) {
        "come from different processors"
    } else if differ(&notes::methods(old), &notes::methods(new)) {
        "were measured differently"
    } else {
        return None;
    };
    let settings = format!("Baseline: {}. New: {}", notes::setting(old), notes::setting(new));
    Some(format!("the runs {difference}. {settings}"))
}

fn differ(old: &BTreeSet<String>, new: &BTreeSet<String>) -> bool {
    old != new && !old.is_empty() && !new.is_empty()
}

fn drift(comparison: &Comparison) -> Option<String> {
    let drifts = comparison.solvers.iter().filter_map(|solver| solver.overall.drift);
    match geometric_mean(drifts) {
        Some(drift) if drift.max(drift.recip()) > NOTABLE_DRIFT => {
            Some(format!("reference moved: it takes {} as long as in the baseline", factor(drift)))
        }
        None if !comparison.solvers.is_empty() => {
            Some("the runs share no times of reference, so no drift is removed".into())
        }
        _ => None,
    }
}

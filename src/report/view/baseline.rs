//! The wording of a comparison with a baseline.

use super::summary::findings_table;
use super::{FEW_ROWS, Table, against, notes, problem_name};
use crate::order::{self, Order, grouped};
use crate::report::Summary;
use crate::report::baseline::{Baseline, Change, Trend};
use crate::report::statistics::geometric_mean;
use crate::report::units::{factor, memory, time};
use crate::text::{count, first_few};

/// The machine's speed has moved if it differs by more than this.
const NOTABLE_DRIFT: f64 = 1.1;

/// Some may be empty.
pub fn tables(baseline: &Baseline, summary: &Summary, most: usize) -> Vec<Table> {
    let by_solver = grouped(&baseline.new_mismatches, |finding| &finding.solver);
    let by_solver = by_solver.into_iter().map(|(_, findings)| findings);
    let mismatches = findings_table("New mismatches", &Vec::from_iter(by_solver), most);
    vec![
        changes(baseline, summary),
        memory_increases(baseline, summary),
        slower_cases(baseline, most),
        mismatches.out_of(baseline.new_mismatches.len()),
    ]
}

/// As `0 new mismatches, 1 slowdown`.
pub fn totals(baseline: &Baseline) -> String {
    let mismatches = count(baseline.new_mismatches.len(), "new mismatch");
    let mut text = format!("{mismatches}, {}", count(baseline.slowdowns(), "slowdown"));
    if baseline.inconclusive() > 0 {
        text += &format!(", {} inconclusive", baseline.inconclusive());
    }
    if baseline.memory_increases() > 0 {
        text += &format!(", {}", count(baseline.memory_increases(), "memory increase"));
    }
    let missing = order::distinct(baseline.missing.keys().map(|(_, solver)| solver));
    if !missing.is_empty() {
        text += &format!(", {} missing", count(missing.len(), "solver"));
    }
    if baseline.is_cut_short {
        text += ", but the new run is cut short";
    }
    text
}

/// Where each solver that is slower has lost most.
pub fn outliers(baseline: &Baseline) -> Vec<String> {
    let slower = baseline.changes.iter().filter(|change| change.trend() == Trend::Slower);
    let outlier =
        |it: &Change| against::outlier(it.column.solver, "in the baseline", &it.comparison);
    slower.filter_map(outlier).take(FEW_ROWS).collect()
}

pub fn trend_name(trend: Trend) -> &'static str {
    match trend {
        Trend::Faster => "faster",
        Trend::Unchanged => "ok",
        Trend::Inconclusive => "inconclusive",
        Trend::Slower => "SLOWER",
    }
}

fn changes(baseline: &Baseline, summary: &Summary) -> Table {
    let columns =
        ["problem", "solver", "verdict", ">old", ">new", ">new/old", ">drift removed", "worst on"];
    let mut table = Table::new("Against the baseline", columns);
    for change in &baseline.changes {
        let mut verdict = trend_name(change.trend()).to_owned();
        if change.trend() != change.overall {
            verdict += &format!(" on {}", count(change.slower_cases.len(), "grid"));
        }
        let ratio = change.comparison.ratio;
        table.add([
            problem_name(summary, change.column.problem),
            change.column.solver,
            &verdict,
            &time(ratio.base_ns),
            &time(ratio.own_ns),
            &factor(ratio.value()),
            &change.corrected().map(factor).unwrap_or_default(),
            &against::worst(&change.comparison),
        ]);
        table.stress_last_row_if(change.trend() == Trend::Slower);
    }
    table
        .without_empty_columns()
        .noted("Times are geometric means over the grids; above 1 is slower.")
}

fn memory_increases(baseline: &Baseline, summary: &Summary) -> Table {
    let mut table =
        Table::new("More memory", ["problem", "solver", ">old peak", ">new peak", ">new/old"]);
    for Change { column, peaks_kib, .. } in
        baseline.changes.iter().filter(|it| it.needs_more_memory)
    {
        let Some((old, new)) = *peaks_kib else { continue };
        let (problem, ratio) =
            (problem_name(summary, column.problem), new as f64 / old.max(1) as f64);
        table.add([problem, column.solver, &memory(old), &memory(new), &factor(ratio)]);
    }
    table.without_empty_columns()
}

fn slower_cases(baseline: &Baseline, most: usize) -> Table {
    let mut cases = Vec::new();
    for Change { column, slower_cases, .. } in &baseline.changes {
        cases.extend(
            slower_cases.iter().map(|(old, new)| (new.time() / old.time(), column, old, new)),
        );
    }
    cases.order_by(|a, b| b.0.total_cmp(&a.0));
    let mut table = Table::new("Slower cases", ["file", "solver", ">old", ">new", ">new/old"]);
    for &(ratio, column, old, new) in cases.iter().take(most) {
        table.add([new.name, column.solver, &time(old.time()), &time(new.time()), &factor(ratio)]);
    }
    table.out_of(cases.len())
}

/// Each without its capital and its full stop.
pub fn notes(baseline: &Baseline, old: &Summary, new: &Summary) -> Vec<String> {
    let mut notes = Vec::new();
    for (&(problem, solver), &grids) in &baseline.missing {
        notes.push(format!(
            "{solver} is missing from the new run on {} of the baseline. Run it under the same \
             name, and in the same way, or make a new baseline",
            count(grids, &format!("{problem} grid"))
        ));
    }
    if !baseline.new_solvers.is_empty() {
        let names = baseline.new_solvers.iter().map(|&name| name.into()).collect();
        notes.push(format!(
            "not compared, as the baseline lacks them: {}",
            first_few(names, FEW_ROWS)
        ));
    }
    for (grids, run) in [(baseline.only_in_baseline, "baseline"), (baseline.only_in_new, "new run")]
    {
        if grids > 0 {
            notes.push(format!("not compared: {} only in the {run}", count(grids, "grid")));
        }
    }
    if baseline.inconclusive() > 0 {
        notes.push(
            "inconclusive means that some figures say slower and others do not. Run bench for both \
             versions again on a quiet machine, or time the two in one bench with --against"
                .into(),
        );
    }
    notes.extend(different_settings(old, new));
    notes.extend(drift(baseline));
    notes
}

fn different_settings(old: &Summary, new: &Summary) -> Option<String> {
    let differ = |of: fn(&Summary) -> Vec<String>| {
        of(old) != of(new) && !of(old).is_empty() && !of(new).is_empty()
    };
    let difference = if differ(notes::processors) {
        "come from different processors"
    } else if differ(notes::methods) {
        "were measured differently"
    } else {
        return None;
    };
    let settings = format!("Baseline: {}. New: {}", notes::setting(old), notes::setting(new));
    Some(format!("the runs {difference}. {settings}"))
}

fn drift(baseline: &Baseline) -> Option<String> {
    let drifts: Vec<_> = baseline.changes.iter().filter_map(|change| change.drift).collect();
    if drifts.is_empty() && !baseline.changes.is_empty() {
        return Some("the runs share no times of reference, so no drift is removed".into());
    }
    let drift = geometric_mean(drifts);
    (drift.max(drift.recip()) > NOTABLE_DRIFT)
        .then(|| format!("reference moved: it takes {} as long as in the baseline", factor(drift)))
}

//! The report as JSON, for a script. docs/report-json.md lists the keys.

use serde_json::{Value, json};

use super::Report;
use super::baseline::trend_name;
use super::report::MANY_CASES;
use crate::report::against::Against;
use crate::report::baseline::{Baseline, Change};
use crate::report::dataset::known;
use crate::report::ratio::{Comparison, Part, Ratio};
use crate::report::times::Column;
use crate::report::{Finding, SolverSummary, Speed};
use crate::results::{Role, Setting};

/// The first key, which marks the file as ours. Its value is the version of the layout.
const MARK: &str = "\"floodbench_report\":";

#[derive(serde::Serialize)]
struct Document {
    floodbench_report: u32,
    #[serde(flatten)]
    rest: Value,
}

pub fn render(report: &Report) -> String {
    let summary = report.summary;
    let rest = json!({
        "passed": !report.has_findings(),
        "headline": report.headline(),
        "conclusions": report.conclusions(),
        "notes": report.notes(),
        "grids": summary.grids(),
        "mismatches": summary.mismatches(),
        "invalid": summary.invalid(),
        "blank_mismatches": summary.blank_mismatches(),
        "without_stored_answer": summary.without_stored_answer(),
        "settings": Value::from_iter(summary.settings().map(setting)),
        "solvers": Value::from_iter(summary.solvers().map(solver)),
        "first_invalid": Value::from_iter(summary.first_invalid().iter().map(finding)),
        "against": report.against.as_ref().map(against),
        "baseline": report.baseline.as_ref().map(|(_, own)| baseline(own)),
        "families": families(report),
        "growth": growth(report),
        "slowest": slowest(report),
    });
    let document = Document { floodbench_report: 2, rest };
    serde_json::to_string_pretty(&document).expect("all keys are text") + "\n"
}

pub fn has_our_mark(start: &[u8]) -> bool {
    let inside = start.strip_prefix(b"{");
    inside.is_some_and(|inside| inside.trim_ascii_start().starts_with(MARK.as_bytes()))
}

fn setting(setting: &Setting) -> Value {
    json!({
        "mode": setting.mode,
        "started": known(&setting.started),
        "version": known(&setting.version),
        "processor": known(&setting.processor),
        "simd": known(&setting.simd),
        "threads": setting.threads,
    })
}

fn solver(solver: &SolverSummary) -> Value {
    let role = match solver.role {
        Role::Reference => "reference",
        Role::Solver => "solver",
        Role::StoredAnswer => "stored",
    };
    json!({
        "problem": solver.problem.0,
        "solver": *solver.name,
        "role": role,
        "verdict": solver.verdict(),
        "grids": solver.grids(),
        "grids_passed": solver.passed(),
        "mark": solver.mark(),
        "grids_by_verdict": solver.verdicts,
        "longest_ns": solver.longest.map(|time| time.as_nanos() as u64),
        "peak_kib": solver.peak_kib,
        "mistake": solver.mistake,
        "first_failures": Value::from_iter(solver.first_failures.iter().map(finding)),
        "speeds": Value::from_iter(solver.speeds().map(speed)),
    })
}

fn speed(speed: &Speed) -> Value {
    json!({
        "scope": speed.scope(),
        "grids": speed.grids(),
        "runs": speed.runs(),
        "time_ns": speed.time_ns(),
        "ns_per_cell": speed.ns_per_cell(),
        "spread": speed.spread(),
        "speed_up": speed.speed_up(),
    })
}

fn finding(finding: &Finding) -> Value {
    json!({
        "file": finding.grid,
        "solver": known(&finding.solver),
        "verdict": finding.verdict,
        "detail": finding.detail,
    })
}

fn against(against: &Against) -> Value {
    let rivals = against.rivals.iter().map(|(solver, own)| {
        let exceptions = Value::from_iter(own.exceptions().iter().map(family));
        let is_clear = own.ratio.is_clear();
        joined(
            comparison(own),
            json!({ "solver": solver, "is_clear": is_clear, "exceptions": exceptions }),
        )
    });
    json!({ "base": against.base, "solvers": Value::from_iter(rivals), "unmatched": against.unmatched })
}

fn comparison(comparison: &Comparison) -> Value {
    let worst = comparison.worst.map(|worst| {
        joined(family(&worst), json!({ "rows": worst.size.rows, "cols": worst.size.cols }))
    });
    joined(ratio(comparison.ratio), json!({ "grids": comparison.grids, "worst": worst }))
}

fn family(part: &Part) -> Value {
    joined(ratio(part.ratio), json!({ "problem": part.problem.0, "family": known(part.family) }))
}

fn ratio(ratio: Ratio) -> Value {
    json!({ "time_ratio": ratio.value(), "interval": ratio.interval() })
}

fn baseline(baseline: &Baseline) -> Value {
    let missing = baseline.missing.iter().map(|((problem, solver), grids)| {
        json!({ "problem": problem.0, "solver": solver, "grids": grids })
    });
    json!({
        "threshold": baseline.threshold,
        "slowdowns": baseline.slowdowns(),
        "solvers": Value::from_iter(baseline.changes.iter().map(change)),
        "new_mismatches": Value::from_iter(baseline.new_mismatches.iter().map(finding)),
        "missing": Value::from_iter(missing),
        "new_solvers": baseline.new_solvers,
        "is_cut_short": baseline.is_cut_short,
        "grids_only_in_baseline": baseline.only_in_baseline,
        "grids_only_in_new": baseline.only_in_new,
    })
}

fn change(change: &Change) -> Value {
    let cases = change
        .slower_cases
        .iter()
        .map(|(old, new)| json!({ "file": new.name, "old_ns": old.time(), "new_ns": new.time() }));
    let ratio = change.comparison.ratio;
    let own = json!({
        "clock": if change.is_on_wall_time { "wall" } else { "charged" },
        "raw_ratio": ratio.value(),
        "corrected_ratio": change.corrected(),
        "noise": ratio.margin.map(|margin| margin - 1.0),
        "verdict": trend_name(change.trend()).to_lowercase(),
        "slower_cases": Value::from_iter(cases),
        "peaks_kib": change.peaks_kib,
        "needs_more_memory": change.needs_more_memory,
    });
    of_column(change.column, joined(comparison(&change.comparison), own))
}

fn families(report: &Report) -> Value {
    let mut costs = Vec::new();
    for columns in report.times.columns.chunk_by(|a, b| a.problem == b.problem) {
        let families = report.dataset.families_of(columns[0].problem);
        for column in columns {
            for (family, grids) in &families {
                let Some(cost) = column.ns_per_cell_on(grids) else { continue };
                let own =
                    json!({ "family": known(family), "grids": grids.len(), "ns_per_cell": cost });
                costs.push(of_column(column, own));
            }
        }
    }
    costs.into()
}

fn growth(report: &Report) -> Value {
    let each = report.growth().map(|(column, growth)| {
        let own = json!({
            "exponent": growth.exponent,
            "steepest_family": known(growth.steepest_family),
            "steepest_exponent": growth.steepest_exponent,
        });
        of_column(column, own)
    });
    each.collect()
}

fn slowest(report: &Report) -> Value {
    let each = report.times.slowest(MANY_CASES).into_iter().map(|(column, entry)| {
        let own = json!({
            "file": entry.name,
            "rows": entry.facts.size.rows,
            "cols": entry.facts.size.cols,
            "time_ns": entry.time(),
            "spread": entry.times.spread(),
            "ns_per_cell": entry.ns_per_cell(),
        });
        of_column(column, own)
    });
    each.collect()
}

fn of_column(column: &Column, own: Value) -> Value {
    joined(
        json!({ "problem": column.problem.0, "solver": column.solver, "scope": column.scope }),
        own,
    )
}

/// The keys of two objects in one.
fn joined(first: Value, second: Value) -> Value {
    let objects = [first, second];
    objects.iter().filter_map(Value::as_object).flat_map(Clone::clone).collect()
}

//! The report as JSON, for a script. docs/reports.md lists the keys.

use serde_json::{Value, json};

use super::Report;
use super::baseline::{clock_name, trend_name};
use super::report::{Baseline, MANY_CASES};
use crate::report::{
    Against, CaseCost, FamilyCost, Finding, Growth, Ratio, SolverChange, SolverRatio,
    SolverSummary, Speed, TimedSolver,
};
use crate::results::{Role, Setting};

/// The key that marks the file as ours. Its value is the version of the layout.
const MARK: &str = "\"floodbench_report\":";

/// The fields are the keys at the top, in order.
#[derive(serde::Serialize)]
struct Document {
    floodbench_report: u32,
    passed: bool,
    headline: String,
    conclusions: Vec<String>,
    notes: Vec<String>,
    grids: usize,
    mismatches: usize,
    invalid: usize,
    blank_mismatches: usize,
    without_stored_answer: usize,
    settings: Value,
    solvers: Value,
    first_invalid: Value,
    against: Option<Value>,
    baseline: Option<Value>,
    families: Value,
    growth: Value,
    slowest: Value,
}

pub fn render(report: &Report) -> String {
    let summary = &report.summary;
    let document = Document {
        floodbench_report: 1,
        passed: !report.has_findings(),
        headline: report.headline(),
        conclusions: report.conclusions(),
        notes: report.notes(),
        grids: summary.grids(),
        mismatches: summary.mismatches(),
        invalid: summary.invalid(),
        blank_mismatches: summary.blank_mismatches(),
        without_stored_answer: summary.without_stored_answer(),
        settings: summary.settings().map(setting).collect(),
        solvers: summary.solvers().map(solver).collect(),
        first_invalid: summary.first_invalid().iter().map(finding).collect(),
        against: report.against.as_ref().map(against),
        baseline: report.baseline.as_ref().map(baseline),
        families: report.family_costs.iter().map(family_cost).collect(),
        growth: report.growth.iter().map(growth).collect(),
        slowest: report.dataset.slowest(MANY_CASES).iter().map(case_cost).collect(),
    };
    serde_json::to_string_pretty(&document).expect("all keys are text") + "\n"
}

pub fn has_our_mark(start: &[u8]) -> bool {
    let inside = start.strip_prefix(b"{");
    inside.is_some_and(|inside| inside.trim_ascii_start().starts_with(MARK.as_bytes()))
}

/// Text that is not known is `null`.
fn known(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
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
    json!({
        "base": *against.base,
        "solvers": Value::from_iter(against.solver_ratios.iter().map(solver_ratio)),
        "unmatched": Value::from_iter(against.unmatched.iter().map(|name| &**name)),
    })
}

fn solver_ratio(solver_ratio: &SolverRatio) -> Value {
    let exceptions = solver_ratio.exceptions().into_iter().map(|each| {
        let family = json!({ "problem": each.problem.0, "family": known(&each.family) });
        joined(family, ratio(each.ratio))
    });
    let own = json!({
        "solver": *solver_ratio.solver,
        "grids": solver_ratio.grids,
        "is_clear": solver_ratio.is_clear(),
        "exceptions": Value::from_iter(exceptions),
    });
    joined(own, ratio(solver_ratio.ratio))
}

fn ratio(ratio: Ratio) -> Value {
    json!({ "time_ratio": ratio.value, "interval": ratio.interval() })
}

fn baseline(baseline: &Baseline) -> Value {
    let comparison = &baseline.comparison;
    let missing = comparison.missing.iter().map(|missing| {
        json!({ "problem": missing.problem.0, "solver": *missing.solver, "grids": missing.grids })
    });
    json!({
        "threshold": baseline.threshold,
        "slowdowns": comparison.slowdowns(),
        "solvers": Value::from_iter(comparison.solvers.iter().map(change)),
        "new_mismatches": Value::from_iter(comparison.new_mismatches.iter().map(finding)),
        "missing": Value::from_iter(missing),
        "is_cut_short": comparison.is_cut_short,
        "grids_only_in_baseline": comparison.only_in_baseline,
        "grids_only_in_new": comparison.only_in_new,
    })
}

fn change(change: &SolverChange) -> Value {
    let cases = change.slower_cases.iter();
    let cases = cases
        .map(|case| json!({ "file": case.grid, "old_ns": case.old_ns, "new_ns": case.new_ns }));
    let own = json!({
        "grids": change.grids,
        "clock": clock_name(change.overall.clock),
        "raw_ratio": change.overall.raw,
        "corrected_ratio": change.overall.corrected(),
        "noise": change.overall.noise,
        "verdict": trend_name(change.trend()).to_lowercase(),
        "slower_cases": Value::from_iter(cases),
    });
    joined(timed(&change.timed), own)
}

fn family_cost(cost: &FamilyCost) -> Value {
    let own = json!({
        "family": known(&cost.family),
        "grids": cost.grids,
        "ns_per_cell": cost.ns_per_cell,
    });
    joined(timed(&cost.timed), own)
}

fn growth(growth: &Growth) -> Value {
    let own = json!({
        "exponent": growth.exponent,
        "steepest_family": known(&growth.steepest_family),
        "steepest_exponent": growth.steepest_exponent,
    });
    joined(timed(&growth.timed), own)
}

fn case_cost(cost: &CaseCost) -> Value {
    let own = json!({
        "file": cost.grid,
        "rows": cost.size.rows,
        "cols": cost.size.cols,
        "time_ns": cost.time_ns,
        "spread": cost.spread,
        "ns_per_cell": cost.ns_per_cell(),
    });
    joined(timed(&cost.timed), own)
}

fn timed(timed: &TimedSolver) -> Value {
    json!({
        "problem": timed.problem.0,
        "solver": *timed.solver,
        "scope": timed.scope,
    })
}

/// The keys of two objects in one.
fn joined(first: Value, second: Value) -> Value {
    let objects = [first, second];
    objects.iter().filter_map(Value::as_object).flat_map(Clone::clone).collect()
}

//! Which charts a report has. Points are pooled, so a chart's size does not grow with the rows.

mod svg;
mod sweeps;

use super::{Report, costs, family_name, label, marks};
use crate::files::Kind;
use crate::order::Order;
use crate::problems::ProblemName;
use crate::report::SolverSummary;
use crate::report::ratio::{Comparison, Part};
use crate::report::statistics::{Sample, geometric_mean};
use crate::report::times::{Column, Entry};
use crate::report::units::time;

const MARK: &str = "<!-- floodbench chart -->";
const MIDDLE_HALF: &str = "A bar spans the middle half of a grid's runs.";
const INTERVAL: &str = "A bar spans the 95% interval.";

/// Values on a logarithmic scale, against names or numbers.
pub struct Chart {
    /// Made of letters, digits and hyphens.
    name: String,
    title: String,
    /// What a bar means. It is shown only if there is one.
    bars: &'static str,
    /// How a value is written.
    spell: fn(f64) -> String,
    /// Whether the values are ratios, so that 1 is in view and stands out.
    is_of_ratios: bool,
    positions: Positions,
    /// Each solver's label and marks. A ranking has one, without a label.
    lines: Vec<(String, Vec<Mark>)>,
}

/// What the marks' positions stand for.
enum Positions {
    /// The rows 0, 1, 2 and so on, from the top. The values run to the right.
    Names(Vec<String>),
    /// A quantity that runs to the right. The values run up.
    Numbers { name: String, is_logarithmic: bool },
}

#[derive(Clone, Copy)]
struct Mark {
    position: f64,
    value: f64,
    /// The ends of its bar.
    low: f64,
    high: f64,
}

impl Chart {
    /// Knows an earlier chart by its mark.
    pub const KIND: Kind =
        Kind { name: "a floodbench chart", recognises: |start| start.starts_with(MARK.as_bytes()) };

    /// A name for its file, such as `island-families.svg`.
    pub fn file_name(&self) -> String {
        format!("{}.svg", self.name)
    }

    /// The whole file.
    pub fn svg(&self) -> String {
        format!("{MARK}\n{}", svg::draw(self))
    }

    /// A chart of times, as yet without lines.
    fn new(name: String, title: String, positions: Positions) -> Self {
        let spell = |nanoseconds| time(nanoseconds).replace(".00 ", " ").replace(".0 ", " ");
        let (bars, lines) = (MIDDLE_HALF, Vec::new());
        Self { name, title, bars, spell, is_of_ratios: false, positions, lines }
    }
}

impl Mark {
    /// The geometric means of the grids' medians and of their quartiles, each over its `divisor`.
    fn of_times(position: f64, entries: &[&Entry], divisor: fn(&Entry) -> f64) -> Self {
        let [low, value, high] = [Sample::lower_quartile, Sample::median, Sample::upper_quartile]
            .map(|of| {
                geometric_mean(entries.iter().map(|entry| of(&entry.times) / divisor(entry)))
            });
        Self { position, value, low, high }
    }

    fn of_ratio(position: f64, part: &Part) -> Self {
        let value = part.ratio.value();
        let (low, high) = part.ratio.interval().unwrap_or((value, value));
        Self { position, value, low, high }
    }
}

/// Each kind of chart for all problems, before the next kind.
pub(super) fn all(report: &Report) -> Vec<Chart> {
    let problems = || report.summary.problems.keys().copied();
    let mut charts = Vec::new();
    if let Some((_, baseline)) = &report.baseline {
        for problem in problems() {
            let changes = baseline.changes.iter().filter(|change| change.column.problem == problem);
            let rivals = changes.map(|change| (change.column.solver, &change.comparison));
            charts.extend(ratios(report, problem, "baseline", "the baseline", rivals.collect()));
        }
    }
    if let Some(against) = &report.against {
        for problem in problems() {
            let rivals = against.under_test().map(|(solver, comparison)| (*solver, comparison));
            charts.extend(ratios(report, problem, "against", against.base, rivals.collect()));
        }
    }
    // A line for each of a class's programs would be noise, from one run each.
    if marks::is_of_a_class(report.summary) {
        charts.extend(problems().flat_map(|problem| rankings(report, problem)));
    } else {
        charts.extend(problems().map(|problem| families(report, problem)));
        charts.extend(problems().map(|problem| sweeps::of_size(report, problem)));
        charts.extend(problems().flat_map(|problem| sweeps::of_parameters(report, problem)));
    }
    charts.retain(|chart| chart.lines.iter().any(|(_, marks)| marks.len() >= 2));
    charts
}

/// A line for each of a problem's solvers. Those with the most right answers come first, as only
/// so many are drawn.
fn lines(
    report: &Report,
    problem: ProblemName,
    marks_of: impl Fn(&Column) -> Vec<Mark>,
) -> Vec<(String, Vec<Mark>)> {
    let mut columns: Vec<_> =
        report.times.columns.iter().filter(|it| it.problem == problem).collect();
    columns.order_by_key(|column| std::cmp::Reverse(column.entries.len()));
    columns.iter().map(|it| (label(report.summary, it.solver, it.scope), marks_of(it))).collect()
}

/// The family that costs the solvers under test most comes first.
fn families(report: &Report, problem: ProblemName) -> Chart {
    let mut families = Vec::new();
    for (family, grids) in report.dataset.families_of(problem) {
        let columns = report.times.under_test();
        let cost = geometric_mean(columns.filter_map(|column| column.ns_per_cell_on(&grids)));
        families.push((cost, family, grids));
    }
    families.order_by(|a, b| b.0.total_cmp(&a.0));
    let lines = lines(report, problem, |column| {
        let marks = families.iter().zip(0..).filter_map(|((_, _, grids), row)| {
            Some(Mark::of_times(f64::from(row), &column.entries_on(grids)?, |entry| entry.cells()))
        });
        marks.collect()
    });
    let names = Positions::Names(families.iter().map(|it| family_name(it.1).into()).collect());
    let title = costs::families_title(report, problem);
    Chart { lines, spell: svg::plain, ..Chart::new(format!("{problem}-families"), title, names) }
}

/// The rivals' times over the base's, by family with the worst first, and by size.
fn ratios(
    report: &Report,
    problem: ProblemName,
    kind: &str,
    base: &str,
    rivals: Vec<(&str, &Comparison)>,
) -> [Chart; 2] {
    let mut parts: Vec<_> = rivals.iter().flat_map(|(_, it)| &it.by_family).collect();
    parts.order_by(|a, b| b.ratio.value().total_cmp(&a.ratio.value()));
    let mut families = Vec::new();
    for part in parts {
        if part.problem == problem && !families.contains(&part.family) {
            families.push(part.family);
        }
    }
    let chart = |name: &str, by: &str, positions| Chart {
        bars: INTERVAL,
        spell: |ratio| svg::plain(ratio) + "×",
        is_of_ratios: true,
        ..Chart::new(
            format!("{problem}-{kind}-{name}"),
            format!("{problem}: time relative to {base}, by {by}"),
            positions,
        )
    };
    let names = families.iter().map(|family| family_name(family).into()).collect();
    let of_rivals = |marks_of: &dyn Fn(&Comparison) -> Vec<Mark>| {
        lines(report, problem, |column| {
            let rival = rivals.iter().find(|(solver, _)| *solver == column.solver);
            rival.map(|(_, comparison)| marks_of(comparison)).unwrap_or_default()
        })
    };
    let by_family = of_rivals(&|comparison| {
        let parts = comparison.by_family.iter().filter(|part| part.problem == problem);
        let row = |part: &Part| families.iter().take_while(|it| **it != part.family).count();
        parts.map(|part| Mark::of_ratio(row(part) as f64, part)).collect()
    });
    let by_size = of_rivals(&|comparison| {
        let parts = comparison.by_size.iter().filter(|part| part.problem == problem);
        parts.map(|part| Mark::of_ratio(part.size.cells() as f64, part)).collect()
    });
    [
        Chart { lines: by_family, ..chart("families", "family", Positions::Names(names)) },
        Chart { lines: by_size, ..chart("size", "size", Positions::cells()) },
    ]
}

impl Positions {
    fn cells() -> Self {
        Self::Numbers { name: "cells".into(), is_logarithmic: true }
    }
}

/// A class's programs by their longest time, and by their memory.
fn rankings(report: &Report, problem: ProblemName) -> [Chart; 2] {
    let ranking = |name: &str, title: &str, figure: fn(&SolverSummary) -> Option<f64>| {
        let programs = marks::programs(report.summary).filter(|it| it.problem == problem);
        let mut rows: Vec<_> = programs.filter_map(|it| Some((figure(it)?, it))).collect();
        rows.order_by(|a, b| a.0.total_cmp(&b.0));
        // A program that crashes at once must not look like the best.
        let names = rows.iter().map(|(_, program)| match program.verdict() {
            verdict if verdict.is_failure() => format!("{} ({verdict})", program.name),
            _ => program.name.to_string(),
        });
        let marks = rows.iter().zip(0..).map(|(&(value, _), row)| Mark {
            position: f64::from(row),
            value,
            low: value,
            high: value,
        });
        let (name, title) = (format!("{problem}-{name}"), format!("{problem}: {title}"));
        let lines = vec![(String::new(), marks.collect())];
        Chart { lines, ..Chart::new(name, title, Positions::Names(names.collect())) }
    };
    let longest =
        ranking("solvers", "longest time", |it| Some(it.longest?.as_nanos().max(1) as f64));
    let memory = ranking("memory", "peak memory", |it| Some(it.peak_kib?.max(1) as f64 / 1024.0));
    [longest, Chart { spell: |mib| svg::plain(mib) + " MB", ..memory }]
}

//! The wording of a [`Summary`].

use super::table::{Table, paragraphs};
use super::{FEW_ROWS, label, marks, problem_name};
use crate::order::Order;
use crate::problems::{Scope, Verdict};
use crate::report::statistics::GeometricMean;
use crate::report::summary::LARGE_CELLS;
use crate::report::units::{factor, memory, percent, time};
use crate::report::{Finding, SolverSummary, Speed, Summary};
use crate::text::count;

/// The tables of solvers, programs and findings, and the remarks on them. It ends with a line break.
pub fn summary(summary: &Summary) -> String {
    let tables: String = tables(summary, FEW_ROWS).iter().map(Table::to_string).collect();
    tables + &paragraphs(marks::remarks(summary))
}

/// As `1 mismatch, 0 invalid`.
pub fn totals(summary: &Summary) -> String {
    format!("{}, {} invalid", count(summary.mismatches(), "mismatch"), summary.invalid())
}

/// Some may be empty.
pub(super) fn tables(summary: &Summary, most_findings: usize) -> Vec<Table> {
    let mut tables = vec![marks::table(summary)];
    let is_all_marked = summary.under_test().all(|solver| marks::is_marked(summary, solver));
    if tables[0].rows.is_empty() || !is_all_marked {
        tables.push(solvers(summary));
    }
    tables.push(findings(summary, most_findings));
    tables
}

fn solvers(summary: &Summary) -> Table {
    let columns = [
        "problem",
        "solver",
        "grids",
        ">small grid",
        ">relative",
        ">large/cell",
        ">relative",
        ">spread",
        ">memory",
    ];
    let mut table = Table::new("Solvers", columns);
    for (&problem, &grids) in &summary.problems {
        // Only a speed that covers all grids can stand beside the others.
        let mut rows: Vec<(&SolverSummary, Option<&Speed>)> = Vec::new();
        for solver in summary.solvers().filter(|solver| solver.problem == problem) {
            let mut whole = solver.speeds().filter(|speed| speed.grids() == grids);
            if !marks::is_marked(summary, solver) {
                rows.push((solver, whole.next()));
                rows.extend(whole.map(|speed| (solver, Some(speed))));
            }
        }
        let speeds: Vec<_> = rows.iter().filter_map(|&(_, speed)| speed).collect();
        for (solver, speed) in rows {
            let [small, relative_small] = figure(speed, &speeds, |speed| speed.small);
            let [large, relative_large] = figure(speed, &speeds, |speed| speed.large);
            let scope = speed.map_or(Scope::Process, Speed::scope);
            table.add([
                problem_name(summary, problem).into(),
                label(summary, &solver.name, scope),
                verdicts(solver),
                small,
                relative_small,
                large,
                relative_large,
                speed.and_then(Speed::spread).map(percent).unwrap_or_default(),
                solver.peak_kib.filter(|_| scope == Scope::Process).map(memory).unwrap_or_default(),
            ]);
            table.stress_last_row_if(solver.failed() > 0);
        }
    }
    let table = table.without_empty_columns();
    let has_column = |name: &str| table.header.iter().any(|own| own.starts_with(name));
    let mut note = Vec::new();
    if has_column("small") || has_column("large") {
        note.push(format!(
            "Mean time for a small grid, and for one cell of a large grid ({LARGE_CELLS}+ cells)."
        ));
    }
    if has_column("relative") {
        note.push("Relative is the time over the fastest solver's.".into());
    }
    Table { note: note.join("\n"), ..table }
}

/// A mean time, and its ratio to the least among the solvers that were timed alike.
fn figure(speed: Option<&Speed>, all: &[&Speed], mean: fn(&Speed) -> GeometricMean) -> [String; 2] {
    let Some((speed, own)) = speed.and_then(|speed| Some((speed, mean(speed).value()?))) else {
        return Default::default();
    };
    let alike = all.iter().filter(|other| other.scope() == speed.scope());
    let times: Vec<_> = alike.filter_map(|other| mean(other).value()).collect();
    let least = times.iter().copied().fold(own, f64::min);
    [time(own), if times.len() > 1 { factor(own / least) } else { String::new() }]
}

/// As `1 WA, 15 AC`, with the failures first.
fn verdicts(solver: &SolverSummary) -> String {
    let mut counts: Vec<_> = solver.verdicts.iter().collect();
    counts.order_by_key(|(verdict, _)| !verdict.is_failure());
    Vec::from_iter(counts.iter().map(|(verdict, grids)| format!("{grids} {verdict}"))).join(", ")
}

/// The first findings that the table of programs does not show. For a class, that table has all
/// that there is room for in a terminal.
fn findings(summary: &Summary, most: usize) -> Table {
    let is_crowded_out = most <= FEW_ROWS && marks::is_of_a_class(summary);
    let mut lists = vec![Vec::from_iter(summary.first_invalid())];
    let mut total = summary.invalid();
    let mut title = "First findings";
    for solver in summary.solvers().filter(|solver| solver.failed() > 0) {
        let mut shown = 0;
        if marks::is_marked(summary, solver) {
            title = "Other findings";
            shown = usize::from(solver.first_failure().is_some());
            if is_crowded_out || solver.verdict() == Verdict::Ce {
                continue;
            }
        }
        lists.push(solver.first_failures[shown..].iter().collect());
        total += solver.failed() - shown;
    }
    findings_table(title, &lists, most).out_of(total)
}

/// The lists take turns, so that a solver that fails everywhere does not crowd out the others.
pub(super) fn findings_table(title: &str, lists: &[Vec<&Finding>], most: usize) -> Table {
    let mut taken = vec![0; lists.len()];
    let turns =
        (0..most).flat_map(|turn| (0..lists.len()).filter(move |&at| turn < lists[at].len()));
    turns.take(most).for_each(|at| taken[at] += 1);
    let mut table = Table::new(title, ["verdict", "file", "solver", "detail"]);
    for finding in lists.iter().zip(taken).flat_map(|(list, taken)| &list[..taken]) {
        let Finding { verdict, grid, solver, detail, .. } = finding;
        table.add([verdict.to_string().as_str(), grid, solver, detail]);
    }
    table.without_empty_columns()
}

//! The wording of where solvers spend their time.

use super::{Report, Table, family_name, label, problem_name};
use crate::problems::ProblemName;
use crate::report::summary::is_large;
use crate::report::units::{number, percent, time};

pub fn slowest(report: &Report, most: usize) -> Table {
    let columns = ["file", "solver", ">size", ">time", ">spread", ">ns/cell"];
    let mut table = Table::new("Slowest cases, by cost per cell", columns);
    for (column, entry) in report.times.slowest(most) {
        table.add([
            entry.name.into(),
            label(report.summary, column.solver, column.scope),
            entry.facts.size.to_string(),
            time(entry.time()),
            entry.times.spread().map(percent).unwrap_or_default(),
            number(entry.ns_per_cell()),
        ]);
    }
    table.without_empty_columns()
}

pub fn growth(report: &Report) -> Table {
    let columns = ["problem", "solver", ">exponent", "steepest family", ">its exponent"];
    let mut table = Table::new("Growth", columns);
    for (column, growth) in report.growth() {
        table.add([
            problem_name(report.summary, column.problem),
            &label(report.summary, column.solver, column.scope),
            &format!("{:.2}", growth.exponent),
            family_name(growth.steepest_family),
            &format!("{:.2}", growth.steepest_exponent),
        ]);
    }
    let note = "Time grows like cells^exponent: 1 is linear, and 2 is quadratic.";
    table.without_empty_columns().noted(note)
}

/// It has a column for each solver.
pub fn families(report: &Report, problem: ProblemName) -> Table {
    let columns: Vec<_> = report.times.columns.iter().filter(|it| it.problem == problem).collect();
    let mut names = vec!["family".to_owned(), ">grids".to_owned()];
    names.extend(
        columns.iter().map(|it| format!(">{}", label(report.summary, it.solver, it.scope))),
    );
    let mut table = Table::new(&families_title(report, problem), names);
    for (family, grids) in report.dataset.families_of(problem) {
        let costs: Vec<_> = columns.iter().map(|column| column.ns_per_cell_on(&grids)).collect();
        if costs.iter().any(Option::is_some) {
            let costs = costs.into_iter().map(|cost| cost.map(number).unwrap_or_default());
            table.add(
                [family_name(family).into(), grids.len().to_string()].into_iter().chain(costs),
            );
        }
    }
    let mut table = table.without_empty_columns();
    if table.rows.iter().flatten().any(String::is_empty) {
        table.note = "A solver has a figure only where it has times on all the grids.".into();
    }
    table
}

pub fn families_title(report: &Report, problem: ProblemName) -> String {
    let has_large = report.dataset.grids_of(problem).any(|(_, facts)| is_large(facts.size));
    format!(
        "{problem}: ns per cell on {} grids, by family",
        if has_large { "large" } else { "small" }
    )
}

//! The wording of where solvers spend their time.

use std::collections::BTreeMap;

use super::{Table, family_name, notes, summary};
use crate::problems::Scope;
use crate::report::units::{number, percent, time};
use crate::report::{CaseCost, Dataset, FamilyCost, Growth, Summary, TimedSolver};

/// The slowest cases that a terminal shows.
pub(super) const FEW_CASES: usize = 5;

/// A benchmark's summary, its slowest cases, and a line on how it was measured. It ends with a
/// line break.
pub fn benchmark(dataset: &Dataset) -> String {
    let totals = dataset.summary();
    let slowest = slowest(&dataset.slowest(FEW_CASES), &totals);
    format!("{}{slowest}{}\n", summary(&totals), notes::setting(&totals))
}

/// A solver's name, and how it was timed if others were timed in another way.
pub(super) fn label(timed: &TimedSolver, summary: &Summary) -> String {
    if timed.scope == Scope::Solve && summary.solvers().any(|solver| solver.is_program) {
        return format!("{} (in memory)", timed.solver);
    }
    timed.solver.to_string()
}

pub(super) fn slowest(cases: &[CaseCost], summary: &Summary) -> Table {
    let columns = ["file", "solver", ">size", ">time", ">spread", ">ns/cell"];
    let mut table = Table::new("Slowest cases, by cost per cell", columns);
    for case in cases {
        table.add([
            case.grid.clone(),
            label(&case.timed, summary),
            case.size.to_string(),
            time(case.time_ns),
            case.spread.map(percent).unwrap_or_default(),
            number(case.ns_per_cell()),
        ]);
    }
    table.without_empty_columns()
}

pub(super) fn growth(growth: &[Growth], summary: &Summary) -> Table {
    let columns = ["problem", "solver", ">exponent", "steepest family", ">its exponent"];
    let mut table = Table::new("Growth", columns);
    for each in growth {
        table.add([
            each.timed.problem.to_string(),
            label(&each.timed, summary),
            format!("{:.2}", each.exponent),
            family_name(&each.steepest_family).into(),
            format!("{:.2}", each.steepest_exponent),
        ]);
    }
    table.noted("Time, less a process's start-up, is fitted to cells^exponent: 1 is linear.")
}

/// One table for each problem, with a column for each solver.
pub(super) fn families(costs: &[FamilyCost], summary: &Summary) -> Vec<Table> {
    let by_problem = costs.chunk_by(|a, b| a.timed.problem == b.timed.problem);
    by_problem.map(|costs| families_of_problem(costs, summary)).collect()
}

fn families_of_problem(costs: &[FamilyCost], summary: &Summary) -> Table {
    let solvers: Vec<_> = costs.chunk_by(|a, b| a.timed == b.timed).collect();
    let mut names = vec!["family".to_owned(), ">grids".to_owned()];
    names.extend(solvers.iter().map(|own| format!(">{}", label(&own[0].timed, summary))));
    let title = format!("{}: ns per cell, by family", costs[0].timed.problem);
    let mut table = Table::new(&title, names);

    let families: BTreeMap<_, _> = costs.iter().map(|cost| (&cost.family, cost.grids)).collect();
    for (family, grids) in families {
        let mut row = vec![family_name(family).to_owned(), grids.to_string()];
        for own in &solvers {
            let cost = own.iter().find(|cost| cost.family == *family);
            row.push(cost.map(|cost| number(cost.ns_per_cell)).unwrap_or_default());
        }
        table.add(row);
    }
    if table.rows.iter().flatten().any(String::is_empty) {
        table.note = "A solver has a figure only where it has times on all the grids.".into();
    }
    table
}

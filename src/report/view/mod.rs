//! The wording of results: text for a terminal, and a [`Report`] in each of its formats.

mod against;
mod baseline;
mod chart;
mod costs;
mod format;
mod html;
mod json;
mod markdown;
mod marks;
mod notes;
mod report;
mod summary;
mod table;

pub use chart::Chart;
pub use format::ReportFormat;
pub use report::Report;
pub use summary::{summary, totals};
pub use table::Table;

use super::Summary;
use super::ratio::Part;
use crate::problems::{ProblemName, Scope};
use crate::results::Role;

/// The most rows of a list that could go on and on, in a terminal and in a document.
const FEW_ROWS: usize = 10;
const MANY_ROWS: usize = 100;

fn family_name(family: &str) -> &str {
    if family.is_empty() { "(unknown)" } else { family }
}

/// As `solid at 1024x1024`.
fn family_and_size(part: &Part) -> String {
    match part.family {
        "" => part.size.to_string(),
        family => format!("{family} at {}", part.size),
    }
}

/// It is empty if there is only one problem, so that its column is left out.
fn problem_name(summary: &Summary, problem: ProblemName) -> &'static str {
    if summary.problems.len() > 1 { problem.0 } else { "" }
}

/// A solver's name, and how it was timed if others were timed in another way.
fn label(summary: &Summary, solver: &str, scope: Scope) -> String {
    let mut others = summary.solvers().filter(|solver| solver.role != Role::StoredAnswer);
    if scope == Scope::Solve && others.any(|solver| solver.is_program) {
        return format!("{solver} (in memory)");
    }
    solver.into()
}

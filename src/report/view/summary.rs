//! The wording of a [`Summary`].

use std::collections::BTreeMap;

use super::table::{self, Table};
use super::{Room, notes};
use crate::problems::{Scope, Verdict};
use crate::report::units::{duration, factor, memory, number, percent, time};
use crate::report::{Finding, ProblemSummary, SolverSummary, Speed, Summary};
use crate::results::Role;
use crate::text::count;

/// More programs than this are a class. Each one's first failure is all that a terminal shows.
const FEW_PROGRAMS: usize = 3;

/// The tables of solvers, programs and findings, and the remarks on them. It ends with a line break.
pub fn summary(summary: &Summary) -> String {
    let mut text = table::text(&tables(summary));
    text += &findings(summary, Room::Terminal).to_string();
    text.extend(notes::remarks(summary).iter().map(|remark| format!("{remark}\n")));
    text
}

/// As `1 mismatch, 0 invalid`.
pub fn totals(summary: &Summary) -> String {
    format!("{}, {} invalid", count(summary.mismatches(), "mismatch"), summary.invalid())
}

pub(super) fn tables(summary: &Summary) -> Vec<Table> {
    let mut tables = vec![programs(summary)];
    // Beside marked programs, a reference solver that did its job is no news.
    let mut others = summary.solvers().filter(|solver| !is_marked(summary, solver));
    let has_news = others.any(|solver| solver.role != Role::Reference || solver.failed() > 0);
    if has_news || marked_programs(summary).is_empty() {
        tables.extend([solvers(summary), partly_timed(summary)]);
    }
    tables
}

/// The programs that are marked as a judge would, not compared for speed.
pub(super) fn marked_programs(summary: &Summary) -> Vec<&SolverSummary> {
    summary.solvers().filter(|solver| is_marked(summary, solver)).collect()
}

pub(super) fn is_of_a_class(summary: &Summary) -> bool {
    marked_programs(summary).len() > FEW_PROGRAMS
}

fn is_marked(summary: &Summary, solver: &SolverSummary) -> bool {
    solver.is_program && summary.is_verification()
}

/// It stays empty if there is only one, so that its column is left out.
fn problem_cell(summary: &Summary, solver: &SolverSummary) -> String {
    if summary.problems().len() > 1 { solver.problem.to_string() } else { String::new() }
}

fn programs(summary: &Summary) -> Table {
    let columns = [
        "problem",
        "program",
        "verdict",
        ">passed",
        ">skipped",
        ">longest",
        ">memory",
        "first failure",
    ];
    let mut table = Table::new("Programs", columns);
    for program in marked_programs(summary) {
        table.add([
            problem_cell(summary, program),
            program.name.to_string(),
            program.verdict().to_string(),
            format!("{}/{}", program.passed(), program.grids()),
            if program.skipped() > 0 { program.skipped().to_string() } else { String::new() },
            program.longest.map(duration).unwrap_or_default(),
            program.peak_kib.map(memory).unwrap_or_default(),
            first_failure(program),
        ]);
        table.stress_last_row_if(program.failed() > 0);
    }
    let note =
        "Counts are of grids. Longest and memory are the highest on any grid, failed or not.";
    table.without_empty_columns().noted(note)
}

fn first_failure(program: &SolverSummary) -> String {
    let Some(failure) = program.first_failures.first() else { return String::new() };
    let mut text = match failure.verdict {
        Verdict::Ce => failure.detail.clone(),
        _ => format!("{}: {}", failure.grid, failure.detail),
    };
    if let Some(mistake) = &program.mistake {
        text += &format!("; answers like wrong:{}", mistake.trim_start_matches("wrong:"));
    }
    text
}

fn solvers(summary: &Summary) -> Table {
    let columns = [
        "problem",
        "solver",
        "grids",
        ">time",
        ">speed-up",
        ">spread",
        ">ns/cell",
        ">memory",
        ">runs",
    ];
    let mut table = Table::new("Solvers", columns);
    for problem in summary.problems() {
        let mut rows = solver_rows(summary, problem);
        if !summary.is_verification() {
            rows.sort_by(|a, b| a.time_ns().total_cmp(&b.time_ns()));
        }
        for row in &rows {
            table.add(row.cells(summary, problem));
            table.stress_last_row_if(row.solver.failed() > 0);
        }
    }
    let note = "Time, and speed-up over reference: geometric means over the grids. \
                ns/cell: all time over all cells.";
    table.without_empty_columns().noted(note)
}

struct SolverRow<'a> {
    solver: &'a SolverSummary,
    /// Only one that covers all grids, so that the figures in a column can be compared.
    speed: Option<&'a Speed>,
}

fn solver_rows<'a>(summary: &Summary, problem: &'a ProblemSummary) -> Vec<SolverRow<'a>> {
    let mut rows = Vec::new();
    for solver in problem.solvers.iter().filter(|solver| !is_marked(summary, solver)) {
        let whole: Vec<_> =
            solver.speeds().filter(|speed| speed.grids() == problem.grids).collect();
        if whole.is_empty() {
            rows.push(SolverRow { solver, speed: None });
        }
        rows.extend(whole.into_iter().map(|speed| SolverRow { solver, speed: Some(speed) }));
    }
    rows
}

impl SolverRow<'_> {
    fn time_ns(&self) -> f64 {
        self.speed.map_or(f64::INFINITY, Speed::time_ns)
    }

    fn cells(&self, summary: &Summary, problem: &ProblemSummary) -> [String; 9] {
        let Self { solver, speed } = *self;
        let runs = speed.filter(|_| !summary.is_verification()).map(Speed::runs);
        let is_in_memory = speed.is_some_and(|speed| speed.scope() == Scope::Solve);
        [
            problem.problem.to_string(),
            label(summary, solver, speed),
            verdicts(solver),
            speed.map(Speed::time_ns).map(time).unwrap_or_default(),
            speed.and_then(Speed::speed_up).map(factor).unwrap_or_default(),
            speed.and_then(Speed::spread).map(percent).unwrap_or_default(),
            speed.map(Speed::ns_per_cell).map(number).unwrap_or_default(),
            solver.peak_kib.filter(|_| !is_in_memory).map(memory).unwrap_or_default(),
            runs.map(|runs| runs.to_string()).unwrap_or_default(),
        ]
    }
}

/// The solvers that failed, skipped or were not given some grids.
fn partly_timed(summary: &Summary) -> Table {
    let columns = ["problem", "solver", ">grids", ">time", ">speed-up", ">ns/cell"];
    let mut table = Table::new("Timed on only some grids", columns);
    for problem in summary.problems() {
        for solver in problem.solvers.iter().filter(|solver| !is_marked(summary, solver)) {
            for speed in solver.speeds().filter(|speed| speed.grids() < problem.grids) {
                table.add([
                    problem.problem.to_string(),
                    label(summary, solver, Some(speed)),
                    format!("{} of {}", speed.grids(), problem.grids),
                    time(speed.time_ns()),
                    speed.speed_up().map(factor).unwrap_or_default(),
                    number(speed.ns_per_cell()),
                ]);
            }
        }
    }
    table.without_empty_columns().noted("Each row covers its own grids, so rows do not compare.")
}

/// A solver's name, and how it was timed if others in its table were timed in another way.
fn label(summary: &Summary, solver: &SolverSummary, speed: Option<&Speed>) -> String {
    let mut listed = summary.solvers().filter(|other| !is_marked(summary, other));
    let is_in_memory = speed.is_some_and(|speed| speed.scope() == Scope::Solve);
    if is_in_memory && listed.any(|other| other.is_program) {
        return format!("{} (in memory)", solver.name);
    }
    solver.name.to_string()
}

/// As `1 WA, 15 AC`, with the failures first.
fn verdicts(solver: &SolverSummary) -> String {
    let mut counts: Vec<_> = solver.verdicts.iter().collect();
    counts.sort_by_key(|(verdict, _)| !verdict.is_failure());
    let counts: Vec<_> =
        counts.iter().map(|(verdict, grids)| format!("{grids} {verdict}")).collect();
    counts.join(", ")
}

/// The first findings that the table of programs does not show. Solvers take turns, so that one
/// that fails everywhere does not crowd out the others.
pub(super) fn findings(summary: &Summary, room: Room) -> Table {
    let is_crowded_out = room == Room::Terminal && is_of_a_class(summary);
    let mut lists = vec![summary.first_invalid()];
    let mut total = summary.invalid();
    for solver in summary.solvers().filter(|solver| solver.failed() > 0) {
        if !is_marked(summary, solver) {
            lists.push(&solver.first_failures);
            total += solver.failed();
        } else if !is_crowded_out && solver.verdict() != Verdict::Ce {
            lists.push(&solver.first_failures[1..]);
            total += solver.failed() - 1;
        }
    }
    let title =
        if marked_programs(summary).is_empty() { "First findings" } else { "Other findings" };
    findings_table(title, in_turns(&lists, room.rows())).out_of(total)
}

/// As many from the start of each list as fit in `most`, list by list.
pub(super) fn in_turns<'a>(lists: &[&'a [Finding]], most: usize) -> Vec<&'a Finding> {
    let mut taken = vec![0; lists.len()];
    let turns =
        (0..most).flat_map(|turn| (0..lists.len()).filter(move |&at| turn < lists[at].len()));
    turns.take(most).for_each(|at| taken[at] += 1);
    lists.iter().zip(taken).flat_map(|(list, taken)| &list[..taken]).collect()
}

pub(super) fn findings_table(title: &str, findings: Vec<&Finding>) -> Table {
    let mut table = Table::new(title, ["verdict", "file", "solver", "detail"]);
    for finding in findings {
        let Finding { verdict, grid, solver, detail, .. } = finding;
        table.add([verdict.to_string().as_str(), grid, solver, detail]);
    }
    table.without_empty_columns()
}

/// As `12 of 30 programs passed every grid.`, if there are several.
pub(super) fn pass_rate(summary: &Summary) -> Option<String> {
    let mut passes = BTreeMap::new();
    for program in marked_programs(summary) {
        *passes.entry(&program.name).or_insert(true) &= program.passed() == program.grids();
    }
    let passing = passes.values().filter(|&&passes| passes).count();
    (passes.len() > 1).then(|| format!("{passing} of {} programs passed every grid.", passes.len()))
}

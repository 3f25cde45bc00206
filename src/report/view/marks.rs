//! Programs, marked as a judge would: a table, and a sheet for a spreadsheet.

use unicode_normalization::UnicodeNormalization;

use super::{Table, problem_name};
use crate::order::grouped;
use crate::problems::Verdict;
use crate::report::units::{duration, memory};
use crate::report::{SolverSummary, Summary};
use crate::results::Role;
use crate::results::csv::Text;
use crate::text::count;

/// More programs than this are a class.
const FEW_PROGRAMS: usize = 3;
/// Without the byte-order mark, Excel does not read the text as UTF-8.
const SHEET_HEADER: &str = "\u{feff}program,verdict,passed,grids,longest_ms,memory_mb,first_failure,cause,note,problem\r\n";

/// Whether it is a program under `verify`, which is marked and not compared for speed.
pub fn is_marked(summary: &Summary, solver: &SolverSummary) -> bool {
    solver.role == Role::Solver && solver.is_program && summary.is_verification()
}

pub fn programs(summary: &Summary) -> impl Iterator<Item = &SolverSummary> {
    summary.solvers().filter(|solver| is_marked(summary, solver))
}

pub fn is_of_a_class(summary: &Summary) -> bool {
    programs(summary).count() > FEW_PROGRAMS
}

pub fn table(summary: &Summary) -> Table {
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
    for program in programs(summary) {
        let (passed, grids) = program.mark();
        let (grid, cause) = first_failure(program);
        let place = if grid.is_empty() { String::new() } else { format!("{grid}: ") };
        let mut remarks = vec![place + &cause, excuse(summary, program)];
        remarks.retain(|remark| !remark.is_empty());
        table.add([
            problem_name(summary, program.problem).into(),
            program.name.to_string(),
            program.verdict().to_string(),
            format!("{passed}/{grids}"),
            if program.skipped() > 0 { program.skipped().to_string() } else { String::new() },
            program.longest.map(duration).unwrap_or_default(),
            program.peak_kib.map(memory).unwrap_or_default(),
            remarks.join("; "),
        ]);
        table.stress_last_row_if(program.verdict().is_failure());
    }
    let mut note = "Longest and memory are the highest on any grid, failed or not.".to_owned();
    if let Some(doubt) = summary.doubt {
        note += &format!(" Marks leave out {doubt}.");
    }
    table.without_empty_columns().noted(&note)
}

/// One row for each solver under test and problem. Each tells of the `gaps` in the results, as
/// the sheet is read without the terminal beside it.
pub fn sheet(summary: &Summary, gaps: &[String]) -> String {
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder.terminator(csv::Terminator::CRLF).from_writer(Vec::from(SHEET_HEADER));
    for program in summary.under_test() {
        let (passed, grids) = program.mark();
        let (grid, cause) = first_failure(program);
        // macOS stores a Korean name as single letters, which Excel does not join into syllables.
        let name: String = program.name.nfc().collect();
        let mut notes = Vec::from_iter(gaps.first().map(|gap| format!("not final: {gap}")));
        notes.push(excuse(summary, program));
        if program.skipped() > 0 {
            notes.push(format!("{} skipped", count(program.skipped(), "grid")));
        }
        notes.retain(|note| !note.is_empty());
        let note = notes.join("; ");
        let row = (
            Text(&name),
            program.verdict(),
            passed,
            grids,
            program.longest.map(|time| format!("{:.1}", time.as_secs_f64() * 1e3)),
            program.peak_kib.map(|kib| format!("{:.1}", kib as f64 / 1024.0)),
            Text(grid),
            Text(&cause),
            Text(&note),
            Text(program.problem.0),
        );
        writer.serialize(row).expect("a row is flat");
    }
    let bytes = writer.into_inner().expect("writing to memory succeeds");
    String::from_utf8(bytes).expect("all fields are text")
}

/// A sheet to which a teacher has added a column is no longer ours to replace.
pub fn is_our_sheet(start: &[u8]) -> bool {
    start.starts_with(SHEET_HEADER.as_bytes())
}

/// The grid and the cause, each empty if there is none.
fn first_failure(program: &SolverSummary) -> (&str, String) {
    let Some(failure) = program.first_failure() else { return Default::default() };
    let mut cause = failure.detail.clone();
    if let Some(mistake) = &program.mistake {
        cause += &format!("; answers like wrong:{}", mistake.trim_start_matches("wrong:"));
    }
    (if failure.verdict == Verdict::Ce { "" } else { &failure.grid }, cause)
}

fn excuse(summary: &Summary, program: &SolverSummary) -> String {
    let doubt = summary.doubt.filter(|_| program.excused > 0);
    doubt.map(|doubt| format!("fails on {doubt}, which costs no mark")).unwrap_or_default()
}

/// Whole sentences on how many programs passed, and on failures that cost no mark.
pub fn remarks(summary: &Summary) -> Vec<String> {
    let mut remarks = Vec::new();
    let by_name = grouped(programs(summary), |program| &program.name);
    if by_name.len() > 1 {
        let has_full_marks = |program: &&SolverSummary| {
            let (passed, grids) = program.mark();
            program.verdict() == Verdict::Ac && passed == grids
        };
        let passing = by_name.iter().filter(|(_, rows)| rows.iter().all(has_full_marks)).count();
        remarks.push(format!("{passing} of {} programs passed.", by_name.len()));
    }
    if let (Some(doubt), blank @ 1..) = (summary.doubt, summary.blank_mismatches()) {
        let mismatches = count(blank, "mismatch");
        remarks.push(format!("{mismatches} on {doubt}; the judge very likely has none like it."));
    }
    remarks
}

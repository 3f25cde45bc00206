//! `floodbench audit`

use std::path::{Path, PathBuf};

use crate::Solver;
use crate::input::Grids;
use crate::report::Table;
use crate::search::{Audit, Detection};
use crate::store::{CorpusWriter, Fate, Written};
use crate::text::{count, printable};
use anyhow::{Result, ensure};

use super::arguments::{Force, GridArgs, Resources};
use super::destination::summary;
use super::progress::Bar;
use super::solver_args::{IfUnbuilt, SolverArgs};
use super::{HasFindings, console};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  floodbench audit tests
  floodbench audit tests --program wrong-submissions -o lean")]
pub struct Args {
    /// Write a smaller corpus: a few cases that catch every mistake that the full set catches, with
    /// the samples, your own cases, and the largest, widest, tallest and deepest grids
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    grids: GridArgs,
    #[command(flatten)]
    solvers: SolverArgs,
}

impl Args {
    pub fn run(self) -> Result<HasFindings> {
        let grids = self.grids.grids(self.resources.start()?)?;
        // A program that does not compile needs no grid to catch it.
        let built = self.solvers.for_grids(&grids, IfUnbuilt::LeaveOut)?;
        let solvers: Vec<&dyn Solver> = built.iter().map(Box::as_ref).collect();
        if let Some(own) = grids.chosen_problem().filter(|problem| !problem.is_built_in()) {
            ensure!(
                !solvers.is_empty(),
                "only the built-in problems have known mistakes; give wrong programs for {own} with --program"
            );
        }
        let writer = self.writer(&grids, &solvers)?;
        let audit = Audit::of(&grids, &solvers, writer.is_some(), &Bar::for_batch())?;

        let mut text = table(&audit).to_string() + &gaps(&audit);
        text.extend(
            audit
                .invalid
                .iter()
                .map(|fault| format!("Invalid: {}\n", printable(&fault.to_string()))),
        );
        text += &console::notes(&grids);
        text += &format!("{}: {} caught.\n", count(audit.grids, "grid"), totals(&audit));
        console::print(text)?;

        if let Some((writer, folder)) = writer.zip(self.output.as_ref()) {
            let chosen: Vec<_> = audit.lean_set.keys().copied().collect();
            let written = writer.add_chosen(&grids, &chosen, &Bar::for_batch())?;
            console::print(lean_summary(&audit, &written, folder))?;
        }
        Ok(audit.detections.iter().any(Detection::is_gap) || !audit.invalid.is_empty())
    }

    fn writer(&self, grids: &Grids, solvers: &[&dyn Solver]) -> Result<Option<CorpusWriter>> {
        let Some(folder) = &self.output else { return Ok(None) };
        let guard = self.force.guard().with_inputs(self.grids.inputs(grids));
        let guard = guard.with_inputs(solvers.iter().flat_map(|solver| solver.inputs()));
        Ok(Some(CorpusWriter::open(folder, None, guard)?))
    }
}

fn is_missed(detection: &Detection) -> bool {
    detection.catches == 0
}

fn is_known_mistake(detection: &Detection) -> bool {
    detection.known.is_some()
}

fn table(audit: &Audit) -> Table {
    let mut table = Table::new("", ["problem", "mistake", ">caught by", "first"]);
    for detection in &audit.detections {
        let problem = detection.known.map_or("yours", |(problem, _)| problem.name);
        let first = match &detection.first {
            None if detection.is_gap() => "MISSED".into(),
            None => "none within the limit".into(),
            Some((grid, _)) if is_known_mistake(detection) => grid.clone(),
            Some((grid, verdict)) => format!("{verdict} on {grid}"),
        };
        table.add([problem, &detection.name, &detection.catches.to_string(), &first]);
    }
    table
}

/// What is missed, and how to catch it.
fn gaps(audit: &Audit) -> String {
    let mut text = String::new();
    for detection in audit.detections.iter().filter(|detection| is_missed(detection)) {
        text += &match detection.known {
            Some((problem, mistake)) if !detection.is_gap() => format!(
                "Not a gap, {problem} wrong:{}: no case of the judge recipe shows it within this corpus's limit.\n",
                mistake.name
            ),
            Some((problem, mistake)) => {
                format!("Missed, {problem} wrong:{}: {}\n", mistake.name, mistake.explanation)
            }
            None => {
                format!(
                    "Missed, {}: it passes every grid. If it is wrong, `stress` looks for one that shows it.\n",
                    printable(&detection.name)
                )
            }
        };
        text.extend(detection.remedy.iter().map(|case| format!("  {}\n", case.command())));
    }
    if audit.detections.iter().any(|detection| detection.remedy.is_some()) {
        text += "Each command prints a grid that closes its gap; `-o DIR` adds it to a corpus.\n";
    }
    if text.is_empty() { text } else { text + "\n" }
}

/// Each case of the smaller corpus, and below it why it stays.
fn lean_summary(audit: &Audit, written: &Written, folder: &Path) -> String {
    let mut text = String::from("\n");
    for (case, reasons) in written.placements.iter().zip(audit.lean_set.values()) {
        let name = if case.fate == Fate::Duplicate { &case.name } else { &case.input };
        text += &format!("{}\n  {}\n", printable(name), printable(&reasons.join("; ")));
    }
    text + "These cases catch every mistake that the full set catches.\n"
        + &summary(written, folder)
}

/// As `12 of 12 known mistakes and 3 of 4 programs`.
fn totals(audit: &Audit) -> String {
    let (known, own): (Vec<_>, Vec<_>) =
        audit.detections.iter().partition(|detection| is_known_mistake(detection));
    match (&known[..], &own[..]) {
        (_, []) => caught(&known, "known mistake"),
        ([], _) => caught(&own, "program"),
        _ => format!("{} and {}", caught(&known, "known mistake"), caught(&own, "program")),
    }
}

fn caught(detections: &[&Detection], noun: &str) -> String {
    let caught = detections.iter().filter(|detection| !is_missed(detection)).count();
    format!("{caught} of {}", count(detections.len(), noun))
}

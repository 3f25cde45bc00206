//! `floodbench report`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use floodbench::files::{protect_inputs, write_whole};
use floodbench::harness::printable;
use floodbench::report::units::count;
use floodbench::report::{Comparison, Results, Table, charts, page};

use super::{Found, console};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  floodbench report bench.csv -o report.html
  floodbench report new.csv --baseline old.csv")]
pub struct Args {
    /// CSVs from `verify` or `bench`, which are merged
    #[arg(value_name = "CSV", required = true)]
    csvs: Vec<PathBuf>,
    /// Fail on a mismatch that this CSV lacks, or on a slowdown against it
    #[arg(long, value_name = "CSV")]
    baseline: Option<PathBuf>,
    /// The slowdown that may pass, in percent
    #[arg(long, value_name = "PERCENT", default_value = "25%", value_parser = percent, requires = "baseline")]
    threshold: f64,
    /// Write a self-contained HTML page
    #[arg(short, long, value_name = "FILE.html")]
    output: Option<PathBuf>,
    /// Write each chart into this folder as SVG
    #[arg(long, value_name = "DIR")]
    charts: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<Found> {
        let results = Results::read(&self.csvs)?;
        let baseline = self
            .baseline
            .as_ref()
            .map(|path| Results::read(std::slice::from_ref(path)))
            .transpose()?;
        let comparison = baseline.map(|old| Comparison::of(&old, &results, self.threshold));

        let mut notes = results.gaps();
        let (found, headline) = headline(&results, comparison.as_ref(), !notes.is_empty());
        notes.extend(results.cautions());
        notes.extend(comparison.iter().flat_map(|comparison| comparison.notes.clone()));

        let text = |tables: &[Table]| tables.iter().map(Table::to_string).collect::<String>();
        let mut summary = match &comparison {
            Some(comparison) => text(&comparison.tables),
            None => {
                text(&[results.mismatches(10), results.solvers()])
                    + &text(&results.families())
                    + &text(&[results.growth(), results.slowest(5)])
            }
        };
        summary.extend(notes.iter().map(|note| format!("Note: {}.\n", printable(note))));
        console::print(format_args!("{summary}{headline}\n"))?;

        if let Some(output) = &self.output {
            self.save(output, &page(&results, comparison.as_ref(), &headline, found, &notes))?;
        }
        if let Some(folder) = &self.charts {
            fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
            let charts = charts(&results);
            ensure!(
                !charts.is_empty(),
                "no chart to draw: the rows need several families, sizes or densities"
            );
            for chart in charts {
                self.save(&folder.join(format!("{}.svg", chart.name)), &chart.svg())?;
            }
        }
        let is_empty = comparison.is_some_and(|comparison| comparison.pairs == 0);
        ensure!(
            found || !is_empty,
            "nothing to compare: no grid is timed with the same solver, other than `reference`, in both runs"
        );
        Ok(found)
    }

    fn save(&self, path: &Path, text: &str) -> Result<()> {
        protect_inputs(path, &Vec::from_iter(self.csvs.iter().chain(&self.baseline)))?;
        Ok(write_whole(path, text.as_bytes())?)
    }
}

/// Whether anything was found, and the line that says what.
fn headline(results: &Results, comparison: Option<&Comparison>, has_gaps: bool) -> (Found, String) {
    let (findings, text) = match comparison {
        Some(&Comparison { new_mismatches: wrong, slowdowns, .. }) => (
            wrong + slowdowns,
            format!("{}, {}", count(wrong, "new mismatch"), count(slowdowns, "slowdown")),
        ),
        None => {
            let (failures, invalid) = (results.failure_count(), results.invalid_count());
            (failures, format!("{}, {invalid} invalid", count(failures - invalid, "mismatch")))
        }
    };
    let gaps = if has_gaps { ", but the shards do not add up" } else { "" };
    (findings > 0 || has_gaps, format!("{}: {text}{gaps}.", count(results.grid_count(), "grid")))
}

fn percent(text: &str) -> Result<f64> {
    let number: f64 = text.strip_suffix('%').unwrap_or(text).trim().parse()?;
    ensure!(number.is_finite() && number >= 0.0, "the threshold is a percentage of 0 or more");
    ensure!(
        text.ends_with('%') || number == 0.0 || number >= 1.0,
        "write {number}% or {}%",
        number * 100.0
    );
    Ok(number / 100.0)
}

//! `floodbench report`

use std::fs;
use std::path::{Path, PathBuf};

use crate::files::Guard;
use crate::parallel;
use crate::report::Dataset;
use crate::report::view::{Chart, Report, ReportFormat};
use crate::results::csv;
use crate::text::shown;
use anyhow::{Context, Result, ensure};

use super::{HasFindings, console};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  floodbench report bench.csv -o report.html
  floodbench report bench.csv --against old
  floodbench report marks.csv -o sheet.csv
  floodbench report new.csv --baseline old.csv -o comment.md")]
pub struct Args {
    /// CSVs from `verify` or `bench`, which are merged
    #[arg(value_name = "CSV", required = true)]
    csvs: Vec<PathBuf>,
    /// Give each solver's time as a ratio to this one's, and say which is faster
    #[arg(long, value_name = "SOLVER")]
    against: Option<String>,
    /// Fail if a solver is slower or needs more memory than in this CSV, newly fails, or is missing
    #[arg(long, value_name = "CSV")]
    baseline: Option<PathBuf>,
    /// The growth of time or memory that may pass, in percent
    #[arg(long, value_name = "PERCENT", default_value = "25%", value_parser = percent, requires = "baseline")]
    threshold: f64,
    /// Write the report as a page with charts (.html), for a pull request (.md), for a script
    /// (.json), or as a sheet with one row for each program (.csv)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write each chart into this folder as SVG
    #[arg(long, value_name = "DIR")]
    charts: Option<PathBuf>,
    /// Replace a file that is not an earlier report or chart
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run(self) -> Result<HasFindings> {
        let guard = Guard::new(self.force).with_inputs(self.csvs.iter().chain(&self.baseline));
        let output = match &self.output {
            Some(path) => Some((path, checked_format(path, &guard)?)),
            None => None,
        };

        let read_baseline =
            || self.baseline.as_ref().map(|path| Dataset::read(&[path])).transpose();
        let (dataset, baseline) = parallel::both(|| Dataset::read(&self.csvs), read_baseline);
        let (mut dataset, mut baseline) = (dataset?, baseline?);
        if let Some(old) = &mut baseline {
            let doubts = old.gaps.iter().chain(&old.notes);
            dataset.notes.extend(doubts.map(|doubt| format!("in the baseline: {doubt}")));
            dataset.match_clocks(Some(old));
        }
        let old = baseline.as_ref().map(|old| (old, self.threshold));
        let outcome = Report::with(&dataset, self.against.as_deref(), old, |report| {
            self.show(report, output, &guard).map(|()| report.has_findings())
        });
        // Freeing the rows one by one would only delay the exit.
        std::mem::forget((dataset, baseline));
        outcome?
    }

    fn show(
        &self,
        report: &Report,
        output: Option<(&PathBuf, ReportFormat)>,
        guard: &Guard,
    ) -> Result<()> {
        let charts = match &self.charts {
            Some(folder) => checked_charts(report, folder, guard)?,
            None => Vec::new(),
        };
        let render = || output.map(|(path, format)| (path, format.kind(), format.render(report)));
        let (text, file) = parallel::both(|| report.text(), render);
        console::print(text)?;
        if let Some((path, kind, content)) = file {
            guard.write(path, &kind, content.as_bytes())?;
        }
        if let Some(folder) = &self.charts {
            fs::create_dir_all(folder).with_context(|| shown(folder))?;
            for chart in charts {
                guard.write(
                    &folder.join(chart.file_name()),
                    &Chart::KIND,
                    chart.svg().as_bytes(),
                )?;
            }
        }
        Ok(())
    }
}

/// The format that the ending of `path` names, if such a file may be written there.
fn checked_format(path: &Path, guard: &Guard) -> Result<ReportFormat> {
    guard.check_inputs(path)?;
    let format = ReportFormat::of_path(path).with_context(|| {
        format!("cannot write {}: a report's name ends in .html, .md, .json or .csv", shown(path))
    })?;
    // As after `-o *.csv`, where the shell makes the first CSV the output.
    ensure!(!csv::KIND.is_at(path), "{} holds results; give the report another name", shown(path));
    guard.check(path, &format.kind())?;
    Ok(format)
}

/// The charts, if all of them may be written into `folder`.
fn checked_charts(report: &Report, folder: &Path, guard: &Guard) -> Result<Vec<Chart>> {
    let charts = report.charts();
    ensure!(
        !charts.is_empty(),
        "no chart to draw: the rows need times for several families, sizes or parameters, or for a class"
    );
    if folder.exists() {
        ensure!(folder.is_dir(), "{} is a file, not a folder", shown(folder));
        for chart in &charts {
            guard.check(&folder.join(chart.file_name()), &Chart::KIND)?;
        }
    }
    Ok(charts)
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

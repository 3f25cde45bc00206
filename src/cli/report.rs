//! `floodbench report`

use std::fs;
use std::path::{Path, PathBuf};

use crate::files::Guard;
use crate::report::view::{Chart, Report, ReportFormat};
use crate::report::{Against, Dataset};
use crate::text::shown;
use anyhow::{Context, Result, ensure};

use super::{HasFindings, console};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  floodbench report bench.csv -o report.html
  floodbench report bench.csv --against old
  floodbench report new.csv --baseline old.csv -o comment.md")]
pub struct Args {
    /// CSVs from `verify` or `bench`, which are merged
    #[arg(value_name = "CSV", required = true)]
    csvs: Vec<PathBuf>,
    /// Give each solver's time as a ratio to this one's, and say which is faster
    #[arg(long, value_name = "SOLVER")]
    against: Option<String>,
    /// Fail on a slowdown against this CSV, a mismatch that it lacks, or results that are missing
    #[arg(long, value_name = "CSV")]
    baseline: Option<PathBuf>,
    /// The slowdown that may pass, in percent
    #[arg(long, value_name = "PERCENT", default_value = "25%", value_parser = percent, requires = "baseline")]
    threshold: f64,
    /// Write the report as a page with charts (.html), for a pull request (.md) or for a script
    /// (.json)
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
        let (dataset, baseline) = rayon::join(|| Dataset::read(&self.csvs), read_baseline);
        let dataset = dataset?;
        let report = self.report(&dataset, baseline?)?;
        let charts = match &self.charts {
            Some(folder) => checked_charts(&report, folder, &guard)?,
            None => Vec::new(),
        };

        console::print(report.text())?;
        if let Some((path, format)) = output {
            guard.write(path, &format.kind(), format.render(&report).as_bytes())?;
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
        Ok(report.has_findings())
    }

    fn report<'a>(&self, dataset: &'a Dataset, baseline: Option<Dataset>) -> Result<Report<'a>> {
        let mut report = Report::of(dataset);
        if let Some(base) = &self.against {
            report.set_against(Against::of(dataset, base)?);
        }
        if let Some(baseline) = baseline {
            let comparison = report.set_baseline(&baseline, self.threshold);
            let has_pairs = !comparison.solvers.is_empty();
            ensure!(
                has_pairs || report.has_findings(),
                "nothing to compare: no grid is timed with the same solver, other than \
                 `reference`, in both runs"
            );
        }
        Ok(report)
    }
}

/// The format that the ending of `path` names, if such a file may be written there.
fn checked_format(path: &Path, guard: &Guard) -> Result<ReportFormat> {
    guard.check_inputs(path)?;
    let format = ReportFormat::of_path(path).with_context(|| {
        format!("cannot write {}: a report's name ends in .html, .md or .json", shown(path))
    })?;
    guard.check(path, &format.kind())?;
    Ok(format)
}

/// The charts, if all of them may be written into `folder`.
fn checked_charts(report: &Report, folder: &Path, guard: &Guard) -> Result<Vec<Chart>> {
    let charts = report.charts();
    ensure!(
        !charts.is_empty(),
        "no chart to draw: the rows need times for several solvers, families, sizes or parameters"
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

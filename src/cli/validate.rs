//! `floodbench validate`

use std::path::PathBuf;

use anyhow::Result;

use super::arguments::Resources;
use super::problem_arg::{ProblemArg, problem_help};
use super::progress::Bar;
use super::{HasFindings, console};
use crate::batch::{Strict, validate};
use crate::grid::Size;
use crate::input::Grids;
use crate::report::{Summary, view};
use crate::results::Collector;
use crate::text::{count, printable};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  floodbench validate --strict tests")]
pub struct Args {
    /// Grid files, folders or zips to search, or `-` for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[arg(long, help = problem_help("Only the grids of this problem"))]
    problem: Option<ProblemArg>,
    /// Demand the judge's limits, and its exact bytes in grids and answers
    #[arg(long)]
    strict: bool,
    /// Your own largest size, in place of the corpus's or the judge's
    #[arg(long, value_name = "RxC", requires = "strict")]
    max_size: Option<Size>,
    #[command(flatten)]
    resources: Resources,
}

impl Args {
    pub fn run(self) -> Result<HasFindings> {
        let budget = self.resources.start()?;
        let problem = self.problem.as_ref().map(ProblemArg::open_for_answers).transpose()?;
        let grids = Grids::of_paths(&self.paths, problem)?.with_budget(budget);
        let strict = self.strict.then_some(Strict { max_size: self.max_size });

        let mut summary = Summary::default();
        let mut text = String::new();
        validate(&grids, strict, &Bar::for_batch(), |results| {
            let wrong =
                results.runs.iter().filter(|run| run.verdict.is_failure()).map(|run| &run.detail);
            for fault in results.grid.as_ref().err().into_iter().chain(wrong) {
                text += &format!("{}: {}\n", printable(&results.name), printable(fault));
            }
            summary.add(results);
            Ok(())
        })?;
        text += &console::notes(&grids);
        text += &console::without_answer(&grids, &summary);
        text += &format!("{}: {}.\n", count(summary.grids(), "grid"), view::totals(&summary));
        console::print(text)?;
        Ok(summary.has_findings())
    }
}

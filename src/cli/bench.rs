//! `floodbench bench`

use crate::batch::Rounds;
use crate::input::MemoryBudget;
use crate::report::Dataset;
use crate::report::view::Report;
use crate::text::printable;
use crate::{BuiltIn, Solver};
use anyhow::{Result, ensure};
use clap::value_parser;

use super::as_process::AsProcess;
use super::batch_args::BatchArgs;
use super::progress::Bar;
use super::{HasFindings, console, signals};

const MOST_ROUNDS: i64 = 100_000;

#[derive(clap::Args)]
#[command(after_help = "\
The solver is `fast` unless others are given.

Examples:
  floodbench bench --recipe speed --csv bench.csv
  floodbench bench tests -c ./old --name old -c ./new --name new --against old")]
pub struct Args {
    /// Timed runs for each grid and solver [default: 3 to 25, more for quicker grids]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MOST_ROUNDS))]
    runs: Option<u32>,
    /// Untimed runs before those
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(0..=MOST_ROUNDS))]
    warmup: u32,
    /// Compare the other solvers with this one, and say which is faster
    #[arg(long, value_name = "SOLVER")]
    against: Option<String>,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Args {
    pub fn run(self) -> Result<HasFindings> {
        signals::stop_gracefully()?;
        let (grids, mut solvers) = self.batch.prepare(MemoryBudget::default())?;
        solvers.push(Box::new(BuiltIn::Reference));
        self.check_base(&solvers)?;
        // The reference of a problem of the user's own is a process already.
        if self.batch.solvers.has_programs()
            && grids.chosen_problem().is_none_or(|problem| problem.is_built_in())
        {
            let (problem, options) = (grids.only_problem()?, self.batch.solvers.options()?);
            for solver in &mut solvers {
                if let Some(built_in) = solver.built_in() {
                    *solver = Box::new(AsProcess::new(built_in, problem, &options)?);
                }
            }
        }

        let bar = Bar::for_batch();
        let mut batch = self.batch.batch(grids, &solvers, &bar)?;
        let dataset = Dataset::of(batch.bench(Rounds { warmup: self.warmup, count: self.runs })?);
        bar.clear();

        Report::with(&dataset, self.against.as_deref(), None, |report| {
            self.batch.summarize(&report.brief_text(&console::notes(batch.grids())))?;
            Ok(report.has_findings())
        })?
    }

    /// A misspelt name should not come to light only after the long part.
    fn check_base(&self, solvers: &[Box<dyn Solver>]) -> Result<()> {
        let Some(base) = &self.against else { return Ok(()) };
        let names: Vec<_> = solvers.iter().map(|solver| solver.name()).collect();
        ensure!(
            names.contains(base),
            "--against names no solver of this run; choose from {}",
            printable(&names.join(", "))
        );
        Ok(())
    }
}

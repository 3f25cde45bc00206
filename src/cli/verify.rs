//! `floodbench verify`

use std::time::Instant;

use crate::batch::Verification;
use crate::input::Shard;
use crate::report::units::duration;
use crate::report::{Summary, view};
use crate::text::{count, printable};
use anyhow::Result;

use super::arguments::Resources;
use super::batch_args::BatchArgs;
use super::progress::Bar;
use super::{HasFindings, console};

#[derive(clap::Args)]
#[command(after_help = "\
The solver is `fast` unless others are given.

Examples:
  floodbench verify --recipe standard --csv verify.csv
  floodbench verify tests --quick
  floodbench verify tests --program submissions --fail-fast")]
pub struct Args {
    /// Check sooner, by comparing answers with those of the solver `fast`. If they disagree, or
    /// there is no other answer to compare, the slower `reference` decides
    #[arg(long)]
    quick: bool,
    /// Stop each solver at its first failure, and skip its other grids
    #[arg(long)]
    fail_fast: bool,
    /// Do only part K of N, split evenly by work
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Go on with the batch in the CSV, and keep the rows that still hold
    #[arg(long, requires = "csv")]
    resume: bool,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Args {
    pub fn run(self) -> Result<HasFindings> {
        let start = Instant::now();
        let (grids, solvers) = self.batch.prepare(self.resources.start()?)?;
        let bar = Bar::for_batch();
        let mut batch = self.batch.batch(grids, &solvers, &bar)?;
        if let Some(shard) = self.shard {
            batch = batch.with_shard(shard);
        }
        let how =
            Verification { quick: self.quick, fail_fast: self.fail_fast, names_mistakes: true };
        let mut kept = String::new();
        let summary: Summary = if self.resume {
            let resumed = batch.resume(how)?;
            if !resumed.afresh.is_empty() {
                let names = printable(&resumed.afresh.join(", ")).into_owned();
                kept = format!(
                    "Ran {names} afresh, as floodbench cannot tell whether the code has changed.\n"
                );
            }
            if resumed.kept > 0 {
                kept += &format!("Kept {} of the earlier run.\n", count(resumed.kept, "row"));
            }
            resumed.results
        } else {
            batch.verify(how)?
        };
        bar.clear();

        let mut text = view::summary(&summary) + &console::notes(batch.grids());
        text += &console::without_answer(batch.grids(), &summary);
        let grids = count(summary.grids(), "grid");
        text += &format!(
            "{kept}{grids} in {}: {}.\n",
            duration(start.elapsed()),
            view::totals(&summary)
        );
        self.batch.summarize(&text)?;
        // Freeing 100,000 paths one by one would only delay the exit.
        std::mem::forget(batch);
        Ok(summary.has_findings())
    }
}

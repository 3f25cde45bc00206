//! What `verify` and `bench` share: grids, solvers and a CSV.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use crate::batch::Batch;
use crate::grid::Size;
use crate::input::{Grids, MemoryBudget};
use crate::pool::Progress;
use crate::results::csv::{self, CsvFile};
use crate::{BuiltIn, Solver};
use anyhow::Result;

use super::arguments::{Force, GridArgs};
use super::console;
use super::progress::Bar;
use super::solver_args::{IfUnbuilt, SolverArgs};

#[derive(clap::Args)]
pub struct BatchArgs {
    /// Write one row for each grid, solver and run to this file, or to standard output for `-`
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    pub grids: GridArgs,
    /// Scale the recipe's largest grids up or down to this size
    #[arg(
        long,
        value_name = "RxC",
        requires = "recipe",
        conflicts_with = "paths",
        help_heading = "Grids"
    )]
    max_size: Option<Size>,
    #[command(flatten)]
    pub solvers: SolverArgs,
}

impl BatchArgs {
    /// The grids, and the solvers that were built for them: `fast`, unless others are given or the
    /// problem lacks it.
    pub fn prepare(&self, budget: MemoryBudget) -> Result<(Grids, Vec<Box<dyn Solver>>)> {
        let grids = self.grids.grids_up_to(self.max_size, budget)?;
        let mut solvers = self.solvers.for_grids(&grids, IfUnbuilt::Keep)?;
        if solvers.is_empty() {
            solvers.push(Box::new(
                grids.chosen_problem().map_or(BuiltIn::Fast, BuiltIn::quickest_for),
            ));
        }
        Ok((grids, solvers))
    }

    /// A batch that writes to the CSV, if one was asked for.
    pub fn batch<'a>(
        &self,
        grids: Grids,
        solvers: &'a [Box<dyn Solver>],
        bar: &'a Bar,
    ) -> Result<Batch<'a>> {
        let solvers: Vec<&dyn Solver> = solvers.iter().map(Box::as_ref).collect();
        // Rows on the terminal show the progress themselves, and a bar would run into them.
        let has_room_for_bar = !(self.has_csv_on_stdout() && io::stdout().is_terminal());
        let progress: &dyn Progress = if has_room_for_bar { bar } else { &() };
        let batch = Batch::new(grids, &solvers)?.with_progress(progress);
        let Some(path) = &self.csv else { return Ok(batch) };
        if self.has_csv_on_stdout() {
            return Ok(batch.with_csv(CsvFile::to_stream("standard output", io::stdout())));
        }
        let mut guard =
            self.force.guard().with_inputs(solvers.iter().flat_map(|solver| solver.inputs()));
        // An earlier CSV of ours is no grid, which spares a look at each of them.
        if path.exists() && !csv::KIND.is_at(path) {
            guard = guard.with_inputs(self.grids.inputs(batch.grids()));
        }
        Ok(batch.with_csv(CsvFile::create_with(path, &guard)?))
    }

    /// Prints on standard output, unless the CSV is there.
    pub fn summarize(&self, summary: &str) -> Result<()> {
        if self.has_csv_on_stdout() {
            console::tell(summary.trim_end());
            return Ok(());
        }
        console::print(summary)
    }

    fn has_csv_on_stdout(&self) -> bool {
        self.csv.as_deref() == Some(Path::new("-"))
    }
}

//! `floodbench shrink`

use std::path::PathBuf;

use crate::input::Grids;
use crate::search::Explanation;
use crate::text::{printable, shown};
use anyhow::Result;

use super::counterexample::{SearchArgs, failure_on};
use super::problem_arg::{ProblemArg, problem_help};
use super::{HasFindings, console};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  floodbench shrink tests/big.in --program mine.cpp -o small.in")]
#[command(mut_arg("budget", |budget| budget.help("When this time is up, keep the best so far")))]
pub struct Args {
    /// The failing grid, which is left as it is
    file: PathBuf,
    #[arg(long, help = problem_help("The grid's problem, where its cells do not tell"))]
    problem: Option<ProblemArg>,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub fn run(self) -> Result<HasFindings> {
        self.search.threads.start()?;
        let problem = self.problem.as_ref().map(ProblemArg::open_for_answers).transpose()?;
        let (puzzle, inputs) = Grids::only_puzzle(&self.file, problem)?;
        let session = self.search.begin(puzzle.problem(), inputs)?;
        let file = shown(&self.file);
        let size = puzzle.grid().size();
        let Some(failure) = failure_on(puzzle, &*session.solver)? else {
            let solver = session.solver.name();
            console::print(format_args!(
                "{} is right on {file}: there is nothing to shrink.\n",
                printable(&solver)
            ))?;
            return Ok(false);
        };
        let provenance = [format!("First failing grid: {file}, of {size}")];
        session.conclude(Explanation::of(failure, None), None, &provenance)?;
        Ok(true)
    }
}

//! `floodbench solve`

use std::path::{Path, PathBuf};

use crate::BuiltIn;
use crate::input::Grids;
use anyhow::Result;

use super::problem_arg::{ProblemArg, problem_help};
use super::{HasFindings, console};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  floodbench generate island rings --size 9x15 | floodbench solve"
)]
pub struct Args {
    /// A grid, or several, whose answers are printed in order [default: standard input]
    file: Option<PathBuf>,
    #[arg(long, help = problem_help("Only the grids of this problem"))]
    problem: Option<ProblemArg>,
    /// fast, reference, naive or wrong:NAME [default: fast, or reference for a problem of your own]
    #[arg(long, value_name = "NAME")]
    solver: Option<BuiltIn>,
}

impl Args {
    pub fn run(self) -> Result<HasFindings> {
        let path = self.file.as_deref().unwrap_or(Path::new("-"));
        let problem = self.problem.as_ref().map(ProblemArg::open).transpose()?;
        Grids::each_puzzle(path, problem, |puzzle| {
            let answer =
                self.solver.unwrap_or(BuiltIn::quickest_for(puzzle.problem())).solve(&puzzle)?;
            console::stream(|out| answer.write(puzzle.grid(), out))
        })?;
        Ok(false)
    }
}

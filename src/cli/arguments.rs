//! Groups of arguments that several commands take.

use std::path::{Path, PathBuf};

use crate::files::Guard;
use crate::generate::Recipe;
use crate::grid::Size;
use crate::input::{Grids, MemoryBudget};
use anyhow::Result;
use clap::builder::RangedU64ValueParser;

use super::problem_arg::{ProblemArg, problem_help};
use super::signals;

const MOST_THREADS: u64 = 1024;

#[derive(clap::Args)]
#[command(next_help_heading = "Grids")]
pub struct GridArgs {
    /// Grid files, or folders and zips to search
    #[arg(value_name = "PATH", required_unless_present = "recipe")]
    paths: Vec<PathBuf>,
    /// Make the grids in memory from a built-in recipe or a TOML file
    #[arg(long, conflicts_with = "paths")]
    recipe: Option<PathBuf>,
    #[arg(long, help = problem_help("Only the grids of this problem"))]
    problem: Option<ProblemArg>,
}

impl GridArgs {
    pub fn grids(&self, budget: MemoryBudget) -> Result<Grids> {
        self.grids_up_to(None, budget)
    }

    /// A recipe's largest grids get `max_size`.
    pub fn grids_up_to(&self, max_size: Option<Size>, budget: MemoryBudget) -> Result<Grids> {
        let problem = self.problem.as_ref().map(ProblemArg::open_for_answers).transpose()?;
        let grids = match &self.recipe {
            Some(name) => {
                let mut recipe = Recipe::open_for(name, problem)?;
                if let Some(largest) = max_size {
                    recipe = recipe.scaled_to(largest)?;
                }
                Grids::of_recipe(recipe, problem)?
            }
            None => Grids::of_paths(&self.paths, problem)?,
        };
        Ok(grids.with_budget(budget))
    }

    /// The files that no output may replace.
    pub fn inputs<'a>(&'a self, grids: &'a Grids) -> impl Iterator<Item = &'a Path> {
        grids.paths().chain(self.recipe.as_deref())
    }
}

#[derive(clap::Args)]
pub struct Force {
    /// Let the output replace a file that is not an earlier output of its kind
    #[arg(long)]
    force: bool,
}

impl Force {
    pub fn guard(&self) -> Guard {
        Guard::new(self.force)
    }
}

#[derive(clap::Args)]
pub struct Threads {
    /// Threads [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::from(1..=MOST_THREADS))]
    jobs: Option<usize>,
}

impl Threads {
    /// Starts a long job.
    pub fn start(&self) -> Result<()> {
        signals::stop_gracefully()?;
        let one_for_each_core = 0;
        let threads = self.jobs.unwrap_or(one_for_each_core);
        Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?)
    }
}

#[derive(clap::Args)]
pub struct Resources {
    #[command(flatten)]
    threads: Threads,
    /// Large grids wait for each other to stay within this; a larger one runs alone
    #[arg(long, value_name = "MB", default_value_t = MemoryBudget::DEFAULT_MIB)]
    memory_budget: usize,
}

impl Resources {
    pub fn start(&self) -> Result<MemoryBudget> {
        self.threads.start()?;
        Ok(MemoryBudget::of_mib(self.memory_budget))
    }
}

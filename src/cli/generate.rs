//! `floodbench generate`

use std::path::PathBuf;

use crate::generate::Recipe;
use crate::input::Grids;
use crate::text::printable;
use crate::{Case, Family, Problem, Size};
use anyhow::{Context, Result, bail, ensure};

use super::HasFindings;
use super::arguments::Resources;
use super::console;
use super::destination::{DestinationArgs, summary};
use super::problem_arg::{ProblemArg, problem_help};
use super::progress::Bar;

const DEFAULT_SIZE: Size = Size { rows: 20, cols: 20 };

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  floodbench generate island rings --size 15x30 --param corners=diagonal
  floodbench generate cheese swiss --size 100x100 --count 20 -o tests
  floodbench generate --recipe island-judge --max-size 500x500 -o tests")]
pub struct Args {
    #[arg(required_unless_present = "recipe", help = problem_help("The problem"))]
    problem: Option<ProblemArg>,
    /// One of `floodbench list families`: a random one such as noise, or an adversarial one such as
    /// rings
    #[arg(value_parser = Family::named, required_unless_present = "recipe")]
    family: Option<&'static Family>,
    /// Rows and columns [default: 20x20, or the nearest that the problem allows]
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    /// The same seed always gives the same grid
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// One of the family's parameters
    #[arg(long, value_name = "KEY=VALUE")]
    param: Vec<String>,
    /// This many grids, with consecutive seeds
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// A built-in recipe or a TOML file
    #[arg(long, requires = "output", conflicts_with_all = ["family", "size", "seed", "param", "count"])]
    recipe: Option<PathBuf>,
    /// Only the recipe's cases of this problem
    #[arg(long = "problem", value_name = "PROBLEM")]
    #[arg(requires = "recipe", conflicts_with = "problem")]
    only: Option<ProblemArg>,
    /// Scale the recipe's largest cases to this limit, up or down
    #[arg(long, value_name = "RxC", requires = "recipe", conflicts_with = "family")]
    max_size: Option<Size>,
    /// Add the grids, their answers and a manifest to this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    destination: DestinationArgs,
    #[command(flatten)]
    resources: Resources,
}

impl Args {
    pub fn run(self) -> Result<HasFindings> {
        let Some(folder) = &self.output else {
            ensure!(self.count == 1, "only one grid can be printed; --count needs -o DIR");
            let problem = self.problem.as_ref().map(ProblemArg::open).transpose()?;
            let puzzle = self.case(problem)?.generate();
            if let Some(cause) = puzzle.rejection()? {
                bail!("that grid is not legal: {cause}; try another --seed or family");
            }
            console::stream(|out| puzzle.write(out))?;
            return Ok(false);
        };
        let budget = self.resources.start()?;
        let problem = self
            .only
            .as_ref()
            .or(self.problem.as_ref())
            .map(ProblemArg::open_for_answers)
            .transpose()?;
        let grids = Grids::of_recipe(self.recipe(problem)?, problem)?.with_budget(budget);
        let writer = self.destination.open(folder, grids.paths().chain(self.recipe.as_deref()))?;
        let written = writer.add_all(&grids, &Bar::for_batch())?;
        console::print(summary(&written, folder) + &console::notes(&grids))?;
        Ok(false)
    }

    fn recipe(&self, problem: Option<&'static Problem>) -> Result<Recipe> {
        let Some(name) = &self.recipe else {
            return Ok(Recipe::of_series(self.case(problem)?, self.count)?);
        };
        let mut recipe = Recipe::open_for(name, problem)?;
        if let Some(largest) = self.max_size {
            recipe = recipe.scaled_to(largest)?;
        }
        Ok(recipe)
    }

    fn case(&self, problem: Option<&'static Problem>) -> Result<Case> {
        let (problem, family) = problem.zip(self.family).context("give a problem and a family")?;
        let size = self.size.unwrap_or(problem.nearest_size(DEFAULT_SIZE));
        let mut case = Case::new(problem, family, size, self.seed)?;
        for param in self.param.iter().map(|param| printable(param)) {
            let (name, value) =
                param.split_once('=').with_context(|| format!("write --param {param}=VALUE"))?;
            case = case.with(name.trim(), value.trim())?;
        }
        Ok(case)
    }
}

//! `floodbench generate`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use floodbench::corpus::{Destination, Layout, Recipe};
use floodbench::report::units::count;
use floodbench::{Case, Family, Problem, Size};

use super::Found;
use super::arguments::Resources;
use super::console::{self, Bar};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  floodbench generate island rings --size 15x30 --param corners=diagonal
  floodbench generate cheese swiss --size 100x100 --count 20 -o tests
  floodbench generate --recipe island-judge -o tests")]
pub struct Args {
    /// island or cheese; with --recipe, keeps that problem's cases
    #[arg(value_parser = Problem::named, required_unless_present = "recipe")]
    problem: Option<&'static Problem>,
    /// One of those in `floodbench list families`
    #[arg(value_parser = Family::named, required_unless_present = "recipe")]
    family: Option<&'static Family>,
    #[arg(long, value_name = "RxC", default_value = "20x20", help = "Rows and columns")]
    size: Size,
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
    /// Add the grids, their answers and a manifest to this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// How the files are named [default: as the corpus in the folder, or else oj]
    #[arg(long, value_enum, requires = "output")]
    layout: Option<Layout>,
    /// Overwrite files that floodbench did not write, or that were edited since
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    resources: Resources,
}

impl Args {
    pub fn run(self) -> Result<Found> {
        let Some(folder) = &self.output else {
            ensure!(self.count == 1, "only one grid can be printed; --count needs -o DIR");
            let puzzle = self.case()?.generate();
            console::stream(|out| puzzle.write(out))?;
            return Ok(false);
        };
        let recipe = match (&self.recipe, self.problem) {
            (Some(recipe), Some(problem)) => Recipe::open(recipe)?.only(problem)?,
            (Some(recipe), None) => Recipe::open(recipe)?,
            (None, _) => Recipe::of_series(self.case()?, self.count)?,
        };
        let budget = self.resources.start()?;
        let layout = self.layout.unwrap_or_else(|| Layout::of(folder));
        let destination = Destination { folder, layout, force: self.force, budget };
        let written = destination.write(&recipe, &Bar::for_batch())?;

        let mut summary =
            format!("Wrote {} to {}.", count(written.cases, "case"), folder.display());
        if written.duplicates > 0 {
            summary += &format!(" Left out {}.", count(written.duplicates, "duplicate"));
        }
        if written.earlier > 0 {
            summary +=
                &format!(" The folder also holds {}.", count(written.earlier, "earlier case"));
        }
        console::print(summary + "\n").map(|()| false)
    }

    fn case(&self) -> Result<Case> {
        let (problem, family) =
            self.problem.zip(self.family).context("give a problem and a family")?;
        self.param.iter().try_fold(
            Case::new(problem, family, self.size, self.seed)?,
            |case, param| {
                let (name, value) = param
                    .split_once('=')
                    .with_context(|| format!("write --param {param}=VALUE"))?;
                Ok(case.with(name.trim(), value.trim())?)
            },
        )
    }
}

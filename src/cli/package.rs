//! `floodbench package`

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::files::Guard;
use crate::generate::Recipe;
use crate::input::Grids;
use crate::store::{Package, Packaged};
use crate::text::{count, parse_duration, shown};
use crate::{Problem, Size};
use anyhow::Result;

use super::HasFindings;
use super::arguments::Resources;
use super::console;
use super::problem_arg::{ProblemArg, built_in_problems};
use super::progress::Bar;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  floodbench package cheese -o cheese.zip
  floodbench package island tests --max-size 500x500 -o island")]
pub struct Args {
    #[arg(help = format!("One of {}", built_in_problems()))]
    problem: ProblemArg,
    /// The tests: grid files, or folders to search [default: the problem's judge recipe]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Make the tests from a built-in recipe or a TOML file
    #[arg(long, conflicts_with = "paths")]
    recipe: Option<PathBuf>,
    /// A folder, or a file that ends in .zip
    #[arg(short, long, value_name = "DIR|ZIP")]
    output: PathBuf,
    /// Your own limit, for the statement, the validator and the recipe [default: the corpus's, or
    /// else the judge's]
    #[arg(long, value_name = "RxC")]
    max_size: Option<Size>,
    /// The time for one test, which DOMjudge reads [default: the judge's]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// The memory for one test, at least 256 [default: the judge's, or 256 if that is less]
    #[arg(long, value_name = "MB")]
    memory_limit: Option<u64>,
    /// Replace a package that was edited or added to; files that you added stay
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    resources: Resources,
}

impl Args {
    pub fn run(self) -> Result<HasFindings> {
        let budget = self.resources.start()?;
        let problem = self.problem.open()?;
        // A problem that cannot be packaged is refused before its tests are drawn.
        Package::new(problem, self.max_size)?;
        let tests = self.tests(problem)?.with_budget(budget);
        let package = Package::new(problem, self.max_size.or(tests.max_size(problem)))?
            .with_limits(self.time_limit, self.memory_limit)?;
        let guard = Guard::new(self.force).with_inputs(tests.paths()).with_inputs(&self.recipe);
        let packaged = package.write(&tests, &self.output, &guard, &Bar::for_batch())?;
        console::print(self.summary(package.title(), &packaged, &tests))?;
        Ok(false)
    }

    fn tests(&self, problem: &'static Problem) -> crate::Result<Grids> {
        if !self.paths.is_empty() {
            return Grids::of_paths(&self.paths, Some(problem));
        }
        let mut recipe =
            Recipe::open_for(self.recipe.as_deref().unwrap_or(Path::new("judge")), Some(problem))?;
        if let Some(largest) = self.max_size {
            recipe = recipe.scaled_to(largest)?;
        }
        Grids::of_recipe(recipe, Some(problem))
    }

    fn summary(&self, title: &str, packaged: &Packaged, tests: &Grids) -> String {
        let mut text = format!(
            "Wrote {} to {}, with {} and {}.\n",
            title,
            shown(&self.output),
            count(packaged.samples, "sample"),
            count(packaged.secret, "secret case"),
        );
        for (number, what) in [
            (packaged.blank, "with no filled cell, as the statement promises one"),
            (packaged.duplicates, "that another case has too"),
        ] {
            if number > 0 {
                text += &format!("Left out {} {what}.\n", count(number, "grid"));
            }
        }
        text += &console::notes(tests);
        for mistake in &packaged.uncaught {
            text += &format!(
                "No test catches wrong:{}, so its submission is left out; `floodbench audit` finds such gaps.\n",
                mistake.name
            );
        }
        if packaged.lacks_python {
            text += "Left out the accepted Python solution, which needs a longer --time-limit at this size.\n";
        }
        for path in &packaged.replaced {
            text += &format!("Replaced {}, which you had edited.\n", shown(path));
        }
        for path in &packaged.kept {
            text += &format!("Kept {}, which you added or edited.\n", shown(path));
        }
        if !is_short_name(&self.output) {
            text += "Kattis's tools want a name of small letters and digits only, so rename it for them.\n";
        }
        text
    }
}

fn is_short_name(output: &Path) -> bool {
    let name = output.file_name().unwrap_or_default().to_string_lossy();
    let name = name.strip_suffix(".zip").unwrap_or(&name);
    name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

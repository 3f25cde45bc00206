//! `floodbench stress`

use std::hash::{BuildHasher, RandomState};

use anyhow::{Result, ensure};
use floodbench::harness::{Search, Stress};
use floodbench::report::units::{count, time};
use floodbench::{Problem, Size};

use super::Found;
use super::console::{self, Bar};
use super::counterexample::{Hunt, verdict};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  floodbench stress island --program mine.cpp
  floodbench stress cheese -c 'pypy3 mine.py' --time-limit 5s --budget 1m")]
pub struct Args {
    /// island or cheese
    #[arg(value_parser = Problem::named)]
    problem: &'static Problem,
    /// The same seed tries the same cases in the same order [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Try no larger grids [default: the judge's largest]
    #[arg(long, value_name = "RxC")]
    max_size: Option<Size>,
    #[command(flatten)]
    hunt: Hunt,
}

impl Args {
    pub fn run(self) -> Result<Found> {
        let Self { problem, hunt, max_size: largest, .. } = &self;
        let (judge, solver) = hunt.begin(problem)?;
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
        let stress = Stress {
            judge: &judge,
            solver: &solver,
            problem,
            seed,
            budget: hunt.budget,
            largest: *largest,
        };
        let Search { cases, elapsed, reached, failures, on_blank } =
            stress.search(&Bar::for_search("searching"))?;

        let mut story = String::new();
        if let Some(blank) = &on_blank {
            story += &format!(
                "Fails on the grid with no {problem}, which is legal but which the judge may never use.\n  {}\n",
                verdict(blank)
            );
        }
        let elapsed = time(elapsed.as_nanos() as f64);
        if let Some((number, case, failure)) = failures.first() {
            story += &format!(
                "{} on case {number}, a {} grid of the family {}.\n",
                failure.outcome.verdict,
                failure.puzzle.grid().size(),
                case.family().name
            );
            story += &format!(
                "  That grid:   {}\n  This search: {}\n",
                case.command(),
                self.replay(seed)
            );
        } else {
            ensure!(
                cases > 0 || on_blank.is_some(),
                "the budget ran out before the first case; raise --budget"
            );
            let (other, reached) = (
                if on_blank.is_some() { "other " } else { "" },
                reached.map(|size| format!(" of up to {size}")),
            );
            story += &format!(
                "No {other}failure in {}{} ({elapsed}, seed {seed}).\n",
                count(cases, "case"),
                reached.unwrap_or_default()
            );
        }
        console::print(story)?;

        let mut failures: Vec<_> = failures.into_iter().map(|found| found.2).collect();
        failures.extend(on_blank.filter(|_| failures.is_empty()));
        if failures.is_empty() {
            return Ok(false);
        }
        hunt.conclude(&judge, &solver, failures).map(|()| true)
    }

    /// This command line, with its seed.
    fn replay(&self, seed: u64) -> String {
        let given = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        let seed = if self.seed.is_none() { format!(" --seed {seed}") } else { String::new() };
        format!("floodbench {}{seed}", shell_words::join(given))
    }
}

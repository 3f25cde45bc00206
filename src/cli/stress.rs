//! `floodbench stress`

use std::hash::{BuildHasher, RandomState};

use anyhow::Result;

use super::counterexample::{SearchArgs, Session};
use super::explanation::{cases, verdict};
use super::problem_arg::{ProblemArg, problem_help};
use super::progress::Bar;
use super::{HasFindings, console, slowest};
use crate::generate::{Rejections, SEEDS};
use crate::grid::Size;
use crate::report::units::duration;
use crate::search::{Explanation, FailedCase, Search, Stress, Tried};
use crate::text::printable;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  floodbench stress island --program mine.cpp
  floodbench stress cheese --program mine.py --language pypy --budget 1m
  floodbench stress tomatoes.toml --program mine.py
  floodbench stress island --program mine.cpp --slowest")]
pub struct Args {
    #[arg(help = problem_help("The problem"))]
    problem: ProblemArg,
    /// The same seed tries the same cases in the same order [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The largest grid to try [default: the judge's largest]
    #[arg(long, value_name = "RxC")]
    max_size: Option<Size>,
    /// Search for the grid that takes the solver longest, and save that [default file: slowest.in]
    #[arg(long)]
    slowest: bool,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub fn run(self) -> Result<HasFindings> {
        self.search.threads.start()?;
        let problem = self.problem.open_for_answers()?;
        let session = self.search.begin(problem, Vec::new())?;
        let stress = Stress {
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % SEEDS as u64),
            budget: self.search.budget,
            max_size: self.max_size,
            ..Stress::new(&*session.solver, problem)
        };
        if self.slowest {
            let mut ranking = Stress { progress: &Bar::for_step("timing"), ..stress }.slowest()?;
            return match ranking.failed.take() {
                Some(failed) => self.explain(&session, stress, failed, false, &ranking.rejections),
                None => slowest::conclude(&session, &stress, &ranking),
            };
        }
        let mut search = Stress { progress: &Bar::for_step("searching"), ..stress }.search()?;
        match search.found.take() {
            Some(failed) => {
                self.explain(&session, stress, failed, search.is_confirmed, &search.rejections)
            }
            None => report_pass(stress, &search),
        }
    }

    fn explain(
        &self,
        session: &Session,
        stress: Stress,
        failed: FailedCase,
        is_confirmed: bool,
        rejections: &Rejections,
    ) -> Result<HasFindings> {
        let mut provenance = vec![
            format!("First failing grid: {}", failed.case.command()),
            format!("This search:        {}", self.replay(stress.seed)),
        ];
        provenance.extend(rejections.tally());
        let mut explanation = Explanation::of(failed.failure, Some(failed.case));
        explanation.is_confirmed = is_confirmed;
        session.conclude(explanation, Some(stress), &provenance)?;
        Ok(true)
    }

    /// This command line, with its seed.
    fn replay(&self, seed: u64) -> String {
        let given = std::env::args_os().skip(1);
        let mut words: Vec<_> = given.map(|word| word.to_string_lossy().into_owned()).collect();
        if self.seed.is_none() {
            words.extend(["--seed".into(), seed.to_string()]);
        }
        console::command(words)
    }
}

fn report_pass(stress: Stress, search: &Search) -> Result<HasFindings> {
    let cases = cases(Tried { cases: search.cases, largest: search.largest });
    let elapsed = duration(search.elapsed);
    console::print(format_args!("No failure in {cases} ({elapsed}, seed {}).\n", stress.seed))?;
    if search.is_thin() {
        console::print(
            "So few cases can miss a rare fault: search again with a longer --budget.\n",
        )?;
    }
    if let Some(sentence) = search.rejections.sentence() {
        console::print(sentence + "\n")?;
    }
    if let Some(blank) = &search.on_blank {
        console::print(format_args!(
            "It fails only on the empty grid, with {}\n",
            verdict(&blank.outcome)
        ))?;
    }
    let bar = Bar::for_step("checking with sanitizers");
    let finding = stress.sanitizer_finding()?;
    bar.clear();
    if let Some(FailedCase { case, failure }) = finding {
        console::print(format_args!(
            "But sanitizers find a fault that may fail on the judge: {}\n  That grid: {}\n",
            printable(&failure.outcome.detail),
            case.command()
        ))?;
    }
    Ok(false)
}

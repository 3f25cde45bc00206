//! `floodbench add`

use std::path::PathBuf;

use anyhow::Result;

use super::arguments::Resources;
use super::destination::{DestinationArgs, summary};
use super::problem_arg::{ProblemArg, problem_help};
use super::progress::Bar;
use super::{HasFindings, console};
use crate::input::Grids;
use crate::store::{Fate, Placement};
use crate::text::{count, printable, shown};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  floodbench add post.txt counterexample.in -o tests
  floodbench add drawing.png matrix.csv --problem island --sample -o tests

An answer that comes with a case is checked. If it is wrong, the exit code is 1, and the corpus
gets the right one.")]
pub struct Args {
    /// Files of one or more cases, folders or zips of them, sources with cases in their comments,
    /// matrices with no header, or PNG or PBM images; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    /// The folder of the corpus, which need not exist yet
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[arg(long, help = problem_help("The problem of the grids, where their cells do not tell"))]
    problem: Option<ProblemArg>,
    #[command(flatten)]
    destination: DestinationArgs,
    #[command(flatten)]
    resources: Resources,
}

impl Args {
    pub fn run(self) -> Result<HasFindings> {
        let budget = self.resources.start()?;
        let problem = self.problem.as_ref().map(ProblemArg::open_for_answers).transpose()?;
        let grids = Grids::to_add(&self.paths, problem)?.with_budget(budget);
        let writer = self.destination.open(&self.output, grids.paths())?;
        let written = writer.add_own(&grids, &Bar::for_batch())?;

        let cases = &written.placements;
        let mut text: String = cases.iter().map(|case| self.describe(case)).collect();
        text += &summary(&written, &self.output);
        text += &console::notes(&grids);
        let answers = cases.iter().map(|case| case.answers).sum();
        let wrong: usize = cases.iter().map(|case| case.wrong_answers.len()).sum();
        if answers > 0 {
            text += &format!("Checked {}: {wrong} wrong.\n", count(answers, "given answer"));
        }
        console::print(text)?;
        Ok(wrong > 0)
    }

    /// Where a case went, and below that, whatever the user should know of it.
    fn describe(&self, case: &Placement) -> String {
        let path =
            format!("{}/{}", shown(self.output.components().as_path()), printable(&case.input));
        let fate = match case.fate {
            Fate::Written => format!("added as {path}"),
            Fate::Present => format!("already there as {path}"),
            Fate::Duplicate => "a duplicate of another of these cases".into(),
        };
        let mut text = format!("{}: {fate}\n", printable(&case.name));
        if case.has_new_border {
            text += "  It touched its edge, so it got a border.\n";
        }
        if let Some(rule) = &case.beyond_limits {
            text += &format!("  Beyond the limits: {rule}.\n");
        }
        for detail in &case.wrong_answers {
            text += &format!("  Wrong answer: {}\n", printable(detail));
        }
        text
    }
}

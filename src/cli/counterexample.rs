//! What `stress` and `shrink` share: one solver, and the file for the grid that they find.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};

use super::arguments::{Force, Threads};
use super::console;
use super::progress::Bar;
use super::solver_args::SolverArgs;
use crate::error::Error;
use crate::interrupt;
use crate::problems::{Problem, Puzzle, Solver};
use crate::search::{Explanation, Failure, Investigation, Stress};
use crate::store::CaseFile;
use crate::text::{parse_duration, printable};

// As a doc comment, this would head the help of `stress` and `shrink`, which share these.
#[derive(clap::Args)]
pub struct SearchArgs {
    /// Time for the search, and as much again for shrinking
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_duration)]
    pub budget: Duration,
    /// Where to save the grid; its answer goes beside it [default: a new file, counterexample.in]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    solver: SolverArgs,
}

/// One solver under test, and the place for what is found about it.
pub struct Session<'a> {
    args: &'a SearchArgs,
    problem: &'static Problem,
    pub solver: Box<dyn Solver>,
    file: Option<CaseFile>,
}

impl SearchArgs {
    /// Builds the solver, and checks what it can before the long part.
    pub fn begin(&self, problem: &'static Problem, inputs: Vec<PathBuf>) -> Result<Session<'_>> {
        let Some(solver) = self.solver.single_to_search(problem)? else {
            bail!("give a solver: --program SOURCE, -c 'CMD ARGS' or --solver NAME");
        };
        let guard = self
            .force
            .guard()
            .with_inputs(inputs)
            .with_inputs(solver.inputs())
            .with_inputs(problem.inputs());
        let file =
            self.output.as_ref().map(|path| CaseFile::check(path, problem, &guard)).transpose()?;
        Ok(Session { args: self, problem, solver, file })
    }
}

impl Session<'_> {
    /// Examines a failure and prints what is known, even after an interrupt. `provenance` tells how
    /// to come by the failure again.
    pub fn conclude(
        &self,
        mut explanation: Explanation,
        stress: Option<Stress>,
        provenance: &[String],
    ) -> Result<()> {
        let file = self.case_file("counterexample")?;
        let save = |failure: &Failure| file.save(&failure.puzzle, &failure.expected);
        save(&explanation.failure)?;
        let bar = Bar::for_step("examining the failure");
        let solver = &*self.solver;
        let investigation =
            Investigation { solver, budget: self.args.budget, stress, save: &save, progress: &bar };
        let examined = investigation.examine(&mut explanation);
        bar.clear();
        console::print(explanation.text(solver, provenance))?;
        let finding = examined.and_then(|()| {
            let _bar = Bar::for_step("checking with sanitizers");
            investigation.sanitizer_finding(&explanation)
        });
        if let Ok(Some(finding)) = &finding {
            console::print(format_args!("With sanitizers: {}\n", printable(finding)))?;
        }
        console::print(self.next_steps(&file))?;
        finding?;
        Ok(interrupt::check()?)
    }

    /// The file that `-o` names, or else a new one.
    pub fn case_file(&self, stem: &str) -> Result<CaseFile, Error> {
        self.file.clone().map_or_else(|| CaseFile::first_free(stem), Ok)
    }

    fn next_steps(&self, file: &CaseFile) -> String {
        let mut grid = vec![file.grid_path().to_string_lossy().into_owned()];
        if !self.problem.is_built_in() || !self.problem.is_told_by_cells() {
            grid.extend(["--problem".into(), self.problem.argument()]);
        }
        let corpus = if self.problem.is_built_in() {
            "tests".into()
        } else {
            format!("{}-tests", self.problem)
        };
        let add = console::command(
            [vec!["add".into()], grid.clone(), vec!["-o".into(), corpus]].concat(),
        );
        let verify =
            console::command([vec!["verify".into()], grid, self.args.solver.words()].concat());
        format!(
            "{}\nKeep it as a test:  {add}\nTest your fix:      {verify}\n",
            console::saved(file)
        )
    }
}

/// How a solver fails on the user's own grid, if it does. To decline that grid is an error.
pub fn failure_on(puzzle: Puzzle, solver: &dyn Solver) -> Result<Option<Failure>> {
    if let Some(reason) = solver.built_in().and_then(|solver| solver.declines(&puzzle)) {
        bail!(reason);
    }
    Ok(Failure::on(puzzle, solver)?)
}

//! A built-in solver as `floodbench solve`, so that it is timed like the programs beside it.

use std::time::Duration;

use crate::judge::{Effort, Execution, Outcome, Program, ProgramOptions};
use crate::{BuiltIn, Problem, Puzzle, Result, Solver, Verdict, simd};

/// The judge's limits are for users' programs. These are never reached.
const TIME: Duration = Duration::from_hours(24);
const MEMORY_MIB: u64 = 1 << 20;
const STACK_MIB: u64 = 8;

pub struct AsProcess {
    solver: BuiltIn,
    program: Program,
}

impl AsProcess {
    pub fn new(
        solver: BuiltIn,
        problem: Option<&Problem>,
        options: &ProgramOptions,
    ) -> anyhow::Result<Self> {
        let executable = std::env::current_exe()?;
        let name = solver.to_string();
        let executable = executable.to_string_lossy();
        let mut words = vec![&*executable, "solve", "--solver", &name, "--simd", simd::name()];
        if let Some(problem) = problem {
            words.extend(["--problem", problem.name]);
        }
        let options = ProgramOptions {
            language: None,
            time_limit: Some(TIME),
            memory_limit_mib: Some(MEMORY_MIB),
            stack_limit_mib: Some(STACK_MIB),
            ..options.clone()
        };
        let words = words.into_iter().map(String::from).collect();
        Ok(Self { solver, program: Program::of_words(&name, words, &options)? })
    }
}

impl Solver for AsProcess {
    fn name(&self) -> String {
        self.solver.name()
    }

    fn run(&self, puzzle: &Puzzle, effort: Effort) -> Result<Execution> {
        match self.solver.declines(puzzle) {
            Some(reason) => Ok(Outcome::new(Verdict::Skip, reason).into()),
            None => self.program.run(puzzle, effort),
        }
    }

    fn built_in(&self) -> Option<BuiltIn> {
        Some(self.solver)
    }
}

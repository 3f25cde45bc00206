//! Functions and closures as solvers.

use std::hint::black_box;
use std::time::Instant;

use super::{Answer, Effort, Execution, Outcome, Puzzle, Scope, Solver, Timing, Verdict};
use crate::clock::thread_cpu_time;
use crate::error::Result;
use crate::pool::catch_panic;

impl<F: Fn(&Puzzle) -> Answer + Send + Sync> Solver for F {
    fn name(&self) -> String {
        std::any::type_name::<F>().into()
    }

    fn run(&self, puzzle: &Puzzle, Effort { repeats, .. }: Effort) -> Result<Execution> {
        let mut answers = Vec::with_capacity(repeats as usize);
        let cpu_start = thread_cpu_time();
        let start = Instant::now();
        let solved = catch_panic(|| answers.extend((0..repeats).map(|_| self(black_box(puzzle)))));
        let wall = start.elapsed() / repeats;
        let cpu = thread_cpu_time().zip(cpu_start).map(|(end, start)| (end - start) / repeats);
        let timing =
            Timing { scope: Scope::Solve, wall, charged: None, cpu, peak_kib: None, repeats };

        let outcome = |verdict, detail: &str| Outcome::new(verdict, detail).timed(timing);
        Ok(match solved {
            Err(panic) => outcome(Verdict::Rte, &panic.to_string()).into(),
            Ok(()) if answers.windows(2).any(|pair| pair[0] != pair[1]) => {
                outcome(Verdict::Wa, "its answers to this grid differ from run to run").into()
            }
            Ok(()) => Execution { answer: answers.pop(), outcome: outcome(Verdict::Ac, "") },
        })
    }
}

//! Functions and closures as solvers.

use std::hint::black_box;
use std::time::{Duration, Instant};

use super::{Answer, Effort, Execution, Outcome, Puzzle, Scope, Solver, Timing, Verdict};
use crate::clock::{thread_cpu_time, thread_sleeps};
use crate::error::Result;
use crate::pool::catch_panic;

impl<F: Fn(&Puzzle) -> Answer + Send + Sync> Solver for F {
    fn name(&self) -> String {
        std::any::type_name::<F>().into()
    }

    fn run(&self, puzzle: &Puzzle, Effort { repeats, .. }: Effort) -> Result<Execution> {
        let mut answers = Vec::with_capacity(repeats as usize);
        let sleeps_before = thread_sleeps();
        let cpu_start = thread_cpu_time();
        let start = Instant::now();
        let solved = catch_panic(|| answers.extend((0..repeats).map(|_| self(black_box(puzzle)))));
        let wall = start.elapsed() / repeats;
        let cpu = thread_cpu_time().zip(cpu_start).map(|(end, start)| (end - start) / repeats);
        let charged = cpu
            .zip(sleeps_before)
            .map(|(cpu, before)| charged(wall, cpu, || thread_sleeps() != Some(before)));
        let timing = Timing { scope: Scope::Solve, wall, charged, cpu, peak_kib: None, repeats };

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

/// A thread that never slept was either running or waiting for a processor. One that slept, perhaps
/// until its own threads were done, is charged the whole wall time. Most solves lose no time at all,
/// which spares them the system call behind `has_slept`.
fn charged(wall: Duration, cpu: Duration, has_slept: impl FnOnce() -> bool) -> Duration {
    if cpu >= wall || cpu.is_zero() || has_slept() { wall } else { cpu }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_for_a_processor_is_not_charged() {
        let [wall, cpu] = [1850, 19].map(Duration::from_micros);
        assert_eq!(charged(wall, cpu, || false), cpu);
    }

    #[test]
    fn a_solver_is_charged_for_its_sleep() {
        let nap = Duration::from_millis(3);
        let sleeper = |puzzle: &Puzzle| {
            std::thread::sleep(nap);
            puzzle.solve()
        };
        let crumb = Puzzle::read("3 3\n0 0 0\n0 1 0\n0 0 0\n".as_bytes()).unwrap();
        let timing = sleeper.run(&crumb, Effort::ONCE).unwrap().outcome.timing.unwrap();
        assert!(timing.judged() >= nap, "{timing:?}");
        assert_eq!(timing.charged.is_some(), cfg!(target_os = "linux"));
    }
}

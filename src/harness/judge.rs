//! One solver on one grid: runs it, measures it, and gives the verdict that a judge would.

use std::hint::black_box;
use std::path::PathBuf;
use std::sync::{Mutex, RwLock};
use std::time::{Duration, Instant};

use humantime::format_duration;
use rustix::time::{ClockId, clock_gettime};

use super::{Scope, Solver, Verdict};
use crate::error::Result;
use crate::grid::Grid;
use crate::pool::{catch_panic, lock};
use crate::problems::{Answer, BuiltIn, Mismatch, Puzzle};
use crate::program::{Allowance, Ending, Launcher, Program, Usage};

/// Output may be twice as long as the grid, and this much more, so that debug prints are a `WA`.
const SPARE_OUTPUT: u64 = 16 << 20;

pub struct Judge {
    /// The floodbench executable, which serves as the launcher.
    pub floodbench: PathBuf,
    /// In place of the problem's own limits.
    pub time_limit: Option<Duration>,
    pub memory_limit_mib: Option<u64>,
    idle: Mutex<Vec<Launcher>>,
    /// Programs share this lock; one that must run alone takes it whole.
    machine: RwLock<()>,
}

#[derive(Clone, Default)]
pub struct Outcome {
    pub verdict: Verdict,
    pub detail: String,
    pub scope: Option<Scope>,
    pub wall: Option<Duration>,
    pub cpu: Option<Duration>,
    pub peak_kib: Option<u64>,
    /// For `WA`: what the solver printed and, on a map, the cells that differ.
    pub output: Vec<u8>,
    pub wrong_cells: Option<Grid>,
}

impl Outcome {
    pub(super) fn of(verdict: Verdict, detail: String) -> Self {
        Self { verdict, detail, ..Self::default() }
    }

    pub(super) fn of_output(puzzle: &Puzzle, expected: &Answer, output: Vec<u8>) -> Self {
        match expected.compare(puzzle.grid(), &output) {
            None => Self::of(Verdict::Ac, String::new()),
            Some(Mismatch { detail, cells }) => {
                Self { output, wrong_cells: cells, ..Self::of(Verdict::Wa, detail) }
            }
        }
    }
}

impl Judge {
    pub fn new(floodbench: PathBuf) -> Self {
        let (time_limit, memory_limit_mib, idle, machine) = Default::default();
        Self { floodbench, time_limit, memory_limit_mib, idle, machine }
    }

    pub fn run(&self, solver: &Solver, puzzle: &Puzzle, expected: &Answer) -> Result<Outcome> {
        self.run_repeated(solver, puzzle, expected, 1)
    }

    /// A solver in memory runs `repeats` times, and its times are the means.
    pub(super) fn run_repeated(
        &self,
        solver: &Solver,
        puzzle: &Puzzle,
        expected: &Answer,
        repeats: u32,
    ) -> Result<Outcome> {
        if let Some(reason) = solver.declines(puzzle) {
            return Ok(Outcome::of(Verdict::Skip, reason));
        }
        match solver {
            Solver::InMemory(solver) => {
                let (answers, timed) = time_solves(*solver, puzzle, repeats);
                let Some(wrong) = answers.iter().find(|answer| *answer != expected) else {
                    return Ok(timed);
                };
                let outcome = Outcome::of_output(puzzle, expected, wrong.text(puzzle.grid()));
                Ok(Outcome { scope: timed.scope, wall: timed.wall, cpu: timed.cpu, ..outcome })
            }
            Solver::AsProcess(_, program) => {
                let no_limits = (Duration::from_secs(u32::MAX.into()), 1 << 20);
                self.run_program(program, puzzle, expected, no_limits)
            }
            Solver::Outside(program) => {
                let limits = &puzzle.problem().limits;
                let time = self.time_limit.unwrap_or(limits.time);
                let memory_mib = self.memory_limit_mib.unwrap_or(limits.memory_mib);
                let mut outcome =
                    self.run_program(program, puzzle, expected, (time, memory_mib))?;
                if outcome.verdict.is_failure()
                    && let Some(rule) = puzzle.beyond_limits()
                {
                    outcome.detail += &format!(" (the grid is beyond the judge's limits: {rule})");
                }
                Ok(outcome)
            }
        }
    }

    fn run_program(
        &self,
        program: &Program,
        puzzle: &Puzzle,
        expected: &Answer,
        (time, memory_mib): (Duration, u64),
    ) -> Result<Outcome> {
        let allowance = Allowance {
            wall: time,
            memory_kib: memory_mib.saturating_mul(1024),
            output_bytes: 2 * puzzle.grid().size().cells() as u64 + SPARE_OUTPUT,
        };
        let (usage, output) = self.launch(program, puzzle, allowance)?;
        let Usage { ending, wall, cpu, peak_kib, output_bytes, stderr_tail } = usage;
        let outcome = if peak_kib > allowance.memory_kib {
            let detail =
                format!("{} MB, over the limit of {memory_mib} MB", peak_kib.div_ceil(1024));
            Outcome::of(Verdict::Mle, detail)
        } else if output_bytes > allowance.output_bytes {
            Outcome::of(Verdict::Ole, format!("over {} MB of output", allowance.output_bytes >> 20))
        } else if wall > time {
            Outcome::of(Verdict::Tle, format!("over the limit of {}", format_duration(time)))
        } else if ending != Ending::Exit(0) {
            let colon = if stderr_tail.is_empty() { "" } else { ": " };
            Outcome::of(Verdict::Rte, format!("{ending}{colon}{stderr_tail}"))
        } else {
            Outcome::of_output(puzzle, expected, output)
        };
        let (scope, wall, cpu) = (Some(Scope::Process), Some(wall), Some(cpu));
        Ok(Outcome { scope, wall, cpu, peak_kib: Some(peak_kib), ..outcome })
    }

    /// Beside other programs, one may overrun by half. If it then was late without being clearly
    /// busy for too long, the load may be to blame, and it runs again alone.
    fn launch(
        &self,
        program: &Program,
        puzzle: &Puzzle,
        allowance: Allowance,
    ) -> Result<(Usage, Vec<u8>)> {
        let idle = lock(&self.idle).pop();
        let mut launcher = idle.map_or_else(|| Launcher::start(&self.floodbench), Ok)?;
        let limit = allowance.wall;
        let is_crowded =
            rayon::current_thread_index().is_some() && rayon::current_num_threads() > 1;
        let wall = if is_crowded { limit.saturating_add(limit / 2) } else { limit };
        let mut result = {
            let _shared = self.machine.read();
            launcher.run(program, puzzle, Allowance { wall, ..allowance })?
        };
        if is_crowded && result.0.wall > limit && result.0.cpu < limit + limit / 3 {
            let _alone = self.machine.write();
            result = launcher.run(program, puzzle, allowance)?;
        }
        lock(&self.idle).push(launcher);
        Ok(result)
    }
}

/// The answers, unchecked, and an outcome that is `AC` with the mean times, or `RTE` for a panic.
pub(super) fn time_solves(
    solver: BuiltIn,
    puzzle: &Puzzle,
    repeats: u32,
) -> (Vec<Answer>, Outcome) {
    let cpu_clock =
        || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default();
    let mut answers = Vec::with_capacity(repeats as usize);
    let (cpu_start, start) = (cpu_clock(), Instant::now());
    let solve = |_| solver.solve_admitted(black_box(puzzle));
    let solved = catch_panic(|| answers.extend((0..repeats).map(solve)));
    let (wall, cpu) = (start.elapsed() / repeats, (cpu_clock() - cpu_start) / repeats);
    let outcome = match solved {
        Ok(()) => Outcome::of(Verdict::Ac, String::new()),
        Err(panic) => Outcome::of(Verdict::Rte, panic.to_string()),
    };
    (answers, Outcome { scope: Some(Scope::Solve), wall: Some(wall), cpu: Some(cpu), ..outcome })
}

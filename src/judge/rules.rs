//! From one finished run of a program to its verdict and its cause.

use super::crash::Crash;
use super::limits::seconds;
use super::messages::quoted_end;
use super::{Cause, Evidence, Execution, Outcome, Scope, Timing, Verdict};
use crate::error::in_brackets;
use crate::problems::{Answer, Puzzle};
use crate::process::{Ending, Finished, Limits};

/// A finished run, and what is known of its program.
pub struct Trial<'a> {
    /// What it was stopped at.
    pub limits: Limits,
    /// The limit as its user knows it. The JVM's own memory comes on top.
    pub memory_limit_mib: u64,
    /// The names of the user's files, as standard error has them.
    pub sources: &'a [String],
    /// A file that the run left in its folder.
    pub left_file: Option<String>,
}

impl Trial<'_> {
    /// The first verdict that applies: `MLE`, `OLE`, `TLE`, `RTE`, or else an answer to be judged.
    pub fn execution(&self, mut run: Finished) -> Execution {
        let timing = Timing {
            scope: Scope::Process,
            wall: run.wall,
            charged: Some(run.charged),
            cpu: Some(run.cpu),
            peak_kib: run.peak_kib,
            repeats: 1,
        };
        let mut outcome = match self.broken_limit(&run) {
            Some(outcome) => outcome,
            None if run.ending.is_success() => self.of_output(&run),
            None => self.of_crash(&run),
        };
        outcome.evidence.stderr = std::mem::take(&mut run.stderr);
        let answer = outcome.verdict.is_right().then_some(Answer::Text(run.output));
        Execution { answer, outcome: outcome.timed(timing) }
    }

    fn broken_limit(&self, run: &Finished) -> Option<Outcome> {
        if let Some(peak_kib) = run.peak_kib.filter(|&peak_kib| peak_kib > self.limits.memory_kib) {
            let peak_mib = peak_kib.div_ceil(1024);
            let mut detail =
                format!("{peak_mib} MB, over the limit of {} MB", self.memory_limit_mib);
            if run.ending.may_be_stack_overflow() {
                detail += &format!(", and then {}: its recursion may be too deep", run.ending);
            }
            return Some(Outcome::new(Verdict::Mle, detail));
        }
        if run.output_bytes > self.limits.output_bytes {
            let detail = format!("over {} MB of output", self.limits.output_bytes >> 20);
            return Some(Outcome::new(Verdict::Ole, detail));
        }
        (run.charged > self.limits.time).then(|| Outcome::new(Verdict::Tle, self.lateness(run)))
    }

    fn lateness(&self, run: &Finished) -> String {
        let limit = seconds(self.limits.time);
        let cpu = run.cpu.as_secs_f64();
        let wall = run.wall.as_secs_f64();
        let idle = if run.cpu < run.charged / 2 { ", mostly asleep or blocked" } else { "" };
        format!("over the limit of {limit}: {cpu:.2} s of CPU in {wall:.2} s of wall time{idle}")
    }

    fn of_output(&self, run: &Finished) -> Outcome {
        match self.left_file.clone().filter(|_| run.output.trim_ascii().is_empty()) {
            Some(file) => {
                Outcome::new(Verdict::Wa, "no output").explained_by(Some(Cause::WritesFile(file)))
            }
            None => Outcome::new(Verdict::Ac, ""),
        }
    }

    fn of_crash(&self, run: &Finished) -> Outcome {
        let crash = Crash::read(&run.stderr, self.sources);
        let mut outcome = match &crash {
            Some(crash) if crash.is_out_of_memory() => {
                return of_exhausted_memory(crash, self.memory_limit_mib);
            }
            Some(crash) => Outcome::new(Verdict::Rte, crash.to_string()).signed(crash.signature()),
            None => of_bare_ending(run),
        };
        let may_be_the_stack = match &crash {
            Some(crash) => crash.is_stack_overflow(),
            None => run.ending.may_be_stack_overflow(),
        };
        if may_be_the_stack {
            outcome.detail += &in_brackets(&self.stack_shortage(run));
        }
        outcome.explained_by(crash.as_ref().and_then(missing_file))
    }

    fn stack_shortage(&self, run: &Finished) -> Option<String> {
        let wanted_mib = self.limits.stack_kib / 1024;
        match run.stack_kib {
            Some(granted_kib) => (granted_kib < self.limits.stack_kib).then(|| {
                let granted_mib = granted_kib / 1024;
                format!("the system granted a stack of only {granted_mib} MB, not {wanted_mib} MB")
            }),
            None => run.ending.may_be_stack_overflow().then(|| {
                format!(
                    "on this system it has only the stack that its executable was linked with, \
                     such as Python's 2 MB on Windows, not {wanted_mib} MB"
                )
            }),
        }
    }
}

/// Tells a program whose only fault is its exit code. After `void main`, that code is arbitrary.
pub fn with_stray_exit_code(mut crashed: Outcome, puzzle: &Puzzle, expected: &Answer) -> Outcome {
    match crashed.evidence.output.take() {
        Some(output) if expected.compare(puzzle.grid(), &output).is_none() => {
            crashed.signed("a stray exit code".into()).explained_by(Some(Cause::StrayExitCode))
        }
        _ => crashed,
    }
}

/// Adds to a wrong answer the crash that its standard error tells of. A program ends well although
/// one of its threads has died, or it has caught an exception.
pub fn with_hidden_crash(mut wrong: Outcome, sources: &[String], memory_limit_mib: u64) -> Outcome {
    let Some(crash) = Crash::read(&wrong.evidence.stderr, sources) else { return wrong };
    if crash.is_out_of_memory() {
        let Outcome { verdict, detail, .. } = of_exhausted_memory(&crash, memory_limit_mib);
        let evidence = Evidence { stderr: wrong.evidence.stderr, ..Evidence::default() };
        return Outcome { verdict, detail, evidence, ..wrong };
    }
    wrong.detail += &format!(", after {crash}");
    wrong.signed(crash.signature()).explained_by(missing_file(&crash))
}

fn of_exhausted_memory(crash: &Crash, limit_mib: u64) -> Outcome {
    Outcome::new(Verdict::Mle, format!("{crash}, with a limit of {limit_mib} MB"))
}

fn of_bare_ending(run: &Finished) -> Outcome {
    let detail = match run.stderr.trim() {
        "" => run.ending.to_string(),
        stderr => format!("{}: {}", run.ending, quoted_end(stderr)),
    };
    let mut outcome = Outcome::new(Verdict::Rte, detail).signed(run.ending.to_string());
    // For `with_stray_exit_code`, which has the answer to compare it with.
    outcome.evidence.output = matches!(run.ending, Ending::Exit(_)).then(|| run.output.clone());
    outcome
}

fn missing_file(crash: &Crash) -> Option<Cause> {
    crash.is_missing_file().then_some(Cause::ReadsFile(None))
}

/// Why a failure on this grid might not be one on the judge.
pub fn doubt_about(puzzle: &Puzzle) -> Option<String> {
    if let Some(rule) = puzzle.beyond_limits() {
        return Some(format!("the grid is beyond the judge's limits: {rule}"));
    }
    puzzle.doubt().map(|grid| format!("{grid}; the judge very likely has none"))
}

//! A problem whose reference solver and validator are the user's programs.

use std::path::Path;
use std::sync::{Arc, Weak};

use super::messages::quoted_end;
use super::{
    Effort, Execution, Fingerprint, Language, Outcome, Program, ProgramOptions, Solver, Verdict,
};
use crate::error::{Error, Result};
use crate::parallel;
use crate::problems::{Answer, Description, FromFile, Limits, Problem, Puzzle, Validator};
use crate::process::Ending;
use crate::text::shown;

/// The problem's own programs get this many times the judge's time, and at least this much memory.
const TIME_FACTOR: u32 = 10;
const LEAST_MEMORY_MIB: u64 = 2048;

/// A problem from a TOML file, with its programs built. They can run until this is dropped, which
/// removes their builds.
pub struct ProblemFile {
    problem: &'static Problem,
    _programs: Vec<Arc<Program>>,
}

/// The problem lives for good, so it must not keep a build alive.
struct Reference(Weak<Program>);

impl ProblemFile {
    /// Reads the file and builds its programs. Of the `options`, only the runner counts.
    pub fn open(path: &Path, options: &ProgramOptions) -> Result<Self> {
        let Description { name, text, format, limits, reference, validator } =
            Description::read(path)?;
        let build = |source: &Path| {
            Program::build(source, &generous(source, &limits, options)).map(Arc::new)
        };
        let (reference, validator) =
            parallel::both(|| build(&reference), || validator.as_deref().map(build).transpose());
        let (reference, validator) = (reference?, validator?);

        let programs: Vec<_> =
            [Arc::clone(&reference)].into_iter().chain(validator.clone()).collect();
        let mut fingerprint = Fingerprint { text, is_complete: true };
        let mut inputs = vec![path.into()];
        for program in &programs {
            let of_program = program.fingerprint();
            fingerprint.text += &of_program.text;
            fingerprint.is_complete &= of_program.is_complete;
            inputs.extend_from_slice(program.inputs());
        }
        let validator = validator.as_ref().map(Arc::downgrade).map(|validator| {
            Box::new(move |puzzle: &Puzzle| rejection(&*alive(&validator)?, puzzle))
                as Box<Validator>
        });
        let mut problem =
            Problem::own(&name, format, limits, Reference(Arc::downgrade(&reference)))?;
        problem.from_file = Some(FromFile { inputs, validator, fingerprint });
        Ok(Self { problem: Box::leak(Box::new(problem)), _programs: programs })
    }

    /// The problem that the file describes.
    pub fn problem(&self) -> &'static Problem {
        self.problem
    }
}

fn generous(source: &Path, limits: &Limits, options: &ProgramOptions) -> ProgramOptions {
    let time = Language::of_source(source)
        .map_or(limits.time, |language| language.time.of_time(limits.time));
    ProgramOptions {
        runner: Arc::clone(&options.runner),
        language: None,
        time_limit: Some(time.saturating_mul(TIME_FACTOR)),
        memory_limit_mib: Some(LEAST_MEMORY_MIB.max(2 * limits.memory_mib)),
        stack_limit_mib: None,
        sanitizes_early: false,
    }
}

fn alive(program: &Weak<Program>) -> Result<Arc<Program>> {
    program
        .upgrade()
        .ok_or_else(|| Error::Refused("the problem's `ProblemFile` has been dropped".into()))
}

impl Solver for Reference {
    fn name(&self) -> String {
        self.0.upgrade().map_or_else(String::new, |program| shown(program.name()))
    }

    fn run(&self, puzzle: &Puzzle, effort: Effort) -> Result<Execution> {
        let Execution { answer, outcome } = alive(&self.0)?.run(puzzle, effort)?;
        let Some(Answer::Text(text)) = &answer else { return Ok(Execution { answer, outcome }) };
        if text.trim_ascii().is_empty() {
            let detail = format!("it prints nothing{}", said(&outcome.evidence.stderr));
            return Ok(Outcome { verdict: Verdict::Wa, detail, ..outcome }.into());
        }
        Ok(Execution { answer: Some(Answer::Text(clean_lines(text))), outcome })
    }
}

/// Many right programs leave a space at the end of a line, or no line end after the last one. An
/// answer file may do neither.
fn clean_lines(text: &[u8]) -> Vec<u8> {
    let lines = text.trim_ascii().split(|&byte| byte == b'\n');
    lines.flat_map(|line| line.trim_ascii_end().iter().chain(b"\n")).copied().collect()
}

/// A validator accepts a grid with the exit code 0, and rejects it with 1.
fn rejection(validator: &Program, puzzle: &Puzzle) -> Result<Option<String>> {
    let (finished, trial) = validator.start(puzzle, Effort::ONCE.time)?;
    let name = shown(validator.name());
    match finished.ending {
        Ending::Exit(0) => Ok(None),
        Ending::Exit(1) => {
            Ok(Some(format!("the validator {name} rejects it{}", said(&finished.stderr))))
        }
        _ => {
            let Outcome { verdict, detail, .. } = trial.execution(finished).outcome;
            let size = puzzle.grid().size();
            Err(puzzle.error(format!(
                "the validator {name} neither accepts nor rejects a grid of {size}, but ends with {verdict}: {detail}"
            )))
        }
    }
}

fn said(stderr: &str) -> String {
    match stderr.trim() {
        "" => String::new(),
        stderr => format!(", and says: {}", quoted_end(stderr)),
    }
}

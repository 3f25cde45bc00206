//! The limits that a program runs under, and where they come from.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::Language;
use crate::problems::{PROBLEMS, Problem};
use crate::process::{self, Runner};

/// How programs are built and limited. A limit that is given here is final.
#[derive(Clone)]
pub struct ProgramOptions {
    /// What starts programs and compilers.
    pub runner: Arc<dyn Runner>,
    /// By default a source's ending tells it, or a command's interpreter.
    pub language: Option<&'static Language>,
    /// By default the judge's for the problem and the language.
    pub time_limit: Option<Duration>,
    /// By default the judge's for the problem and the language.
    pub memory_limit_mib: Option<u64>,
    /// By default the memory limit.
    pub stack_limit_mib: Option<u64>,
    /// Whether the [sanitized](super::Solver::sanitized) build starts beside the plain one, and not
    /// only when it is asked for.
    pub sanitizes_early: bool,
}

impl Default for ProgramOptions {
    fn default() -> Self {
        Self {
            runner: process::runner(),
            language: None,
            time_limit: None,
            memory_limit_mib: None,
            stack_limit_mib: None,
            sanitizes_early: false,
        }
    }
}

impl ProgramOptions {
    pub(super) fn with_language(&self, language: Option<&'static Language>) -> Self {
        Self { language, ..self.clone() }
    }

    /// The stack that does for every problem, in MiB.
    pub(super) fn largest_stack_mib(&self) -> u64 {
        let stacks = PROBLEMS.iter().map(|problem| ProgramLimits::new(problem, self).stack_mib());
        stacks.max().unwrap_or_default()
    }
}

/// The limits of one program on one problem. They display with their reason, such as
/// `5 s and 288 MB, the judge's limits for Python`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProgramLimits {
    /// The time for one grid.
    pub time: Duration,
    /// The memory for one grid, in MiB.
    pub memory_mib: u64,
    given_stack_mib: Option<u64>,
    is_time_given: bool,
    is_memory_given: bool,
    language: Option<&'static Language>,
}

impl ProgramLimits {
    /// A limit that the options give is final. The others are the judge's for that language.
    pub(super) fn new(problem: &Problem, options: &ProgramOptions) -> Self {
        let mut time = problem.limits.time;
        let mut memory_mib = problem.limits.memory_mib;
        if let Some(language) = options.language {
            time = language.time.of_time(time);
            memory_mib = language.memory.of_memory(memory_mib);
        }
        Self {
            time: options.time_limit.unwrap_or(time),
            memory_mib: options.memory_limit_mib.unwrap_or(memory_mib),
            given_stack_mib: options.stack_limit_mib,
            is_time_given: options.time_limit.is_some(),
            is_memory_given: options.memory_limit_mib.is_some(),
            language: options.language,
        }
    }

    /// The stack, in MiB. Unless it is given, it may take all the memory.
    pub fn stack_mib(&self) -> u64 {
        self.given_stack_mib.unwrap_or(self.memory_mib)
    }

    /// The stack for a runtime that the judge starts with a size of its own.
    pub(super) fn runtime_stack_mib(&self, on_the_judge: u64) -> u64 {
        self.given_stack_mib.unwrap_or(on_the_judge.min(self.memory_mib))
    }
}

impl fmt::Display for ProgramLimits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = seconds(self.time);
        let memory = format!("{} MB", self.memory_mib);
        let language = self.language.map(|language| format!(" for {}", language.title));
        let language = language.unwrap_or_default();
        match (self.is_time_given, self.is_memory_given) {
            (false, false) => write!(f, "{time} and {memory}, the judge's limits{language}"),
            (true, false) => write!(f, "{time} as given, and the judge's {memory}{language}"),
            (false, true) => write!(f, "{memory} as given, and the judge's {time}{language}"),
            (true, true) => write!(f, "{time} and {memory}, as given"),
        }?;
        match self.given_stack_mib {
            Some(stack_mib) => write!(f, "; a stack of {stack_mib} MB"),
            None => Ok(()),
        }
    }
}

/// A limit without needless digits: `5 s`, `0.3 s`.
pub(super) fn seconds(limit: Duration) -> String {
    format!("{} s", limit.as_micros() as f64 / 1e6)
}

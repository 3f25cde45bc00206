//! The argument `PROBLEM`: a built-in problem's name or number, or the path of a problem file.

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use super::console;
use super::progress::Bar;
use super::solver_args::default_options;
use crate::error::{Error, Result};
use crate::judge::ProblemFile;
use crate::problems::{PROBLEMS, Problem};

#[derive(Clone)]
pub enum ProblemArg {
    BuiltIn(&'static Problem),
    /// Its programs are built at its first use, and stay for as long as the arguments do.
    File(PathBuf, Arc<OnceLock<ProblemFile>>),
}

impl FromStr for ProblemArg {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.to_ascii_lowercase().ends_with(".toml") {
            return Ok(Self::File(text.into(), Arc::default()));
        }
        Problem::named(text).map(Self::BuiltIn)
    }
}

impl ProblemArg {
    pub fn open(&self) -> Result<&'static Problem> {
        let (path, opened) = match self {
            Self::BuiltIn(problem) => return Ok(problem),
            Self::File(path, opened) => (path, opened),
        };
        if let Some(file) = opened.get() {
            return Ok(file.problem());
        }
        let _bar = Bar::for_step("building the problem's programs");
        let file = ProblemFile::open(path, &default_options()?)?;
        Ok(opened.get_or_init(|| file).problem())
    }

    /// Like [`Self::open`], for a job that relies on the problem's expected answers.
    pub fn open_for_answers(&self) -> Result<&'static Problem> {
        let problem = self.open()?;
        if !problem.is_built_in() {
            let reference = problem.reference.name();
            console::tell(format_args!(
                "Expected answers come from one program, {reference}, which is taken to be right."
            ));
        }
        Ok(problem)
    }
}

/// The built-in problems' names and numbers, for a help text.
pub fn built_in_problems() -> String {
    Vec::from_iter(PROBLEMS.iter().map(|problem| problem.with_number())).join(", ")
}

/// The help of an argument that names a problem.
pub fn problem_help(purpose: &str) -> String {
    format!("{purpose}: {}, or the .toml file of your own", built_in_problems())
}

//! A source that does not compile, as one solver among others.

use std::path::{Path, PathBuf};

use super::messages::first_error;
use super::{Effort, Execution, Fingerprint, Outcome, Solver, Verdict};
use crate::error::{Error, Result, in_brackets};
use crate::problems::Puzzle;
use crate::text::spelled;

/// Stands in for a program that could not be built. Its verdict on every grid is `CE`.
#[derive(Clone, Debug)]
pub struct Unbuilt {
    source: PathBuf,
    first_error: String,
}

impl Unbuilt {
    /// Stands in for a source that gave this error when it was built. If the error is not the
    /// source's fault, such as a missing toolchain, the detail says so.
    pub fn new(source: &Path, error: &Error) -> Self {
        let first_error = match error {
            Error::DoesNotCompile { messages, compiler, .. } => {
                first_error(messages) + &in_brackets(compiler)
            }
            other => format!("not judged, through no fault of its own: {other}"),
        };
        Self { source: source.into(), first_error }
    }
}

impl Solver for Unbuilt {
    fn name(&self) -> String {
        spelled(&self.source)
    }

    fn run(&self, _: &Puzzle, _: Effort) -> Result<Execution> {
        Ok(Outcome::new(Verdict::Ce, self.first_error.clone()).into())
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint { text: self.first_error.clone(), is_complete: true }
    }

    fn inputs(&self) -> &[PathBuf] {
        std::slice::from_ref(&self.source)
    }
}

//! Causes of failure that lie outside a program's method.

use std::fmt;

use super::Problem;
use crate::text::printable;

/// Why a program fails although its method may be right.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cause {
    /// It prints the right answer and more. This is the start of the rest.
    ExtraOutput(String),
    /// It prints the right answer to another problem, whose input looks the same.
    OtherProblem(&'static Problem),
    /// It prints the right numbers in another order.
    OtherOrder,
    /// It prints the right answer, and exits with a code other than 0.
    StrayExitCode,
    /// It reads a file in place of standard input. The file's name is not always known.
    ReadsFile(Option<String>),
    /// It prints nothing, and writes this file.
    WritesFile(String),
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ExtraOutput(extra) => {
                write!(f, "it prints the right answer, but also extra output: `{extra}`")
            }
            Self::OtherProblem(other) => {
                write!(f, "that is the right answer to another problem, {}", other.with_number())
            }
            Self::OtherOrder => f.write_str("those are the right numbers in another order"),
            Self::StrayExitCode => f.write_str(
                "its output is right, but it must exit with 0: end `int main` with `return 0`",
            ),
            Self::ReadsFile(name) => {
                let name = printable(name.as_deref().unwrap_or("a file"));
                write!(f, "it reads {name} in place of standard input")
            }
            Self::WritesFile(name) => {
                write!(f, "it writes {} in place of standard output", printable(name))
            }
        }
    }
}

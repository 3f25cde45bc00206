//! Outside programs as solvers: a command, or a source file in one of the judge's languages. They
//! are built, limited and judged as the judge would.

mod attempt;
mod build;
mod class;
mod compiler;
mod crash;
mod fingerprint;
mod flags;
mod folders;
mod java;
mod language;
mod limits;
mod location;
mod messages;
mod neighbours;
mod opened_files;
mod output;
mod pattern;
mod problem_file;
mod program;
mod rules;
mod sanitizers;
mod source;
#[cfg(test)]
mod tests;
mod tool;
mod unbuilt;
mod workspace;

pub use class::Submission;
pub use language::{LANGUAGES, Language};
pub use limits::{ProgramLimits, ProgramOptions};
pub use problem_file::ProblemFile;
pub use program::Program;
pub use unbuilt::Unbuilt;

pub use crate::problems::{
    Cause, Effort, Evidence, Execution, Fingerprint, Named, Outcome, Scope, Solver, Timing, Verdict,
};

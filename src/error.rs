//! What can stop a job. A wrong answer is not among them: verdicts are data.

use std::io;
use std::path::{Path, PathBuf};

use crate::grid::ReadError;
use crate::text::shown;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system refused to read or write a file.
    #[error("{}: {cause}", shown(path))]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A file does not hold a valid grid.
    #[error("{}: {cause}", shown(path))]
    Grid {
        /// The file.
        path: PathBuf,
        /// The place and the flaw.
        cause: ReadError,
    },
    /// The request cannot be met. The message says why.
    #[error("{0}")]
    Refused(String),
    /// The request cannot be met as it stands, but a choice of the caller's would change that.
    #[error("{message}")]
    Remediable {
        /// What is in the way.
        message: String,
        /// What the caller can do about it.
        remedy: Remedy,
    },
    /// A compiler rejected a source file.
    #[error("{} does not compile{}:\n{messages}", shown(path), in_brackets(compiler))]
    DoesNotCompile {
        /// The source file.
        path: PathBuf,
        /// What the compiler said.
        messages: String,
        /// Its name and version, if one was run.
        compiler: Option<String>,
    },
    /// A problem's reference solver or validator failed, so nothing can be judged.
    #[error("{message}")]
    ProblemFailed {
        /// Which of them, and how.
        message: String,
        /// The text of the grid that it failed on.
        input: Vec<u8>,
    },
    /// The user asked to stop.
    #[error("interrupted")]
    Interrupted,
}

/// A way past an [`Error::Remediable`]. Each interface words it in its own terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Allow the file to be replaced.
    Force,
    /// Say which problem is meant.
    ChooseProblem,
    /// Give the file that describes the problem.
    GiveProblemFile,
    /// Give the file as a source to build, not as a grid or a command.
    BuildSource,
    /// Say which language the source is in.
    ChooseLanguage,
    /// Go on with the batch that wrote the CSV.
    Resume,
    /// Write the CSV afresh, or to another file.
    StartAfresh,
    /// Choose among the built-in solvers.
    ListSolvers,
}

impl Remedy {
    /// The error that this remedy would avoid.
    pub(crate) fn for_error(self, message: impl Into<String>) -> Error {
        Error::Remediable { message: message.into(), remedy: self }
    }
}

/// ` (note)`, if there is a note.
pub(crate) fn in_brackets(note: &Option<String>) -> String {
    note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default()
}

/// Returns [`Error::Refused`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::Refused(format!($($message)*)))
    };
}
pub(crate) use refuse;

/// Names the file in an I/O error.
pub(crate) trait AtPath<T> {
    fn at(self, path: impl AsRef<Path>) -> Result<T>;
}

impl<T, E: Into<io::Error>> AtPath<T> for Result<T, E> {
    fn at(self, path: impl AsRef<Path>) -> Result<T> {
        self.map_err(|cause| Error::Io { path: path.as_ref().into(), cause: cause.into() })
    }
}

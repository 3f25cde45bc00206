//! What can be wrong with the text of a grid.

use super::Size;

/// Why a grid could not be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The text is not a valid grid.
    #[error("line {line}, column {column}: {flaw}")]
    Invalid {
        /// The line, from 1.
        line: usize,
        /// The character in that line, from 1.
        column: usize,
        /// What is wrong there.
        flaw: Flaw,
    },
}

/// What is wrong with the text of a grid. Each message explains its variant.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Flaw {
    #[error("the input is empty")]
    Empty,
    #[error("not a grid: no header line {0:?} at the top")]
    NotAGrid(&'static str),
    #[error("no header: the line {0:?} must come before the first row")]
    NoHeader(&'static str),
    #[error("this looks like an answer, not an input: it has no header line {0:?}")]
    AnswerAsInput(&'static str),
    #[error("the header's size {0}")]
    BadSize(String),
    #[error("this line is far too long to be part of the grid")]
    EndlessLine,
    #[error("stray character '{found}'; expected {expected}")]
    Stray { found: String, expected: String },
    #[error("short row: {found} cells, but the header says {expected} columns")]
    ShortRow { found: usize, expected: usize },
    #[error("long row: {found} cells, but the header says {expected} columns")]
    LongRow { found: usize, expected: usize },
    #[error(
        "rows and columns look swapped: the header says {} rows of {} cells, but this row has {}",
        .0.rows, .0.cols, .0.rows
    )]
    Swapped(Size),
    #[error("filled cell on the border; the outermost cells must be empty")]
    FilledBorder,
    #[error("empty cell on the border; the outermost cells must be filled")]
    EmptyBorder,
    #[error("missing rows: the grid ends after {found} of the {expected} that the header promises")]
    MissingRows { found: usize, expected: usize },
    #[error("extra row after the {0} that the header promises")]
    ExtraRow(usize),
    #[error("a second case starts here, but only one grid is wanted; name one, as in `post.txt#2`")]
    SecondCase,
    #[error("far too much text that is not part of a grid")]
    EndlessText,
    #[error("answers stand above the first grid and below the last; put each below its grid")]
    AnswersOnBothSides,
}

impl Flaw {
    pub(crate) fn stray(cell: &str, expected: String) -> Self {
        const LONGEST_EXCERPT: usize = 20;
        let found = cell.chars().take(LONGEST_EXCERPT).flat_map(char::escape_debug).collect();
        Self::Stray { found, expected }
    }

    pub(crate) fn at(self, line: usize, column: usize) -> ReadError {
        ReadError::Invalid { line, column, flaw: self }
    }
}

//! A grid's dimensions, and the limits on them.

use std::fmt;
use std::str::FromStr;

/// The most cells that a grid may have.
pub const MAX_CELLS: usize = 400_000_000;

/// Rows and columns, written `ROWSxCOLS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
}

impl Size {
    /// A size of at least one cell, and at most 400 million.
    pub fn new(rows: usize, cols: usize) -> Result<Self, String> {
        if rows.min(cols) == 0 {
            Err(format!("{rows}x{cols} is too small: each side is at least 1"))
        } else if rows.saturating_mul(cols) > MAX_CELLS {
            Err(format!("{rows}x{cols} is past the limit of 400 million cells"))
        } else {
            Ok(Self { rows, cols })
        }
    }

    /// Rows times columns.
    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    pub(crate) fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), cols.trim().parse()) {
            (Ok(rows), Ok(cols)) => Self::new(rows, cols),
            _ => Err(format!("`{text}` is not a size: write ROWSxCOLS, such as 20x30")),
        }
    }
}

impl TryFrom<String> for Size {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

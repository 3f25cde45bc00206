//! Answers and their text. An answer carries its own spelling, which its problem gives it.

use std::fmt::Display;
use std::io::{self, Write};

use crate::grid::{Grid, Letters};
use crate::simd;

/// A solver's result.
///
/// | Problem | Make its answer with |
/// |---|---|
/// | `island` | [`Answer::island`] |
/// | `cheese` | [`Answer::Hours`] |
/// | `cheese2636` | [`Answer::cheese2636`] |
/// | Your own | [`Answer::words`] |
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// The input's map with some filled cells marked.
    Map {
        /// The marked cells.
        marked: Grid,
        /// How the map is spelled.
        letters: Letters,
    },
    /// A number of hours.
    Hours(i64),
    /// Several numbers, each on a line of its own.
    Numbers(Vec<Quantity>),
    /// What a program printed.
    Text(Vec<u8>),
}

/// One number of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quantity {
    /// The number.
    pub value: i64,
    /// What it counts, in the singular.
    pub unit: &'static str,
}

impl Answer {
    /// The answer that a program would give by printing this, and a line end.
    pub fn words(words: impl Display) -> Self {
        Self::Text(format!("{words}\n").into_bytes())
    }

    /// Writes exactly what the judge expects for this answer to `grid`.
    pub fn write(&self, grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Map { marked, letters } => letters.write_rows(simd::level(), grid, marked, out),
            Self::Text(text) => out.write_all(text),
            _ => self.quantities().try_for_each(|quantity| writeln!(out, "{}", quantity.value)),
        }
    }

    /// What [`Self::write`] writes.
    pub fn text(&self, grid: &Grid) -> Vec<u8> {
        let mut text = Vec::new();
        self.write(grid, &mut text).expect("writing to memory succeeds");
        text
    }

    /// The marked cells, if the answer is a map.
    pub fn marked(&self) -> Option<&Grid> {
        match self {
            Self::Map { marked, .. } => Some(marked),
            _ => None,
        }
    }

    /// The numbers of the answer, in the order in which they are printed. A map or a text has
    /// none.
    pub fn quantities(&self) -> impl Iterator<Item = Quantity> {
        let (hours, several) = match self {
            Self::Map { .. } | Self::Text(_) => (None, &[][..]),
            Self::Hours(hours) => (Some(Quantity { value: *hours, unit: "hour" }), &[][..]),
            Self::Numbers(quantities) => (None, &quantities[..]),
        };
        hours.into_iter().chain(several.iter().copied())
    }
}

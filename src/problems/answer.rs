//! Answers, their text, and how a judge compares them.

use std::io::{self, Write};

use crate::grid::{self, Grid, Letters, is_filler};
use crate::simd;

/// A solver's result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The input's map with some filled cells marked: for Island, the dangerous ones.
    Map {
        /// The marked cells.
        marked: Grid,
        /// How the map is spelled.
        letters: Letters,
    },
    /// A number of hours.
    Hours(i64),
}

/// How an output differs from the expected answer.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// One line for people. Its rows and columns count from 1.
    pub detail: String,
    /// For a map, the cells that differ or are missing.
    pub cells: Option<Grid>,
}

impl Answer {
    /// Writes exactly what the judge expects for this answer to `grid`.
    pub fn write(&self, grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Map { marked, letters } => {
                grid::write_rows(simd::level(), *letters, grid, marked, out)
            }
            Self::Hours(hours) => writeln!(out, "{hours}"),
        }
    }

    /// What [`Self::write`] writes.
    pub fn text(&self, grid: &Grid) -> Vec<u8> {
        let mut text = Vec::new();
        self.write(grid, &mut text).expect("writing to memory succeeds");
        text
    }

    /// Compares a program's output with this answer to `grid`: token by token, case-sensitively.
    pub fn compare(&self, grid: &Grid, output: &[u8]) -> Option<Mismatch> {
        match self {
            Self::Map { marked, letters } => compare_map(grid, marked, *letters, output),
            Self::Hours(hours) => {
                let expected = hours.to_string();
                let got = match output.trim_ascii() {
                    got if got == expected.as_bytes() => return None,
                    [] => "no output".into(),
                    got => excerpt(got),
                };
                let unit = if *hours == 1 { "hour" } else { "hours" };
                Some(Mismatch {
                    detail: format!("expected {hours} {unit}, got {got}"),
                    cells: None,
                })
            }
        }
    }

    /// Strips what an editor or a spreadsheet adds to a stored answer of this kind: fillers, and
    /// title lines, which are whatever stands above the first line that could be part of an answer.
    pub(crate) fn tidy(&self, stored: &str) -> String {
        let between_fields = if matches!(self, Self::Map { .. }) { "" } else { " " };
        let join = |line: &str| line.split(is_filler).collect::<Vec<_>>().join(between_fields);
        let lines: Vec<_> = stored.split(['\n', '\r']).map(join).collect();
        let could_start = |line: &String| match self {
            Self::Map { letters: Letters { format, marked }, .. } => {
                let is_cell = |byte: u8| {
                    [format.empty, format.filled, *marked].contains(&byte.to_ascii_uppercase())
                };
                !line.is_empty() && line.bytes().all(is_cell)
            }
            Self::Hours(_) => line.trim().parse::<i64>().is_ok(),
        };
        lines[lines.iter().position(could_start).unwrap_or(0)..].join("\n")
    }
}

/// The whitespace-separated tokens of an output.
pub fn tokens(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

fn compare_map(grid: &Grid, marked: &Grid, letters: Letters, output: &[u8]) -> Option<Mismatch> {
    let mut cells = None;
    let mut first = None;
    let mut expected = Vec::new();
    let mut rest = output;
    for row in 0..grid.rows() {
        expected.clear();
        grid::spell_row(simd::level(), letters, grid, marked, row, &mut expected);
        rest = rest.trim_ascii_start();
        // Looking for the expected row is far quicker than looking for the token's end.
        if let Some(after) = rest.strip_prefix(&expected[..])
            && after.first().is_none_or(u8::is_ascii_whitespace)
        {
            rest = after;
            continue;
        }
        let got = tokens(rest).next().unwrap_or_default();
        rest = &rest[got.len()..];
        let cells = cells.get_or_insert_with(|| Grid::new(grid.rows(), grid.cols()));
        for (col, letter) in expected.iter().enumerate() {
            cells.set(row, col, got.get(col) != Some(letter));
        }
        first.get_or_insert((row, got, expected.clone()));
    }

    let Some((row, got, expected)) = first else {
        let extra = Some(rest.trim_ascii()).filter(|extra| !extra.is_empty())?;
        let detail = format!("extra output after the last row: {}", excerpt(extra));
        return Some(Mismatch { detail, cells: None });
    };
    let detail = match expected.iter().zip(got).position(|(a, b)| a != b) {
        _ if got.is_empty() && row == 0 => "no output".into(),
        _ if got.is_empty() => format!("the output ends after {row} of {} rows", grid.rows()),
        Some(col) if got.len() == expected.len() => {
            let count = cells.as_ref().map_or(0, Grid::filled);
            let differ = if count == 1 { "cell differs," } else { "cells differ, first" };
            let (expected, got) = (char::from(expected[col]), got[col].escape_ascii());
            let place = format!("row {}, column {}", row + 1, col + 1);
            format!("{count} {differ} at {place}: expected {expected}, got {got}")
        }
        _ => {
            let (length, cols) = (got.len(), grid.cols());
            format!("row {} has length {length}, expected {cols}: {}", row + 1, excerpt(got))
        }
    };
    Some(Mismatch { detail, cells })
}

fn excerpt(output: &[u8]) -> String {
    const LONGEST: usize = 40;
    let start = String::from_utf8_lossy(&output[..output.len().min(LONGEST)]);
    format!("{}{}", start.escape_debug(), if output.len() > LONGEST { "..." } else { "" })
}

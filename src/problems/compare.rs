//! How a judge compares an output with an answer: token by token, case-sensitively.

use super::{Answer, Quantity};
use crate::grid::{Grid, Letters};
use crate::simd;
use crate::text::printable;

/// The most bytes of an output that a message quotes.
const LONGEST_EXCERPT: usize = 40;

/// How an output differs from the expected answer.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// One line for people. Its rows and columns count from 1.
    pub detail: String,
    /// For a map, the cells that differ or are missing.
    pub cells: Option<Grid>,
}

impl Answer {
    /// Compares a program's output with this answer to `grid`: token by token, case-sensitively.
    pub fn compare(&self, grid: &Grid, output: &[u8]) -> Option<Mismatch> {
        match self {
            Self::Map { marked, letters } => compare_map(grid, marked, *letters, output),
            Self::Text(text) => compare_words(text, output),
            _ => compare_numbers(self, output),
        }
    }
}

/// The whitespace-separated tokens of an output.
pub(crate) fn tokens(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

fn compare_numbers(answer: &Answer, output: &[u8]) -> Option<Mismatch> {
    let expected = answer.quantities().map(|quantity| quantity.value.to_string().into_bytes());
    if expected.eq(tokens(output)) {
        return None;
    }
    let expected: Vec<_> = answer.quantities().map(with_unit).collect();
    let detail = format!("expected {}, got {}", expected.join(" and "), words_from(output, 0));
    Some(Mismatch { detail, cells: None })
}

/// Short answers are quoted whole, and longer ones from the first word that differs.
fn compare_words(expected: &[u8], output: &[u8]) -> Option<Mismatch> {
    if tokens(expected).eq(tokens(output)) {
        return None;
    }
    let same = tokens(expected).zip(tokens(output)).take_while(|(ours, its)| ours == its).count();
    let (place, skipped) = match same {
        _ if same == 0 || expected.len() <= LONGEST_EXCERPT => (String::new(), 0),
        _ => (format!("from word {}, ", same + 1), same),
    };
    let [expected, got] = [expected, output].map(|text| words_from(text, skipped));
    Some(Mismatch { detail: format!("{place}expected {expected}, got {got}"), cells: None })
}

fn words_from(text: &[u8], skipped: usize) -> String {
    let words: Vec<_> = tokens(text).skip(skipped).take(LONGEST_EXCERPT).collect();
    if words.is_empty() { "no output".into() } else { excerpt(&words.join(&b' ')) }
}

fn with_unit(Quantity { value, unit }: Quantity) -> String {
    let plural = if value == 1 { "" } else { "s" };
    format!("{value} {unit}{plural}")
}

/// A row of an output that is not the expected one.
struct WrongRow<'a> {
    row: usize,
    expected: Vec<u8>,
    got: &'a [u8],
}

fn compare_map(grid: &Grid, marked: &Grid, letters: Letters, output: &[u8]) -> Option<Mismatch> {
    let mut wrong: Option<(WrongRow, Grid)> = None;
    let mut room = Vec::new();
    let mut rest = output;
    for row in 0..grid.rows() {
        let expected = letters.spell_row(simd::level(), grid, marked, row, &mut room);
        rest = rest.trim_ascii_start();
        // Looking for the expected row is far quicker than looking for the token's end.
        if let Some(after) = rest.strip_prefix(expected)
            && after.first().is_none_or(u8::is_ascii_whitespace)
        {
            rest = after;
            continue;
        }
        let got = tokens(rest).next().unwrap_or_default();
        rest = &rest[got.len()..];
        let (_, cells) = wrong.get_or_insert_with(|| {
            let first = WrongRow { row, expected: expected.into(), got };
            (first, Grid::new(grid.rows(), grid.cols()))
        });
        for (col, letter) in expected.iter().enumerate() {
            cells.set(row, col, got.get(col) != Some(letter));
        }
    }

    match (wrong, rest.trim_ascii()) {
        (Some((first, cells)), _) => {
            Some(Mismatch { detail: first.describe(&cells), cells: Some(cells) })
        }
        (None, []) => None,
        (None, extra) => {
            let detail = format!("extra output after the last row: {}", excerpt(extra));
            Some(Mismatch { detail, cells: None })
        }
    }
}

impl WrongRow<'_> {
    fn describe(&self, wrong_cells: &Grid) -> String {
        let Self { row, expected, got } = self;
        match expected.iter().zip(*got).position(|(expected, got)| expected != got) {
            _ if got.is_empty() && *row == 0 => "no output".into(),
            _ if got.is_empty() => {
                format!("the output ends after {row} of {} rows", wrong_cells.rows())
            }
            Some(col) if got.len() == expected.len() => {
                let count = wrong_cells.filled();
                let differ = if count == 1 { "cell differs," } else { "cells differ, first" };
                let place = format!("row {}, column {}", row + 1, col + 1);
                let expected = char::from(expected[col]);
                let got = got[col].escape_ascii();
                format!("{count} {differ} at {place}: expected {expected}, got {got}")
            }
            _ => format!(
                "row {} has length {}, expected {}: {}",
                row + 1,
                got.len(),
                expected.len(),
                excerpt(got)
            ),
        }
    }
}

fn excerpt(output: &[u8]) -> String {
    let start = String::from_utf8_lossy(&output[..output.len().min(LONGEST_EXCERPT)]);
    let ellipsis = if output.len() > LONGEST_EXCERPT { "..." } else { "" };
    format!("{}{ellipsis}", printable(&start))
}

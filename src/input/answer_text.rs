//! The text of a file of answers, without what editors, spreadsheets and people add.

use super::posts::{is_map_row, is_numbers, labelled_answers};
use crate::grid::{Grid, fields};
use crate::problems::{Answer, tokens};

/// A file that is only named like an answer has at most this many title lines, and numbers.
const MOST_TITLES: usize = 2;
const MOST_NUMBERS: usize = 2;

/// The lines that are not blank.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(['\n', '\r']).filter(|line| fields(line).next().is_some())
}

/// Whether a text is a map, a few numbers or a line such as `Ans: 3`, with at most a title besides.
pub fn looks_like_answer(text: &str) -> bool {
    let titles = lines(text).take_while(|line| !is_numbers(line) && !is_map_row(line)).count();
    let rest = lines(text).skip(titles);
    if rest.clone().next().is_none() {
        return titles <= MOST_TITLES + 1 && !labelled_answers(text).is_empty();
    }
    let are_numbers =
        rest.clone().all(is_numbers) && rest.clone().flat_map(fields).count() <= MOST_NUMBERS;
    titles <= MOST_TITLES && (are_numbers || rest.clone().all(is_map_row))
}

/// Each answer that a text holds, as a program would print it. Unless the text starts with an
/// answer of the `expected` kind, they are those under its labels, or else what follows its titles.
pub fn answers_in(text: &str, grid: &Grid, expected: &Answer) -> Vec<Vec<u8>> {
    let titles = lines(text).position(|line| could_start(expected, line));
    let labelled = if titles == Some(0) { Vec::new() } else { labelled_answers(text) };
    if labelled.is_empty() {
        return vec![tidied(lines(text).skip(titles.unwrap_or(0)), grid, expected)];
    }
    labelled.iter().map(|stated| tidied(lines(&stated.text), grid, expected)).collect()
}

/// Whether a line could be the first of an answer of this kind, right or wrong.
fn could_start(expected: &Answer, line: &str) -> bool {
    match expected {
        Answer::Map { .. } => is_map_row(line),
        Answer::Text(text) => {
            let first = tokens(text).next().unwrap_or_default();
            is_numbers(line) || !is_numbers(&String::from_utf8_lossy(first))
        }
        _ => is_numbers(line) && fields(line).count() <= expected.quantities().count(),
    }
}

fn tidied<'a>(lines: impl Iterator<Item = &'a str>, grid: &Grid, expected: &Answer) -> Vec<u8> {
    let mut text = Vec::new();
    for line in lines {
        // A comma or a quote may be part of an answer that has such marks itself.
        if matches!(expected, Answer::Text(text) if text.iter().any(|byte| b",;\"".contains(byte)))
        {
            text.extend(line.as_bytes());
        } else {
            for field in fields(line) {
                text.extend(field.as_bytes());
                // Fillers may stand between a map's cells, or between its whole rows.
                if expected.marked().is_none() || field.len() == grid.cols() {
                    text.push(b' ');
                }
            }
        }
        text.pop_if(|last| *last == b' ');
        text.push(b'\n');
    }
    text
}

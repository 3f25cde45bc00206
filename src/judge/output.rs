//! Why a program's output is wrong, where its method may be right.

use super::Cause;
use super::messages::quoted;
use crate::order::Order;
use crate::problems::{Answer, Problem, Puzzle, tokens};

/// `solves` tells whether the program solves another problem, and is asked only where this output
/// cannot tell.
pub fn cause_in_output(
    puzzle: &Puzzle,
    expected: &Answer,
    output: &[u8],
    solves: &dyn Fn(&'static Problem) -> bool,
) -> Option<Cause> {
    if let Some(other) = look_alike_answered(puzzle, expected, output, solves) {
        return Some(Cause::OtherProblem(other));
    }
    let answer = expected.text(puzzle.grid());
    if sorted_numbers(&answer).is_some_and(|numbers| sorted_numbers(output) == Some(numbers)) {
        return Some(Cause::OtherOrder);
    }
    extra_output(expected, &answer, output).map(Cause::ExtraOutput)
}

/// The words of a text, if all of them are numbers.
fn sorted_numbers(text: &[u8]) -> Option<Vec<&[u8]>> {
    let number = |word| str::from_utf8(word).ok()?.parse::<i64>().ok().map(|_| word);
    let mut numbers: Vec<_> = tokens(text).map(number).collect::<Option<_>>()?;
    numbers.order_by(Ord::cmp);
    Some(numbers)
}

/// The problem with the same input format, if `output` is its answer to this grid.
fn look_alike_answered(
    puzzle: &Puzzle,
    expected: &Answer,
    output: &[u8],
    solves: &dyn Fn(&'static Problem) -> bool,
) -> Option<&'static Problem> {
    let grid = puzzle.grid();
    let first_number = |answer: &Answer| tokens(&answer.text(grid)).next().map(<[u8]>::to_vec);
    puzzle.problem().look_alikes().find(|&other| {
        let theirs = puzzle.clone().posing(other).solve();
        // Where both answers start alike, a line too many or too few would look the same.
        theirs.compare(grid, output).is_none()
            && (first_number(&theirs) != first_number(expected) || solves(other))
    })
}

/// The start of what else is printed, if the output holds the right answer too.
fn extra_output(expected: &Answer, answer: &[u8], output: &[u8]) -> Option<String> {
    let answer: Vec<_> = tokens(answer).collect();
    let extra = if expected.marked().is_some() {
        first_line_beside_rows(&answer, output)
    } else {
        // A number could turn up anywhere in a printed grid, so it counts only at either end.
        text_before(&answer, output).or_else(|| text_after(&answer, output))
    };
    let first_line = lines(extra?).next()?;
    Some(quoted(&String::from_utf8_lossy(first_line)))
}

fn first_line_beside_rows<'a>(rows: &[&[u8]], output: &'a [u8]) -> Option<&'a [u8]> {
    let mut rows = rows.iter().peekable();
    let mut extra = None;
    for line in lines(output) {
        if rows.next_if(|row| **row == line).is_none() {
            extra.get_or_insert(line);
        }
    }
    extra.filter(|_| rows.peek().is_none())
}

/// What precedes an answer that ends the output: other lines, or a label such as `Answer:`.
fn text_before<'a>(answer: &[&[u8]], output: &'a [u8]) -> Option<&'a [u8]> {
    let mut before = output;
    for token in answer.iter().rev() {
        before = before.trim_ascii_end().strip_suffix(*token)?;
        if before.last().is_some_and(|byte| byte.is_ascii_digit() || b"-.".contains(byte)) {
            return None;
        }
    }
    let label = before.rsplit(|&byte| byte == b'\n').next()?.trim_ascii();
    (!label.last().is_some_and(u8::is_ascii_digit)).then_some(before)
}

/// What follows an answer that starts the output: other lines, or a word such as `hours`.
fn text_after<'a>(answer: &[&[u8]], output: &'a [u8]) -> Option<&'a [u8]> {
    let mut after = output;
    for token in answer {
        after = after.trim_ascii_start().strip_prefix(*token)?;
        if after.first().is_some_and(|byte| byte.is_ascii_digit() || *byte == b'.') {
            return None;
        }
    }
    let label = after.split(|&byte| byte == b'\n').next()?.trim_ascii();
    (!label.first().is_some_and(u8::is_ascii_digit)).then_some(after)
}

/// The lines that are not blank, trimmed.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
}

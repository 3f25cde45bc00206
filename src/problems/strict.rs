//! The judge's exact format and limits.

use std::io::Read;

use super::Puzzle;
use crate::grid::ReadError;

/// More than any grid within a judge's limits takes.
const BYTES_KEPT: u64 = 16 << 20;

/// The first rule of the judge that a readable grid breaks, with its place.
///
/// A grid has exactly one clean spelling, so the first byte that departs from it names the rule.
pub fn check_strictly(mut source: impl Read) -> Result<Option<String>, ReadError> {
    let mut text = Vec::new();
    source.by_ref().take(BYTES_KEPT).read_to_end(&mut text)?;
    let puzzle = Puzzle::read(text.chain(source))?;
    if let Some(rule) = puzzle.beyond_limits() {
        return Ok(Some(format!("line 1: {rule}")));
    }
    let clean = puzzle.text();
    if text == clean {
        return Ok(None);
    }

    let at = clean.iter().zip(&text).take_while(|(a, b)| a == b).count();
    let line = 1 + clean[..at].iter().filter(|&&byte| byte == b'\n').count();
    let column = 1 + clean[..at].iter().rev().take_while(|&&byte| byte != b'\n').count();
    let rule = match (&text[at..], clean.get(at)) {
        ([0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..], _) => {
            "a byte-order mark; the file must be plain ASCII"
        }
        ([], _) => "the last line must end with a newline",
        (_, None) => "nothing may follow the last row",
        ([b'\r', ..], _) => "a carriage return; lines must end with LF alone",
        ([b'\n', ..], _) if column == 1 => "a blank line",
        (_, Some(b'\n')) => "nothing may trail at the end of a line",
        ([b' ' | b'\t', ..], _) if column == 1 => "a line may not be indented",
        _ if line == 1 => "the first line must be exactly `ROWS COLS`",
        _ if puzzle.problem().format.spaced => "cells must be separated by exactly one space",
        _ => "nothing may stand between the cells of a row",
    };
    Ok(Some(format!("line {line}, column {column}: {rule}")))
}

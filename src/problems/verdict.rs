//! The one rule that judges a solver's answer against the expected one.

use super::{Answer, Evidence, Execution, Outcome, Puzzle, Verdict};
use crate::grid::is_clean;

impl Execution {
    /// The outcome of this run: `AC`, `PE` or `WA` if there is an answer.
    pub(crate) fn judged(self, puzzle: &Puzzle, expected: &Answer) -> Outcome {
        let Self { answer, outcome } = self;
        let Some(answer) = answer.filter(|answer| answer != expected) else { return outcome };
        let grid = puzzle.grid();
        if let Some(marked) = answer.marked().filter(|marked| marked.size() != grid.size()) {
            let detail = format!("the answer is {}, not {}", marked.size(), grid.size());
            return Outcome { verdict: Verdict::Wa, detail, ..outcome };
        }

        // An answer that is not the expected value may still be spelled the same.
        let output = match answer {
            Answer::Text(output) => output,
            answer => answer.text(grid),
        };
        if let Ok(true) = is_clean(&output[..], |out| expected.write(grid, out)) {
            return outcome;
        }
        let (verdict, detail, wrong_cells) = match expected.compare(grid, &output) {
            Some(mismatch) => (Verdict::Wa, mismatch.detail, mismatch.cells),
            None => match layout_flaw(&output).filter(|_| puzzle.problem().is_built_in()) {
                Some(flaw) => (Verdict::Pe, format!("the right answer, but {flaw}"), None),
                None => return outcome,
            },
        };
        let evidence = Evidence { output: Some(output), wrong_cells, ..outcome.evidence };
        Outcome { verdict, detail, evidence, ..outcome }
    }
}

/// The judge forgives white space at the end of a line and of the output, and one space in place of
/// a line end. Every built-in answer has one token on a line, so the output alone tells the rest.
fn layout_flaw(output: &[u8]) -> Option<String> {
    let mut rest = output.trim_ascii_end();
    for number in 1.. {
        let end = memchr::memchr(b'\n', rest);
        let line = rest[..end.unwrap_or(rest.len())].trim_ascii_end();
        if let Some(flaw) = line_flaw(line) {
            return Some(format!("line {number} {flaw}"));
        }
        rest = &rest[end? + 1..];
    }
    None
}

fn line_flaw(line: &[u8]) -> Option<&'static str> {
    match line.first() {
        None => Some("is blank"),
        Some(first) if first.is_ascii_whitespace() => Some("starts with a space"),
        _ if memchr::memchr3(b'\t', b'\r', b'\x0c', line).is_some() => {
            Some("has a tab or another odd separator")
        }
        _ if memchr::memchr_iter(b' ', line).any(|at| line[at + 1] == b' ') => {
            Some("has two spaces in a row")
        }
        _ => None,
    }
}

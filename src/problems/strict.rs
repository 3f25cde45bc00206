//! The judge's exact format. A grid or an answer has exactly one clean spelling, so the first byte
//! that departs from it names the rule that is broken.

use std::io::{self, BufRead};

use super::{Answer, Puzzle};
use crate::grid::{Departure, Grid, first_departure};

impl Puzzle {
    /// The first rule of form that `text`, a spelling of this grid, breaks, with its place.
    pub(crate) fn broken_rule(&self, text: impl BufRead) -> io::Result<Option<String>> {
        let Some(departure) = first_departure(text, |out| self.write(out))? else {
            return Ok(None);
        };
        let format = &self.problem().format;
        let header_lines = format.header.lines().count();
        let otherwise = match format.separator {
            _ if departure.line <= header_lines => {
                format!("the header must be exactly {:?}", format.header)
            }
            _ if departure.line > header_lines + self.grid().rows() => {
                format!("the last line must be exactly {:?}", format.footer)
            }
            "" => "nothing may stand between the cells of a row".into(),
            " " => "cells must be separated by exactly one space".into(),
            separator => format!("cells must be separated by exactly {separator:?}"),
        };
        Ok(Some(describe(&departure, &otherwise)))
    }
}

impl Answer {
    /// The first rule of form that `text`, a spelling of this answer, breaks, with its place.
    pub(crate) fn broken_rule(
        &self,
        grid: &Grid,
        text: impl BufRead,
    ) -> io::Result<Option<String>> {
        let departure = first_departure(text, |out| self.write(grid, out))?;
        let otherwise =
            "an answer must be exactly what a program prints, with no title or other marks";
        Ok(departure.map(|departure| describe(&departure, otherwise)))
    }
}

fn describe(departure: &Departure, otherwise: &str) -> String {
    let Departure { line, column, found, wanted } = departure;
    let rule = match (&found[..], wanted) {
        ([0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..], _) => {
            "a byte-order mark; the file must be plain ASCII"
        }
        ([], Some(b'\n')) => "the last line must end with a newline",
        (_, None) => "nothing may follow the last line",
        ([b'\r', ..], _) => "a carriage return; lines must end with LF alone",
        ([b'\n', ..], _) if *column == 1 => "a blank line",
        (_, Some(b'\n')) => "nothing may trail at the end of a line",
        ([b' ' | b'\t', ..], _) if *column == 1 => "a line may not be indented",
        _ => otherwise,
    };
    format!("line {line}, column {column}: {rule}")
}

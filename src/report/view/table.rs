//! A table of text, for the terminal or a page.

use std::fmt;

use console::{Alignment, measure_text_width, pad_str};

use crate::text::printable;

/// On a page, a table with more rows than this starts folded.
const MOST_UNFOLDED_ROWS: usize = 12;
/// A last column that would be narrower than this goes on lines of its own.
const NARROWEST_WRAPPED: usize = 40;
const GAP: &str = "  ";
const INDENT: &str = "    ";

/// Rows of text under named columns.
#[derive(Default)]
pub struct Table {
    /// The line above it, if it is not empty.
    pub title: String,
    /// The line below it, if it is not empty.
    pub note: String,
    pub(super) header: Vec<String>,
    pub(super) is_numeric: Vec<bool>,
    pub(super) rows: Vec<Vec<String>>,
    /// The rows that a page sets off, by their index.
    pub(super) stressed: Vec<usize>,
}

impl Table {
    /// A name that starts with `>` is that of a column of numbers, which align to the right.
    pub fn new(title: &str, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut table = Self { title: printable(title).into(), ..Self::default() };
        for name in names {
            let numeric = name.as_ref().strip_prefix('>');
            table.header.push(printable(numeric.unwrap_or(name.as_ref())).into());
            table.is_numeric.push(numeric.is_some());
        }
        table
    }

    /// Adds a row. Control characters are escaped.
    pub fn add(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.rows.push(cells.into_iter().map(|cell| printable(cell.as_ref()).into()).collect());
    }

    /// Notes how many of `total` rows are left out.
    pub fn out_of(mut self, total: usize) -> Self {
        if total > self.rows.len() {
            self.note = format!("... and {} more", total - self.rows.len());
        }
        self
    }

    pub(super) fn stress_last_row_if(&mut self, is_stressed: bool) {
        if is_stressed {
            self.stressed.push(self.rows.len() - 1);
        }
    }

    pub(super) fn noted(self, note: &str) -> Self {
        Self { note: printable(note).into(), ..self }
    }

    pub(super) fn without_empty_columns(mut self) -> Self {
        for index in (0..self.header.len()).rev() {
            if self.rows.iter().all(|row| row[index].is_empty()) {
                self.header.remove(index);
                self.is_numeric.remove(index);
                self.rows.iter_mut().for_each(|row| drop(row.remove(index)));
            }
        }
        self
    }

    pub(super) fn is_long(&self) -> bool {
        self.rows.len() > MOST_UNFOLDED_ROWS
    }

    /// The header and the rows. A last column of text wraps between words to stay within `width`.
    fn lines(&self, width: usize) -> Vec<String> {
        let rows = || [&self.header].into_iter().chain(&self.rows);
        let widest = |at: usize| {
            rows().filter_map(|row| row.get(at)).map(|cell| measure_text_width(cell)).max()
        };
        let widths: Vec<_> = (0..self.header.len()).filter_map(widest).collect();
        let last = widths.len() - 1;
        let start: usize = widths[..last].iter().map(|own| own + GAP.len()).sum();
        let room = width.saturating_sub(start);
        let does_wrap = widths[last] > room && !self.is_numeric[last];

        let mut lines = Vec::new();
        for row in rows() {
            let cells =
                row.iter().zip(&widths).zip(&self.is_numeric).map(|((cell, &own), &is_numeric)| {
                    pad_str(
                        cell,
                        own,
                        if is_numeric { Alignment::Right } else { Alignment::Left },
                        None,
                    )
                });
            let cells: Vec<_> = cells.collect();
            let Some(text) = row.get(last).filter(|_| does_wrap) else {
                lines.push(cells.join(GAP));
                continue;
            };
            let mut first = cells[..last].join(GAP);
            if room >= NARROWEST_WRAPPED || measure_text_width(text) <= room {
                let mut parts = wrapped(text, room).into_iter();
                first.extend(parts.next().map(|part| format!("{GAP}{part}")));
                lines.push(first);
                lines.extend(parts.map(|part| format!("{:start$}{part}", "")));
            } else {
                lines.push(first);
                let parts = wrapped(text, width.saturating_sub(INDENT.len()));
                lines.extend(parts.into_iter().map(|part| format!("{INDENT}{part}")));
            }
        }
        lines.iter().map(|line| line.trim_end().into()).collect()
    }
}

/// A word that is longer than `width` stays whole, so that a path can be copied.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if measure_text_width(line) + measure_text_width(word) < width => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// The width of standard output. It has no limit unless that is a terminal.
fn terminal_width() -> usize {
    console::Term::stdout().size_checked().map_or(usize::MAX, |(_, columns)| columns.into())
}

/// Each sentence on a line of its own, or on several if the terminal is too narrow for it.
pub(super) fn paragraphs(sentences: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let lines = sentences.into_iter().flat_map(|text| wrapped(text.as_ref(), terminal_width()));
    lines.map(|line| line + "\n").collect()
}

/// Ends with a blank line. A table with no rows prints nothing.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rows.is_empty() {
            return Ok(());
        }
        if !self.title.is_empty() {
            let bold = anstyle::Style::new().bold();
            writeln!(f, "{bold}{}{bold:#}", self.title)?;
        }
        writeln!(f, "{}", self.lines(terminal_width()).join("\n"))?;
        writeln!(f, "{}", paragraphs(self.note.lines()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(width: usize) -> Vec<String> {
        let mut table = Table::new("", ["program", ">passed", "cause"]);
        table.add(["김하나.cpp", "3", "tests/a-long-name.in: row 3, column 4: expected X, got O"]);
        table.lines(width).split_off(1)
    }

    #[test]
    fn the_last_column_wraps_between_words_and_moves_below_if_it_has_little_room() {
        assert_eq!(lines(usize::MAX).len(), 1);
        let beside = [
            "김하나.cpp       3  tests/a-long-name.in: row 3, column 4:",
            "                    expected X, got O",
        ];
        assert_eq!(lines(60), beside);
        let below = [
            "김하나.cpp       3",
            "    tests/a-long-name.in: row 3,",
            "    column 4: expected X, got O",
        ];
        assert_eq!(lines(36), below);
    }
}

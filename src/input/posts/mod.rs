//! Text to grids, case by case. A case is a header and its rows; titles, prose and stated answers
//! may stand around it. A clean input file is a post of one case.

mod gap;
mod label;
mod shape;
#[cfg(test)]
mod tests;
mod text;
mod whole;

use std::borrow::Cow;
use std::io::Read;
use std::mem;

use fearless_simd::Level;

use self::gap::Gap;
pub use self::gap::{Stated, Statements};
use self::label::Rank;
pub use self::shape::{is_map_row, is_numbers};
use self::shape::{read_header_line, split_comment, starts_like_row};
use self::text::{Line, MOST_BLANK_LINES, Text};
pub use self::whole::{holds_only_grid, labelled_answers, starts_with_grid};
use crate::grid::{Flaw, Format, ReadError, Rows, Size, fields};
use crate::order;
use crate::problems::{Problem, Puzzle};

/// A text with more lines than this above its first header is no grid.
const MOST_LINES_ABOVE: usize = 1000;

/// What the first lines of a case say.
#[derive(Clone, Copy)]
pub struct Heading {
    pub problem: &'static Problem,
    pub size: Size,
    /// The header's line.
    line: usize,
    /// The mark that each of its lines starts with, if it stands in a comment.
    comment: &'static str,
}

/// Reads each case in two steps, [`Self::heading`] and [`Self::body`], so that a caller can wait
/// for memory in between. After an invalid case it goes on with the next.
pub struct Reader<'a> {
    level: Level,
    /// They share one header. A grid poses the first that has its symbols.
    problems: &'a [&'static Problem],
    text: Text<'a>,
    /// How many cases have begun.
    cases: usize,
    /// Whether the text has been read up to the next case.
    is_between_cases: bool,
    /// An invalid case that comes before `next`.
    headless_grid: Option<usize>,
    /// Its size is not yet checked, nor its problem known.
    next: Option<Heading>,
    /// Whether each case has its number on a line above it, which is then no answer.
    is_numbered: bool,
    /// What was said above the next grid, if answers stand above their grids.
    said_above: Option<Statements>,
}

impl<'a> Reader<'a> {
    pub fn new(level: Level, source: impl Read + 'a, problems: &'a [&'static Problem]) -> Self {
        Self {
            level,
            problems,
            text: Text::new(source),
            cases: 0,
            is_between_cases: false,
            headless_grid: None,
            next: None,
            is_numbered: false,
            said_above: None,
        }
    }

    /// The grid of a text that must hold exactly one.
    pub fn only_grid(mut self) -> Result<Puzzle, ReadError> {
        let heading = self.heading().expect("even an empty text has a first case")?;
        let (puzzle, _) = self.body(heading)?;
        match self.headless_grid.or(self.next.map(|next| next.line)) {
            Some(line) => Err(Flaw::SecondCase.at(line, 1)),
            None => Ok(puzzle),
        }
    }

    /// The number of the case that was begun last, from 1.
    pub fn case(&self) -> usize {
        self.cases
    }

    /// Whether another case follows the one that was just read.
    pub fn has_more(&mut self) -> bool {
        if !self.is_between_cases {
            // The last case already has its error, which its other rows would only repeat.
            let skipped = self.read_gap(None, usize::MAX).map(|gap| gap.statements);
            self.said_above = self.said_above.take().and(skipped.ok());
        }
        self.headless_grid.is_some() || self.next.is_some()
    }

    /// Begins the next case, and reads no further than its first row.
    pub fn heading(&mut self) -> Option<Result<Heading, ReadError>> {
        if self.cases > 0 && !self.has_more() {
            return None;
        }
        self.cases += 1;
        let heading = self.read_heading();
        Some(heading.inspect_err(|error| self.note_failure(error)))
    }

    /// Reads the rows of the case just begun, and the text up to the next.
    pub fn body(&mut self, heading: Heading) -> Result<(Puzzle, Statements), ReadError> {
        let body =
            self.read_rows(heading).and_then(|puzzle| Ok((puzzle, self.read_below(heading)?)));
        body.inspect_err(|error| self.note_failure(error))
    }

    /// Nothing more is read from a source that has failed, or that does not end.
    fn note_failure(&mut self, error: &ReadError) {
        use Flaw::{EndlessLine, EndlessText};
        if let ReadError::Io(_) | ReadError::Invalid { flaw: EndlessLine | EndlessText, .. } = error
        {
            self.is_between_cases = true;
        }
    }

    fn format(&self) -> &'static Format {
        &self.problems[0].format
    }

    fn read_heading(&mut self) -> Result<Heading, ReadError> {
        if self.cases == 1 {
            self.read_top()?;
        }
        if let Some(line) = self.headless_grid.take() {
            return Err(Flaw::NoHeader(self.format().header).at(line, 1));
        }
        let heading = self.next.take().expect("a case has been found");
        self.is_between_cases = false;
        let Size { rows, cols } = heading.size;
        self.format().size(rows, cols).map_err(|cause| Flaw::BadSize(cause).at(heading.line, 1))?;
        Ok(Heading { problem: self.problem_of_first_row(heading)?, ..heading })
    }

    fn problem_of_first_row(&mut self, heading: Heading) -> Result<&'static Problem, ReadError> {
        loop {
            let Some(line) = self.text.peek(0)? else {
                let missing = Flaw::MissingRows { found: 0, expected: heading.size.rows };
                return Err(missing.at(self.text.next_number(), 1));
            };
            let row = uncommented(line.text.as_bytes(), heading.comment);
            let row = String::from_utf8_lossy(&row);
            let Some((cell, offset)) = self.problems[0].format.cells(&row).next() else {
                self.text.take()?;
                continue;
            };
            let has_cell = |problem: &&Problem| problem.format.index_of(cell).is_some();
            return self.problems.iter().copied().find(has_cell).ok_or_else(|| {
                let expected = order::distinct(
                    self.problems.iter().map(|problem| problem.format.expected_symbols()),
                );
                let column = row[..offset].chars().count() + 1;
                Flaw::stray(cell, expected.join(", or ")).at(line.number, column)
            });
        }
    }

    fn read_rows(&mut self, heading: Heading) -> Result<Puzzle, ReadError> {
        let Heading { problem, size, comment, line: mut last_row_line } = heading;
        let mut rows = Rows::new(self.level, &problem.format, size);
        while rows.count() < size.rows {
            if comment.is_empty()
                && let Some(line) = self.text.give_clean(&mut rows)
            {
                last_row_line = line;
                continue;
            }
            let found = rows.count();
            let missing = |line| Flaw::MissingRows { found, expected: size.rows }.at(line, 1);
            match self.text.lend(|line, number| rows.push(&uncommented(line, comment), number)) {
                Ok(Some(line)) if rows.count() > found => last_row_line = line,
                Ok(Some(line)) if line <= last_row_line + MOST_BLANK_LINES => {}
                Ok(Some(_)) => return Err(Flaw::EndlessText.at(last_row_line + 1, 1)),
                Ok(None) => return Err(missing(self.text.next_number())),
                Err(
                    error @ (ReadError::Io(_) | ReadError::Invalid { flaw: Flaw::EndlessLine, .. }),
                ) => {
                    return Err(error);
                }
                Err(error) => {
                    let is_legal = |next: &Heading| {
                        problem.format.size(next.size.rows, next.size.cols).is_ok()
                    };
                    if let Some(next) = self.header_at(0, true)?.filter(is_legal) {
                        return Err(missing(next.line));
                    }
                    self.text.take()?;
                    return Err(error);
                }
            }
        }
        let footer = fields(problem.format.footer);
        if !problem.format.footer.is_empty()
            && self.text.peek(0)?.is_some_and(|line| fields(split_comment(&line.text).1).eq(footer))
        {
            self.text.take()?;
        }
        let (grid, symbols) = rows.finish();
        Ok(Puzzle::of_checked(problem, grid, symbols))
    }

    /// Reads up to the first header.
    fn read_top(&mut self) -> Result<(), ReadError> {
        self.is_between_cases = true;
        if self.text.peek(0)?.is_none() {
            return Err(Flaw::Empty.at(1, 1));
        }
        let Gap { mut statements, headless_grid, .. } = self.read_gap(None, MOST_LINES_ABOVE)?;
        self.headless_grid = headless_grid;
        if statements.rank == Rank::Bare && self.next.is_some() {
            statements.answers.clear();
        }
        let header = self.format().header;
        match (self.next, headless_grid) {
            (None, None) if statements.answers.is_empty() => Err(Flaw::NotAGrid(header).at(1, 1)),
            (None, None) => Err(Flaw::AnswerAsInput(header).at(1, 1)),
            _ => {
                self.said_above = Some(statements);
                Ok(())
            }
        }
    }

    /// Reads from a grid's last row up to the next case, and returns what is said of the grid.
    fn read_below(&mut self, heading: Heading) -> Result<Statements, ReadError> {
        let gap = self.read_gap(Some(heading), usize::MAX)?;
        if let Some(line) = gap.extra_row {
            return Err(Flaw::ExtraRow(heading.size.rows).at(line, 1));
        }
        self.headless_grid = gap.headless_grid;
        let mut below = gap.statements;
        let Some(mut above) = self.said_above.take() else { return Ok(below) };

        let is_last = !self.has_more();
        // An `output` above the first grid is no answer, unless one like it introduces the next grid.
        let gives_way = above.rank == Rank::Output
            && !below.answers.is_empty()
            && (is_last || below.rank != Rank::Output);
        if self.cases == 1 && (above.answers.is_empty() || gives_way) {
            below.unfit_lines.splice(0..0, above.unfit_lines);
            return Ok(below);
        }
        match below.answers.first() {
            Some(last) if is_last => return Err(Flaw::AnswersOnBothSides.at(last.line, 1)),
            _ if is_last => above.unfit_lines.extend(mem::take(&mut below.unfit_lines)),
            _ => self.said_above = Some(below),
        }
        Ok(above)
    }

    /// Reads up to the next header, the end of the text, or `most_lines` that are not blank.
    fn read_gap(
        &mut self,
        above: Option<Heading>,
        most_lines: usize,
    ) -> Result<Gap<'a>, ReadError> {
        self.is_between_cases = true;
        let mut gap = Gap::new(self.problems, above, self.cases);
        for _ in 0..=most_lines {
            self.next = self.header_at(0, gap.expects_numbers())?;
            if self.next.is_some() {
                for _ in self.format().header.lines() {
                    self.text.take()?;
                }
                break;
            }
            let numbers_next_case = self.numbers_next_case(above.is_none())?;
            let Some(line) = self.text.take()? else { break };
            if !numbers_next_case {
                gap.read(&line);
            }
        }
        gap.close();
        Ok(gap)
    }

    /// The header that follows `skipped` lines, if one does. Where its numbers could be something
    /// else, it is one only if a row follows.
    fn header_at(
        &mut self,
        mut skipped: usize,
        needs_row: bool,
    ) -> Result<Option<Heading>, ReadError> {
        let problem = self.problems[0];
        let Some(first) = self.text.peek(skipped)? else { return Ok(None) };
        let (comment, line) = (split_comment(&first.text).0, first.number);
        let mut size = Size { rows: 0, cols: 0 };
        for template in problem.format.header.lines() {
            let content = self.text.peek(skipped)?.and_then(|line| after(&line.text, comment));
            if !content.is_some_and(|content| read_header_line(content, template, &mut size)) {
                return Ok(None);
            }
            skipped += 1;
        }

        if let Ok(size) = problem.format.size(size.rows, size.cols) {
            self.text.allow_for(size);
        }
        let next = self.text.peek(skipped)?.and_then(|line| after(&line.text, comment));
        let is_row =
            |next| self.problems.iter().any(|p| starts_like_row(next, &p.format, size.cols));
        let is_too_small = size.rows.min(size.cols) < problem.format.least_side();
        let stands_alone = !needs_row && !is_too_small && (comment.is_empty() || next.is_some());
        Ok((stands_alone || next.is_some_and(is_row)).then_some(Heading {
            problem,
            size,
            line,
            comment,
        }))
    }

    /// Whether the next line is just the number of the case below it.
    fn numbers_next_case(&mut self, is_at_top: bool) -> Result<bool, ReadError> {
        let is_first = is_at_top && self.cases == 1 && self.problems[0].is_built_in();
        let number = if is_first { 1 } else { self.cases + 1 };
        let is_number = |line: &Line| fields(&line.text).map(str::parse).eq([Ok(number)]);
        let numbers_it = (is_first || self.is_numbered)
            && self.text.peek(0)?.is_some_and(is_number)
            && self.header_at(1, false)?.is_some();
        self.is_numbered |= numbers_it;
        Ok(numbers_it)
    }
}

/// What follows the mark of a comment, if a line starts with it.
fn after<'t>(line: &'t str, comment: &str) -> Option<&'t str> {
    if comment.is_empty() {
        Some(line.trim_start())
    } else {
        line.trim_start().strip_prefix(comment)
    }
}

/// A line with spaces in place of the mark of a comment, so that its columns stay as they are.
fn uncommented<'t>(line: &'t [u8], comment: &str) -> Cow<'t, [u8]> {
    // Comparing with an empty mark would be a slow call for every row.
    if !comment.is_empty()
        && let Some(rest) = line.trim_ascii_start().strip_prefix(comment.as_bytes())
    {
        return [&vec![b' '; line.len() - rest.len()], rest].concat().into();
    }
    line.into()
}

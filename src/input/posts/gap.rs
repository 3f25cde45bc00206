//! The lines between two grids. Prose is skipped there, but never an answer or a row.
//!
//! Lines of numbers or cells form blocks. A block is an answer if it follows a label, or the grid
//! itself. Otherwise, if it looks like rows, it is a grid that has lost its header.

use super::label::{Labelled, Rank, labelled};
use super::shape::{Shape, TELLING_CELLS, split_comment, starts_like_row};
use super::{Heading, Line};
use crate::grid::fields;
use crate::problems::{AnswerForm, Problem};

/// This many rows of one length are a grid.
const HEADLESS_ROWS: usize = 3;

/// An answer as a post spells it, without its label.
#[derive(Debug, PartialEq)]
pub struct Stated {
    /// The line on which it, or its label, starts.
    pub line: usize,
    pub text: String,
}

/// What a post says of one case.
#[derive(Default)]
pub struct Statements {
    /// The highest rank of any label, whether or not its line fits.
    pub rank: Rank,
    /// The answers of that rank.
    pub answers: Vec<Stated>,
    /// The lines that start with a label, but state no answer.
    pub unfit_lines: Vec<usize>,
}

pub struct Gap<'a> {
    problems: &'a [&'static Problem],
    /// The grid above, unless this is the top of the text or follows an invalid case.
    above: Option<Heading>,
    /// The number of the case that an answer here would usually belong to.
    case: usize,
    /// The one that the next line may continue.
    block: Option<Block>,
    last_line: usize,
    pub statements: Statements,
    /// A row right below the grid.
    pub extra_row: Option<usize>,
    /// The first line of a grid without a header.
    pub headless_grid: Option<usize>,
}

#[derive(Default)]
struct Block {
    /// `None` if it cannot be an answer where it stands.
    rank: Option<Rank>,
    line: usize,
    comment: &'static str,
    /// `None` until a line of the answer has come.
    shape: Option<Shape>,
    text: String,
    may_be_index: bool,
}

impl<'a> Gap<'a> {
    pub fn new(problems: &'a [&'static Problem], above: Option<Heading>, case: usize) -> Self {
        let comment = above.map_or("", |heading| heading.comment);
        Self {
            problems,
            above,
            case,
            block: Some(Block { rank: Some(Rank::Bare), comment, ..Block::default() }),
            last_line: 0,
            statements: Statements::default(),
            extra_row: None,
            headless_grid: None,
        }
    }

    /// Whether a line that has the shape of a header more likely belongs to a label.
    pub fn expects_numbers(&self) -> bool {
        let header_is_one_number = self.problems[0].format.is_square();
        let labelled = self.block.as_ref().filter(|block| block.rank > Some(Rank::Bare));
        labelled.is_some_and(|block| block.shape.is_none() || header_is_one_number)
    }

    /// Reads a line that is not blank.
    pub fn read(&mut self, Line { number, text }: &Line) {
        let (comment, content) = self.without_comment(text);
        let shape = Shape::of(content, self.problems);
        let follows_directly = *number == self.last_line + 1;
        if !shape.is_text() {
            if !self.extend(comment, content, shape, *number, follows_directly) {
                self.close();
                let text = format!("{content}\n");
                self.block = Some(Block {
                    line: *number,
                    comment,
                    shape: Some(shape),
                    text,
                    ..Block::default()
                });
            }
        } else if let Some(label) = labelled(text, self.case) {
            self.close();
            self.begin(label, comment, *number);
        } else if text.contains(char::is_alphanumeric) && !content.trim_start().starts_with("```") {
            self.close();
        } else {
            // A code fence or a rule counts as a blank line.
            return;
        }
        self.last_line = *number;
    }

    /// Ends the block that is being gathered. Call it at the end of the gap.
    pub fn close(&mut self) {
        let Some(block) = self.block.take() else { return };
        let shape = block.shape.unwrap_or_default();
        let is_bare = block.rank == Some(Rank::Bare);
        match block.rank {
            // Above the first grid, `Output 1` is a title.
            Some(_) if block.may_be_index && self.above.is_none() => {}
            Some(rank) if !is_bare && block.text.is_empty() => self.note(rank, block.line),
            Some(rank) if !is_bare => self.state(rank, block),
            _ if is_bare && self.is_extra_row(&block.text, shape) => {
                self.extra_row = Some(block.line)
            }
            _ if shape.row_cells >= Some(TELLING_CELLS)
                && block.text.lines().count() >= HEADLESS_ROWS =>
            {
                self.headless_grid.get_or_insert(block.line);
            }
            // Dots without a letter are only an ellipsis.
            _ if is_bare && shape.is_answer() && block.text.contains(char::is_alphanumeric) => {
                self.state(Rank::Bare, block);
            }
            _ => {}
        }
    }

    /// A mark that may also be a cell counts as a comment's only where one is expected.
    fn without_comment<'t>(&self, text: &'t str) -> (&'static str, &'t str) {
        let (comment, content) = split_comment(text);
        let is_expected = self.block.as_ref().is_some_and(|block| block.comment == comment);
        if is_expected || Shape::of(text, self.problems).is_text() {
            (comment, content)
        } else {
            ("", text)
        }
    }

    fn begin(&mut self, label: Labelled, comment: &'static str, line: usize) {
        let Labelled { rank, numbers, may_be_index } = label;
        let Some(text) = numbers else { return self.note(rank, line) };
        let numbers = Shape { is_numbers: true, ..Shape::default() };
        let shape = (!text.is_empty() && !may_be_index).then_some(numbers);
        self.block = Some(Block { rank: Some(rank), line, comment, shape, text, may_be_index });
    }

    /// Adds a line to the block, if it goes on from there.
    fn extend(
        &mut self,
        comment: &'static str,
        content: &str,
        shape: Shape,
        line: usize,
        follows_directly: bool,
    ) -> bool {
        let numbers_wanted = match self.above.map(|heading| heading.problem.answer_form()) {
            Some(AnswerForm::Numbers(count)) => count,
            _ => 0,
        };
        let Some(block) = &mut self.block else { return false };
        let shared = block.shape.map_or(shape, |earlier| earlier.and(shape));
        let is_labelled = block.rank > Some(Rank::Bare);
        let has_ended = !follows_directly
            && block.shape.is_some_and(|shape| shape.is_numbers)
            && fields(&block.text).count() >= numbers_wanted;
        let is_other_comment = !comment.is_empty() && comment != block.comment;
        if shared.is_text() || (is_labelled && !shared.is_answer()) || has_ended || is_other_comment
        {
            return false;
        }
        if block.shape.is_none() {
            let line = if is_labelled { block.line } else { line };
            *block = Block { rank: block.rank, line, comment, ..Block::default() };
        }
        block.shape = Some(shared);
        block.text += content;
        block.text.push('\n');
        true
    }

    fn is_extra_row(&self, text: &str, shape: Shape) -> bool {
        let (Some(Heading { problem, size, .. }), Some(cells)) = (self.above, shape.row_cells)
        else {
            return false;
        };
        let has_width_of_row = cells == size.cols || (cells >= TELLING_CELLS && !shape.is_answer());
        has_width_of_row && starts_like_row(text, &problem.format, size.cols)
    }

    fn state(&mut self, rank: Rank, Block { line, text, .. }: Block) {
        // The answer to a problem of the user's own may look like anything, so it needs a label.
        if self.raise_to(rank) && (rank > Rank::Bare || self.problems[0].is_built_in()) {
            self.statements.answers.push(Stated { line, text });
        }
    }

    fn note(&mut self, rank: Rank, line: usize) {
        self.raise_to(rank);
        self.statements.unfit_lines.push(line);
    }

    /// Silences the lower ranks. Returns whether no label outranks this one.
    fn raise_to(&mut self, rank: Rank) -> bool {
        if rank > self.statements.rank {
            self.statements.rank = rank;
            self.statements.answers.clear();
        }
        rank == self.statements.rank
    }
}

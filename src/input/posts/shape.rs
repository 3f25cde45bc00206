//! What a line outside a grid's rows could be part of.

use crate::grid::{Border, Format, Size, fields, is_filler};
use crate::problems::{AnswerForm, PROBLEMS, Problem};

/// A case may stand in a comment or a quotation.
const COMMENT_MARKS: [&str; 3] = ["//", "#", ">"];
/// Fewer cells than this do not tell a row from other text.
pub const TELLING_CELLS: usize = 3;

/// A line can have several shapes: `...` is a row of a grid, and of an answer's map.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Shape {
    pub is_numbers: bool,
    pub is_map: bool,
    /// How many cells it has, if it has nothing else.
    pub row_cells: Option<usize>,
}

impl Shape {
    pub fn of(line: &str, problems: &[&Problem]) -> Self {
        let row_cells = problems.iter().find_map(|problem| cells_in_row(line, &problem.format));
        // No built-in answer has so many numbers on a line.
        let is_spaced_row = problems[0].is_built_in()
            && row_cells.is_some()
            && fields(line).count() >= TELLING_CELLS;
        Self { is_numbers: is_numbers(line) && !is_spaced_row, is_map: is_map_row(line), row_cells }
    }

    /// The shapes that two lines share.
    pub fn and(self, other: Self) -> Self {
        Self {
            is_numbers: self.is_numbers && other.is_numbers,
            is_map: self.is_map && other.is_map,
            row_cells: self.row_cells.filter(|_| self.row_cells == other.row_cells),
        }
    }

    pub fn is_answer(self) -> bool {
        self.is_numbers || self.is_map
    }

    pub fn is_text(self) -> bool {
        self == Self::default()
    }
}

fn cells_in_row(line: &str, format: &Format) -> Option<usize> {
    let cells =
        format.cells(line).try_fold(0, |count, (cell, _)| format.index_of(cell).map(|_| count + 1));
    cells.filter(|&cells| cells > 0)
}

/// Whether a line begins as a row of this width does, whatever flaws it has further on.
pub fn starts_like_row(line: &str, format: &Format, cols: usize) -> bool {
    let wanted = cols.clamp(1, TELLING_CELLS);
    let start: Vec<_> =
        format.cells(line).take(wanted).map_while(|(cell, _)| format.index_of(cell)).collect();
    // A rule such as `#####` is no row where the border is empty.
    let is_rule =
        format.border == Border::Empty && start.iter().all(|&cell| format.is_filled(cell));
    start.len() == wanted && !is_rule
}

/// Reads a line of a header into `size`. Returns whether it fits that line of the format's.
pub fn read_header_line(line: &str, template: &str, size: &mut Size) -> bool {
    let mut found = fields(line);
    let mut fits = |word| {
        let field = found.next()?;
        if !["ROWS", "COLS", "SIDE"].contains(&word) {
            return (field == word).then_some(());
        }
        let digits = Some(field).filter(|field| field.bytes().all(|byte| byte.is_ascii_digit()))?;
        let number = digits.parse().unwrap_or(usize::MAX);
        size.rows = if word == "COLS" { size.rows } else { number };
        size.cols = if word == "ROWS" { size.cols } else { number };
        Some(())
    };
    fields(template).all(|word| fits(word).is_some()) && found.next().is_none()
}

/// The mark of a comment that a line starts with, or else nothing, and the rest of it.
pub fn split_comment(line: &str) -> (&'static str, &str) {
    let split = |mark| Some((mark, line.trim_start().strip_prefix(mark)?));
    COMMENT_MARKS.into_iter().find_map(split).unwrap_or(("", line))
}

/// Whether a line holds whole numbers, and nothing else.
pub fn is_numbers(line: &str) -> bool {
    fields(line).next().is_some() && fields(line).all(|field| field.parse::<i64>().is_ok())
}

/// Whether a line could be a row of an answer's map, right or wrong.
pub fn is_map_row(line: &str) -> bool {
    let letters = || line.chars().filter(|&letter| !is_filler(letter));
    letters().next().is_some()
        && PROBLEMS.iter().any(|problem| {
            let AnswerForm::Map(map) = problem.answer_form() else { return false };
            let known = [map.empty, map.filled, map.marked].map(char::from);
            letters().all(|letter| known.contains(&letter.to_ascii_uppercase()))
        })
}

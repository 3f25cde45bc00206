//! From a family's shape to a grid of a problem of the user's own.
//!
//! ```text
//! shape    inverted    symbols    marks
//! .##.     #..#        7007       70S7
//! .#..     #.##        8089       8089
//! ```

use super::{Case, Dice, Param};
use crate::grid::{Border, Grid, Size};
use crate::problems::{Problem, Puzzle};

const INVERT: Param =
    Param::choice("invert", "Whether filled and empty cells change places", &["no", "yes"]);
const SPREAD: Param = Param::choice(
    "spread",
    "Which of the empty or the filled symbols the cells get",
    &["first", "last", "two", "any", "slope"],
);
const MARKS: Param =
    Param::choice("marks", "How many of each mark there are", &["fewest", "few", "any", "most"]);
/// Many statements limit the filled cells, and so rule out a shape that takes all of a large grid.
pub const EXTENT: Param = Param::choice(
    "extent",
    "How much of each side the shape takes, in a corner",
    &["whole", "half", "third", "quarter"],
);

/// Every family has these for a problem of the user's own.
pub const SYMBOL_PARAMS: &[Param] = &[INVERT, SPREAD, MARKS, EXTENT];

/// `few` marks are at most this many more than the fewest.
const FEW_MORE_MARKS: usize = 3;
/// A source in a corner is the furthest from the rest, so that is worth trying often.
const CORNER_MARK_PERCENT: usize = 25;

/// How the symbols of one kind lie on the grid.
struct Spread {
    method: &'static str,
    first: usize,
    count: usize,
    two: [usize; 2],
    /// The row and column at which a slope is lowest.
    foot: (usize, usize),
}

pub fn puzzle_of(case: &Case, dice: &mut Dice) -> Puzzle {
    let (problem, format) = (case.problem, &case.problem.format);
    let shape = format.bordered(&interior_of(case, dice));
    let size = shape.size();
    let [empty, filled] = [false, true].map(|is_filled| {
        let class = format.class(is_filled);
        Spread {
            method: word(case, &SPREAD, dice),
            first: class.start,
            count: class.len(),
            two: two_below(class.len(), dice),
            foot: (dice.below(size.rows), dice.below(size.cols)),
        }
    });
    let mut symbols = Vec::with_capacity(size.cells());
    for row in 0..size.rows {
        for col in 0..size.cols {
            let spread = if shape.get(row, col) { &filled } else { &empty };
            symbols.push(spread.symbol_at(row, col, size, dice));
        }
    }
    place_marks(problem, &shape, word(case, &MARKS, dice), &mut symbols, dice);
    Puzzle::of_symbols(problem, size, |row, col| symbols[row * size.cols + col])
}

fn interior_of(case: &Case, dice: &mut Dice) -> Grid {
    let format = &case.problem.format;
    let inside = format.inside(case.size);
    let parts = 1 + case.given(&EXTENT).unwrap_or(EXTENT.default);
    let size = Size { rows: inside.rows.div_ceil(parts), cols: inside.cols.div_ceil(parts) };
    let mut shape = case.family.interior(size, &case.settings, dice);
    // The families are made for an empty border, so only a parameter inverts them within one.
    let may_invert = format.border != Border::Empty || case.given(&INVERT).is_some();
    if word(case, &INVERT, dice) == "yes" && may_invert {
        shape = shape.inverted();
    }
    let top = *dice.pick(&[0, inside.rows - size.rows]);
    let left = *dice.pick(&[0, inside.cols - size.cols]);
    let mut interior = Grid::new(inside.rows, inside.cols);
    interior.paste(&shape, top, left);
    interior
}

/// The value that the case gives a parameter, or else one from the seed.
fn word(case: &Case, param: &'static Param, dice: &mut Dice) -> &'static str {
    let seeded = param.set_at_random(dice).value;
    param.word(case.given(param).unwrap_or(seeded))
}

/// Mistakes by one show between neighbouring symbols, and most of all at the ends of their range.
fn two_below(count: usize, dice: &mut Dice) -> [usize; 2] {
    let [any, other] = [dice.below(count), dice.below(count)];
    let first = *dice.pick(&[0, any, count - 1]);
    let neighbour = first.abs_diff(1).min(count - 1);
    [first, *dice.pick(&[neighbour, other])]
}

impl Spread {
    fn symbol_at(&self, row: usize, col: usize, size: Size, dice: &mut Dice) -> u8 {
        let place = match self.method {
            "first" => 0,
            "last" => self.count - 1,
            "two" => *dice.pick(&self.two),
            "any" => dice.below(self.count),
            _ => {
                let (top, left) = self.foot;
                let furthest = top.max(size.rows - 1 - top) + left.max(size.cols - 1 - left);
                (row.abs_diff(top) + col.abs_diff(left)) * (self.count - 1) / furthest.max(1)
            }
        };
        (self.first + place) as u8
    }
}

/// Marks go on empty cells within the border, and on filled ones only to reach their least count.
fn place_marks(problem: &Problem, shape: &Grid, amount: &str, symbols: &mut [u8], dice: &mut Dice) {
    let format = &problem.format;
    if format.marks.is_empty() {
        return;
    }
    let (Size { rows, cols }, margin) = (shape.size(), format.margin());
    let inside = (margin..rows - margin)
        .flat_map(|row| (margin..cols - margin).map(move |col| row * cols + col));
    let (mut filled, mut empty): (Vec<_>, Vec<_>) =
        inside.partition(|cell| shape.get(cell / cols, cell % cols));

    let least_of_all: usize = format.marks.iter().map(|mark| mark.count.start()).sum();
    let mut spare = empty.len().saturating_sub(least_of_all);
    for (mark, symbol) in format.marks.iter().zip(format.first_mark()..) {
        let most_more = spare.min(mark.count.end() - mark.count.start());
        let more = match amount {
            "fewest" => 0,
            "few" => dice.within(0..=most_more.min(FEW_MORE_MARKS)),
            "any" => dice.within(0..=most_more),
            _ => most_more,
        };
        spare -= more;
        for placed in 0..mark.count.start() + more {
            let cells = if empty.is_empty() { &mut filled } else { &mut empty };
            if cells.is_empty() {
                return;
            }
            let is_in_corner = placed == 0 && dice.chance(CORNER_MARK_PERCENT);
            let place = if is_in_corner {
                *dice.pick(&[0, cells.len() - 1])
            } else {
                dice.below(cells.len())
            };
            symbols[cells.swap_remove(place)] = symbol as u8;
        }
    }
}

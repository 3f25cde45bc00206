//! From a family's shape to a grid of a problem of the user's own.
//!
//! ```text
//! shape    inverted    symbols    marks
//! .##.     #..#        7007       70S7
//! .#..     #.##        8089       8089
//! ```

use super::{Dice, Param, ParamValue};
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

/// Every family has these for a problem of the user's own. Left out, they come from the seed.
pub const SYMBOL_PARAMS: &[Param] = &[INVERT, SPREAD, MARKS];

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

pub fn puzzle_of(
    problem: &'static Problem,
    interior: Grid,
    settings: &[ParamValue],
    dice: &mut Dice,
) -> Puzzle {
    let format = &problem.format;
    let word = |param: &'static Param, dice: &mut Dice| {
        let given = settings.iter().find(|setting| setting.param.name == param.name).copied();
        param.word(given.unwrap_or(param.set_at_random(dice)).value)
    };
    // The families are made for an empty border, so only a parameter inverts them within one.
    let may_invert = format.border != Border::Empty || settings.iter().any(|s| *s.param == INVERT);
    let is_inverted = word(&INVERT, dice) == "yes" && may_invert;
    let shape = format.bordered(&if is_inverted { interior.inverted() } else { interior });

    let size = shape.size();
    let [empty, filled] = [false, true].map(|is_filled| {
        let class = format.class(is_filled);
        Spread {
            method: word(&SPREAD, dice),
            first: class.start,
            count: class.len(),
            two: [dice.below(class.len()), dice.below(class.len())],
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
    place_marks(problem, &shape, word(&MARKS, dice), &mut symbols, dice);
    Puzzle::of_symbols(problem, size, |row, col| symbols[row * size.cols + col])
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

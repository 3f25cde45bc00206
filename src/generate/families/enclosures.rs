//! ```text
//! .###############
//! #..............#
//! #.#####..####..#    A room is walled in, split in two, or given a single cell, at random and
//! #.#...#.#....#.#    again within each part. Safe and dangerous islands end up at every depth.
//! #.#.#.#.#..#.#.#
//! #.#...#.#....#.#
//! #.#####.#####..#
//! ```

use std::ops::Range;

use super::{CORNERS, Dice, Family, Grid, Param, Rect, Sketch};

const NESTING: Param =
    Param::number("nesting", "Chance to wall a room in, in percent", 0..=100, 40).usually(30..=90);
const DUST: Param = Param::number("dust", "Cells to flip, in percent", 0..=50, 0).usually(0..=4);

pub const FAMILY: Family = Family {
    name: "enclosures",
    about: "Randomly nested enclosures",
    params: &[CORNERS, NESTING, DUST],
    draw,
};

fn draw(sketch: &mut Sketch) -> Grid {
    let (corners, nesting) = (sketch.word(&CORNERS), sketch.number(&NESTING));
    let dust = sketch.noise(sketch.number(&DUST));
    let (mut grid, dice) = (sketch.empty(), &mut *sketch.dice);
    let mut rooms = vec![Rect::whole(sketch.size)];
    while let Some(room) = rooms.pop() {
        let Rect { rows, cols } = room.clone();
        let can_split = rows.len().max(cols.len()) >= 11;
        if room.shorter_side() >= 3 && (!can_split || dice.chance(nesting)) {
            let thickness = if room.shorter_side() >= 9 && dice.chance(20) { 2 } else { 1 };
            room.ring(&mut grid, thickness, corners, dice);
            rooms.push(room.inset(thickness + 1));
        } else if !can_split {
            room.dot(&mut grid, dice);
        } else if rows.len() > cols.len() {
            rooms.extend(split(rows, dice).map(|rows| Rect { rows, cols: cols.clone() }));
        } else {
            rooms.extend(split(cols, dice).map(|cols| Rect { rows: rows.clone(), cols }));
        }
    }
    grid.combined(&dust, |cells, dust| cells ^ dust)
}

/// Two parts of at least five, with one line between them.
fn split(range: Range<usize>, dice: &mut Dice) -> [Range<usize>; 2] {
    let line = dice.within(range.start + 5..=range.end - 6);
    [range.start..line, line + 1..range.end]
}

//! ```text
//! #.########.###
//! ##.######.####    Cracks zigzag through a block, every step a crossing, with islets in pools on
//! ###...####...#    the way. A crack that goes through parts the block, so its islets are safe. A
//! ###.#.####.#.#    blind one lies within one island, so its islets are dangerous.
//! ###...####...#
//! ##.###########
//! ```

use super::{Family, Grid, Param, Rect, Sketch};

const LANE: Param = Param::number("lane", "Width for each crack", 7..=1000, 9).usually(7..=12);
const BLIND: Param = Param::number("blind", "Cracks that stop short, in percent", 0..=100, 40);

pub const FAMILY: Family = Family {
    name: "chains",
    about: "Pools linked by chains of diagonal crossings",
    params: &[LANE, BLIND],
    draw,
};

fn draw(sketch: &mut Sketch) -> Grid {
    let mut grid = sketch.solid();
    let (lane, blind) = (sketch.number(&LANE), sketch.number(&BLIND));
    let (size, dice) = (sketch.size, &mut *sketch.dice);
    for left in (0..size.cols).step_by(lane) {
        let free = left + 1..size.cols.min(left + lane) - 1;
        if free.len() < 2 {
            continue;
        }
        let end = size.rows - usize::from(dice.chance(blind));
        let (mut row, mut col) = (0, free.start + dice.below(free.len()));
        // What the crack has just left: one cell, or a pool of three columns.
        let mut width = 1;
        while row < end {
            let fits = |width: usize, start: Option<usize>| {
                start.filter(|&start| free.start <= start && start + width <= free.end)
            };
            let places = |next| [fits(next, col.checked_sub(next)), fits(next, Some(col + width))];
            let wants_pool =
                width == 1 && (1..end.saturating_sub(3)).contains(&row) && dice.chance(30);
            let next = if wants_pool && places(3) != [None; 2] { 3 } else { 1 };
            let (places, first) = (places(next), dice.below(2));
            (col, width) = (places[first].or(places[1 - first]).unwrap_or(col), next);
            let opening = Rect::at(row, col, width, width);
            opening.fill(&mut grid, false);
            opening.inset(1).fill(&mut grid, true);
            row += width;
        }
    }
    grid
}

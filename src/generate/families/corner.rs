//! ```text
//! ..#..........
//! ........#####    All that matters is one small ring against the edge. A program that loses the
//! .#......#...#    last row or column finds it open: its island safe, its cheese gone in an hour.
//! ........#.#.#    With `turn=0`, the edge is the last one.
//! ....#...#...#
//! ........#####
//! ```

use super::{Family, Grid, Param, Rect, Sketch};

const PLACE: Param =
    Param::choice("place", "The edge that the ring lies against", &["corner", "row", "column"]);

pub const FAMILY: Family = Family {
    name: "corner",
    about: "The answer hangs on an outermost row, column or corner",
    params: &[PLACE],
    draw,
};

fn draw(sketch: &mut Sketch) -> Grid {
    let mut grid = sketch.noise(1);
    let place = sketch.word(&PLACE);
    let mut start = |side: usize, is_free: bool| {
        let last = side.saturating_sub(5);
        if is_free { sketch.dice.below(last) } else { last }
    };
    let (top, left) = (start(grid.rows(), place == "column"), start(grid.cols(), place == "row"));
    grid.fill(top.saturating_sub(1)..top + 6, left.saturating_sub(1)..left + 6, false);
    let ring = Rect::at(top, left, 5, 5);
    ring.ring(&mut grid, 1, "whole", sketch.dice);
    ring.inset(2).fill(&mut grid, true);
    grid
}

//! ```text
//! .############
//! #...........#    One rope winds through the whole grid before it touches itself at a corner.
//! #...#####.#.#    Only following all of it tells whether that crossing lies within one island.
//! #.#.#...#...#    A cut rope lacks one more corner, far away, and encloses nothing.
//! #...#.#.#...#
//! #####...#####
//! ```

use super::{Family, Grid, MARGIN, Param, Rect, Sketch};

const ROPE: Param = Param::choice("rope", "One island, or cut into two", &["whole", "cut"]);

pub const FAMILY: Family = Family {
    name: "lasso",
    about: "An island that touches itself diagonally after a long way round",
    params: &[ROPE, MARGIN],
    draw,
};

fn draw(sketch: &mut Sketch) -> Grid {
    let mut grid = sketch.empty();
    let (bottom, right) = (sketch.size.rows - 1, sketch.size.cols - 1);
    let loops = if bottom < 4 { 1 } else { ((right + 4) / 8).max(1) };
    grid.fill(0..1, 1..right + 1, true);
    for index in 0..loops {
        let is_last = index + 1 == loops;
        let (down, up) = (8 * index, if is_last { right } else { 8 * index + 4 });
        grid.fill(if index == 0 { 1 } else { 2 }..bottom, down..down + 1, true);
        grid.fill(bottom..bottom + 1, down..up + 1, true);
        grid.fill(if is_last { 0 } else { 2 }..bottom, up..up + 1, true);
        Rect { rows: 0..bottom + 1, cols: down..up + 1 }.inset(2).dot(&mut grid, sketch.dice);
        if !is_last {
            grid.fill(2..3, up..up + 4, true);
            Rect { rows: 4..bottom + 1, cols: up + 2..up + 3 }.dot(&mut grid, sketch.dice);
        }
    }
    if sketch.word(&ROPE) == "cut" {
        grid.set(bottom, 8 * sketch.dice.below(loops), false);
    }
    grid
}

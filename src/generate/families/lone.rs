//! ```text
//! .......#....
//! ............    Nearly all of the work is the flood of the sea.
//! .#.........#
//! ```

use super::{Family, Grid, Param, Rect, Sketch};

const CELLS: Param = Param::number("cells", "Cells to fill", 1..=100_000, 5).usually(1..=5);

pub const FAMILY: Family =
    Family { name: "lone", about: "A few lone cells in a vast sea", params: &[CELLS], draw };

fn draw(sketch: &mut Sketch) -> Grid {
    let mut grid = sketch.empty();
    for _ in 0..sketch.number(&CELLS) {
        Rect::whole(sketch.size).dot(&mut grid, sketch.dice);
    }
    grid
}

//! ```text
//! #.###.#.##.#
//! ##.#.###.##.    Strands run down side by side, parted only by cracks of single sea cells. Every
//! #.###.#.##.#    sea run is a head and every row is full of crossings, and smoothing removes none
//! ##.#.###.##.    of them. That is the worst case of the `fast` Island solver.
//! ```

use super::{Family, Grid, Param, Sketch};

const KNOTS: Param =
    Param::number("knots", "Sea cells to fill, in percent", 0..=100, 0).usually(0..=30);

pub const FAMILY: Family = Family {
    name: "braids",
    about: "Strands that touch diagonally in every row: the worst case of fast Island",
    params: &[KNOTS],
    draw,
};

/// Each crack has two columns to itself, and changes between them in every row.
fn draw(sketch: &mut Sketch) -> Grid {
    let size = sketch.size;
    let knots = sketch.noise(sketch.number(&KNOTS));
    let mut two_rows = Grid::new(2, size.cols);
    for lane in (1..size.cols).step_by(3) {
        let first = sketch.dice.below(2);
        for row in 0..2 {
            let col = lane + (first + row) % 2;
            two_rows.fill(row..row + 1, col..col + 1, true);
        }
    }
    Grid::from_words(size, |row, word| !two_rows.row(row % 2)[word] | knots.row(row)[word])
}

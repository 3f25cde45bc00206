//! ```text
//! #.#.#.#.
//! .#.#.#.#    Squares touch only diagonally, so every corner between them is a crossing.
//! #.#.#.#.
//! ```

use super::{Family, Grid, Param, Sketch, shapes};

const SQUARE: Param = Param::number("square", "Side of a square", 1..=1000, 1).usually(1..=3);

pub const FAMILY: Family = Family {
    name: "checkerboard",
    about: "Squares that touch only diagonally",
    params: &[SQUARE],
    draw,
};

fn draw(sketch: &mut Sketch) -> Grid {
    let parity = sketch.dice.below(2);
    shapes::magnified(sketch.size, sketch.number(&SQUARE), |size| {
        shapes::checkerboard(size, parity)
    })
}

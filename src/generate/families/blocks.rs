//! ```text
//! ##..####..##
//! ##..####..##    Noise in squares, as in the YACCLAB benchmark for labelling.
//! ..##..##....
//! ..##..##....
//! ```

use super::{DENSITY, Family, Grid, Param, Sketch, shapes};

const GRANULARITY: Param =
    Param::number("granularity", "Side of a square", 1..=1000, 3).usually(2..=3);

pub const FAMILY: Family = Family {
    name: "blocks",
    about: "Noise in square blocks",
    params: &[DENSITY, GRANULARITY],
    draw,
};

fn draw(sketch: &mut Sketch) -> Grid {
    let density = sketch.number(&DENSITY);
    shapes::magnified(sketch.size, sketch.number(&GRANULARITY), |size| {
        Grid::from_words(size, |_, _| sketch.dice.bits(density))
    })
}

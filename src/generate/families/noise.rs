//! ```text
//! #..##.#...#
//! .#.#..###..    Each cell is filled on its own chance. Dangerous islands are rare.
//! ##..#.#..##
//! ```

use super::{DENSITY, Family};

pub const FAMILY: Family = Family {
    name: "noise",
    about: "Each cell is filled at random",
    params: &[DENSITY],
    draw: |sketch| sketch.noise(sketch.number(&DENSITY)),
};

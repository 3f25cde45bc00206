//! ```text
//! ########
//! ########    The largest island, the deepest recursion, and the most cheese.
//! ########
//! ```

use super::Family;

pub const FAMILY: Family = Family {
    name: "solid",
    about: "Every cell inside the border is filled",
    params: &[],
    draw: |sketch| sketch.solid(),
};

//! Seeded families of grids. Every family serves every problem.

mod case;
mod dice;
mod families;
mod family;
mod param;
mod shapes;
#[cfg(test)]
mod tests;

pub use case::{Case, work_on};
pub use dice::Dice;
pub use families::FAMILIES;
pub use family::{Family, TURN};
pub use param::{Param, Setting};

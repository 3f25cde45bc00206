//! Seeded families of grids, and lists of their cases. Every family serves every problem.

mod case;
mod dice;
mod families;
mod family;
mod opening;
mod param;
mod probes;
mod random_cases;
mod recipe;
mod recipe_text;
mod rejections;
mod shapes;
mod symbols;
#[cfg(test)]
mod tests;

pub use case::Case;
pub(crate) use case::work_on;
pub(crate) use dice::Dice;
pub use families::FAMILIES;
pub use family::Family;
pub(crate) use family::TURN;
pub(crate) use opening::opening;
pub use param::Param;
pub(crate) use param::ParamValue;
pub use probes::Diagnosis;
pub(crate) use random_cases::{RandomCases, SEEDS, SMALL_SIDE};
pub use recipe::Recipe;
pub use recipe_text::RECIPES;
pub use rejections::Rejections;
pub(crate) use symbols::SYMBOL_PARAMS;

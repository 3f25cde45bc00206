//! What a batch finds, as typed values, and the CSV that stores them.

pub mod csv;
pub(crate) mod earlier;
mod grid_results;
mod setting;

pub use crate::input::Origin;
pub use crate::problems::ProblemName;
pub use grid_results::{GridFacts, GridResults, Role, Run};
pub use setting::{Mode, Setting, ShardOfBatch};

/// Gathers a batch's results. Each thread fills collectors of its own, which are then merged in
/// the order of the grids.
pub trait Collector: Default + Send {
    /// Whether it reads a grid's [`hash`](GridFacts::hash) or [`origin`](GridFacts::origin). If it
    /// does not, and there is no CSV, a verification leaves them empty and is a little quicker.
    const READS_HASHES: bool = true;

    /// Takes the next grid's results.
    fn add(&mut self, results: GridResults);

    /// Takes all that was gathered from the grids after this collector's own.
    fn merge(&mut self, later: Self);
}

impl Collector for Vec<GridResults> {
    fn add(&mut self, results: GridResults) {
        self.push(results);
    }

    fn merge(&mut self, later: Self) {
        self.extend(later);
    }
}

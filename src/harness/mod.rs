//! Running solvers on grids: batches, timing, stress, shrinking, and the records of it all.

mod audit;
mod batch;
mod bench;
mod diagnose;
mod fields;
mod judge;
mod record;
mod resume;
mod schedule;
pub(crate) mod sheet;
mod shrink;
mod solver;
mod stress;
mod tally;
mod verify;

pub use audit::{Audit, audit};
pub use batch::Batch;
pub use bench::Runs;
pub use diagnose::{Diagnosis, diagnose};
pub use fields::printable;
pub use judge::{Judge, Outcome};
pub use record::{Record, Scope, Verdict};
pub use shrink::{Failure, Shrunk, shrink};
pub use solver::Solver;
pub use stress::{Search, Stress};
pub use tally::Tally;

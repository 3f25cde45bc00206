//! The totals of a batch: a [`Summary`], whose memory does not grow with the grids.
//!
//! The `floodbench` command goes further. It keeps every run in a `Dataset`, and arranges their
//! times in one table of solver × grid, `Times`. Costs and comparisons are read from that table, and
//! `view` words them.

mod against;
mod baseline;
mod costs;
mod coverage;
mod dataset;
mod namesakes;
mod ratio;
mod series;
mod statistics;
mod summary;
#[cfg(test)]
mod tests;
mod times;
pub(crate) mod units;
#[cfg(feature = "cli")]
pub(crate) mod view;

pub(crate) use dataset::Dataset;
pub use summary::{Finding, SolverSummary, Speed, Summary};
#[cfg(feature = "cli")]
pub(crate) use view::Table;

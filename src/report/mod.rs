//! From CSV rows to tables, charts and an HTML page.

mod baseline;
mod chart;
mod charts;
mod coverage;
mod page;
mod results;
mod statistics;
mod table;
pub mod tables;
#[cfg(test)]
mod tests;
pub mod units;

pub use baseline::Comparison;
pub use charts::charts;
pub use page::page;
pub use results::Results;
pub use table::Table;

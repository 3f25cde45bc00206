//! What a batch's results come to: the numbers, and with the feature `cli` their [`view`]s.
//!
//! There are two [`Collector`](crate::results::Collector)s. A [`Summary`] keeps totals, in memory
//! that does not grow with the batch. A [`Dataset`] keeps every run, and answers further questions.
//!
//! | Question | Numbers | Text |
//! |---|---|---|
//! | How did each solver do? | [`Summary`], [`Dataset::summary`] | `view::summary` |
//! | Was anything wrong? | [`Summary::has_findings`] | `view::totals`, as in `0 mismatches, 0 invalid` |
//! | Where is it slow? | [`Dataset::slowest`], [`Dataset::growth`] | `view::benchmark`, which includes the summary |
//! | Can the times be trusted? | [`Speed::spread`] | `view::spread_warning` |
//! | Which is faster? | [`Against::of`] | `view::against`, which ends on its sentence |
//! | Did it regress? | [`Comparison::of`] | `view::Report`, also as Markdown, JSON and HTML |

mod against;
mod baseline;
mod costs;
mod coverage;
mod dataset;
mod growth;
mod series;
mod statistics;
mod summary;
#[cfg(test)]
mod tests;
pub mod units;
#[cfg(feature = "cli")]
pub mod view;

pub use against::{Against, FamilyRatio, Ratio, SolverRatio};
pub use baseline::{CaseChange, Change, Clock, Comparison, Missing, SolverChange, Trend};
pub use costs::{CaseCost, FamilyCost, TimedSolver};
pub use coverage::Gap;
pub use dataset::Dataset;
pub use growth::Growth;
pub use summary::{Finding, ProblemSummary, SolverSummary, Speed, Summary};
#[cfg(feature = "cli")]
pub use view::Table;

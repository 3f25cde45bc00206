//! Looking for grids that matter: one that breaks a solver, its smallest form, the mistake behind
//! it, the slowest one, and the few that catch the most.

mod audit;
mod cover;
mod deadline;
mod diagnose;
mod extremes;
mod failure;
mod growth;
mod investigate;
mod lean;
mod scan;
mod shrink;
mod slowest;
mod stress;

pub(crate) use audit::{Audit, Detection};
pub use diagnose::diagnose;
pub use failure::Failure;
pub(crate) use growth::TimeBySize;
pub(crate) use investigate::{Explanation, Investigation};
pub use scan::FailedCase;
pub(crate) use scan::Tried;
pub use shrink::{Shrunk, shrink};
pub use slowest::{Ranking, TimedCase};
pub use stress::{Search, Stress};

pub use crate::generate::{Diagnosis, Rejections};

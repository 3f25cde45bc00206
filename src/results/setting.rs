//! How a batch was run: what all its results have in common.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::input::Shard;

/// The way in which a batch runs its solvers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Each solver once on each grid, in parallel.
    Verify,
    /// Likewise, but `fast` gives the expected answer, and `reference` only settles a dispute.
    Quick,
    /// Repeated measurements, one at a time.
    Bench,
}

/// When, on what and how results were measured. What a CSV does not tell is empty or `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setting {
    /// The way in which the solvers ran.
    pub mode: Option<Mode>,
    /// When the batch began, in UTC, as `2027-01-02T03:04:05Z`. A spreadsheet may have respelled it.
    pub started: String,
    /// The version of floodbench.
    pub version: String,
    /// The processor's model.
    pub processor: String,
    /// The instruction set of the `fast` solvers.
    pub simd: String,
    /// How many grids were worked on at once.
    pub threads: Option<usize>,
    /// The part of the batch that this run did, if it did not do all of it.
    pub shard: Option<ShardOfBatch>,
    /// The grids in the whole batch, all shards together.
    pub batch_grids: Option<usize>,
}

/// A shard, and the batch that it is a part of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShardOfBatch {
    /// Which part of how many.
    pub shard: Shard,
    /// The same for all shards of one batch.
    pub batch_hash: String,
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

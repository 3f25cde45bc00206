//! One row of the CSV. The fields are its columns, in order.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::fields::{fraction, text, whole};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    /// Gave the expected answer, by definition.
    Ref,
    Ac,
    Wa,
    Tle,
    Mle,
    Ole,
    Rte,
    #[default]
    Skip,
    /// The grid could not be read.
    Invalid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    /// From a grid in memory to an answer in memory.
    Solve,
    /// A whole process.
    Process,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    #[serde(with = "text")]
    pub file: String,
    pub problem: String,
    #[serde(with = "text")]
    pub family: String,
    #[serde(deserialize_with = "whole")]
    pub rows: Option<u64>,
    #[serde(deserialize_with = "whole")]
    pub cols: Option<u64>,
    #[serde(with = "text")]
    pub solver: String,
    #[serde(deserialize_with = "whole")]
    pub run: Option<u64>,
    pub verdict: Verdict,
    pub scope: Option<Scope>,
    #[serde(deserialize_with = "whole")]
    pub wall_ns: Option<u64>,
    #[serde(deserialize_with = "whole")]
    pub cpu_ns: Option<u64>,
    #[serde(deserialize_with = "whole")]
    pub peak_kib: Option<u64>,
    #[serde(with = "text")]
    pub detail: String,
    #[serde(with = "text")]
    pub params: String,
    #[serde(with = "text")]
    pub seed: String,
    /// Filled cells over the cells inside the border.
    #[serde(deserialize_with = "fraction")]
    pub density: Option<f64>,
    pub grid_hash: String,
    /// Changes with the solver's code or limits, or with a stored answer's text.
    pub setup_hash: String,
    /// How many solves the time is the mean of.
    #[serde(deserialize_with = "whole")]
    pub repeats: Option<u64>,
    /// `verify` or `bench`.
    pub mode: String,
    pub version: String,
    #[serde(with = "text")]
    pub processor: String,
    pub simd: String,
    #[serde(deserialize_with = "whole")]
    pub threads: Option<u64>,
    #[serde(deserialize_with = "whole")]
    pub shard: Option<u64>,
    #[serde(deserialize_with = "whole")]
    pub shards: Option<u64>,
    /// The same for all shards of a batch.
    pub batch: String,
    /// The grids in all shards together.
    #[serde(deserialize_with = "whole")]
    pub batch_grids: Option<u64>,
}

impl Verdict {
    pub fn is_right(self) -> bool {
        matches!(self, Self::Ref | Self::Ac)
    }

    pub fn is_failure(self) -> bool {
        !self.is_right() && self != Self::Skip
    }
}

impl Record {
    /// The wall time of a right answer. A wrong or failed run never counts as a time.
    pub fn time(&self) -> Option<u64> {
        self.wall_ns.filter(|_| self.verdict.is_right())
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

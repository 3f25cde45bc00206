//! Do the CSVs hold each shard of their batch exactly once, and whole?

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::input::{Shard, file_of_case};
use crate::results::GridResults;

/// The most missing shards of one batch that are named.
const MOST_MISSING: usize = 100;

/// A way in which CSVs do not add up to their batch.
#[derive(Clone, Debug, PartialEq)]
pub enum Gap {
    /// A run without shards was cut short, or its CSV was filtered.
    PartialRun {
        /// The CSV.
        path: PathBuf,
        /// The grids in it.
        found: usize,
        /// The grids in its batch.
        expected: usize,
    },
    /// No CSV holds this shard.
    MissingShard(Shard),
    /// Each of these CSVs holds this shard.
    DoubledShard(Shard, Vec<PathBuf>),
    /// Each shard is in one CSV, but one is unfinished, or is there twice.
    WrongTotal {
        /// The grids in the shards.
        found: usize,
        /// The grids in their batch.
        expected: usize,
    },
    /// The shards come from this many batches or splits, which may explain the other gaps.
    MixedBatches(usize),
}

#[derive(Default)]
pub struct Coverage {
    sharded: BTreeMap<Split, Shards>,
    /// By the CSV's place among those given, and the size of the batch.
    unsharded: BTreeMap<(usize, usize), Part>,
}

/// A batch, cut into shards.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Split {
    batch_hash: String,
    shards: usize,
    grids: usize,
}

/// By the shard's number, and then by the CSV's place among those given.
type Shards = BTreeMap<usize, BTreeMap<usize, Part>>;

/// What one CSV holds of one shard or batch.
struct Part {
    path: PathBuf,
    invalid: usize,
    /// A grid's rows need not stand together, but each solver has one first run on it.
    first_runs: HashMap<Arc<str>, usize>,
    /// A batch counts a file of several cases once. This is the case that stands for each.
    first_cases: HashMap<String, String>,
}

impl Gap {
    /// Whether it is about shards, which only make sense all together.
    pub fn is_in_shards(&self) -> bool {
        !matches!(self, Self::PartialRun { .. })
    }
}

impl Coverage {
    /// `source` tells the CSVs apart, even if one is given twice.
    pub fn add(&mut self, source: usize, path: &Path, results: &GridResults) {
        let Some(grids) = results.setting.batch_grids else { return };
        let new_part = || Part {
            path: path.into(),
            invalid: 0,
            first_runs: HashMap::new(),
            first_cases: HashMap::new(),
        };
        let part = match &results.setting.shard {
            Some(of_batch) => {
                let batch_hash = of_batch.batch_hash.clone();
                let split = Split { batch_hash, shards: of_batch.shard.count, grids };
                let shards = self.sharded.entry(split).or_default();
                let holders = shards.entry(of_batch.shard.number).or_default();
                holders.entry(source).or_insert_with(new_part)
            }
            None => self.unsharded.entry((source, grids)).or_insert_with(new_part),
        };
        part.add(results);
    }

    pub fn gaps(&self) -> Vec<Gap> {
        let mut gaps: Vec<_> =
            self.sharded.iter().flat_map(|(split, shards)| split.gaps(shards)).collect();
        if self.sharded.len() > 1 && !gaps.is_empty() {
            gaps.push(Gap::MixedBatches(self.sharded.len()));
        }
        for (&(_, expected), part) in &self.unsharded {
            let found = part.grids();
            if found < expected {
                gaps.push(Gap::PartialRun { path: part.path.clone(), found, expected });
            }
        }
        gaps
    }
}

impl Split {
    fn gaps(&self, shards: &Shards) -> Vec<Gap> {
        // Shards past the number of grids are empty.
        let numbers = 1..=self.shards.min(self.grids);
        let missing = numbers.filter(|number| !shards.contains_key(number)).take(MOST_MISSING);
        let mut gaps: Vec<_> =
            missing.map(|number| Gap::MissingShard(self.shard(number))).collect();
        for (&number, holders) in shards.iter().filter(|(_, holders)| holders.len() > 1) {
            let paths = holders.values().map(|part| part.path.clone()).collect();
            gaps.push(Gap::DoubledShard(self.shard(number), paths));
        }
        let found = shards.values().flat_map(BTreeMap::values).map(Part::grids).sum();
        if gaps.is_empty() && found != self.grids {
            gaps.push(Gap::WrongTotal { found, expected: self.grids });
        }
        gaps
    }

    fn shard(&self, number: usize) -> Shard {
        Shard { number, count: self.shards }
    }
}

impl Part {
    fn add(&mut self, results: &GridResults) {
        if let Some(file) = file_of_case(&results.name) {
            let first = self.first_cases.entry(file.into()).or_insert_with(|| results.name.clone());
            if *first != results.name {
                return;
            }
        }
        self.invalid += usize::from(results.grid.is_err());
        for run in results.runs.iter().filter(|run| run.number == 1) {
            *self.first_runs.entry(Arc::clone(&run.solver)).or_default() += 1;
        }
    }

    fn grids(&self) -> usize {
        self.invalid + self.first_runs.values().max().unwrap_or(&0)
    }
}

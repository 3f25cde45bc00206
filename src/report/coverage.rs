//! Do the CSVs hold each batch whole: every shard once, and every solver on every grid?

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use crate::input::file_of_case;
use crate::order;
use crate::results::{GridResults, Role};
use crate::text::{printable, shown};

/// The most missing shards of one batch that are named.
const MOST_MISSING: usize = 100;

#[derive(Default)]
pub struct Coverage {
    /// By the batch's hash, its number of shards and its number of grids.
    sharded: BTreeMap<(String, usize, usize), Shards>,
    /// By the CSV's place among those given, and the batch's number of grids.
    unsharded: BTreeMap<(usize, usize), Part>,
}

/// By the shard's number, and then by the CSV's place among those given.
type Shards = BTreeMap<usize, BTreeMap<usize, Part>>;

/// What one CSV holds of one shard or batch.
#[derive(Default)]
struct Part {
    path: String,
    invalid: usize,
    /// A grid's rows need not stand together, but each solver has one first run on it.
    first_runs: HashMap<Arc<str>, usize>,
    /// A batch counts a file of several cases once. This is the case that stands for each.
    first_cases: HashMap<String, String>,
}

impl Coverage {
    /// `source` tells the CSVs apart, even if one is given twice.
    pub fn add(&mut self, source: usize, path: &Path, results: &GridResults) {
        let Some(grids) = results.setting.batch_grids else { return };
        let new_part = || Part { path: shown(path), ..Part::default() };
        let part = match &results.setting.shard {
            Some(of_batch) => {
                let batch = (of_batch.batch_hash.clone(), of_batch.shard.count, grids);
                let shards = self.sharded.entry(batch).or_default();
                let holders = shards.entry(of_batch.shard.number).or_default();
                holders.entry(source).or_insert_with(new_part)
            }
            None => self.unsharded.entry((source, grids)).or_insert_with(new_part),
        };
        part.add(results);
    }

    /// Each without its capital and its full stop.
    pub fn gaps(&self) -> Vec<String> {
        let mut gaps = Vec::new();
        for (&(_, count, grids), shards) in &self.sharded {
            gaps.extend(gaps_in_shards(shards, count, grids));
        }
        if self.sharded.len() > 1 && !gaps.is_empty() {
            let batches = self.sharded.len();
            gaps.push(format!("the shards come from {batches} different batches or splits"));
        }
        for (&(_, expected), part) in &self.unsharded {
            let (path, found) = (&part.path, part.grids());
            if found < expected {
                gaps.push(format!(
                    "{path} holds only {found} of the {expected} grids of its batch"
                ));
            } else {
                gaps.extend(absent_solvers(&[part]));
            }
        }
        gaps
    }
}

fn gaps_in_shards(shards: &Shards, count: usize, expected: usize) -> Vec<String> {
    // Shards past the number of grids are empty.
    let missing = (1..=count.min(expected)).filter(|number| !shards.contains_key(number));
    let mut gaps: Vec<_> = missing
        .take(MOST_MISSING)
        .map(|number| format!("shard {number}/{count} is missing"))
        .collect();
    for (number, holders) in shards.iter().filter(|(_, holders)| holders.len() > 1) {
        let paths = Vec::from_iter(holders.values().map(|part| &*part.path)).join(" and ");
        gaps.push(format!("shard {number}/{count} is doubled: it is in {paths}"));
    }
    if !gaps.is_empty() {
        return gaps;
    }
    let parts: Vec<_> = shards.values().flat_map(BTreeMap::values).collect();
    let found: usize = parts.iter().map(|part| part.grids()).sum();
    if found == expected {
        return absent_solvers(&parts);
    }
    let cause = if found < expected {
        "is unfinished; `verify --resume` completes it"
    } else {
        "is doubled"
    };
    vec![format!("the shards hold {found} grids of {expected}: one {cause}")]
}

/// A solver under test has a row on each valid grid of its batch, if only a skipped one. Solvers
/// that lack rows in the same CSV share a sentence.
fn absent_solvers(parts: &[&Part]) -> Vec<String> {
    let mut solvers = order::distinct(parts.iter().flat_map(|part| part.first_runs.keys()));
    solvers.retain(|name| Role::of_name(name) == Role::Solver);
    let gap = |part: &&Part| {
        let is_short =
            |name: &str| part.invalid + part.first_runs.get(name).unwrap_or(&0) < part.grids();
        let absent: Vec<_> =
            solvers.iter().filter(|name| is_short(name)).map(|name| printable(name)).collect();
        (!absent.is_empty()).then(|| format!("{} lacks runs of {}", part.path, absent.join(", ")))
    };
    parts.iter().filter_map(gap).collect()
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

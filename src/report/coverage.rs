//! Do the CSVs hold each shard of their batch exactly once, and whole?

use std::collections::BTreeMap;
use std::path::Path;

use crate::harness::{Record, Verdict};

#[derive(Default)]
pub struct Coverage {
    /// Keyed by the batch's hash and its number of shards.
    batches: BTreeMap<(String, u64), Batch>,
    /// For each CSV without shards: its name, its grids, and those of its batch.
    unsharded: BTreeMap<usize, (String, u64, u64)>,
}

#[derive(Default)]
struct Batch {
    grids: u64,
    /// For each shard and each CSV that holds it: the CSV's name, and the grids in it.
    shards: BTreeMap<u64, BTreeMap<usize, (String, u64)>>,
}

impl Coverage {
    /// `source` tells the CSVs apart, even if one is given twice.
    pub fn add(&mut self, source: usize, path: &Path, row: &Record) {
        let opens_grid = row.solver == "reference" || row.verdict == Verdict::Invalid;
        if !opens_grid || row.run > Some(1) {
            return;
        }
        if let Some((shard, shards)) = row.shard.zip(row.shards) {
            let batch = self.batches.entry((row.batch.clone(), shards)).or_default();
            batch.grids = row.batch_grids.unwrap_or(0);
            let holders = batch.shards.entry(shard).or_default();
            holders.entry(source).or_insert_with(|| (path.display().to_string(), 0)).1 += 1;
        } else if let Some(grids) = row.batch_grids {
            self.unsharded
                .entry(source)
                .or_insert_with(|| (path.display().to_string(), 0, grids))
                .1 += 1;
        }
    }

    /// A run that was cut short, or a CSV that was filtered.
    pub fn partial_runs(&self) -> impl Iterator<Item = String> {
        let partial = self.unsharded.values().filter(|(_, found, grids)| found < grids);
        partial.map(|(name, found, grids)| {
            format!("{name} holds only {found} of the {grids} grids of its batch")
        })
    }

    pub fn gaps(&self) -> Vec<String> {
        let mut gaps = Vec::new();
        for (&(_, count), Batch { grids, shards }) in &self.batches {
            // Shards past the number of grids are empty.
            let missing = (1..=count.min(*grids)).filter(|shard| !shards.contains_key(shard));
            let before = gaps.len();
            gaps.extend(missing.take(100).map(|shard| format!("shard {shard}/{count} is missing")));
            for (shard, holders) in shards.iter().filter(|(_, holders)| holders.len() > 1) {
                let names: Vec<_> = holders.values().map(|holder| holder.0.as_str()).collect();
                gaps.push(format!(
                    "shard {shard}/{count} is doubled: it is in {}",
                    names.join(" and ")
                ));
            }
            let found: u64 =
                shards.values().flat_map(BTreeMap::values).map(|holder| holder.1).sum();
            if gaps.len() == before && found != *grids {
                let cause = if found < *grids {
                    "is unfinished; `verify --resume` completes it"
                } else {
                    "is doubled"
                };
                gaps.push(format!("the shards hold {found} grids of {grids}: one {cause}"));
            }
        }
        if self.batches.len() > 1 && !gaps.is_empty() {
            gaps.push(format!(
                "the shards come from {} different batches or splits",
                self.batches.len()
            ));
        }
        gaps
    }
}

//! Every run of one or more batches, merged by grid.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs::File;
use std::mem::take;
use std::path::Path;
use std::sync::Arc;

use super::Summary;
use super::coverage::Coverage;
use super::namesakes::Namesakes;
use super::series::SCOPES;
use crate::error::{AtPath, Result, refuse};
use crate::input::order_of;
use crate::problems::{ProblemName, Scope, Timing};
use crate::results::{GridResults, Setting, csv};
use crate::text::shown;

const ON_WALL_TIME: &str = "some rows have no charged_ns, so wall time is used throughout. It \
                            includes waiting for a processor";

/// Every run of one or more batches.
#[derive(Default)]
pub struct Dataset {
    /// Each grid once, in order of appearance, with all the runs on it.
    pub grids: Vec<GridResults>,
    /// What the CSVs lack of their batches, or hold twice.
    pub gaps: Vec<String>,
    /// What else was noticed while reading them.
    pub notes: Vec<String>,
    /// Those of results that were merged into an earlier grid's.
    other_settings: Vec<Arc<Setting>>,
}

/// What tells one grid from another: its problem, its name and the hash of its cells.
pub fn key_of(results: &GridResults) -> (Option<ProblemName>, Cow<'_, str>, Option<&str>) {
    let facts = results.grid.as_ref().ok();
    let hash = facts.and_then(|facts| known(&facts.hash));
    (facts.map(|facts| facts.problem), portable(&results.name), hash)
}

/// Text that is not known is empty. As a key, `None` also compares far more quickly than that.
pub fn known(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

/// A path or a command, spelled the same whichever platform wrote it.
pub fn portable(name: &str) -> Cow<'_, str> {
    if name.contains('\\') {
        return portable(&name.replace('\\', "/")).into_owned().into();
    }
    name.trim_start_matches("./").trim_end_matches(".exe").into()
}

impl Dataset {
    /// Reads CSVs of results, and merges them.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let mut grids = Vec::new();
        let mut coverage = Coverage::default();
        let mut namesakes = Namesakes::default();
        for (source, path) in paths.iter().map(AsRef::as_ref).enumerate() {
            csv::read(path, File::open(path).at(path)?, |mut results| {
                coverage.add(source, path, &results);
                namesakes.tell_apart(path, &mut results);
                grids.push(results);
                Ok(())
            })?;
        }
        if let Some(path) = paths.first().filter(|_| grids.is_empty()) {
            refuse!("{}: no rows", shown(path));
        }
        // A program's first failure must not depend on which shard is named first.
        if grids.iter().any(|results| results.setting.shard.is_some()) {
            grids.sort_by_cached_key(|results| (order_of(&results.name), results.name.clone()));
        }
        let mut dataset = Self { gaps: coverage.gaps(), notes: namesakes.notes, ..Self::of(grids) };
        dataset.match_clocks(None);
        Ok(dataset)
    }

    /// Results for the same grid of the same problem are merged.
    pub fn of(mut grids: Vec<GridResults>) -> Self {
        let mut firsts = HashMap::with_capacity(grids.len());
        let mut repeats = Vec::new();
        for (index, results) in grids.iter().enumerate() {
            match firsts.entry(key_of(results)) {
                Entry::Occupied(first) => repeats.push((index, *first.get())),
                Entry::Vacant(new) => drop(new.insert(index)),
            }
        }
        let mut other_settings = Vec::new();
        let mut is_first = vec![true; grids.len()];
        for (repeat, first) in repeats {
            let runs = take(&mut grids[repeat].runs);
            grids[first].runs.extend(runs);
            other_settings.push(Arc::clone(&grids[repeat].setting));
            is_first[repeat] = false;
        }
        let mut is_first = is_first.into_iter();
        grids.retain(|_| is_first.next() == Some(true));
        Self { grids, other_settings, ..Self::default() }
    }

    pub fn summary(&self) -> Summary {
        let mut summary = Summary::default();
        self.grids.iter().for_each(|results| summary.add_grid(results));
        self.other_settings.iter().for_each(|setting| summary.add_setting(setting));
        summary
    }

    /// Whether some runs of this scope have only a wall time.
    pub fn is_on_wall_time(&self, scope: Scope) -> bool {
        let runs = self.grids.iter().flat_map(|results| &results.runs);
        runs.filter_map(|run| run.timing)
            .any(|timing| timing.scope == scope && timing.charged.is_none())
    }

    /// Where some runs, here or in the `other` dataset, have only a wall time, it goes for all.
    pub fn match_clocks(&mut self, mut other: Option<&mut Self>) {
        let mut dropped = 0;
        for scope in SCOPES {
            let mut both: Vec<_> = [&mut *self].into_iter().chain(other.as_deref_mut()).collect();
            if both.iter().any(|dataset| dataset.is_on_wall_time(scope)) {
                let timings = both.iter_mut().flat_map(|dataset| dataset.timings_mut());
                let alike = timings.filter(|timing| timing.scope == scope);
                dropped += alike.filter_map(|timing| timing.charged.take()).count();
            }
        }
        if dropped > 0 && !self.notes.iter().any(|note| note == ON_WALL_TIME) {
            self.notes.push(ON_WALL_TIME.into());
        }
    }

    fn timings_mut(&mut self) -> impl Iterator<Item = &mut Timing> {
        let runs = self.grids.iter_mut().flat_map(|results| &mut results.runs);
        runs.filter_map(|run| run.timing.as_mut())
    }
}

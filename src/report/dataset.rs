//! Every run of one or more batches, merged by grid.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use super::Summary;
use super::coverage::{Coverage, Gap};
use crate::error::{AtPath, Result, refuse};
use crate::problems::ProblemName;
use crate::results::{Collector, GridFacts, GridResults, Mode, Run, Setting, csv};
use crate::text::shown;

/// Every run of one or more batches. Results for the same grid of the same problem are merged.
#[derive(Default)]
pub struct Dataset {
    grids: Vec<GridResults>,
    index: HashMap<GridKey, usize>,
    /// Those of results that were merged into an earlier grid's.
    other_settings: Vec<Arc<Setting>>,
    coverage: Coverage,
}

/// What tells one grid from another.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct GridKey {
    /// A grid that could not be read has no problem.
    problem: Option<ProblemName>,
    name: String,
    hash: String,
}

/// A grid that could be read, and the runs on it.
#[derive(Clone, Copy)]
pub(super) struct ValidGrid<'a> {
    pub name: &'a str,
    pub facts: &'a GridFacts,
    pub runs: &'a [Run],
    /// Whether `fast` gave the expected answers.
    pub is_quick: bool,
}

impl Dataset {
    /// Reads CSVs of results, and merges them.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let mut dataset = Self::default();
        for (source, path) in paths.iter().map(AsRef::as_ref).enumerate() {
            csv::read(path, File::open(path).at(path)?, |results| {
                dataset.coverage.add(source, path, &results);
                dataset.add(results);
                Ok(())
            })?;
        }
        match paths.first() {
            Some(path) if dataset.grids.is_empty() => refuse!("{}: no rows", shown(path)),
            _ => Ok(dataset),
        }
    }

    /// Each grid once, in order of appearance, with all the runs on it.
    pub fn grids(&self) -> &[GridResults] {
        &self.grids
    }

    /// The totals.
    pub fn summary(&self) -> Summary {
        let mut summary = Summary::default();
        self.grids.iter().for_each(|results| summary.add_grid(results));
        self.other_settings.iter().for_each(|setting| summary.add_setting(setting));
        summary
    }

    /// What the CSVs that were read lack of their batches, or hold twice.
    pub fn gaps(&self) -> Vec<Gap> {
        self.coverage.gaps()
    }

    pub(super) fn valid_grids(&self) -> impl Iterator<Item = ValidGrid<'_>> {
        self.grids.iter().filter_map(ValidGrid::of)
    }

    fn add_setting(&mut self, setting: Arc<Setting>) {
        if !self.other_settings.contains(&setting) {
            self.other_settings.push(setting);
        }
    }
}

impl Collector for Dataset {
    fn add(&mut self, results: GridResults) {
        match self.index.entry(GridKey::of(&results)) {
            Entry::Occupied(known) => {
                self.grids[*known.get()].runs.extend(results.runs);
                self.add_setting(results.setting);
            }
            Entry::Vacant(new) => {
                new.insert(self.grids.len());
                self.grids.push(results);
            }
        }
    }

    fn merge(&mut self, later: Self) {
        later.grids.into_iter().for_each(|results| self.add(results));
        later.other_settings.into_iter().for_each(|setting| self.add_setting(setting));
    }
}

impl GridKey {
    fn of(results: &GridResults) -> Self {
        let hash = results.grid.as_ref().map(|facts| facts.hash.clone()).unwrap_or_default();
        Self { hash, ..Self::by_name(results) }
    }

    pub fn by_name(results: &GridResults) -> Self {
        let problem = results.grid.as_ref().ok().map(|facts| facts.problem);
        Self { problem, name: portable(&results.name), hash: String::new() }
    }

    /// The name counts only if the cells are not known.
    pub fn by_cells(results: &GridResults) -> Self {
        let mut key = Self::of(results);
        if !key.hash.is_empty() {
            key.name.clear();
        }
        key
    }
}

impl<'a> ValidGrid<'a> {
    pub fn of(results: &'a GridResults) -> Option<Self> {
        Some(Self {
            name: &results.name,
            facts: results.grid.as_ref().ok()?,
            runs: &results.runs,
            is_quick: results.setting.mode == Some(Mode::Quick),
        })
    }

    pub fn cells(self) -> f64 {
        self.facts.size.cells() as f64
    }

    /// It is empty if it is not known.
    pub fn family(self) -> &'a str {
        &self.facts.origin.family
    }
}

/// A path or a command, spelled the same whichever platform wrote it.
pub(super) fn portable(name: &str) -> String {
    let slashed = name.replace('\\', "/");
    slashed.trim_start_matches("./").trim_end_matches(".exe").into()
}

//! The cases that a smaller corpus must keep, and why.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::cover::{Catch, Cover};
use super::extremes::Extremes;
use crate::input::{CaseIndex, TestCase};
use crate::pool::lock;
use crate::store::is_sample;

/// Takes cases from any thread, in any order.
#[derive(Default)]
pub struct LeanSet {
    extremes: Extremes,
    found: Mutex<Found>,
}

#[derive(Default)]
struct Found {
    cover: Cover,
    samples: Vec<CaseIndex>,
    /// The cases that no family drew.
    own: Vec<CaseIndex>,
    /// Without a manifest, nothing tells a user's own cases from generated ones.
    has_manifest: bool,
}

impl LeanSet {
    pub fn add(&self, case: &TestCase, catch: Catch) {
        let (cells, is_doubtful) =
            (case.puzzle.grid().size().cells(), case.puzzle.doubt().is_some());
        if !is_doubtful {
            self.extremes.add(case);
        }
        let is_own = case.origin().family.is_empty();
        let mut found = lock(&self.found);
        if is_doubtful {
            found.cover.add_doubtful(case.index, cells, catch);
        } else {
            found.cover.add(case.index, cells, catch);
        }
        if case.source.is_some_and(|source| is_sample(&source.path)) {
            found.samples.push(case.index);
        } else if is_own {
            found.own.push(case.index);
        }
        found.has_manifest |= case.entry.is_some() || !is_own;
    }

    /// The cases that stay, each with its reasons. `names` are those of the wrong solvers.
    pub fn reasons(&self, names: &[&str]) -> BTreeMap<CaseIndex, Vec<String>> {
        let found = lock(&self.found);
        let samples = found.samples.iter().map(|&case| (case, "a sample"));
        let own = found.own.iter().filter(|_| found.has_manifest);
        let own = own.map(|&case| (case, "your own case"));

        let mut reasons: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (case, reason) in samples.chain(own).chain(self.extremes.grids()) {
            reasons.entry(case).or_default().push(reason.into());
        }
        let mut named = Catch::new();
        for (case, catch) in found.cover.grids() {
            let new: Vec<_> = catch.difference(&named).map(|&solver| names[solver]).collect();
            reasons.entry(case).or_default().push(format!("catches {}", new.join(", ")));
            named.extend(catch);
        }
        reasons
    }
}

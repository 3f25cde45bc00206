//! One solver's totals on one problem.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::{Finding, Speed, keep_first};
use crate::problems::ProblemName;
use crate::problems::{Scope, Verdict};
use crate::report::series::{SCOPES, Series};
use crate::results::{GridFacts, Role};

/// How one solver did on one problem's grids.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolverSummary {
    /// The problem.
    pub problem: ProblemName,
    /// The solver's name.
    pub name: Arc<str>,
    /// Its part in the batch.
    pub role: Role,
    /// How many grids got each verdict. A grid's verdict is that of its first failed run, if any.
    pub verdicts: BTreeMap<Verdict, usize>,
    /// Whether it is an outside program, or was run like one.
    pub is_program: bool,
    /// Its longest run, right or not, without the time spent waiting for a processor.
    pub longest: Option<Duration>,
    /// Its highest peak of memory in any run, right or not.
    pub peak_kib: Option<u64>,
    /// Its first few failures. Those on a blank grid that the judge very likely lacks come last.
    pub first_failures: Vec<Finding>,
    /// The name of the known mistake that it answers like.
    pub mistake: Option<String>,
    in_memory: Speed,
    as_process: Speed,
}

impl SolverSummary {
    pub(super) fn new(problem: ProblemName, name: Arc<str>, role: Role) -> Self {
        Self {
            problem,
            name,
            role,
            verdicts: BTreeMap::new(),
            is_program: false,
            longest: None,
            peak_kib: None,
            first_failures: Vec::new(),
            mistake: None,
            in_memory: Speed::new(Scope::Solve),
            as_process: Speed::new(Scope::Process),
        }
    }

    /// The grids that it was given, with those that it skipped.
    pub fn grids(&self) -> usize {
        self.count(|_| true)
    }

    /// The grids that it got right in every run.
    pub fn passed(&self) -> usize {
        self.count(Verdict::is_right)
    }

    /// The grids on which a run failed.
    pub fn failed(&self) -> usize {
        self.count(Verdict::is_failure)
    }

    /// The grids that it declined, or was spared after a failure.
    pub fn skipped(&self) -> usize {
        self.count(|verdict| verdict == Verdict::Skip)
    }

    /// A judge's word on all its runs: that of its first failure, if it has one.
    pub fn verdict(&self) -> Verdict {
        match self.first_failures.first() {
            Some(failure) => failure.verdict,
            None if self.passed() == 0 => Verdict::Skip,
            None => Verdict::Ac,
        }
    }

    /// Its speed, once for each way in which right answers were timed.
    pub fn speeds(&self) -> impl Iterator<Item = &Speed> {
        [&self.in_memory, &self.as_process].into_iter().filter(|speed| speed.grids() > 0)
    }

    pub(super) fn add(
        &mut self,
        grid: &str,
        facts: &GridFacts,
        series: Series,
        reference: Option<Series>,
    ) {
        let deciding = series.deciding_run();
        *self.verdicts.entry(deciding.verdict).or_default() += 1;
        if deciding.verdict.is_failure() {
            let is_doubtful = facts.doubt().is_some();
            let finding = Finding { is_doubtful, ..Finding::of_run(grid, deciding) };
            keep_first(&mut self.first_failures, [finding]);
        }
        self.is_program |= deciding.verdict == Verdict::Ce;
        if self.mistake.is_none() {
            self.mistake = series.runs().find_map(|run| run.mistake.clone());
        }
        for timing in series.runs().filter_map(|run| run.timing) {
            self.is_program |= timing.scope == Scope::Process;
            self.longest = self.longest.max(Some(timing.judged()));
            self.peak_kib = self.peak_kib.max(timing.peak_kib);
        }
        for scope in SCOPES {
            if let Some(times) = series.times(scope) {
                let reference = reference.and_then(|reference| reference.times(scope));
                self.speed_mut(scope).add(facts.size.cells(), &times, reference.as_ref());
            }
        }
    }

    pub(super) fn merge(&mut self, later: Self) {
        for (verdict, grids) in later.verdicts {
            *self.verdicts.entry(verdict).or_default() += grids;
        }
        self.is_program |= later.is_program;
        self.longest = self.longest.max(later.longest);
        self.peak_kib = self.peak_kib.max(later.peak_kib);
        keep_first(&mut self.first_failures, later.first_failures);
        self.mistake = self.mistake.take().or(later.mistake);
        self.in_memory.merge(later.in_memory);
        self.as_process.merge(later.as_process);
    }

    fn speed_mut(&mut self, scope: Scope) -> &mut Speed {
        match scope {
            Scope::Solve => &mut self.in_memory,
            Scope::Process => &mut self.as_process,
        }
    }

    fn count(&self, is_counted: impl Fn(Verdict) -> bool) -> usize {
        let counted = self.verdicts.iter().filter(|&(&verdict, _)| is_counted(verdict));
        counted.map(|(_, grids)| grids).sum()
    }
}

//! One solver's totals on one problem.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::{Finding, Speed, keep_first};
use crate::problems::{ProblemName, Scope, Verdict};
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
    /// Its longest run, right or not, without the time spent waiting for a processor.
    pub longest: Option<Duration>,
    /// Its highest peak of memory in any run, right or not.
    pub peak_kib: Option<u64>,
    /// Its first few failures. Those on a grid that the judge very likely lacks come last.
    pub first_failures: Vec<Finding>,
    /// The name of the known mistake that it answers like.
    pub mistake: Option<String>,
    /// Whether it is an outside program, or was run like one.
    pub(crate) is_program: bool,
    /// Like `verdicts`, without the grids that the judge very likely lacks.
    marked: BTreeMap<Verdict, usize>,
    /// Its failures on those other grids.
    pub(crate) excused: usize,
    /// One for each of [`SCOPES`].
    speeds: [Speed; 2],
}

impl SolverSummary {
    pub(super) fn new(problem: ProblemName, name: Arc<str>, role: Role) -> Self {
        Self {
            problem,
            name,
            role,
            verdicts: BTreeMap::new(),
            longest: None,
            peak_kib: None,
            first_failures: Vec::new(),
            mistake: None,
            is_program: false,
            marked: BTreeMap::new(),
            excused: 0,
            speeds: SCOPES.map(Speed::new),
        }
    }

    /// The grids that it was given, with those that it skipped.
    pub fn grids(&self) -> usize {
        count(&self.verdicts, |_| true)
    }

    /// The grids that it got right in every run.
    pub fn passed(&self) -> usize {
        count(&self.verdicts, Verdict::is_right)
    }

    /// The grids on which a run failed.
    pub fn failed(&self) -> usize {
        count(&self.verdicts, Verdict::is_failure)
    }

    /// The grids that it passed and was given, without those that the judge very likely lacks.
    pub fn mark(&self) -> (usize, usize) {
        (count(&self.marked, Verdict::is_right), count(&self.marked, |_| true))
    }

    /// The grids in its [mark](Self::mark) that it declined, or was spared after a failure.
    pub fn skipped(&self) -> usize {
        count(&self.marked, |verdict| verdict == Verdict::Skip)
    }

    /// Its first failure that costs a mark.
    pub fn first_failure(&self) -> Option<&Finding> {
        self.first_failures.first().filter(|failure| failure.doubt.is_none())
    }

    /// A judge's word on all its runs: that of its [first failure](Self::first_failure), if any.
    pub fn verdict(&self) -> Verdict {
        match self.first_failure() {
            Some(failure) => failure.verdict,
            None if self.passed() == 0 => Verdict::Skip,
            None => Verdict::Ac,
        }
    }

    /// Its speed, once for each way in which right answers were timed.
    pub fn speeds(&self) -> impl Iterator<Item = &Speed> {
        self.speeds.iter().filter(|speed| speed.grids() > 0)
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
        let doubt = facts.doubt().filter(|_| self.role == Role::Solver);
        if doubt.is_none() {
            *self.marked.entry(deciding.verdict).or_default() += 1;
        }

        // Another grid would not have helped a program that does not compile.
        let excuse =
            doubt.filter(|_| deciding.verdict.is_failure() && deciding.verdict != Verdict::Ce);
        self.excused += usize::from(excuse.is_some());
        if deciding.verdict.is_failure() {
            let finding = Finding { doubt: excuse, ..Finding::of_run(grid, deciding) };
            keep_first(&mut self.first_failures, [finding]);
        }
        if self.mistake.is_none() {
            self.mistake = series.runs().find_map(|run| run.mistake.clone());
        }

        self.is_program |= deciding.verdict == Verdict::Ce;
        for timing in series.runs().filter_map(|run| run.timing) {
            self.is_program |= timing.scope == Scope::Process;
            if excuse.is_none() {
                self.longest = self.longest.max(Some(timing.judged()));
                self.peak_kib = self.peak_kib.max(timing.peak_kib);
            }
        }
        for speed in &mut self.speeds {
            if let Some(times) = series.times(speed.scope()) {
                let reference = reference.and_then(|reference| reference.times(speed.scope()));
                speed.add(facts.size, &times, reference.as_ref());
            }
        }
    }

    pub(super) fn merge(&mut self, later: Self) {
        for (verdict, grids) in later.verdicts {
            *self.verdicts.entry(verdict).or_default() += grids;
        }
        for (verdict, grids) in later.marked {
            *self.marked.entry(verdict).or_default() += grids;
        }
        self.longest = self.longest.max(later.longest);
        self.peak_kib = self.peak_kib.max(later.peak_kib);
        keep_first(&mut self.first_failures, later.first_failures);
        self.mistake = self.mistake.take().or(later.mistake);
        self.is_program |= later.is_program;
        self.excused += later.excused;
        for (speed, later) in self.speeds.iter_mut().zip(later.speeds) {
            speed.merge(later);
        }
    }
}

fn count(verdicts: &BTreeMap<Verdict, usize>, is_counted: impl Fn(Verdict) -> bool) -> usize {
    verdicts.iter().filter(|&(&verdict, _)| is_counted(verdict)).map(|(_, grids)| grids).sum()
}

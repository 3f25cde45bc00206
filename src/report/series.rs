//! One solver's runs on one grid.

use super::statistics::Sample;
use crate::problems::{Scope, Timing};
use crate::results::Run;

pub const SCOPES: [Scope; 2] = [Scope::Solve, Scope::Process];

/// The runs of one solver among those on a grid.
#[derive(Clone, Copy)]
pub struct Series<'a> {
    /// It begins with the solver's first run, and holds other solvers' runs too.
    rest: &'a [Run],
}

impl<'a> Series<'a> {
    /// One for each solver, in order of appearance.
    pub fn all(runs: &'a [Run]) -> impl Iterator<Item = Self> {
        let is_first = |&at: &usize| runs[..at].iter().all(|run| run.solver != runs[at].solver);
        (0..runs.len()).filter(is_first).map(|at| Self { rest: &runs[at..] })
    }

    pub fn find(runs: &'a [Run], is_wanted: impl Fn(&Run) -> bool) -> Option<Self> {
        runs.iter().position(is_wanted).map(|at| Self { rest: &runs[at..] })
    }

    pub fn first(self) -> &'a Run {
        &self.rest[0]
    }

    pub fn runs(self) -> impl Iterator<Item = &'a Run> {
        self.rest.iter().filter(move |run| run.solver == self.first().solver)
    }

    /// The run whose verdict stands for them all: the first failure, else the first right answer.
    pub fn deciding_run(self) -> &'a Run {
        let failure = self.runs().find(|run| run.verdict.is_failure());
        let right = self.runs().find(|run| run.verdict.is_right());
        failure.or(right).unwrap_or(self.first())
    }

    pub fn has_failed(self) -> bool {
        self.runs().any(|run| run.verdict.is_failure())
    }

    /// The round and the timing of each right answer. A failed run never counts as a speed.
    pub fn timings(self, scope: Scope) -> impl Iterator<Item = (u32, Timing)> {
        let right = self.runs().filter(|run| run.verdict.is_right());
        let timed = right.filter_map(|run| Some((run.number, run.timing?)));
        timed.filter(move |(_, timing)| timing.scope == scope)
    }

    pub fn times(self, scope: Scope) -> Option<Sample> {
        Sample::of(self.timings(scope).map(|(_, timing)| nanoseconds(timing)))
    }
}

/// At least 1, so that it has a logarithm and can divide.
pub fn nanoseconds(timing: Timing) -> f64 {
    (timing.judged().as_secs_f64() * 1e9).round().max(1.0)
}

//! One solver's runs on one grid.

use std::time::Duration;

use super::statistics::Sample;
use crate::problems::{Scope, Timing};
use crate::results::{Role, Run};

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

    pub fn of_solver(runs: &'a [Run], solver: &str) -> Option<Self> {
        Self::find(runs, |run| *run.solver == *solver)
    }

    pub fn of_reference(runs: &'a [Run]) -> Option<Self> {
        Self::find(runs, |run| run.role == Role::Reference)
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

    /// The timings of the right answers. A wrong or failed run never counts as a solver's speed.
    pub fn timings(self, scope: Scope) -> impl Iterator<Item = Timing> {
        let right = self.runs().filter(|run| run.verdict.is_right());
        right.filter_map(|run| run.timing).filter(move |timing| timing.scope == scope)
    }

    /// The wall times of the right answers, in nanoseconds.
    pub fn times(self, scope: Scope) -> Option<Sample> {
        Sample::of(self.timings(scope).map(|timing| nanoseconds(timing.wall)))
    }
}

/// At least 1, so that it has a logarithm and can divide.
pub fn nanoseconds(time: Duration) -> f64 {
    (time.as_nanos() as f64).max(1.0)
}

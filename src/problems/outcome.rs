//! What one run of a solver comes to.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Cause;
use crate::grid::Grid;

/// Windows counts processor time in ticks of this length.
const COARSE_TICK_NS: u64 = 15_625_000;

/// A judge's word on one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    /// It gave the expected answer, by definition.
    Ref,
    /// Accepted.
    Ac,
    /// A wrong answer.
    Wa,
    /// The right tokens, in a layout that the judge rejects.
    Pe,
    /// Over the time limit.
    Tle,
    /// Over the memory limit.
    Mle,
    /// Far too much output.
    Ole,
    /// A crash, or a stored answer that cannot be read.
    Rte,
    /// The program does not compile.
    Ce,
    /// The solver declined the grid, or had already failed.
    Skip,
    /// The grid could not be read, so nothing ran.
    Invalid,
}

/// What a time covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    /// From a grid in memory to an answer in memory.
    Solve,
    /// A whole process.
    Process,
}

/// What a run took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// What the times cover.
    pub scope: Scope,
    /// The time on the clock.
    pub wall: Duration,
    /// The wall time less the time spent waiting for a processor, where the system tells it. This is
    /// what counts against the time limit.
    pub charged: Option<Duration>,
    /// The time on a processor, where the system tells it.
    pub cpu: Option<Duration>,
    /// A process's resident peak, where the system tells it.
    pub peak_kib: Option<u64>,
    /// How many solves the times are the mean of.
    pub repeats: u32,
}

/// A verdict, with its cause and its cost.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The judge's word.
    pub verdict: Verdict,
    /// One line on the first difference or the cause. It is empty for a right answer.
    pub detail: String,
    /// `None` if nothing ran.
    pub timing: Option<Timing>,
    /// What a failed run left behind.
    pub evidence: Evidence,
}

/// What helps to explain a failure.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// What the solver printed, if that was compared and found wrong.
    pub output: Option<Vec<u8>>,
    /// On a map, the cells that differ.
    pub wrong_cells: Option<Grid>,
    /// What a program wrote to standard error.
    pub stderr: String,
    /// Tells this failure from others with the same verdict, such as by its signal or exception.
    /// It does not depend on the grid.
    pub signature: String,
    /// A cause outside the solver's method, if one was recognised. The detail tells it too.
    pub cause: Option<Cause>,
}

impl Verdict {
    /// Whether the answer was the expected one.
    pub fn is_right(self) -> bool {
        matches!(self, Self::Ref | Self::Ac)
    }

    /// Whether it is a finding.
    pub fn is_failure(self) -> bool {
        !self.is_right() && self != Self::Skip
    }
}

impl Timing {
    /// The time that reports use: the charged time, or the wall time where that is unknown or rests
    /// on a coarse clock.
    pub fn judged(&self) -> Duration {
        let is_coarse = |cpu: Duration| (cpu.as_nanos() as u64).is_multiple_of(COARSE_TICK_NS);
        self.charged.filter(|_| !self.cpu.is_some_and(is_coarse)).unwrap_or(self.wall)
    }
}

impl Outcome {
    /// An outcome without times or evidence.
    pub fn new(verdict: Verdict, detail: impl Into<String>) -> Self {
        Self { verdict, detail: detail.into(), timing: None, evidence: Evidence::default() }
    }

    /// Adds what the run took.
    pub fn timed(self, timing: Timing) -> Self {
        Self { timing: Some(timing), ..self }
    }

    pub(crate) fn signed(mut self, signature: String) -> Self {
        self.evidence.signature = signature;
        self
    }

    /// Adds a cause, unless one is known already.
    pub(crate) fn explained_by(mut self, cause: Option<Cause>) -> Self {
        if let Some(cause) = cause.filter(|_| self.evidence.cause.is_none()) {
            self.detail += &format!("; {cause}");
            self.evidence.cause = Some(cause);
        }
        self
    }

    /// Whether two runs ended in the same way: the same verdict, and the same kind of crash.
    pub fn is_like(&self, other: &Self) -> bool {
        self.verdict == other.verdict && self.evidence.signature == other.evidence.signature
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

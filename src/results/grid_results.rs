//! All that a batch learns about one grid.

use std::sync::Arc;
use std::time::Duration;

use super::Setting;
use crate::grid::Size;
use crate::input::Origin;
use crate::problems::ProblemName;
use crate::problems::{Outcome, Timing, Verdict};

/// One grid, and each run on it.
#[derive(Clone, Debug)]
pub struct GridResults {
    /// The grid's path, or its name in a recipe.
    pub name: String,
    /// What the grid is, or why it could not be read.
    pub grid: Result<GridFacts, String>,
    /// In the order in which they ran. There are none if the grid could not be read.
    pub runs: Vec<Run>,
    /// How the runs were measured.
    pub setting: Arc<Setting>,
}

/// What describes a valid grid.
#[derive(Clone, Debug, PartialEq)]
pub struct GridFacts {
    /// The problem that it poses.
    pub problem: ProblemName,
    /// Its size, border included.
    pub size: Size,
    /// The filled share of the cells inside the border. It is 0 only for a blank grid.
    pub density: Option<f64>,
    /// Identifies the problem and the cells. It is empty if a CSV lacks it.
    pub hash: String,
    /// How it was made, as far as that is known.
    pub origin: Origin,
    /// The expected answer in brief: its numbers or words, or how many cells of a map are marked.
    /// It is empty if it is long or not known.
    pub answer: String,
}

/// The part that a run plays in its batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// The plain solver that the others are judged and timed against.
    Reference,
    /// A solver under test.
    Solver,
    /// An answer that was stored with the grid.
    StoredAnswer,
}

/// One run of one solver on one grid, or the check of one stored answer.
#[derive(Clone, Debug)]
pub struct Run {
    /// The solver's name.
    pub solver: Arc<str>,
    /// Its part in the batch.
    pub role: Role,
    /// Counts a solver's runs on this grid, or the grid's stored answers, from 1.
    pub number: u32,
    /// The judge's word.
    pub verdict: Verdict,
    /// The first difference, or the cause.
    pub detail: String,
    /// `None` if nothing ran.
    pub timing: Option<Timing>,
    /// The name of the known mistake that this solver answers like. Only one of its runs has it.
    pub mistake: Option<String>,
    /// Identifies all that decides the run, or a stored answer's text. For a solver, the part after
    /// the `-` stands for its own code and limits. It is empty unless the results go to a CSV.
    pub setup_hash: Arc<str>,
}

impl GridFacts {
    /// See [`Problem::doubt`](crate::Problem::doubt).
    pub(crate) fn doubt(&self) -> Option<&'static str> {
        self.problem.built_in()?.doubt(self.density == Some(0.0))
    }
}

impl Role {
    /// The name that a role's runs go by, if it is always the same. No solver may take it.
    pub(crate) fn reserved_name(self) -> Option<&'static str> {
        match self {
            Self::Reference => Some("reference"),
            Self::Solver => None,
            Self::StoredAnswer => Some("stored"),
        }
    }

    /// The role of the runs that go by this name.
    pub(crate) fn of_name(name: &str) -> Self {
        let mut reserved = [Self::Reference, Self::StoredAnswer].into_iter();
        reserved.find(|role| role.reserved_name() == Some(name)).unwrap_or(Self::Solver)
    }
}

impl Run {
    /// A solver's first run on a grid.
    pub(crate) fn new(solver: Arc<str>, role: Role, outcome: Outcome) -> Self {
        let Outcome { verdict, detail, timing, .. } = outcome;
        let setup_hash = Arc::default();
        Self { solver, role, number: 1, verdict, detail, timing, mistake: None, setup_hash }
    }

    /// The [time](Timing::judged) of a right answer. A wrong or failed run never counts as a solver's speed.
    pub fn time(&self) -> Option<Duration> {
        self.timing.filter(|_| self.verdict.is_right()).map(|timing| timing.judged())
    }
}

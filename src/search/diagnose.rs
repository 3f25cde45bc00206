//! Names the known mistake behind a failure.

use super::Failure;
use crate::error::Result;
use crate::generate::Diagnosis;
use crate::problems::{Puzzle, Solver};

/// Finds the known mistake, if there is one, that a solver answers like on `failure` and on a set of
/// grids that tells this mistake from all others. `seen` holds other grids that it failed on.
pub fn diagnose(
    solver: &dyn Solver,
    failure: &Failure,
    seen: &[Puzzle],
) -> Result<Option<Diagnosis>> {
    Diagnosis::of(solver, &failure.puzzle, &failure.expected, &failure.outcome, seen)
}

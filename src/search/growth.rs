//! How a solver's time grows on the way to a grid on which it runs out of time.

use std::time::Duration;

use super::Failure;
use super::deadline::Deadline;
use super::failure::Attempt;
use crate::error::Result;
use crate::generate::Case;
use crate::grid::Size;
use crate::growth::{self, Sweep};
use crate::problems::{Puzzle, Solver};

/// The sides are halved at most this often.
const MOST_HALVINGS: u32 = 5;
/// Work shows above the jitter of starting a process once it takes this long.
const MEASURABLE_WORK: Duration = Duration::from_millis(8);

/// A solver's times on smaller grids of the shape that it is too slow on.
pub struct TimeBySize {
    /// The grids that it finished, smallest first.
    pub points: Vec<TimeAtSize>,
    /// A smaller grid on which it runs out of time too.
    pub smaller_timeout: Option<Failure>,
    /// The size at which the budget ran out, if it did.
    pub cut_off: Option<Size>,
}

/// One grid that a solver finished.
#[derive(Clone, Copy)]
pub struct TimeAtSize {
    /// The grid's size.
    pub size: Size,
    /// The solver's time.
    pub time: Duration,
}

impl TimeBySize {
    /// Times the solver on ever larger versions of a failing grid, for at most `budget`. They are
    /// drawn by its `case` if it has one, and cut from its middle otherwise.
    pub fn measure(
        solver: &dyn Solver,
        failure: &Failure,
        case: Option<&Case>,
        budget: Duration,
    ) -> Result<Self> {
        let deadline = Deadline::after(budget);
        let mut growth = Self { points: Vec::new(), smaller_timeout: None, cut_off: None };
        for size in smaller_sizes(&failure.puzzle) {
            let puzzle = match case {
                Some(case) => Case { size, ..case.clone() }.generate(),
                None => middle(&failure.puzzle, size),
            };
            if !puzzle.is_fair_test()? {
                continue;
            }
            let timing = match Attempt::of(puzzle, solver, deadline.remaining())? {
                Attempt::Passed(timing) => timing,
                Attempt::Failed(failure) if !failure.is_timeout() => failure.outcome.timing,
                Attempt::Failed(timeout) => {
                    return Ok(Self { smaller_timeout: Some(*timeout), ..growth });
                }
                Attempt::CutOff => return Ok(Self { cut_off: Some(size), ..growth }),
            };
            if let Some(timing) = timing {
                growth.points.push(TimeAtSize { size, time: timing.judged() });
            }
        }
        Ok(growth)
    }

    /// Whether the time climbs with the size, for all that is known. If it does not, the solver
    /// more likely hangs.
    pub fn is_gradual(&self) -> bool {
        self.cut_off.is_some() || self.measurable().next().is_some()
    }

    /// The power of the cells that the time grows like between the two largest grids, once the
    /// time of the quickest is taken off as start-up.
    pub fn exponent(&self) -> Option<f64> {
        let measurable: Vec<_> = self.measurable().collect();
        let &[smaller, larger] = measurable.last_chunk()?;
        Some(exponent_between(smaller, larger))
    }

    /// The least that [`Self::exponent`] can be between the largest grid and a `timeout`, unless
    /// sizes between them are missing.
    pub fn least_exponent(&self, timeout: &Failure) -> Option<f64> {
        if self.cut_off.is_some() {
            return None;
        }
        let time = timeout.outcome.timing?.judged().saturating_sub(self.start_up());
        let stopped = TimeAtSize { size: timeout.puzzle.grid().size(), time };
        Some(exponent_between(self.measurable().last()?, stopped))
    }

    fn start_up(&self) -> Duration {
        self.points.iter().map(|point| point.time).min().unwrap_or_default()
    }

    /// The points whose work stands out from the start-up, without that.
    fn measurable(&self) -> impl Iterator<Item = TimeAtSize> {
        let start_up = self.start_up();
        let work = self.points.iter().map(move |p| TimeAtSize { time: p.time - start_up, ..*p });
        work.filter(move |point| point.time >= MEASURABLE_WORK.max(start_up / 2))
    }
}

fn exponent_between(smaller: TimeAtSize, larger: TimeAtSize) -> f64 {
    let points = [smaller, larger].map(|at| (at.size.cells() as f64, at.time.as_secs_f64()));
    growth::exponent(&[Sweep { origin: (0.0, 0.0), points: points.into() }])
}

fn smaller_sizes(puzzle: &Puzzle) -> Vec<Size> {
    let whole = puzzle.grid().size();
    let least = *puzzle.problem().limits.sides.start();
    let halved = |side: usize, times: u32| (side >> times).max(least).min(side);
    let mut sizes: Vec<_> = (1..=MOST_HALVINGS)
        .rev()
        .map(|times| Size { rows: halved(whole.rows, times), cols: halved(whole.cols, times) })
        .filter(|&size| size != whole)
        .collect();
    sizes.dedup();
    sizes
}

fn middle(puzzle: &Puzzle, size: Size) -> Puzzle {
    let top = (puzzle.grid().rows() - size.rows) / 2;
    let left = (puzzle.grid().cols() - size.cols) / 2;
    let inside = puzzle.problem().format.inside(size);
    let interior = puzzle.interior().crop(top..top + inside.rows, left..left + inside.cols);
    puzzle.reshaped(&interior, |row, col| (top + row, left + col))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn growth(millis_of_cells: impl Fn(f64) -> f64) -> TimeBySize {
        let point = |side: usize| TimeAtSize {
            size: Size { rows: side, cols: side },
            time: Duration::from_secs_f64(millis_of_cells((side * side) as f64) / 1e3),
        };
        TimeBySize {
            points: [5, 12, 25, 50].map(point).into(),
            smaller_timeout: None,
            cut_off: None,
        }
    }

    #[test]
    fn the_exponent_leaves_out_the_start_up() {
        let quadratic = growth(|cells| 40.0 + cells * cells / 1e4);
        assert!((quadratic.exponent().unwrap() - 2.0).abs() < 0.01);
    }

    #[test]
    fn times_that_are_all_start_up_show_no_growth() {
        let flat = growth(|cells| 40.0 + cells / 1e3);
        assert!(!flat.is_gradual() && flat.exponent().is_none());
    }
}

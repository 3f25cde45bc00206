//! Wrong solvers that people plausibly write.

use std::any::Any;
use std::borrow::Cow;
use std::cell::OnceCell;

use super::Answer;
use crate::grid::Grid;

/// A wrong solver, chosen as `wrong:NAME`.
pub struct Mistake {
    /// Its name, without `wrong:`.
    pub name: &'static str,
    /// What its author got wrong, in one sentence.
    pub explanation: &'static str,
    pub(crate) solve: fn(&MistakeRunner) -> Answer,
}

/// Runs the mistakes of one problem on one grid, and caches the work that they share.
pub(crate) struct MistakeRunner<'a> {
    pub(super) grid: &'a Grid,
    /// The right answer, if the caller has it.
    pub(super) expected: Option<&'a Answer>,
    cache: OnceCell<Box<dyn Any>>,
}

impl<'a> MistakeRunner<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        Self { grid, expected: None, cache: OnceCell::new() }
    }

    /// Tells of a mistake whether the grid catches it: its answer is not the `expected` one.
    pub fn catching(grid: &'a Grid, expected: &'a Answer) -> impl Fn(&Mistake) -> bool {
        let runner = Self { expected: Some(expected), ..Self::new(grid) };
        move |mistake| runner.answer(mistake) != *expected
    }

    pub fn answer(&self, mistake: &Mistake) -> Answer {
        (mistake.solve)(self)
    }

    /// The grid as a program sees it that loses all but the first `rows` and `cols`.
    pub(super) fn truncated(&self, rows: usize, cols: usize) -> Cow<'a, Grid> {
        let grid = self.grid;
        if rows >= grid.rows() && cols >= grid.cols() {
            return Cow::Borrowed(grid);
        }
        let mut seen = Grid::new(grid.rows(), grid.cols());
        seen.paste(&grid.crop(0..rows.min(grid.rows()), 0..cols.min(grid.cols())), 0, 0);
        Cow::Owned(seen)
    }

    /// The result of `compute`, which runs only on the first call.
    pub(super) fn cached<T: Any>(&self, compute: fn(&Grid) -> T) -> &T {
        let cached = self.cache.get_or_init(|| Box::new(compute(self.grid)));
        cached.downcast_ref().expect("a problem's mistakes cache one type")
    }
}

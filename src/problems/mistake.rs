//! Wrong solvers that people plausibly write.

use std::any::Any;
use std::cell::OnceCell;

use super::Answer;
use crate::grid::Grid;

/// A wrong solver, chosen as `wrong:NAME`.
pub struct Mistake {
    /// Its name, without `wrong:`.
    pub name: &'static str,
    /// What its author got wrong, in one sentence.
    pub explanation: &'static str,
    pub(crate) solve: fn(&Study) -> Answer,
}

/// A grid that several mistakes will answer, with the groundwork that they share.
pub struct Study<'a> {
    pub grid: &'a Grid,
    groundwork: OnceCell<Box<dyn Any>>,
}

impl<'a> Study<'a> {
    pub fn of(grid: &'a Grid) -> Self {
        Self { grid, groundwork: OnceCell::new() }
    }

    pub fn answer(&self, mistake: &Mistake) -> Answer {
        (mistake.solve)(self)
    }

    /// The grid as a program sees it that loses all but the first `rows` and `cols`.
    pub(super) fn first(&self, rows: usize, cols: usize) -> Grid {
        let mut seen = self.grid.clone();
        seen.fill(rows..usize::MAX, 0..usize::MAX, false);
        seen.fill(0..usize::MAX, cols..usize::MAX, false);
        seen
    }

    /// The result of `lay`, which runs only on the first call.
    pub(super) fn groundwork<T: Any>(&self, lay: fn(&Grid) -> T) -> &T {
        let groundwork = self.groundwork.get_or_init(|| Box::new(lay(self.grid)));
        groundwork.downcast_ref().expect("a problem has one kind of groundwork")
    }
}

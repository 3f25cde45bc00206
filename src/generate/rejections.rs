//! How many drawn grids a problem's validator has turned down.

use crate::error::{Result, refuse};
use crate::problems::Puzzle;
use crate::text::count;

/// With fewer legal grids than one in so many, the families do not suit the problem.
const WEAK_SHARE: usize = 20;

/// The grids that a problem of your own ruled out, by its marks or its validator.
#[derive(Clone, Debug, Default)]
pub struct Rejections {
    /// How many grids were drawn.
    pub drawn: usize,
    /// How many of them were rejected.
    pub rejected: usize,
    /// The cells of the largest grid that was drawn, and of the largest that was accepted.
    most_drawn: usize,
    most_accepted: usize,
    first_cause: Option<String>,
}

impl Rejections {
    /// The count for one grid.
    pub(crate) fn of(puzzle: &Puzzle) -> Result<Self> {
        let first_cause = puzzle.rejection()?;
        let rejected = usize::from(first_cause.is_some());
        let most_drawn = puzzle.grid().size().cells();
        let most_accepted = if rejected == 0 { most_drawn } else { 0 };
        Ok(Self { drawn: 1, rejected, most_drawn, most_accepted, first_cause })
    }

    pub(crate) fn add(&mut self, later: Self) {
        self.drawn += later.drawn;
        self.rejected += later.rejected;
        self.most_drawn = self.most_drawn.max(later.most_drawn);
        self.most_accepted = self.most_accepted.max(later.most_accepted);
        self.first_cause = self.first_cause.take().or(later.first_cause);
    }

    /// A validator that dies of an exception exits with 1 too, so what it said is shown.
    pub(crate) fn check_some_are_left(&self) -> Result<()> {
        match &self.first_cause {
            Some(cause) if self.rejected == self.drawn => {
                refuse!("no legal grid among {} drawn; on the first, {cause}", self.drawn)
            }
            _ => Ok(()),
        }
    }

    /// What to tell the user, if any grid was rejected.
    pub fn sentence(&self) -> Option<String> {
        let weakness = if (self.drawn - self.rejected) * WEAK_SHARE < self.drawn {
            " That is nearly all of them, so this was a weak test."
        } else if self.most_accepted * 4 < self.most_drawn {
            " All the large ones were among them, so this was a weak test of large grids."
        } else {
            ""
        };
        let drawn = count(self.drawn, "grid");
        (self.rejected > 0)
            .then(|| format!("Rejected {} of {drawn} as illegal.{weakness}", self.rejected))
    }
}

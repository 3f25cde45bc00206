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
    /// The cells of the largest grid that was accepted.
    most_accepted: usize,
    /// The cells of the largest grid that was rejected, and the cause. A validator that dies of an
    /// exception exits with 1 too, so the user must see what it said.
    largest_rejected: Option<(usize, String)>,
}

impl Rejections {
    /// The count for one grid.
    pub(crate) fn of(puzzle: &Puzzle) -> Result<Self> {
        let cells = puzzle.grid().size().cells();
        let one = Self { drawn: 1, ..Self::default() };
        Ok(match puzzle.rejection()? {
            Some(cause) => Self { rejected: 1, largest_rejected: Some((cells, cause)), ..one },
            None => Self { most_accepted: cells, ..one },
        })
    }

    pub(crate) fn add(&mut self, later: Self) {
        self.drawn += later.drawn;
        self.rejected += later.rejected;
        self.most_accepted = self.most_accepted.max(later.most_accepted);
        self.largest_rejected = self.largest_rejected.take().max(later.largest_rejected);
    }

    pub(crate) fn check_some_are_left(&self) -> Result<()> {
        match &self.largest_rejected {
            Some((_, cause)) if self.rejected == self.drawn => {
                refuse!("no legal grid among {} drawn; on the largest, {cause}", self.drawn)
            }
            _ => Ok(()),
        }
    }

    /// How many grids were rejected, if any were.
    pub(crate) fn tally(&self) -> Option<String> {
        let drawn = count(self.drawn, "grid");
        (self.rejected > 0).then(|| format!("Rejected {} of {drawn} as illegal.", self.rejected))
    }

    /// How many grids were rejected, if any were, and whether that made the test a weak one.
    pub fn sentence(&self) -> Option<String> {
        let (cells, cause) = self.largest_rejected.as_ref()?;
        let weakness = if (self.drawn - self.rejected) * WEAK_SHARE < self.drawn {
            "That is nearly all of them, so this was a weak test."
        } else if self.most_accepted * 4 < *cells {
            "All the large ones were among them, so this was a weak test of large grids."
        } else {
            return self.tally();
        };
        Some(format!("{} {weakness}\n  On the largest, {cause}", self.tally()?))
    }
}

//! A case that was read or drawn, and the one check of the answers that came with it.

use std::sync::OnceLock;

use super::budget::Reservation;
use super::manifest::{Column, Entry};
use super::source::Source;
use super::stored::StoredAnswer;
use crate::error::{Error, Result};
use crate::generate::{Case, Family};
use crate::problems::{Answer, Outcome, Puzzle};
use crate::text::printable;

/// A grid in memory, with all that is known of it.
pub struct TestCase<'a> {
    pub index: CaseIndex,
    /// Its name in a recipe, or its file's path. In a file of several cases, the case's number is
    /// added: `post.txt#2`.
    pub name: String,
    pub puzzle: Puzzle,
    pub answers: Vec<StoredAnswer<'a>>,
    /// The lines of its post that start with a label, but state no answer.
    pub(super) unfit_lines: Vec<usize>,
    /// Whether it came as a matrix or an image that touched its edge.
    pub has_new_border: bool,
    /// What drew it, if it comes from a recipe.
    pub(super) drawn_by: Option<Case>,
    /// Its file, if it does not.
    pub source: Option<&'a Source>,
    /// The row of a manifest that claims it.
    pub entry: Option<&'a Entry>,
    pub(super) hash: OnceLock<String>,
    pub(super) expected: OnceLock<Answer>,
    /// Its share of the memory budget, if it is large.
    pub(super) reservation: Option<Reservation<'a>>,
}

/// Where a case is among [`Grids`](super::Grids).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CaseIndex {
    /// The place of its file, or its place in the recipe.
    pub file: usize,
    /// Its place in that file, from 0.
    pub case: usize,
}

/// A case that cannot be used: an invalid or unreadable grid, or an answer without one.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}: {}", printable(name), printable(cause))]
pub struct InvalidCase {
    pub name: String,
    pub cause: String,
}

/// How a grid was made. Every field is empty where that is not known.
#[derive(Clone, Debug, Default, Eq)]
pub struct Origin {
    /// The name of the family that drew it.
    pub family: String,
    /// The parameters that were given, as `KEY=VALUE` with spaces between.
    pub params: String,
    /// The seed, in decimal.
    pub seed: String,
}

/// Its texts are mostly empty. With AVX-512, the C library takes a quarter of a microsecond to
/// compare two of those.
impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |a: &str, b: &str| a.bytes().eq(b.bytes());
        is_same(&self.family, &other.family)
            && is_same(&self.params, &other.params)
            && is_same(&self.seed, &other.seed)
    }
}

impl<'a> TestCase<'a> {
    pub fn new(index: CaseIndex, name: String, puzzle: Puzzle) -> Self {
        Self {
            index,
            name,
            puzzle,
            answers: Vec::new(),
            unfit_lines: Vec::new(),
            has_new_border: false,
            drawn_by: None,
            source: None,
            entry: None,
            hash: OnceLock::new(),
            expected: OnceLock::new(),
            reservation: None,
        }
    }

    /// The [hash](Puzzle::hash) of its puzzle.
    pub fn hash(&self) -> &str {
        self.hash.get_or_init(|| self.puzzle.hash())
    }

    /// The answer of `reference`, which runs only once.
    pub fn expected(&self) -> Result<&Answer> {
        if let Some(expected) = self.expected.get() {
            return Ok(expected);
        }
        let expected = self.puzzle.try_expected()?;
        Ok(self.expected.get_or_init(|| expected))
    }

    pub fn origin(&self) -> Origin {
        if let Some(case) = &self.drawn_by {
            let family = case.family().name.into();
            return Origin { family, params: case.params(), seed: case.seed.to_string() };
        }
        // A grid that was edited is no longer what its family drew.
        let Some(entry) = self.entry.filter(|entry| entry.get(Column::GridHash) == self.hash())
        else {
            return Origin::default();
        };
        let [family, params, seed] =
            [Column::Family, Column::Params, Column::Seed].map(|column| entry.get(column).into());
        Origin { family, params, seed }
    }

    /// What draws its grid, if a family does.
    pub fn drawn_by(&self) -> Option<Case> {
        let Origin { family, params, seed } = self.origin();
        let family = Family::named(&family).ok()?;
        let size = self.puzzle.grid().size();
        let case = Case::new(self.puzzle.problem(), family, size, seed.parse().ok()?).ok()?;
        params.split_whitespace().try_fold(case, |case, param| {
            let (name, value) = param.split_once('=')?;
            case.with(name, value).ok()
        })
    }

    /// The outcome of each stored answer.
    pub fn judge_answers(&self, expected: &Answer) -> impl Iterator<Item = Outcome> {
        self.answers.iter().map(|stored| stored.judge(&self.puzzle, expected))
    }

    /// The right answer, and the outcome of each stored one. If `fast` disagrees with a stored
    /// answer, `reference` decides.
    pub fn quick_check(&self) -> Result<(Answer, Vec<Outcome>)> {
        if let Some(answer) = self.puzzle.fast_answer() {
            let outcomes: Vec<_> = self.judge_answers(&answer).collect();
            if outcomes.iter().all(|outcome| outcome.verdict.is_right()) {
                return Ok((answer, outcomes));
            }
        }
        let expected = self.puzzle.try_expected()?;
        let outcomes = self.judge_answers(&expected).collect();
        Ok((expected, outcomes))
    }
}

impl From<InvalidCase> for Error {
    fn from(invalid: InvalidCase) -> Self {
        Self::Refused(invalid.to_string())
    }
}

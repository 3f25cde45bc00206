//! A user's own grids on their way into a corpus.

use super::corpus::{Admission, valid};
use super::staged::wrong_answers;
use super::{CorpusWriter, Written};
use crate::error::{Remedy, Result};
use crate::grid::Format;
use crate::input::{Grids, TestCase};
use crate::order;
use crate::pool::Progress;
use crate::problems::{PROBLEMS, Problem, ProblemName};
use crate::text::printable;

impl CorpusWriter {
    /// Like [`Self::add_all`], but a case is refused if only its cells tell its problem, while the
    /// corpus or its own answer suggests another.
    pub(crate) fn add_own(self, grids: &Grids, progress: &dyn Progress) -> Result<Written> {
        let present = order::distinct(self.limits.keys().copied());
        self.add(grids, progress, |case| {
            let case = valid(case)?;
            if case.entry.is_some() {
                return Ok(Admission::by_path(case));
            }
            if grids.chosen_problem().is_none()
                && let Some(reason) = doubt_about_problem(case, &present)?
            {
                let (name, assumed) = (printable(&case.name), case.puzzle.problem());
                let message = format!("{name} would count as {assumed}, but {reason}");
                return Err(Remedy::ChooseProblem.for_error(message));
            }
            // A file's name alone should not show a test to contestants.
            Ok(Admission::Test)
        })
    }
}

fn doubt_about_problem(case: &TestCase, present: &[ProblemName]) -> Result<Option<String>> {
    let assumed = case.puzzle.problem();
    // Cells of 0 and 1 are how people write any grid.
    let could_be =
        |other: &Problem| other != assumed && assumed.format.filled == Format::PLAIN.filled;
    if !present.contains(&ProblemName(assumed.name))
        && let Some(other) = present.iter().find(|other| other.built_in().is_none_or(could_be))
    {
        return Ok(Some(format!("the corpus is for {}", printable(other.0))));
    }
    if wrong_answers(case)?.is_empty() {
        return Ok(None);
    }
    let is_answered = |other: &&&'static Problem| {
        let puzzle = case.puzzle.clone().posing(other);
        case.answers.iter().any(|stored| stored.judge(&puzzle, &puzzle.solve()).verdict.is_right())
    };
    let other = PROBLEMS.iter().filter(|other| could_be(other)).find(is_answered);
    Ok(other.map(|other| format!("its answer is that of {other}")))
}

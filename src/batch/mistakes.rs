//! Names the known mistake of each program that gives wrong answers.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::lineup::HashedSolver;
use crate::error::Result;
use crate::generate::Diagnosis;
use crate::input::{CaseIndex, TestCase};
use crate::pool::lock;
use crate::problems::{Answer, Outcome, Verdict};

/// A program's first wrong answer may come from a second bug, but each try costs dozens of runs.
const MOST_TRIES: usize = 3;

#[derive(Default)]
pub struct MistakeNaming {
    tries: Mutex<HashMap<Arc<str>, Tries>>,
}

#[derive(Default)]
struct Tries {
    count: usize,
    /// The grid on whose run the mistake is named.
    named_on: Option<CaseIndex>,
}

impl MistakeNaming {
    pub fn name(
        &self,
        hashed: &HashedSolver,
        case: &TestCase,
        expected: &Answer,
        outcome: &Outcome,
    ) -> Result<Option<String>> {
        let is_users_wrong_answer =
            outcome.verdict == Verdict::Wa && hashed.solver.built_in().is_none();
        // A failure on a doubtful grid costs no mark, and its name would hide a real mistake's.
        if !is_users_wrong_answer
            || case.puzzle.doubt().is_some()
            || !self.takes_a_try(hashed, case.index)
        {
            return Ok(None);
        }
        let Some(diagnosis) = Diagnosis::of(hashed.solver, &case.puzzle, expected, outcome, &[])?
        else {
            return Ok(None);
        };
        lock(&self.tries).entry(Arc::clone(&hashed.name)).or_default().named_on = Some(case.index);
        Ok(Some(diagnosis.mistake.name.into()))
    }

    /// A name on a later grid does not count, as that run may yet become a skipped one.
    fn takes_a_try(&self, hashed: &HashedSolver, grid: CaseIndex) -> bool {
        let mut tries = lock(&self.tries);
        let tries = tries.entry(Arc::clone(&hashed.name)).or_default();
        tries.count += 1;
        tries.count <= MOST_TRIES && tries.named_on.is_none_or(|named_on| grid < named_on)
    }
}

//! A check of the grids and their stored answers alone.

use std::io::BufReader;
use std::sync::Arc;

use super::check::runs_of_stored;
use super::{results_of, unhashed_facts_of};
use crate::error::Result;
use crate::grid::Size;
use crate::input::{Grids, InvalidCase, Loaded, TestCase};
use crate::pool::Progress;
use crate::problems::{Answer, Outcome};
use crate::results::GridResults;

/// Asks for the judge's exact format and limits.
#[derive(Clone, Copy)]
pub struct Strict {
    /// Takes the place of the corpus's or the judge's largest size.
    pub max_size: Option<Size>,
}

/// Passes on each case's results, in order. A case that a `strict` judge would not hold is invalid.
pub fn validate(
    grids: &Grids,
    strict: Option<Strict>,
    progress: &dyn Progress,
    deliver: impl FnMut(GridResults) -> Result<()> + Send,
) -> Result<()> {
    let setting = Arc::default();
    let check = |mut loaded: Loaded| {
        let mut outcomes = Vec::new();
        if let Ok(case) = &loaded {
            let mut fault = strict.and_then(|strict| fault_of_grid(case, strict));
            if fault.is_none() && !case.answers.is_empty() {
                let expected;
                (expected, outcomes) = case.quick_check()?;
                fault = strict.and_then(|_| fault_of_answers(case, &expected, &outcomes));
            }
            if let Some(cause) = fault {
                loaded = Err(InvalidCase { name: case.name.clone(), cause });
            }
        }
        results_of(loaded, Arc::clone(&setting), unhashed_facts_of, |_, _| {
            Ok(runs_of_stored(outcomes).collect())
        })
    };
    grids.for_each(progress, check, deliver)
}

fn fault_of_grid(case: &TestCase, strict: Strict) -> Option<String> {
    if let Some(limit) = case.puzzle.beyond(strict.max_size.or(case.puzzle.max_size)) {
        return Some(format!("line 1: {limit}"));
    }
    if case.index.case > 0 {
        return Some("a judge's file holds only one case".into());
    }
    let rule = case.source?.read(|text| case.puzzle.broken_rule(BufReader::new(text)));
    rule.flatten().unwrap_or_else(|cause| Some(cause.to_string()))
}

fn fault_of_answers(case: &TestCase, expected: &Answer, outcomes: &[Outcome]) -> Option<String> {
    let mut right =
        case.answers.iter().zip(outcomes).filter(|(_, outcome)| outcome.verdict.is_right());
    right.find_map(|(stored, _)| stored.broken_rule(&case.puzzle, expected))
}

//! Every solver and every stored answer, on one grid.

use std::sync::Arc;

use super::fail_fast::FailFast;
use super::in_brief;
use super::lineup::{HashedSolver, Lineup};
use super::mistakes::MistakeNaming;
use crate::error::Result;
use crate::input::{StoredAnswer, TestCase};
use crate::problems::{Answer, BuiltIn, Effort, Execution, Outcome, Verdict};
use crate::results::{Role, Run};

/// What the checks of all grids share.
pub struct Checker<'a> {
    /// In a quick check, `fast` is the first under test.
    pub lineup: &'a Lineup<'a>,
    pub is_quick: bool,
    pub fail_fast: Option<FailFast>,
    pub naming: Option<MistakeNaming>,
}

pub struct GridCheck<'a> {
    pub checker: &'a Checker<'a>,
    pub case: &'a TestCase<'a>,
    /// Runs on this grid from before the batch was resumed.
    pub earlier: &'a [Run],
}

/// The runs on a grid.
pub struct Checked {
    pub runs: Vec<Run>,
    /// How many of them are earlier ones.
    pub kept: usize,
    /// The expected answer in brief, unless nothing had to be solved.
    pub answer: Option<String>,
}

impl Checker<'_> {
    /// The `earlier` runs, if they cover all that there is to run. Nothing need be solved then.
    pub fn all_kept<'r>(
        &self,
        earlier: &'r [Run],
        answers: &[StoredAnswer],
    ) -> Option<Vec<&'r Run>> {
        if earlier.is_empty() {
            return None;
        }
        let reference = recall(earlier, &self.lineup.reference.setup_hash, 1);
        let mut runs = Vec::with_capacity(earlier.len());
        runs.extend(reference);
        for solver in &self.lineup.under_test {
            runs.push(recall(earlier, &solver.setup_hash, 1)?);
        }
        for (stored, number) in answers.iter().zip(1..) {
            runs.push(recall(earlier, &self.setup_hash_of(stored), number)?);
        }
        (reference.is_some() || (self.is_quick && needs_no_reference(runs.iter().copied())))
            .then_some(runs)
    }

    /// Like the solvers' hashes, it is empty unless the results go to a CSV.
    fn setup_hash_of(&self, stored: &StoredAnswer) -> Arc<str> {
        let of_reference = &self.lineup.reference.setup_hash;
        let hash = (!of_reference.is_empty()).then(|| stored.hash_with(of_reference));
        hash.flatten().map(Arc::from).unwrap_or_default()
    }
}

fn recall<'a>(earlier: &'a [Run], setup_hash: &str, number: u32) -> Option<&'a Run> {
    let is_same = |run: &&Run| *run.setup_hash == *setup_hash && run.number == number;
    earlier.iter().find(is_same).filter(|_| !setup_hash.is_empty())
}

impl GridCheck<'_> {
    pub fn run(&self) -> Result<Checked> {
        let checked = match self.checker.all_kept(self.earlier, &self.case.answers) {
            Some(runs) => Checked {
                kept: runs.len(),
                runs: runs.into_iter().cloned().collect(),
                answer: None,
            },
            None if self.checker.is_quick => self.quickly()?,
            None => self.against_reference()?,
        };
        if let Some(fail_fast) = &self.checker.fail_fast {
            fail_fast.note(self.case, &checked.runs);
        }
        Ok(checked)
    }

    fn against_reference(&self) -> Result<Checked> {
        let lineup = self.checker.lineup;
        let (expected, outcome) = self.case.puzzle.run_reference()?;
        let earlier = recall(self.earlier, &lineup.reference.setup_hash, 1);
        let reference = earlier.cloned().unwrap_or_else(|| lineup.reference.run_of(outcome));
        let checked = self.judge_all(reference, &lineup.under_test, &expected)?;
        Ok(Checked { kept: checked.kept + usize::from(earlier.is_some()), ..checked })
    }

    /// `fast` gives the expected answer. `reference` runs only if no independent answer backs that
    /// one, or if anything is to be accused.
    fn quickly(&self) -> Result<Checked> {
        let (lineup, puzzle) = (self.checker.lineup, &self.case.puzzle);
        let (fast, others) = lineup.under_test.split_first().expect("fast leads a quick check");
        let Execution { answer: Some(claimed), outcome } = fast.solver.run(puzzle, Effort::ONCE)?
        else {
            return self.against_reference();
        };
        let mut checked = self.judge_all(
            fast.run_of(Outcome { verdict: Verdict::Ref, ..outcome }),
            others,
            &claimed,
        )?;
        if needs_no_reference(checked.runs.iter()) {
            return Ok(checked);
        }
        let (expected, outcome) = puzzle.run_reference()?;
        if expected != claimed {
            return self.against_reference();
        }
        checked.runs[0].verdict = Verdict::Ac;
        checked.runs.insert(0, lineup.reference.run_of(outcome));
        Ok(checked)
    }

    fn judge_all(
        &self,
        first: Run,
        solvers: &[HashedSolver],
        expected: &Answer,
    ) -> Result<Checked> {
        let mut checked = Checked { runs: vec![first], kept: 0, answer: Some(in_brief(expected)) };
        for solver in solvers {
            let earlier = recall(self.earlier, &solver.setup_hash, 1)
                .filter(|run| run.verdict != Verdict::Ref);
            checked.kept += usize::from(earlier.is_some());
            checked.runs.push(earlier.cloned().map_or_else(|| self.judge(solver, expected), Ok)?);
        }
        for (run, stored) in
            runs_of_stored(self.case.judge_answers(expected)).zip(&self.case.answers)
        {
            checked.runs.push(Run { setup_hash: self.checker.setup_hash_of(stored), ..run });
        }
        Ok(checked)
    }

    fn judge(&self, solver: &HashedSolver, expected: &Answer) -> Result<Run> {
        if let Some(fail_fast) = &self.checker.fail_fast
            && fail_fast.has_stopped(&solver.name, self.case.index)
        {
            return Ok(FailFast::skipped(Arc::clone(&solver.name)));
        }
        let outcome = solver.solver.judge(&self.case.puzzle, expected)?;
        let mistake = match &self.checker.naming {
            Some(naming) => naming.name(solver, self.case, expected, &outcome)?,
            None => None,
        };
        Ok(Run { mistake, ..solver.run_of(outcome) })
    }
}

/// The outcomes of a grid's stored answers, as runs.
pub fn runs_of_stored(outcomes: impl IntoIterator<Item = Outcome>) -> impl Iterator<Item = Run> {
    let name = Role::StoredAnswer.reserved_name().unwrap_or_default();
    let run = move |(outcome, number)| Run {
        number,
        ..Run::new(name.into(), Role::StoredAnswer, outcome)
    };
    outcomes.into_iter().zip(1..).map(run)
}

/// Whether an independent answer backs that of `fast`, and none is at odds with it.
fn needs_no_reference<'r>(mut runs: impl Iterator<Item = &'r Run> + Clone) -> bool {
    let is_backed = runs.clone().any(|run| run.verdict == Verdict::Ac && is_independent(run));
    let is_disputed = runs.any(|run| run.verdict.is_failure() && run.verdict != Verdict::Ce);
    is_backed && !is_disputed
}

/// Some known mistakes are built on `fast`, so their agreement with it shows nothing.
fn is_independent(run: &Run) -> bool {
    run.role == Role::StoredAnswer
        || !matches!(run.solver.parse(), Ok(BuiltIn::Fast | BuiltIn::Wrong(_)))
}

//! All that is done with a failure: it is confirmed, shrunk and explained.

use std::mem;
use std::time::Duration;

use super::{Failure, Stress, TimeBySize, Tried, diagnose, shrink};
use crate::error::Result;
use crate::generate::{Case, Diagnosis};
use crate::pool::Progress;
use crate::problems::{Effort, Outcome, Puzzle, Solver, Verdict};

/// How a solver's failure is examined.
pub struct Investigation<'a> {
    pub solver: &'a dyn Solver,
    pub budget: Duration,
    /// The search that found the failure, which can look for more.
    pub stress: Option<Stress<'a>>,
    /// Is given each failure that takes the first one's place, so that no interrupt can lose it.
    pub save: &'a dyn Fn(&Failure) -> Result<()>,
    pub progress: &'a dyn Progress,
}

/// What is known about a failure.
pub struct Explanation {
    pub failure: Failure,
    /// What drew the grid on which it was first seen, if a family did.
    case: Option<Case>,
    /// Whether it has been run again already.
    pub is_confirmed: bool,
    /// How a further run ended, if not in the same way.
    pub contradiction: Option<Outcome>,
    pub diagnosis: Option<Diagnosis>,
    growth: Option<TimeBySize>,
    /// A timeout that was found first, when `failure` is a failure of another kind.
    pub timeout: Option<Failure>,
    /// The search below a timeout, if it found no other failure.
    pub below_timeout: Option<Tried>,
    /// If it was shrunk, whether nothing more can go.
    pub is_minimal: Option<bool>,
}

impl Explanation {
    pub fn of(failure: Failure, case: Option<Case>) -> Self {
        Self {
            failure,
            case,
            is_confirmed: false,
            contradiction: None,
            diagnosis: None,
            growth: None,
            timeout: None,
            below_timeout: None,
            is_minimal: None,
        }
    }

    pub fn is_repeatable(&self) -> bool {
        self.contradiction.is_none()
    }

    /// The solver's times on smaller grids, if they climb towards its timeout.
    pub fn gradual_growth(&self) -> Option<&TimeBySize> {
        self.growth.as_ref().filter(|growth| growth.is_gradual())
    }

    /// A program that is merely slow has no small grid to show it.
    fn is_worth_shrinking(&self) -> bool {
        self.is_repeatable() && !(self.failure.is_timeout() && self.gradual_growth().is_some())
    }
}

impl Investigation<'_> {
    /// Fills in the explanation step by step, so that an interrupt keeps what is known by then.
    pub fn examine(&self, explanation: &mut Explanation) -> Result<()> {
        if !explanation.is_confirmed {
            self.confirm(explanation)?;
        }
        let mut budget = self.budget;
        if explanation.failure.is_timeout() {
            self.examine_timeout(explanation)?;
            budget /= 2;
        }
        let mut seen = Vec::new();
        if explanation.is_worth_shrinking() {
            seen = self.shrink(explanation, budget)?;
        }
        if explanation.is_repeatable() && !explanation.failure.is_timeout() {
            self.progress.step("looking for the cause");
            explanation.diagnosis = diagnose(self.solver, &explanation.failure, &seen)?;
        }
        Ok(())
    }

    /// What a build with sanitizers finds on the grid of an examined failure that has no known
    /// cause. It is a step of its own, as that build may not be ready yet.
    pub fn sanitizer_finding(&self, explanation: &Explanation) -> Result<Option<String>> {
        if explanation.failure.is_timeout() || explanation.diagnosis.is_some() {
            return Ok(None);
        }
        let Some(sanitized) = self.solver.sanitized()? else { return Ok(None) };
        let Failure { puzzle, expected, .. } = &explanation.failure;
        let effort = Effort { time: self.budget, ..Effort::ONCE };
        let outcome = sanitized.judge_with(puzzle, expected, effort)?;
        Ok((outcome.verdict == Verdict::Rte).then_some(outcome.detail))
    }

    fn confirm(&self, explanation: &mut Explanation) -> Result<()> {
        self.progress.step("running the failure again");
        explanation.contradiction = explanation.failure.contradiction(self.solver)?;
        Ok(())
    }

    /// A wrong answer on a small grid matters more than the time, and takes the timeout's place.
    fn examine_timeout(&self, explanation: &mut Explanation) -> Result<()> {
        self.progress.step("timing smaller grids");
        if !explanation.failure.is_small() {
            let case = explanation.case.as_ref();
            let mut growth =
                TimeBySize::measure(self.solver, &explanation.failure, case, self.budget / 2)?;
            if let Some(smaller) = growth.smaller_timeout.take() {
                explanation.failure = smaller;
                explanation.contradiction = None;
            }
            explanation.growth = Some(growth);
        }
        if let Some(stress) = self.stress {
            self.progress.step("searching smaller grids");
            match stress.failure_below(explanation.failure.puzzle.grid().size())? {
                (Some(wrong), _) => {
                    explanation.timeout =
                        Some(mem::replace(&mut explanation.failure, wrong.failure));
                }
                (None, tried) => explanation.below_timeout = Some(tried),
            }
        }
        (self.save)(&explanation.failure)?;
        if explanation.timeout.is_some() { self.confirm(explanation) } else { Ok(()) }
    }

    /// Returns the grids that it began with.
    fn shrink(&self, explanation: &mut Explanation, budget: Duration) -> Result<Vec<Puzzle>> {
        self.progress.step("shrinking");
        let mut failures = vec![explanation.failure.clone()];
        // A failure by time costs too much to collect more of.
        if let Some(stress) = self.stress.filter(|_| !explanation.failure.is_timeout()) {
            let more = stress.failures_like(&explanation.failure)?;
            failures.extend(more.into_iter().map(|failed| failed.failure));
        }
        let seen = failures.iter().map(|failure| failure.puzzle.clone()).collect();
        let shrunk = shrink(self.solver, failures, budget, self.progress)?;
        let has_helped = shrunk.is_minimal || shrunk.failure.puzzle != explanation.failure.puzzle;
        explanation.is_minimal = has_helped.then_some(shrunk.is_minimal);
        explanation.failure = shrunk.failure;
        (self.save)(&explanation.failure)?;
        if !explanation.failure.is_timeout() {
            self.confirm(explanation)?;
        }
        Ok(seen)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::{BuiltIn, Execution, Problem};

    const BUDGET: Duration = Duration::from_secs(600);

    /// Runs out of time above 400 cells, and answers like another solver below.
    struct SlowWhenLarge(BuiltIn);

    impl Solver for SlowWhenLarge {
        fn name(&self) -> String {
            "slow".into()
        }

        fn run(&self, puzzle: &Puzzle, effort: Effort) -> Result<Execution> {
            if puzzle.grid().size().cells() > 400 {
                return Ok(Outcome::new(Verdict::Tle, "").into());
            }
            self.0.run(puzzle, effort)
        }

        fn time_limit(&self, _: &Problem) -> Option<Duration> {
            Some(Duration::from_secs(1))
        }
    }

    fn examined(below: BuiltIn) -> Explanation {
        let solver = &SlowWhenLarge(below);
        let island = Problem::named("island").unwrap();
        let stress = Stress { budget: BUDGET, ..Stress::new(solver, island) };
        let large = Puzzle::around(island, &crate::Grid::new(98, 98));
        let mut explanation = Explanation::of(Failure::on(large, solver).unwrap().unwrap(), None);
        let investigation = Investigation {
            solver,
            budget: BUDGET,
            stress: Some(stress),
            save: &|_| Ok(()),
            progress: &(),
        };
        investigation.examine(&mut explanation).unwrap();
        explanation
    }

    #[test]
    fn a_timeout_does_not_hide_a_wrong_answer_on_a_smaller_grid() {
        let explanation = examined(BuiltIn::Wrong("shore-blockers"));
        assert_eq!(explanation.failure.outcome.verdict, Verdict::Wa);
        assert!(explanation.timeout.is_some());
    }

    #[test]
    fn the_search_below_a_timeout_finds_a_rare_mistake_in_its_first_runs() {
        let solver = SlowWhenLarge(BuiltIn::Wrong("shore-blockers"));
        let stress =
            Stress { budget: BUDGET, ..Stress::new(&solver, Problem::named("island").unwrap()) };
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let (found, tried) =
            one_thread.install(|| stress.failure_below("100".parse().unwrap())).unwrap();
        assert!(found.is_some() && tried.cases < 50, "{}", tried.cases);
    }

    #[test]
    fn a_timeout_that_hides_nothing_tells_of_the_search_below_it() {
        let explanation = examined(BuiltIn::Fast);
        assert!(explanation.failure.is_timeout());
        assert!(explanation.below_timeout.unwrap().cases > 1000);
    }
}

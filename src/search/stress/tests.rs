use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::*;
use crate::problems::{BuiltIn, Effort, Execution, Outcome};

const BUDGET: Duration = Duration::from_secs(600);

/// Right on the opening list, which has no deadline, and hanging from then on.
#[derive(Default)]
struct Hanging {
    cut_off: AtomicUsize,
    waited_for: AtomicUsize,
}

impl Solver for Hanging {
    fn name(&self) -> String {
        "hanging".into()
    }

    fn run(&self, puzzle: &Puzzle, effort: Effort) -> Result<Execution> {
        if effort.time <= BUDGET {
            self.cut_off.fetch_add(1, Relaxed);
        } else if self.cut_off.load(Relaxed) == 0 {
            return BuiltIn::Fast.run(puzzle, effort);
        } else {
            self.waited_for.fetch_add(1, Relaxed);
        }
        Ok(Outcome::new(Verdict::Tle, "").into())
    }

    fn time_limit(&self, _: &Problem) -> Option<Duration> {
        Some(2 * BUDGET)
    }
}

/// Uses up the first half of the budget, is right when it is waited for, and crashes after that.
#[derive(Default)]
struct Slow {
    cut_off: AtomicUsize,
    waited_for: AtomicUsize,
}

impl Solver for Slow {
    fn name(&self) -> String {
        "slow".into()
    }

    fn run(&self, puzzle: &Puzzle, effort: Effort) -> Result<Execution> {
        if self.waited_for.load(Relaxed) > 0 {
            return Ok(Outcome::new(Verdict::Rte, "").into());
        }
        if effort.time <= BUDGET {
            self.cut_off.fetch_add(1, Relaxed);
            return Ok(Outcome::new(Verdict::Tle, "").into());
        }
        self.waited_for.store(self.cut_off.load(Relaxed), Relaxed);
        BuiltIn::Fast.run(puzzle, effort)
    }

    fn time_limit(&self, _: &Problem) -> Option<Duration> {
        Some(2 * BUDGET)
    }
}

#[test]
fn small_grids_are_tried_even_if_the_first_half_of_the_budget_finished_none() {
    let solver = Slow::default();
    let stress =
        Stress { budget: BUDGET, ..Stress::new(&solver, Problem::named("cheese").unwrap()) };
    assert!(stress.search().unwrap().found.unwrap().failure.is_small());
}

/// It is its own sanitized build, and fails the test if it is given more time than the budget.
struct WithinBudget;

impl Solver for WithinBudget {
    fn name(&self) -> String {
        "within budget".into()
    }

    fn run(&self, puzzle: &Puzzle, effort: Effort) -> Result<Execution> {
        assert!(effort.time < BUDGET);
        BuiltIn::Fast.run(puzzle, effort)
    }

    fn sanitized(&self) -> Result<Option<Box<dyn Solver>>> {
        Ok(Some(Box::new(Self)))
    }
}

#[test]
fn the_sanitizers_keep_to_the_budget() {
    let stress =
        Stress { budget: BUDGET, ..Stress::new(&WithinBudget, Problem::named("cheese").unwrap()) };
    assert!(stress.sanitizer_finding().unwrap().is_none());
}

#[test]
fn past_the_opening_a_hanging_solver_is_waited_for_only_once() {
    let solver = Hanging::default();
    let stress =
        Stress { budget: BUDGET, ..Stress::new(&solver, Problem::named("cheese").unwrap()) };
    let search = stress.search().unwrap();
    assert!(search.is_confirmed && search.found.unwrap().failure.is_timeout());
    assert_eq!(solver.waited_for.into_inner(), 1);
}

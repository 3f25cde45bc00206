//! The search for the grid that takes a solver longest.
//!
//! 1. Find the largest size at which a run is quick enough to try many grids.
//! 2. At that size, time every family, then keep varying the slowest ones, a parameter at a time.
//! 3. Time the leaders again at full size, in interleaved rounds.

use std::cmp::Reverse;
use std::time::Duration;

use super::deadline::Deadline;
use super::{FailedCase, Failure, Stress};
use crate::error::{Result, refuse};
use crate::generate::{Case, Dice, FAMILIES, Family, Rejections, SEEDS};
use crate::grid::Size;
use crate::order::Order;
use crate::problems::{Puzzle, Stopwatch, Verdict};

/// The search size leaves room for about this many runs in the budget.
const RUNS_IN_BUDGET: u32 = 100;
const FIRST_SIDE: usize = 16;
/// These are slow for many solvers, so they tell early when a size is too large.
const PILOT_FAMILIES: [&str; 3] = ["solid", "crowd", "rings"];
/// Half of the variations go to this many of the slowest families, and the rest to any.
const FAMILIES_FAVOURED: usize = 5;
const LEADERS: usize = 5;
const FINAL_ROUNDS: usize = 5;

/// The grids that take a solver longest.
pub struct Ranking {
    /// The slowest case of each of a few families, slowest first.
    pub leaders: Vec<TimedCase>,
    /// How many grids were timed.
    pub cases: usize,
    /// The size at which the families were compared.
    pub search_size: Size,
    /// A case on which the solver was wrong or crashed, which ends the search.
    pub failed: Option<FailedCase>,
    /// The grids that the problem's validator turned down.
    pub rejections: Rejections,
}

/// One of the slowest cases.
#[derive(Clone)]
pub struct TimedCase {
    /// What draws the grid.
    pub case: Case,
    /// The median of its runs.
    pub time: Duration,
    /// Whether a run was stopped at the time limit.
    pub is_over_limit: bool,
}

impl Stress<'_> {
    /// Searches the families, their parameters and their orientations for the slowest grid.
    pub fn slowest(&self) -> Result<Ranking> {
        let mut search = SlowSearch {
            stress: self,
            dice: Dice::new(&format!("slowest {}", self.seed)),
            cases: 0,
            failed: None,
            rejections: Rejections::default(),
        };
        let deadline = Deadline::after(self.budget);
        let search_size = search.search_size()?;
        let slowest = search.slowest_of_each_family(search_size, deadline)?;
        let leaders = search.measure_again(slowest)?;
        let SlowSearch { cases, failed, rejections, .. } = search;
        Ok(Ranking { leaders, cases, search_size, failed, rejections })
    }
}

struct SlowSearch<'a> {
    stress: &'a Stress<'a>,
    dice: Dice,
    cases: usize,
    failed: Option<FailedCase>,
    rejections: Rejections,
}

impl SlowSearch<'_> {
    fn search_size(&mut self) -> Result<Size> {
        let largest = self.stress.largest()?;
        let within =
            |side: usize| Size { rows: largest.rows.min(side), cols: largest.cols.min(side) };
        let start_up = self.pilot_time(within(*self.stress.problem.limits.sides.start()))?;
        let limit = self.stress.solver.time_limit(self.stress.problem).unwrap_or(Duration::MAX);
        // Grids that all run out of time could not be told apart.
        let affordable = (self.stress.budget / RUNS_IN_BUDGET).min(limit / RUNS_IN_BUDGET.isqrt());
        let mut side = FIRST_SIDE;
        while within(side) != largest && self.pilot_time(within(side))? < start_up + affordable / 2
        {
            side += side / 2;
        }
        Ok(within(side))
    }

    fn pilot_time(&mut self, size: Size) -> Result<Duration> {
        let mut longest = Duration::ZERO;
        for family in PILOT_FAMILIES {
            let case = Case::new(self.stress.problem, Family::named(family)?, size, 1)?;
            longest = longest.max(self.time(case)?.time);
        }
        Ok(longest)
    }

    /// Slowest first. Every family is timed, whatever the budget.
    fn slowest_of_each_family(&mut self, size: Size, deadline: Deadline) -> Result<Vec<TimedCase>> {
        let mut best = Vec::new();
        for family in FAMILIES {
            best.push(self.time(Case::new(self.stress.problem, family, size, 1)?)?);
        }
        loop {
            best.order_by_key(|leader| Reverse(leader.time));
            if deadline.has_passed() || self.failed.is_some() {
                return Ok(best);
            }
            let among = if self.dice.chance(50) { FAMILIES_FAVOURED } else { best.len() };
            let rank = self.dice.below(among);
            let varied = self.varied(&best[rank].case);
            // A disturbed run only ever looks slower, so a new best must hold twice, and against a
            // fresh time of the old one.
            let first = self.time(varied)?;
            if first.time > best[rank].time {
                best[rank] = quicker(self.time(best[rank].case.clone())?, best[rank].clone());
                let challenger = quicker(self.time(first.case.clone())?, first);
                if challenger.time > best[rank].time {
                    best[rank] = challenger;
                }
            }
        }
    }

    /// The same case with another seed, or with one parameter or the orientation changed.
    fn varied(&mut self, case: &Case) -> Case {
        let params: Vec<_> = case.all_params().collect();
        match params.get(self.dice.below(params.len() + 1)) {
            Some(param) => case.changing(param.set_to_any(&mut self.dice)),
            None => Case { seed: self.dice.below(SEEDS) as u64, ..case.clone() },
        }
    }

    fn measure_again(&mut self, slowest: Vec<TimedCase>) -> Result<Vec<TimedCase>> {
        let size = self.stress.largest()?;
        let deadline = Deadline::after(self.stress.budget);
        let mut cases = Vec::new();
        for timed in slowest {
            if cases.len() < LEADERS
                && let Some((case, _)) = self.first_fair(&Case { size, ..timed.case })?
            {
                cases.push(case);
            }
        }
        if cases.is_empty() && self.failed.is_none() {
            self.rejections.check_some_are_left()?;
            refuse!("no family draws a legal grid of {size}; try a smaller limit");
        }
        let mut runs_of_cases = vec![Vec::new(); cases.len()];
        for _ in 0..FINAL_ROUNDS {
            for (case, runs) in cases.iter().zip(&mut runs_of_cases) {
                runs.push(self.time(case.clone())?);
            }
            if deadline.has_passed() {
                break;
            }
        }
        let mut leaders: Vec<_> = runs_of_cases.into_iter().map(median).collect();
        // Those over the limit keep the order that they had at the search size.
        leaders.order_by_key(|leader| (!leader.is_over_limit).then_some(Reverse(leader.time)));
        Ok(leaders)
    }

    /// The case or, if its grid is no fair test, the first sparser one whose grid is.
    fn first_fair(&mut self, case: &Case) -> Result<Option<(Case, Puzzle)>> {
        for case in std::iter::once(case.clone()).chain(case.sparser()) {
            let puzzle = case.generate();
            let rejections = Rejections::of(&puzzle)?;
            let is_fair = rejections.rejected == 0 && puzzle.doubt().is_none();
            self.rejections.add(rejections);
            if is_fair {
                return Ok(Some((case, puzzle)));
            }
        }
        Ok(None)
    }

    /// Once the solver has failed, nothing more is run.
    fn time(&mut self, case: Case) -> Result<TimedCase> {
        let mut timed = TimedCase { case, time: Duration::ZERO, is_over_limit: false };
        if self.failed.is_some() {
            return Ok(timed);
        }
        let Some((case, puzzle)) = self.first_fair(&timed.case)? else { return Ok(timed) };
        timed.case = case;
        let expected = puzzle.try_expected()?;
        let outcome = Stopwatch::new(self.stress.solver, &puzzle, &expected).measure()?;
        self.cases += 1;
        self.stress.progress.advance(1);
        timed.time = outcome.timing.map_or(Duration::ZERO, |timing| timing.judged());
        match outcome.verdict {
            Verdict::Tle => timed.is_over_limit = true,
            Verdict::Skip => refuse!(
                "{} declines a {} grid: {}",
                self.stress.solver.name(),
                timed.case.size(),
                outcome.detail
            ),
            verdict if verdict.is_failure() => {
                let failure = Failure { puzzle, expected, outcome };
                self.failed = Some(FailedCase { case: timed.case.clone(), failure });
            }
            _ => {}
        }
        Ok(timed)
    }
}

fn quicker(a: TimedCase, b: TimedCase) -> TimedCase {
    std::cmp::min_by_key(a, b, |run| run.time)
}

fn median(mut runs: Vec<TimedCase>) -> TimedCase {
    runs.order_by_key(|run| run.time);
    runs.swap_remove(runs.len() / 2)
}

//! Repeated measurements, one at a time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::check::runs_of_stored;
use super::lineup::{HashedSolver, Lineup};
use super::{Batch, facts_of, in_brief, results_of};
use crate::error::Result;
use crate::input::TestCase;
use crate::problems::{Outcome, Stopwatch, Verdict};
use crate::results::{Collector, Mode, Role, Run};

/// Without a count, slow grids get the fewest rounds, most get the usual number, and quick ones more.
const FEWEST_ROUNDS: u32 = 3;
const USUAL_ROUNDS: u32 = 7;
const MOST_ROUNDS: u32 = 25;
const SLOW_GRID: Duration = Duration::from_secs(3);
const QUICK_GRID: Duration = Duration::from_millis(100);

/// How often [`Batch::bench`] runs each solver on each grid.
#[derive(Clone, Copy)]
pub struct Rounds {
    /// Untimed rounds at the start. By default there is one.
    pub warmup: u32,
    /// Timed rounds. By default there are 3 to 25, more for quicker grids.
    pub count: Option<u32>,
}

impl Default for Rounds {
    fn default() -> Self {
        Self { warmup: 1, count: None }
    }
}

impl Rounds {
    fn are_enough(self, done: u32, spent: Duration) -> bool {
        match (self.count, done) {
            (Some(count), _) => done >= count,
            (None, ..FEWEST_ROUNDS) => false,
            (None, FEWEST_ROUNDS..USUAL_ROUNDS) => spent > SLOW_GRID,
            (None, USUAL_ROUNDS..MOST_ROUNDS) => spent > QUICK_GRID,
            (None, _) => true,
        }
    }
}

/// One solver's measurements on one grid.
struct Measurements<'a> {
    hashed: &'a HashedSolver<'a>,
    stopwatch: Stopwatch<'a>,
    /// A failure counts even while warming up: it becomes the solver's first run.
    failed_warmup: Option<Outcome>,
    has_ended: bool,
}

impl Batch<'_> {
    /// Times each solver on each grid, one measurement at a time, and checks every answer.
    pub fn bench<C: Collector>(&mut self, rounds: Rounds) -> Result<C> {
        let lineup = self.lineup_for(Mode::Bench)?;
        let setting = Arc::new(self.setting(Mode::Bench, 1));
        self.progress.begin(self.grids.count(), self.grids.work());
        let mut collected = C::default();
        for index in 0..self.grids.count() {
            self.grids.load(index, &mut |case| {
                let results = results_of(case, Arc::clone(&setting), facts_of, |case, facts| {
                    facts.answer = in_brief(case.expected()?);
                    bench_grid(&lineup, case, rounds)
                })?;
                self.csv
                    .as_mut()
                    .map_or(Ok(()), |csv| csv.write(std::slice::from_ref(&results)))?;
                collected.add(results);
                Ok(())
            })?;
            self.progress.advance(self.grids.work_of(index));
        }
        self.finish_csv()?;
        Ok(collected)
    }
}

/// Each round runs every solver once, so that a drift in the machine's speed hits them alike.
fn bench_grid(lineup: &Lineup, case: &TestCase, rounds: Rounds) -> Result<Vec<Run>> {
    let puzzle = &case.puzzle;
    let expected = case.expected()?;
    let mut all = Vec::new();
    for hashed in lineup.all() {
        let stopwatch = Stopwatch::new(hashed.solver, puzzle, expected);
        all.push(Measurements { hashed, stopwatch, failed_warmup: None, has_ended: false });
    }
    for _ in 0..rounds.warmup {
        all.iter_mut().try_for_each(Measurements::warm_up)?;
    }

    let mut runs = Vec::new();
    let mut done = 0;
    let start = Instant::now();
    while !rounds.are_enough(done, start.elapsed()) {
        done += 1;
        runs.extend(run_round(&mut all, done, rounds)?);
    }
    if let Some(run) =
        runs.iter().find(|run| run.role == Role::Reference && run.verdict.is_failure())
    {
        return Err(puzzle.reference_failed(&Outcome::new(run.verdict, &run.detail)));
    }
    // A stored answer has no time, so it gets a run only if it is wrong.
    runs.extend(
        runs_of_stored(case.judge_answers(expected)).filter(|run| run.verdict.is_failure()),
    );
    Ok(runs)
}

/// Every other round goes backwards, so that no solver always follows the same one. The runs are
/// returned in the solvers' order.
fn run_round(all: &mut [Measurements], number: u32, rounds: Rounds) -> Result<Vec<Run>> {
    let is_backwards = number.is_multiple_of(2);
    let mut order: Vec<_> = all.iter_mut().filter(|measurements| !measurements.has_ended).collect();
    if is_backwards {
        order.reverse();
    }
    let mut runs = Vec::new();
    for measurements in order {
        runs.push(Run { number, ..measurements.next_run(rounds)? });
    }
    if is_backwards {
        runs.reverse();
    }
    Ok(runs)
}

impl Measurements<'_> {
    fn warm_up(&mut self) -> Result<()> {
        if self.failed_warmup.is_none() {
            let outcome = self.stopwatch.measure()?;
            self.failed_warmup = outcome.verdict.is_failure().then_some(outcome);
        }
        Ok(())
    }

    fn next_run(&mut self, rounds: Rounds) -> Result<Run> {
        let outcome = match self.failed_warmup.take() {
            Some(failure) => failure,
            None => self.stopwatch.measure()?,
        };
        self.has_ended = match outcome.verdict {
            Verdict::Skip | Verdict::Ce => true,
            verdict => verdict.is_failure() && rounds.count.is_none(),
        };
        Ok(self.hashed.run_of(outcome))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounds_done(count: Option<u32>, round: Duration) -> u32 {
        let rounds = Rounds { warmup: 1, count };
        (0..).find(|&done| rounds.are_enough(done, round * done)).unwrap()
    }

    #[test]
    fn slower_grids_get_fewer_rounds() {
        let times = [1, 10, 200, 9000].map(Duration::from_millis);
        assert_eq!(times.map(|round| rounds_done(None, round)), [25, 11, 7, 3]);
        assert_eq!(rounds_done(Some(40), Duration::from_secs(9)), 40);
    }
}

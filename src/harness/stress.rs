//! The search for a grid that breaks a solver.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::schedule::{SMALL_SIDE, Schedule};
use super::{Failure, Judge, Solver, Verdict};
use crate::error::Result;
use crate::generate::Case;
use crate::grid::{Grid, Size};
use crate::interrupt;
use crate::pool::{Progress, lock};
use crate::problems::{Problem, Puzzle};

/// Some shapes shrink badly, so after a first failure a few more are sought, among this many cases.
const FAILURES_WANTED: usize = 4;
const FURTHER_CASES: usize = 200;

pub struct Stress<'a> {
    pub judge: &'a Judge,
    pub solver: &'a Solver,
    pub problem: &'static Problem,
    pub seed: u64,
    pub budget: Duration,
    pub largest: Option<Size>,
}

pub struct Search {
    pub cases: usize,
    pub elapsed: Duration,
    /// The largest grid that was tried.
    pub reached: Option<Size>,
    /// Each with its number in the schedule, from 1. They share the first one's verdict.
    pub failures: Vec<(usize, Case, Failure)>,
    /// The grid with nothing in it, which the judge may never use, is tried on its own.
    pub on_blank: Option<Failure>,
}

impl Stress<'_> {
    pub fn search(&self, progress: &dyn Progress) -> Result<Search> {
        let (start, schedule) =
            (Instant::now(), Schedule::new(self.problem, self.seed, self.largest)?);
        let side = *self.problem.limits.sides.start();
        let blank = Puzzle::new(self.problem, Grid::new(side, side))?;
        let on_blank = match blank.beyond_limits() {
            None => Failure::on(blank, self.judge, self.solver)?,
            Some(_) => None,
        };
        let mut search = Search {
            cases: 0,
            elapsed: Duration::ZERO,
            reached: None,
            failures: Vec::new(),
            on_blank,
        };
        let any_case =
            |number| (start.elapsed() < self.budget).then(|| Some(schedule.case(number)));
        self.sweep(&mut search, progress, 0, 1, None, any_case)?;

        // A failure by time costs too much to collect more of.
        if let Some((first, _, failure)) = search.failures.first()
            && failure.outcome.verdict != Verdict::Tle
        {
            let (first, verdict) = (*first, failure.outcome.verdict);
            let is_small = |case: &Case| case.size.rows.max(case.size.cols) <= SMALL_SIDE;
            let small_case = |number| {
                let goes_on = number < first + FURTHER_CASES && start.elapsed() < self.budget;
                goes_on.then(|| Some(schedule.case(number)).filter(is_small))
            };
            self.sweep(
                &mut search,
                progress,
                first,
                FAILURES_WANTED - 1,
                Some(verdict),
                small_case,
            )?;
        }
        Ok(Search { elapsed: start.elapsed(), ..search })
    }

    /// Adds the first `wanted` failures among the cases from number `from` on. `next` gives `None`
    /// to stop and `Some(None)` to skip. Numbers are taken in order and every case taken is
    /// finished, so the result does not depend on the threads.
    fn sweep(
        &self,
        search: &mut Search,
        progress: &dyn Progress,
        from: usize,
        wanted: usize,
        verdict: Option<Verdict>,
        next: impl Fn(usize) -> Option<Option<Case>> + Sync,
    ) -> Result<()> {
        let (counter, end) = (AtomicUsize::new(from), AtomicUsize::new(usize::MAX));
        let found = Mutex::new(BTreeMap::new());
        let work = || -> Result<(usize, Option<Size>)> {
            let (mut cases, mut reached) = (0, None::<Size>);
            while let number = counter.fetch_add(1, Relaxed)
                && number < end.load(Relaxed)
                && let Some(case) = next(number)
            {
                interrupt::check()?;
                let Some(case) = case else { continue };
                let puzzle = case.generate();
                if puzzle.grid().is_blank() {
                    continue;
                }
                (cases, reached) = (cases + 1, larger(reached, Some(case.size)));
                let failure = Failure::on(puzzle, self.judge, self.solver)?;
                if let Some(failure) =
                    failure.filter(|f| verdict.is_none_or(|v| f.outcome.verdict == v))
                {
                    let mut found = lock(&found);
                    found.insert(number, (number + 1, case, failure));
                    end.fetch_min(found.keys().nth(wanted - 1).map_or(usize::MAX, |&n| n), Relaxed);
                }
                progress.advance(1);
            }
            Ok((cases, reached))
        };
        for result in rayon::broadcast(|_| work().inspect_err(|_| end.store(0, Relaxed))) {
            let (cases, reached) = result?;
            (search.cases, search.reached) =
                (search.cases + cases, larger(search.reached, reached));
        }
        search.failures.extend(std::mem::take(&mut *lock(&found)).into_values().take(wanted));
        Ok(())
    }
}

fn larger(a: Option<Size>, b: Option<Size>) -> Option<Size> {
    a.into_iter().chain(b).max_by_key(|size| size.cells())
}

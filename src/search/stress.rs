//! The search for a grid that breaks a solver.

use std::ops::Range;
use std::time::Duration;

use super::deadline::Deadline;
use super::scan::{SIDE_ALWAYS_TRIED, Scan, Scanned, Tried, larger};
use super::{FailedCase, Failure};
use crate::error::{Result, refuse};
use crate::generate::{Case, RandomCases, Rejections, opening};
use crate::grid::{Grid, Size};
use crate::pool::Progress;
use crate::problems::{Problem, Puzzle, Solver, Verdict};

const DEFAULT_BUDGET: Duration = Duration::from_secs(10);
/// A search of fewer cases often misses a rare fault.
const THOROUGH_CASES: usize = 500;
/// After a first failure, more like it are sought among this many small cases.
const FURTHER_CASES: usize = 200;
/// After a timeout, another kind of failure is sought among this many.
const CASES_BELOW_TIMEOUT: usize = 4000;
/// Some shapes shrink badly, so it pays to have a few.
const FURTHER_FAILURES: usize = 3;
/// On a small grid, a solver that needs more than this part of its limit is not waited for.
const SMALL_GRID_LIMIT_SHARE: u32 = 4;
/// Nor is one that needs this part of the budget.
const SMALL_GRID_BUDGET_SHARE: u32 = 10;
/// The sanitizers get this part of the budget, after a search that found nothing.
const SANITIZER_BUDGET_SHARE: u32 = 5;
/// The opening cases that a slowed-down build still gets through quickly.
const MOST_CELLS_FOR_SLOW_BUILD: usize = 40_000;

/// A search for a grid that breaks a solver, or that takes it longest.
///
/// ```
/// use floodbench::search::Stress;
/// use floodbench::{BuiltIn, Problem};
///
/// let wrong: BuiltIn = "wrong:holes-count".parse()?;
/// let search = Stress::new(&wrong, Problem::named("cheese")?).search()?;
/// assert!(search.found.is_some());
/// # Ok::<(), floodbench::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Stress<'a> {
    /// The solver under test.
    pub solver: &'a dyn Solver,
    /// The problem that it solves.
    pub problem: &'static Problem,
    /// The same seed tries the same cases in the same order.
    pub seed: u64,
    /// The time for the search, of which the second half goes to small grids alone. The opening
    /// list is finished even if it takes longer than the first.
    pub budget: Duration,
    /// The largest grid to try, in place of the judge's.
    pub max_size: Option<Size>,
    /// Is told of each case.
    pub progress: &'a dyn Progress,
}

/// What a search tried, and what it found.
pub struct Search {
    /// How many cases were run to their end.
    pub cases: usize,
    /// The largest of them.
    pub largest: Option<Size>,
    /// How long the search took.
    pub elapsed: Duration,
    /// The first case that failed.
    pub found: Option<FailedCase>,
    /// Whether that case has already timed out twice: at the end of the budget, and then alone.
    pub is_confirmed: bool,
    /// A failure on the grid with nothing in it, which the judge very likely never uses.
    pub on_blank: Option<Failure>,
    /// The grids that the problem's validator turned down.
    pub rejections: Rejections,
}

impl<'a> Stress<'a> {
    /// A search of ten seconds within the judge's limits, with the seed 1.
    pub fn new(solver: &'a dyn Solver, problem: &'static Problem) -> Self {
        Self { solver, problem, seed: 1, budget: DEFAULT_BUDGET, max_size: None, progress: &() }
    }

    /// Tries the opening list, and then random cases until one fails or the budget ends.
    pub fn search(&self) -> Result<Search> {
        let first_half = Deadline::after(self.budget / 2);
        let opening = opening(self.problem, self.largest()?)?;
        let mut search = Search::after(self.try_all(&opening, Deadline::never())?);
        if search.found.is_none() {
            search.on_blank = self.failure_on_blank()?;
            let cases = self.random_cases(self.seed)?;
            self.try_random_cases(&mut search, &|number| cases.case(number), first_half)?;
        }
        if search.found.is_none() {
            // Large grids may have taken all of the first half. Another seed repeats no case.
            let cases = self.random_cases(!self.seed)?;
            let second_half = Deadline::after(self.budget / 2);
            self.try_random_cases(&mut search, &|number| cases.small_case(number), second_half)?;
        }
        if search.found.is_none() {
            search.rejections.check_some_are_left()?;
        }
        Ok(Search { elapsed: first_half.elapsed(), ..search })
    }

    /// A fault that sanitizers find on the opening cases that are not large. Reading past an array
    /// often passes on one machine and fails on another.
    pub(crate) fn sanitizer_finding(&self) -> Result<Option<FailedCase>> {
        let Some(sanitized) = self.solver.sanitized()? else { return Ok(None) };
        let mut opening = opening(self.problem, self.largest()?)?;
        opening.retain(|case| case.size().cells() <= MOST_CELLS_FOR_SLOW_BUILD);
        let deadline = Deadline::after(self.budget / SANITIZER_BUDGET_SHARE);
        let scanned = Stress { solver: &*sanitized, ..*self }.try_all(&opening, deadline)?;
        let found = scanned.failed.into_values().next();
        Ok(found.filter(|found| found.failure.outcome.verdict == Verdict::Rte))
    }

    /// A few small grids on which the solver fails in the same way.
    pub(super) fn failures_like(&self, first: &Failure) -> Result<Vec<FailedCase>> {
        let cases = self.random_cases(self.seed)?;
        let case_of = |number| cases.small_case(number);
        let scan = Scan {
            is_wanted: &|failure| failure.outcome.is_like(&first.outcome),
            failures_wanted: FURTHER_FAILURES,
            ..self.scan_of_small(0..FURTHER_CASES, &case_of)
        };
        Ok(scan.run()?.failed.into_values().collect())
    }

    /// Looks below the size of a timeout for a failure of another kind.
    pub(super) fn failure_below(&self, timeout: Size) -> Result<(Option<FailedCase>, Tried)> {
        let cases = self.random_cases(self.seed)?;
        // Random grids need hundreds of runs for some known mistakes, so a small opening list leads.
        let side = SIDE_ALWAYS_TRIED.max(*self.problem.limits.sides.start());
        let Size { rows, cols } = cases.largest;
        let opening = opening(self.problem, Size { rows: rows.min(side), cols: cols.min(side) })?;
        let case_of = |number: usize| match number.checked_sub(opening.len()) {
            Some(number) => cases.small_case(number),
            None => opening[number].clone(),
        };
        let scan = Scan {
            is_wanted: &|failure| !failure.is_timeout(),
            too_slow: Some(timeout),
            ..self.scan_of_small(0..CASES_BELOW_TIMEOUT, &case_of)
        };
        let scanned = scan.run()?;
        Ok((scanned.failed.into_values().next(), scanned.tried))
    }

    /// The user's limit, or else the judge's.
    pub(super) fn largest(&self) -> Result<Size> {
        let limits = &self.problem.limits;
        let least = *limits.sides.start();
        let largest = self.max_size.unwrap_or(limits.largest());
        if largest.rows.min(largest.cols) < least {
            let problem = self.problem;
            refuse!(
                "{largest} is too small: the judge's smallest {problem} grid is {least}x{least}"
            );
        }
        Ok(self.problem.format.fitted(largest))
    }

    fn try_all(&self, cases: &[Case], deadline: Deadline) -> Result<Scanned> {
        Scan { deadline, ..self.scan(0..cases.len(), &|number| cases[number].clone()) }.run()
    }

    fn failure_on_blank(&self) -> Result<Option<Failure>> {
        let side = *self.problem.limits.sides.start();
        let blank = Puzzle::of_checked(self.problem, Grid::new(side, side), Vec::new());
        if blank.doubt().is_some() { Failure::on(blank, self.solver) } else { Ok(None) }
    }

    fn try_random_cases(
        &self,
        search: &mut Search,
        case_of: &(dyn Fn(usize) -> Case + Sync),
        deadline: Deadline,
    ) -> Result<()> {
        let mut scanned = Scan { deadline, ..self.scan(0..usize::MAX, case_of) }.run()?;
        search.cases += scanned.tried.cases;
        search.rejections.add(scanned.rejections);
        search.largest = larger(search.largest, scanned.tried.largest);
        search.found = scanned.failed.into_values().next();

        // Of the runs that the deadline cut off, the one that began first may be hanging. Running
        // it again is the only overrun of the budget.
        if search.found.is_none()
            && let Some((_, case)) = scanned.cut_off.pop_first()
        {
            search.cases += 1;
            let failure = Failure::on(case.generate(), self.solver)?;
            search.is_confirmed = failure.as_ref().is_some_and(Failure::is_timeout);
            search.found = failure.map(|failure| FailedCase { case, failure });
        }
        Ok(())
    }

    fn random_cases(&self, seed: u64) -> Result<RandomCases> {
        Ok(RandomCases { problem: self.problem, seed, largest: self.largest()? })
    }

    /// A scan in half of the budget, which waits for no slow run.
    fn scan_of_small<'s>(
        &'s self,
        numbers: Range<usize>,
        case_of: &'s (dyn Fn(usize) -> Case + Sync),
    ) -> Scan<'s> {
        let limit = self.solver.time_limit(self.problem).unwrap_or(Duration::MAX);
        let longest_run =
            (limit / SMALL_GRID_LIMIT_SHARE).min(self.budget / SMALL_GRID_BUDGET_SHARE);
        Scan {
            deadline: Deadline::after(self.budget / 2),
            longest_run,
            ..self.scan(numbers, case_of)
        }
    }

    /// A scan for the first failure of any kind, with no deadline.
    fn scan<'s>(
        &'s self,
        numbers: Range<usize>,
        case_of: &'s (dyn Fn(usize) -> Case + Sync),
    ) -> Scan<'s> {
        Scan {
            solver: self.solver,
            progress: self.progress,
            numbers,
            case_of,
            is_wanted: &|_| true,
            failures_wanted: 1,
            deadline: Deadline::never(),
            longest_run: Duration::MAX,
            too_slow: None,
        }
    }
}

impl Search {
    /// Whether it tried too few cases for a pass to mean much.
    pub fn is_thin(&self) -> bool {
        self.cases < THOROUGH_CASES
    }

    fn after(scanned: Scanned) -> Self {
        Self {
            cases: scanned.tried.cases,
            largest: scanned.tried.largest,
            elapsed: Duration::ZERO,
            found: scanned.failed.into_values().next(),
            is_confirmed: false,
            on_blank: None,
            rejections: scanned.rejections,
        }
    }
}

#[cfg(test)]
mod tests;

//! Tries numbered cases on all threads until enough of them fail.
//!
//! Numbers are taken in order and every case that is taken is run, so the failures that come
//! first do not depend on the threads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::Failure;
use super::deadline::Deadline;
use super::failure::Attempt;
use crate::error::{Error, Result};
use crate::generate::{Case, Rejections};
use crate::grid::Size;
use crate::interrupt;
use crate::parallel;
use crate::pool::{Progress, lock};
use crate::problems::Solver;

/// A solver that hangs this often is not worth waiting for again.
const MOST_CUT_OFF: usize = 6;
/// A run that is cut off on a grid of this side hangs on its shape, and not on its size.
pub const SIDE_ALWAYS_TRIED: usize = 12;

/// A case that a search found to fail.
#[derive(Clone)]
pub struct FailedCase {
    /// What draws the grid.
    pub case: Case,
    /// The grid, and how the solver fails on it.
    pub failure: Failure,
}

pub struct Scan<'a> {
    pub solver: &'a dyn Solver,
    pub progress: &'a dyn Progress,
    pub numbers: Range<usize>,
    pub case_of: &'a (dyn Fn(usize) -> Case + Sync),
    pub is_wanted: &'a (dyn Fn(&Failure) -> bool + Sync),
    pub failures_wanted: usize,
    /// A run that is still going at the deadline, or after `longest_run`, is cut off.
    pub deadline: Deadline,
    pub longest_run: Duration,
    /// Only grids well below this size, and below each that is cut off, are tried.
    pub too_slow: Option<Size>,
}

/// The cases that were run to their end.
#[derive(Clone, Copy, Default)]
pub struct Tried {
    pub cases: usize,
    pub largest: Option<Size>,
}

#[derive(Default)]
pub struct Scanned {
    pub tried: Tried,
    /// By their numbers.
    pub failed: BTreeMap<usize, FailedCase>,
    pub cut_off: BTreeMap<usize, Case>,
    pub rejections: Rejections,
}

impl Scan<'_> {
    /// An interrupt is an error only if nothing has been found.
    pub fn run(&self) -> Result<Scanned> {
        let next = AtomicUsize::new(self.numbers.start);
        let end = AtomicUsize::new(self.numbers.end);
        let scanned = Mutex::new(Scanned::default());
        let first_error = Mutex::new(None);
        parallel::on_each_thread(&|| {
            if let Err(error) = self.take_cases(&next, &end, &scanned) {
                end.store(0, Relaxed);
                lock(&first_error).get_or_insert(error);
            }
        });
        let mut scanned = std::mem::take(&mut *lock(&scanned));
        while scanned.failed.len() > self.failures_wanted {
            scanned.failed.pop_last();
        }
        match lock(&first_error).take() {
            Some(Error::Interrupted) if !scanned.failed.is_empty() => Ok(scanned),
            Some(error) => Err(error),
            None => Ok(scanned),
        }
    }

    fn take_cases(
        &self,
        next: &AtomicUsize,
        end: &AtomicUsize,
        scanned: &Mutex<Scanned>,
    ) -> Result<()> {
        while !self.deadline.has_passed() {
            interrupt::check()?;
            let number = next.fetch_add(1, Relaxed);
            if number >= end.load(Relaxed) {
                break;
            }
            let case = (self.case_of)(number);
            if self.is_too_large(case.size(), &lock(scanned)) {
                continue;
            }
            let puzzle = case.generate();
            let rejections = Rejections::of(&puzzle)?;
            // A doubtful grid is tried on its own, so that a failure there hides no other.
            let is_left_out = rejections.rejected > 0 || puzzle.doubt().is_some();
            lock(scanned).rejections.add(rejections);
            if is_left_out {
                continue;
            }
            let time = self.deadline.remaining().min(self.longest_run);
            let attempt = Attempt::of(puzzle, self.solver, time)?;
            self.progress.advance(1);

            let mut scanned = lock(scanned);
            self.record(&mut scanned, number, case, attempt);
            if let Some(&last_wanted) = scanned.failed.keys().nth(self.failures_wanted - 1) {
                end.fetch_min(last_wanted, Relaxed);
            }
            if scanned.cut_off.len() >= MOST_CUT_OFF {
                end.store(0, Relaxed);
            }
        }
        Ok(())
    }

    fn is_too_large(&self, size: Size, scanned: &Scanned) -> bool {
        let mut too_slow = scanned.cut_off.values().map(Case::size).chain(self.too_slow);
        too_slow.any(|slow| size.cells() > SIDE_ALWAYS_TRIED.pow(2).max(slow.cells() * 3 / 4))
    }

    fn record(&self, scanned: &mut Scanned, number: usize, case: Case, attempt: Attempt) {
        if matches!(attempt, Attempt::CutOff) {
            scanned.cut_off.insert(number, case);
            return;
        }
        scanned.tried.cases += 1;
        scanned.tried.largest = larger(scanned.tried.largest, Some(case.size()));
        if let Some(failure) = attempt.failure().filter(self.is_wanted) {
            scanned.failed.insert(number, FailedCase { case, failure });
        }
    }
}

pub fn larger(a: Option<Size>, b: Option<Size>) -> Option<Size> {
    a.into_iter().chain(b).max_by_key(|size| size.cells())
}

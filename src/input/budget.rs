//! Keeps a batch's memory bounded by making large grids wait for each other.

use std::sync::{Condvar, Mutex, PoisonError};

use crate::grid::Size;
use crate::pool::lock;

/// A smaller need is not worth a lock.
const FEWEST_BYTES: usize = 1 << 19;

/// The memory that the grids of a batch may take at one time.
pub struct MemoryBudget {
    total: usize,
    in_use: Mutex<usize>,
    released: Condvar,
}

/// Memory that returns to the budget when this is dropped.
pub struct Reservation<'a> {
    budget: &'a MemoryBudget,
    bytes: usize,
}

impl MemoryBudget {
    /// The size of the default budget.
    pub const DEFAULT_MIB: usize = 2048;

    /// A grid that needs more than the whole budget runs alone, so with 0 every large grid does.
    pub fn of_mib(mib: usize) -> Self {
        let total = mib.saturating_mul(1 << 20).max(1);
        Self { total, in_use: Mutex::new(0), released: Condvar::new() }
    }

    /// Waits until a grid of this size fits. A thread must not wait while it holds a reservation.
    pub(crate) fn reserve(&self, size: Size) -> Option<Reservation<'_>> {
        let needed = size.working_bytes();
        if needed < FEWEST_BYTES {
            return None;
        }
        let bytes = needed.min(self.total);
        let in_use =
            self.released.wait_while(lock(&self.in_use), |used| bytes > self.total - *used);
        *in_use.unwrap_or_else(PoisonError::into_inner) += bytes;
        Some(Reservation { budget: self, bytes })
    }
}

impl Default for MemoryBudget {
    fn default() -> Self {
        Self::of_mib(Self::DEFAULT_MIB)
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        *lock(&self.budget.in_use) -= self.bytes;
        self.budget.released.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn no_more_grids_run_at_once_than_fit() {
        for (mib, size, fit) in
            [(20, "1024", 2), (20, "16384", 1), (20, "300000x3", 1), (0, "1024", 1)]
        {
            let budget = MemoryBudget::of_mib(mib);
            let running = AtomicUsize::new(0);
            let work = || {
                for _ in 0..200 {
                    let _reservation = budget.reserve(size.parse().unwrap());
                    assert!(running.fetch_add(1, SeqCst) < fit);
                    std::thread::yield_now();
                    running.fetch_sub(1, SeqCst);
                }
            };
            std::thread::scope(|scope| (0..6).for_each(|_| drop(scope.spawn(work))));
        }
    }
}

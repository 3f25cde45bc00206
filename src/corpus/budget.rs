//! Keeps a batch's memory bounded by making large grids wait for each other.

use std::sync::{Condvar, Mutex, PoisonError};

use crate::pool::lock;

/// The `reference` Island solver's labels, a grid's text and an answer's, with some to spare.
const BYTES_PER_CELL: usize = 8;
/// Smaller grids are not worth a lock.
const FEWEST_CELLS: usize = 1 << 16;

pub struct Budget {
    total: usize,
    in_use: Mutex<usize>,
    released: Condvar,
}

/// Memory that returns to the budget when this is dropped.
pub struct Share<'a>(&'a Budget, usize);

impl Budget {
    pub const DEFAULT_MIB: usize = 2048;

    pub fn of_mib(mib: usize) -> Self {
        Self { total: mib.saturating_mul(1 << 20), in_use: Mutex::new(0), released: Condvar::new() }
    }

    /// Waits until a grid fits. One that is larger than the whole budget runs alone.
    pub fn reserve(&self, cells: usize) -> Option<Share<'_>> {
        if cells < FEWEST_CELLS {
            return None;
        }
        let bytes = cells.saturating_mul(BYTES_PER_CELL).min(self.total);
        let in_use =
            self.released.wait_while(lock(&self.in_use), |used| bytes > self.total - *used);
        *in_use.unwrap_or_else(PoisonError::into_inner) += bytes;
        Some(Share(self, bytes))
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::of_mib(Self::DEFAULT_MIB)
    }
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        *lock(&self.0.in_use) -= self.1;
        self.0.released.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn no_more_grids_run_at_once_than_fit() {
        for (cells, fit) in [(1 << 20, 2), (1 << 28, 1)] {
            let (budget, running) = (Budget::of_mib(20), AtomicUsize::new(0));
            let work = || {
                for _ in 0..200 {
                    let _share = budget.reserve(cells);
                    assert!(running.fetch_add(1, SeqCst) < fit);
                    std::thread::yield_now();
                    running.fetch_sub(1, SeqCst);
                }
            };
            std::thread::scope(|scope| (0..6).for_each(|_| drop(scope.spawn(work))));
        }
    }
}

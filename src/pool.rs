//! Numbered jobs on the rayon pool, with their results delivered in order.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::error::{Error, Result};
use crate::interrupt;
use crate::parallel;

/// How many jobs may be done while an earlier one is not. Behind a huge grid, that is about a
/// second's work on small ones.
const WINDOW: usize = 1 << 15;
/// A chunk is at most this small a part of a thread's remaining jobs, so that threads end together
/// even where the last jobs are the largest.
const CHUNKS_LEFT_PER_THREAD: usize = 64;

/// Is told how a long job is going. `()` ignores it.
pub trait Progress: Sync {
    /// Begins `grids` grids, whose shares of the work add up to `work`.
    fn begin(&self, _grids: usize, _work: u64) {}
    /// A file has turned out to hold one more grid.
    fn add_grid(&self) {}
    /// One grid is done.
    fn advance(&self, _work: u64) {}
    /// A search goes on to another step, such as `shrinking`.
    fn step(&self, _activity: &str) {}
}

impl Progress for () {}

/// The results of `work` for each index below `count`, in order.
pub fn collect<T: Send>(count: usize, work: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
    let mut results = Vec::with_capacity(count);
    let deliver = |result| {
        results.push(result);
        Ok(())
    };
    in_order(WINDOW, count, |index, emit| work(index).map(emit), deliver)?;
    Ok(results)
}

/// Runs `work` on chunks of up to `longest` of the indices below `count`. What it emits goes to
/// `deliver`, in order, and at once if no earlier chunk is still at work. The first error ends the
/// run, once all that was emitted before it has been delivered.
///
/// Delivery is the one step that threads take in turn, and short jobs would queue up for it.
pub fn in_chunks<T: Send>(
    count: usize,
    longest: usize,
    work: impl Fn(Range<usize>, &dyn Fn(T)) -> Result<()> + Sync,
    deliver: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    let parts = rayon::current_num_threads() * CHUNKS_LEFT_PER_THREAD;
    let mut bounds = vec![0];
    let mut end = 0;
    while end < count {
        end += ((count - end) / parts).clamp(1, longest);
        bounds.push(end);
    }
    let window = (WINDOW / longest).max(parts);
    in_order(
        window,
        bounds.len() - 1,
        |job, emit| work(bounds[job]..bounds[job + 1], emit),
        deliver,
    )
}

fn in_order<T: Send>(
    window: usize,
    count: usize,
    work: impl Fn(usize, &dyn Fn(T)) -> Result<()> + Sync,
    deliver: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    let deliver = &Mutex::new(deliver);
    run_jobs(window, count, &|index, emit| {
        work(index, &|result| emit(Box::new(move || lock(deliver)(result))))
    })
}

/// Hands over one result. It hides the result's type, so that all below is compiled once.
type Delivery<'a> = Box<dyn FnOnce() -> Result<()> + Send + 'a>;
type Work<'w, 'a> = &'w (dyn Fn(usize, &dyn Fn(Delivery<'a>)) -> Result<()> + Sync);

fn run_jobs(window: usize, count: usize, work: Work) -> Result<()> {
    let next = AtomicUsize::new(0);
    let end = AtomicUsize::new(count);
    let queue = Mutex::new(Queue::default());
    let moved = Condvar::new();
    parallel::on_each_thread(&|| {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= end.load(Ordering::Relaxed) {
                return;
            }
            let emit = |result| lock(&queue).update(index, |job| job.results.push(result));
            let ending = interrupt::check().and_then(|()| catch_panic(|| work(index, &emit))?);
            if ending.is_err() {
                end.fetch_min(index, Ordering::Relaxed);
            }
            let mut queue = lock(&queue);
            queue.update(index, |job| job.ending = Some(ending));
            if queue.parked_threads > 0 {
                moved.notify_all();
            }
            while queue.error.is_none() && index >= queue.delivered + window {
                queue.parked_threads += 1;
                queue = moved.wait(queue).unwrap_or_else(PoisonError::into_inner);
                queue.parked_threads -= 1;
            }
            if queue.error.is_some() {
                return;
            }
        }
    });
    lock(&queue).error.take().map_or(Ok(()), Err)
}

#[derive(Default)]
struct Queue<'a> {
    waiting: VecDeque<Job<'a>>,
    /// How many jobs have ended, and had all their results delivered.
    delivered: usize,
    error: Option<Error>,
    parked_threads: usize,
}

#[derive(Default)]
struct Job<'a> {
    results: Vec<Delivery<'a>>,
    ending: Option<Result<()>>,
}

impl<'a> Queue<'a> {
    fn update(&mut self, index: usize, change: impl FnOnce(&mut Job<'a>)) {
        let slot = index - self.delivered;
        self.waiting.resize_with(self.waiting.len().max(slot + 1), Job::default);
        change(&mut self.waiting[slot]);
        if self.error.is_none() {
            self.error = self.deliver_what_is_due().err();
        }
    }

    fn deliver_what_is_due(&mut self) -> Result<()> {
        while let Some(first) = self.waiting.front_mut() {
            first.results.drain(..).try_for_each(|deliver| deliver())?;
            let Some(ending) = first.ending.take() else { break };
            ending?;
            self.waiting.pop_front();
            self.delivered += 1;
        }
        Ok(())
    }
}

/// Turns a panic into an error that holds its message.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).map_err(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str);
        let message = message.or_else(|| payload.downcast_ref::<&str>().copied());
        Error::Refused(format!("panicked: {}", message.unwrap_or("no message")))
    })
}

/// Locks a mutex whether or not a thread has panicked with it: the panic is reported elsewhere.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_threads<T: Send>(threads: usize, job: impl FnOnce() -> T + Send) -> T {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(job)
    }

    #[test]
    fn work_runs_at_most_a_window_ahead_of_a_slow_job() {
        let started = AtomicUsize::new(0);
        let work = |index| {
            started.fetch_add(1, Ordering::Relaxed);
            while index == 0 && started.load(Ordering::Relaxed) <= WINDOW {
                std::thread::yield_now();
            }
            assert!(index > 0 || started.load(Ordering::Relaxed) <= WINDOW + 4);
            Ok(index)
        };
        let seen = on_threads(4, || collect(3 * WINDOW, work)).unwrap();
        assert!(seen.into_iter().eq(0..3 * WINDOW));
    }

    #[test]
    fn chunks_cover_each_index_once_and_end_as_single_ones() {
        let mut chunks = Vec::new();
        let deliver = |chunk| {
            chunks.push(chunk);
            Ok(())
        };
        let work = |chunk, emit: &dyn Fn(_)| {
            emit(chunk);
            Ok(())
        };
        on_threads(2, || in_chunks(20_000, 64, work, deliver)).unwrap();
        assert_eq!(chunks[0], 0..64);
        assert!(chunks.iter().rev().take(100).all(|chunk| chunk.len() == 1));
        assert!(chunks.into_iter().flatten().eq(0..20_000));
    }

    #[test]
    fn a_panic_ends_the_run_after_the_results_before_it() {
        let mut seen = 0;
        let work = |chunk: Range<usize>, emit: &dyn Fn(())| {
            emit(());
            assert!(chunk.start != 50, "at 50");
            Ok(())
        };
        let deliver = |()| {
            seen += 1;
            Ok(())
        };
        let error = on_threads(3, || in_chunks(1000, 1, work, deliver)).unwrap_err();
        assert_eq!((seen, error.to_string().as_str()), (51, "panicked: at 50"));
    }
}

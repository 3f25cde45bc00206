//! The few forms of rayon that most callers need.
//!
//! Rayon's own are compiled anew for each closure, and each is large. These take their closures by
//! reference, and so are compiled once.

use std::sync::Mutex;

use rayon::prelude::*;

use crate::pool::lock;

/// Work is cut into at most this many parts for each thread.
const PARTS_PER_THREAD: usize = 64;

/// Runs two jobs, perhaps at once.
pub fn both<A: Send, B: Send>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    let (mut a, mut b) = (None, None);
    join(Box::new(|| a = Some(first())), Box::new(|| b = Some(second())));
    a.zip(b).expect("both jobs have run")
}

fn join(first: Box<dyn FnOnce() + Send + '_>, second: Box<dyn FnOnce() + Send + '_>) {
    rayon::join(first, second);
}

/// The result of `work` for each index below `count`, in order.
pub fn map<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let length = count.div_ceil(rayon::current_num_threads() * PARTS_PER_THREAD).max(1);
    let mut parts: Vec<Mutex<Vec<T>>> = Vec::new();
    parts.resize_with(count.div_ceil(length), Mutex::default);
    until_first(parts.len(), &|part| {
        let results = (part * length..count.min((part + 1) * length)).map(&work).collect();
        *lock(&parts[part]) = results;
        false
    });
    let mut all = Vec::with_capacity(count);
    for part in &parts {
        all.append(&mut lock(part));
    }
    all
}

/// What `search` finds at the lowest index below `count` where it finds anything.
pub fn find_first<T: Send>(count: usize, search: impl Fn(usize) -> Option<T> + Sync) -> Option<T> {
    let first = Mutex::new((count, None));
    until_first(count, &|index| {
        let Some(found) = search(index) else { return false };
        let mut first = lock(&first);
        if index < first.0 {
            *first = (index, Some(found));
        }
        true
    });
    lock(&first).1.take()
}

/// Runs `job` for each index up to the first for which it returns `true`, and perhaps for later ones.
fn until_first(count: usize, job: &(dyn Fn(usize) -> bool + Sync)) {
    let longest = (count / (rayon::current_num_threads() * PARTS_PER_THREAD)).max(1);
    (0..count).into_par_iter().with_max_len(longest).find_first(|&index| job(index));
}

/// Runs `job` once on each thread of the pool.
pub fn on_each_thread(job: &(dyn Fn() + Sync)) {
    rayon::broadcast(|_| job());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_however_the_work_is_cut() {
        for count in [0, 1, 127, 128, 129, 10_007] {
            assert!(map(count, |index| 3 * index).into_iter().eq((0..count).map(|n| 3 * n)));
            let late = |index| (index >= 128 && index % 7 == 3).then_some(index);
            assert_eq!(find_first(count, late), (count > 129).then_some(129));
        }
    }
}

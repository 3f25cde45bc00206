//! Work on every case of some grids, on all threads, with the results in order.

use std::mem;
use std::sync::Mutex;

use super::Grids;
use super::load::Loaded;
use crate::error::Result;
use crate::interrupt;
use crate::parallel;
use crate::pool::{Progress, in_chunks, lock};

/// A thread takes up to this many files at a time, unless their work is slow.
pub const LONGEST_CHUNK: usize = 128;

/// What is done with each case. The threads hand in their results in packs.
pub trait Work: Sync {
    type Done: Send;
    type Pack: Send;

    /// Slow work, such as a program's, is handed in case by case.
    fn is_slow(&self) -> bool;

    /// The result of a recipe's case, if it is known without drawing the grid.
    fn recall(&self, _index: usize) -> Result<Option<Self::Done>> {
        Ok(None)
    }

    fn work_on(&self, case: Loaded) -> Result<Self::Done>;

    /// Delivery is the one step that threads take in turn, so this should leave it little to do.
    fn pack(&self, results: Vec<Self::Done>) -> Self::Pack;
}

struct Plain<F>(F);

impl<T: Send, F: Fn(Loaded) -> Result<T> + Sync> Work for Plain<F> {
    type Done = T;
    type Pack = Vec<T>;

    fn is_slow(&self) -> bool {
        true
    }

    fn work_on(&self, case: Loaded) -> Result<T> {
        self.0(case)
    }

    fn pack(&self, results: Vec<T>) -> Vec<T> {
        results
    }
}

impl Grids {
    /// Passes the result of `work` on each case to `deliver`, in order.
    pub(crate) fn for_each<T: Send>(
        &self,
        progress: &dyn Progress,
        work: impl Fn(Loaded) -> Result<T> + Sync,
        mut deliver: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        progress.begin(self.count(), self.work());
        self.run_from(0, &Plain(work), progress, |results| {
            results.into_iter().try_for_each(&mut deliver)
        })
    }

    /// Works on the items from `first` on, once `progress` has begun. An error or an interrupt ends
    /// it, once the results before that case have been delivered.
    pub(crate) fn run_from<W: Work>(
        &self,
        first: usize,
        work: &W,
        progress: &dyn Progress,
        deliver: impl FnMut(W::Pack) -> Result<()> + Send,
    ) -> Result<()> {
        let longest = if work.is_slow() { 1 } else { LONGEST_CHUNK };
        let work_on_chunk = |items: std::ops::Range<usize>, emit: &dyn Fn(W::Pack)| {
            let mut chunk =
                Chunk { work, progress, emit, longest, done: Vec::new(), waiting: Vec::new() };
            let ending =
                items.into_iter().try_for_each(|index| chunk.add_item(self, first + index));
            chunk.hand_in();
            ending
        };
        in_chunks(self.count() - first, longest, work_on_chunk, deliver)
    }
}

/// One thread's share of the items.
struct Chunk<'a, W: Work> {
    work: &'a W,
    progress: &'a dyn Progress,
    emit: &'a dyn Fn(W::Pack),
    longest: usize,
    done: Vec<W::Done>,
    /// Further cases of one file, which idle threads can help with.
    waiting: Vec<Loaded<'a>>,
}

impl<'a, W: Work> Chunk<'a, W> {
    fn add_item(&mut self, grids: &'a Grids, index: usize) -> Result<()> {
        interrupt::check()?;
        let share = grids.item(index).work();
        if let Some(known) = self.work.recall(index)? {
            self.done.push(known);
            self.progress.advance(share);
            return Ok(());
        }
        let mut is_first = true;
        grids.load(index, &mut |case| {
            if !mem::take(&mut is_first) {
                return self.add_further_case(case);
            }
            self.done.push(self.work.work_on(case)?);
            self.progress.advance(share);
            Ok(())
        })?;
        self.work_off()
    }

    fn add_further_case(&mut self, case: Loaded<'a>) -> Result<()> {
        let is_large = case.as_ref().is_ok_and(|case| case.reservation.is_some());
        self.progress.add_grid();
        self.waiting.push(case);
        if is_large || self.waiting.len() >= self.longest * rayon::current_num_threads() {
            self.work_off()?;
        }
        Ok(())
    }

    fn work_off(&mut self) -> Result<()> {
        if self.waiting.is_empty() {
            return Ok(());
        }
        if self.done.len() >= self.longest {
            self.hand_in();
        }
        let Self { work, progress, .. } = *self;
        let work_on = |case| {
            interrupt::check()?;
            work.work_on(case).inspect(|_| progress.advance(1))
        };
        let cases: Vec<_> = self.waiting.drain(..).map(|case| Mutex::new(Some(case))).collect();
        let take = |index: usize| lock(&cases[index]).take().expect("each case is taken once");
        for result in parallel::map(cases.len(), |index| work_on(take(index))) {
            self.done.push(result?);
        }
        Ok(())
    }

    fn hand_in(&mut self) {
        if !self.done.is_empty() {
            (self.emit)(self.work.pack(mem::take(&mut self.done)));
        }
    }
}

//! The first grids of a resumed batch, whose rows all still hold. They stay where they are in the
//! CSV, so a batch that is finished, or nearly, is read once and not written again.

use std::ops::Range;
use std::ptr;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::check::Checker;
use super::facts_of;
use super::resume::{solver_of, still_holds};
use crate::error::Result;
use crate::input::{Grids, LONGEST_CHUNK, StoredAnswer};
use crate::interrupt;
use crate::pool::{Progress, in_chunks};
use crate::results::csv::{Kept, RowIndex};
use crate::results::{Collector, GridFacts, GridResults, Role, Run, Setting};

/// Consecutive grids whose rows stay.
#[derive(Default)]
pub struct InPlace<C> {
    pub results: C,
    pub grids: usize,
    pub kept: Kept,
}

pub struct InPlaceCheck<'a> {
    pub grids: &'a Grids,
    pub checker: &'a Checker<'a>,
    pub setting: &'a Setting,
    pub progress: &'a dyn Progress,
}

impl InPlaceCheck<'_> {
    /// Reads up to the first grid whose rows cannot stay.
    pub fn read<C: Collector>(&self, rows: &RowIndex) -> Result<InPlace<C>> {
        let first_to_move = AtomicUsize::new(usize::MAX);
        let check = |chunk: Range<usize>, emit: &dyn Fn((usize, InPlace<C>))| {
            if chunk.start < first_to_move.load(Relaxed) {
                let part = self.read_part(rows, chunk.clone())?;
                if part.grids < chunk.len() {
                    first_to_move.fetch_min(chunk.start + part.grids, Relaxed);
                }
                emit((chunk.start, part));
            }
            Ok(())
        };
        let mut all = InPlace::<C>::default();
        in_chunks(self.grids.count(), LONGEST_CHUNK, check, |(first, part)| {
            if first == all.grids && part.grids > 0 {
                all.results.merge(part.results);
                all.grids += part.grids;
                all.kept = Kept { rows: all.kept.rows + part.kept.rows, ..part.kept };
                (first..all.grids).for_each(|grid| self.progress.advance(self.grids.work_of(grid)));
            }
            Ok(())
        })?;
        Ok(all)
    }

    /// The grids at the start of a chunk that keep their rows in place.
    fn read_part<C: Collector>(&self, rows: &RowIndex, chunk: Range<usize>) -> Result<InPlace<C>> {
        let mut part = InPlace::<C>::default();
        for (index, (results, end)) in chunk.clone().zip(rows.read(chunk)?.grids()) {
            interrupt::check()?;
            if !self.may_stay(index, &results) {
                break;
            }
            part.grids += 1;
            part.kept = Kept { bytes: end, rows: part.kept.rows + results.runs.len() };
            part.results.add(results);
        }
        Ok(part)
    }

    /// Whether these are the rows that the batch would write for its grid at `index`. Where a file
    /// cannot be used, the batch itself says why.
    fn may_stay(&self, index: usize, results: &GridResults) -> bool {
        let GridResults { name, grid: Ok(facts), runs, setting } = results else { return false };
        let is_its_place = *name == self.grids.name(index)
            && setting.mode == self.setting.mode
            && setting.batch_grids == self.setting.batch_grids
            && setting.shard == self.setting.shard;
        // Which runs are skipped depends on the grids before.
        let may_skip = self.checker.fail_fast.is_some();
        if !is_its_place || may_skip {
            return false;
        }
        let lineup = self.checker.lineup;
        let holds = |run: &Run| {
            still_holds(run, lineup)
                && (run.role == Role::StoredAnswer || solver_of(run, lineup).is_some())
        };
        let are_all_kept = |answers: &[StoredAnswer]| {
            let Some(kept) = self.checker.all_kept(runs, answers) else { return false };
            let is_in_order =
                kept.into_iter().map(ptr::from_ref).eq(runs.iter().map(ptr::from_ref));
            is_in_order && runs.iter().all(holds)
        };
        // The same code draws the same grid for the same name.
        if !self.grids.are_files() {
            return are_all_kept(&[]);
        }
        let mut is_same = false;
        let loaded = self.grids.load_wanted(index, &|| {}, &mut |case| {
            is_same = case.is_ok_and(|case| {
                case.name == *name
                    && *facts == GridFacts { answer: facts.answer.clone(), ..facts_of(&case) }
                    && are_all_kept(&case.answers)
            });
            Ok(())
        });
        loaded.is_ok() && is_same
    }
}

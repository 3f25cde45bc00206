//! The first grids of a resumed batch, whose rows all still hold. They stay where they are in the
//! CSV, so a batch that is finished, or nearly, is read once and not written again.

use std::mem;

use super::check::Checker;
use super::facts_of;
use super::resume::{solver_of, still_holds};
use crate::error::Result;
use crate::input::{Grids, StoredAnswer};
use crate::pool::Progress;
use crate::results::csv::Stretch;
use crate::results::{Collector, GridFacts, GridResults, Role, Run, Setting};
use crate::{interrupt, parallel};

/// While this many grids are checked, the results of the last ones are gathered, and the rows of
/// the next ones are read.
const BLOCK: usize = 512;

#[derive(Default)]
pub struct InPlace<C> {
    pub results: C,
    pub grids: usize,
    pub runs: usize,
    /// Where their rows end in the CSV.
    pub end: u64,
}

pub struct InPlaceCheck<'a> {
    pub grids: &'a Grids,
    pub checker: &'a Checker<'a>,
    pub setting: &'a Setting,
    pub progress: &'a dyn Progress,
}

impl InPlaceCheck<'_> {
    /// Reads up to the first grid whose rows cannot stay. Also returns the rows that it has read from
    /// there on.
    pub fn read<C: Collector>(
        &self,
        in_csv: &mut dyn Iterator<Item = Result<Stretch>>,
    ) -> Result<(InPlace<C>, Vec<Stretch>)> {
        let mut in_place = InPlace::<C>::default();
        let mut block = Vec::new();
        let mut staying = Vec::new();
        loop {
            let (first, mut count) = (in_place.grids + staying.len(), 0);
            let mut next = rayon::in_place_scope(|scope| {
                scope.spawn(|_| count = self.count_staying(&block, first));
                self.keep(mem::take(&mut staying), &mut in_place);
                in_csv.take(BLOCK).collect::<Result<Vec<_>>>()
            })?;
            staying.extend(block.drain(..count));
            let is_over = !block.is_empty() || next.is_empty();
            block.append(&mut next);
            if is_over {
                self.keep(staying, &mut in_place);
                return Ok((in_place, block));
            }
        }
    }

    /// It runs on the thread that read the rows, since threads that free each other's memory take
    /// turns.
    fn keep<C: Collector>(&self, staying: Vec<Stretch>, in_place: &mut InPlace<C>) {
        for Stretch { results, end } in staying {
            self.progress.advance(self.grids.work_of(in_place.grids));
            in_place.grids += 1;
            in_place.runs += results.runs.len();
            in_place.end = end.unwrap_or_default();
            in_place.results.add(results);
        }
    }

    /// How many grids at the start of `block` keep their rows in place. The block begins with
    /// the grid at index `first`.
    fn count_staying(&self, block: &[Stretch], first: usize) -> usize {
        let if_moved = |place| (!self.may_stay(first + place, &block[place])).then_some(place);
        parallel::find_first(block.len(), if_moved).unwrap_or(block.len())
    }

    /// Whether these are the rows that the batch would write for its grid at `index`. Where a file
    /// cannot be used, the batch itself says why.
    fn may_stay(&self, index: usize, Stretch { results, end }: &Stretch) -> bool {
        let GridResults { name, grid: Ok(facts), runs, setting } = results else { return false };
        let is_its_place = end.is_some()
            && index < self.grids.count()
            && *name == self.grids.name(index)
            && setting.mode == self.setting.mode
            && setting.batch_grids == self.setting.batch_grids
            && setting.shard == self.setting.shard;
        // Which runs are skipped depends on the grids before.
        let may_skip = self.checker.fail_fast.is_some();
        if !is_its_place || may_skip || interrupt::check().is_err() {
            return false;
        }
        let lineup = self.checker.lineup;
        let holds = |run: &Run| {
            still_holds(run, lineup)
                && (run.role == Role::StoredAnswer || solver_of(run, lineup).is_some())
        };
        let are_all_kept = |answers: &[StoredAnswer]| {
            let Some(kept) = self.checker.all_kept(runs, answers) else { return false };
            let key = |run: &Run| (run.solver.clone(), run.number);
            runs.iter().all(holds) && kept.iter().map(key).eq(runs.iter().map(key))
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

//! The first grids of a resumed batch, whose rows all still hold. They stay where they are in the
//! CSV, so a batch that is finished, or nearly, is read once and not written again.

use super::check::Checker;
use super::resume::still_holds;
use crate::error::Result;
use crate::input::{Grids, StoredAnswer};
use crate::pool::Progress;
use crate::results::csv::Stretch;
use crate::results::{Collector, GridResults, Setting};
use crate::{interrupt, parallel};

/// While this many grids are checked, the rows of the next ones are read.
const BLOCK: usize = 512;

#[derive(Default)]
pub struct Settled<C> {
    pub results: C,
    pub grids: usize,
    pub runs: usize,
    /// Where their rows end in the CSV.
    pub end: u64,
}

pub struct Settling<'a> {
    pub grids: &'a Grids,
    pub checker: &'a Checker<'a>,
    pub setting: &'a Setting,
    pub progress: &'a dyn Progress,
}

impl Settling<'_> {
    /// Reads up to the first grid that is not settled. Also returns what it has read beyond them.
    pub fn read<C: Collector>(
        &self,
        in_csv: &mut dyn Iterator<Item = Result<Stretch>>,
    ) -> Result<(Settled<C>, Vec<Stretch>)> {
        let mut settled = Settled::<C>::default();
        let mut block = Vec::new();
        loop {
            let (first, mut count) = (settled.grids, 0);
            let mut next = rayon::in_place_scope(|scope| {
                scope.spawn(|_| count = self.count_settled(&block, first));
                in_csv.take(BLOCK).collect::<Result<Vec<_>>>()
            })?;
            // On the thread that read them, since threads that free each other's memory take turns.
            for Stretch { results, end } in block.drain(..count) {
                self.progress.advance(self.grids.work_of(settled.grids));
                settled.grids += 1;
                settled.runs += results.runs.len();
                settled.end = end.unwrap_or_default();
                settled.results.add(results);
            }
            let is_over = !block.is_empty() || next.is_empty();
            block.append(&mut next);
            if is_over {
                return Ok((settled, block));
            }
        }
    }

    /// How many grids at the start of `block` are settled. It begins with the grid at index `first`.
    fn count_settled(&self, block: &[Stretch], first: usize) -> usize {
        let if_open = |place| (!self.is_settled(first + place, &block[place])).then_some(place);
        parallel::find_first(block.len(), if_open).unwrap_or(block.len())
    }

    /// Whether these are the rows that the batch would write for its grid at `index`. Where a file
    /// cannot be used, the batch itself says why.
    fn is_settled(&self, index: usize, Stretch { results, end }: &Stretch) -> bool {
        let GridResults { name, grid: Ok(facts), runs, setting } = results else { return false };
        let is_in_place = end.is_some()
            && index < self.grids.count()
            && *name == self.grids.name(index)
            && setting.batch_grids == self.setting.batch_grids
            && setting.shard == self.setting.shard;
        // Which runs are skipped depends on the grids before.
        let may_skip = self.checker.fail_fast.is_some();
        if !is_in_place || may_skip || interrupt::check().is_err() {
            return false;
        }
        let are_all_kept = |answers: &[StoredAnswer]| {
            runs.iter().all(|run| still_holds(run, self.checker.lineup))
                && self.checker.all_kept(runs, answers).is_some_and(|kept| kept.len() == runs.len())
        };
        // The same code draws the same grid for the same name.
        if !self.grids.are_files() {
            return are_all_kept(&[]);
        }
        let mut is_same = false;
        let loaded = self.grids.load(index, &mut |case| {
            is_same = case.is_ok_and(|case| {
                case.name == *name
                    && case.hash() == facts.hash
                    && case.origin() == facts.origin
                    && are_all_kept(&case.answers)
            });
            Ok(())
        });
        loaded.is_ok() && is_same
    }
}

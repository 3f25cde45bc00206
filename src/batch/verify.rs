//! Every solver once on every grid, in parallel.

use std::sync::Arc;

use super::check::{Checker, GridCheck};
use super::fail_fast::FailFast;
use super::in_place::InPlaceCheck;
use super::mistakes::MistakeNaming;
use super::resume::Inherited;
use super::{Batch, facts_of, results_of, resume, unhashed_facts_of};
use crate::error::{Result, refuse};
use crate::input::{Grids, Loaded, Work};
use crate::results::csv::encode;
use crate::results::earlier::EarlierResults;
use crate::results::{Collector, GridResults, Mode, Setting};

/// How [`Batch::verify`] goes about it. By default `reference` and every solver run on every grid.
#[derive(Clone, Copy, Default)]
pub struct Verification {
    /// `fast` gives the expected answer. `reference` runs only on a grid where no other answer backs
    /// that one, or where one differs, and then it decides.
    pub quick: bool,
    /// Each solver stops at its first failure. Its later runs are skipped ones.
    pub fail_fast: bool,
    /// Names the known mistake of a solver that gives wrong answers, at the cost of some more runs.
    pub names_mistakes: bool,
}

/// The results of a batch that went on from an earlier run.
#[derive(Default)]
pub struct Resumed<C> {
    /// The earlier runs and the new ones.
    pub results: C,
    /// How many runs were kept.
    pub kept: usize,
    /// The solvers that ran afresh, since it is not known whether their code has changed.
    pub afresh: Vec<String>,
}

impl Batch<'_> {
    /// Checks each solver and each stored answer on each grid, on all threads of the rayon pool.
    pub fn verify<C: Collector>(&mut self, how: Verification) -> Result<C> {
        Ok(self.check_all(how, false)?.results)
    }

    /// Like [`Self::verify`], but keeps the runs in the batch's CSV that still hold. It refuses a CSV
    /// with grids or solvers that this batch lacks.
    pub fn resume<C: Collector>(&mut self, how: Verification) -> Result<Resumed<C>> {
        self.check_all(how, true)
    }

    fn check_all<C: Collector>(&mut self, how: Verification, resumes: bool) -> Result<Resumed<C>> {
        let mode = if how.quick { Mode::Quick } else { Mode::Verify };
        let lineup = self.lineup_for(mode)?;
        let setting = self.setting(mode, rayon::current_num_threads());
        let checker = Checker {
            lineup: &lineup,
            is_quick: how.quick,
            fail_fast: how.fail_fast.then(FailFast::default),
            naming: how.names_mistakes.then(MistakeNaming::default),
        };
        self.progress.begin(self.grids.count(), self.grids.work());
        let Inherited::<C> { in_place, earlier, afresh } = match &mut self.csv {
            Some(csv) if resumes => {
                let batch = InPlaceCheck {
                    grids: &self.grids,
                    checker: &checker,
                    setting: &setting,
                    progress: self.progress,
                };
                resume::take_over(csv, &batch)?
            }
            None if resumes => refuse!("a batch without a CSV has nothing to resume"),
            _ => Inherited::default(),
        };
        let worker = Worker::<C> {
            grids: &self.grids,
            settings: (0..rayon::current_num_threads())
                .map(|_| Arc::new(setting.clone()))
                .collect(),
            has_csv: self.csv.is_some(),
            checker,
            earlier,
            new_collector: C::default,
        };

        let mut all = Resumed { results: in_place.results, kept: in_place.kept.rows, afresh };
        self.grids.run_from(in_place.grids, &worker, self.progress, |mut pack| {
            if let Some(fail_fast) = &worker.checker.fail_fast {
                pack.unsettled.iter_mut().for_each(|results| fail_fast.settle(results));
                worker.fill(&mut pack);
            }
            all.kept += pack.kept;
            all.results.merge(pack.collected);
            self.csv.as_mut().map_or(Ok(()), |csv| csv.append(&pack.rows))
        })?;
        drop(worker);
        self.finish_csv()?;
        Ok(all)
    }
}

/// What each thread needs.
struct Worker<'a, C> {
    grids: &'a Grids,
    /// One for each thread. Threads that counted references to one would fight over its cache line.
    settings: Vec<Arc<Setting>>,
    has_csv: bool,
    checker: Checker<'a>,
    earlier: Option<EarlierResults>,
    new_collector: fn() -> C,
}

/// The results of some consecutive grids.
struct Pack<C> {
    collected: C,
    rows: Vec<u8>,
    /// Results that [`FailFast`] may still change, and that are in neither of those yet.
    unsettled: Vec<GridResults>,
    kept: usize,
}

impl<C: Collector> Work for Worker<'_, C> {
    /// A grid's results, and how many of its runs are earlier ones.
    type Done = (GridResults, usize);
    type Pack = Pack<C>;

    fn is_slow(&self) -> bool {
        self.checker.lineup.has_program()
            || self.grids.chosen_problem().is_some_and(|problem| !problem.is_built_in())
    }

    /// The same code draws the same grid for the same name.
    fn recall(&self, index: usize) -> Result<Option<Self::Done>> {
        let Some(earlier) = self.earlier.as_ref().filter(|_| !self.grids.are_files()) else {
            return Ok(None);
        };
        let Some(results) = earlier.recall(&self.grids.name(index))?.pop() else { return Ok(None) };
        let Some(runs) = self.checker.all_kept(&results.runs, &[]) else { return Ok(None) };
        let (kept, runs) = (runs.len(), runs.into_iter().cloned().collect());
        Ok(Some((
            GridResults { runs, setting: self.carried_over(&results.setting), ..results },
            kept,
        )))
    }

    fn work_on(&self, case: Loaded) -> Result<Self::Done> {
        let mut kept = 0;
        let mut earlier_setting = None;
        let describe = if self.has_csv || C::READS_HASHES { facts_of } else { unhashed_facts_of };
        let mut results = results_of(case, self.setting(), describe, |case, facts| {
            let recalled =
                self.earlier.as_ref().map(|earlier| earlier.recall(&case.name)).transpose()?;
            let mut earlier = Vec::new();
            for results in recalled.into_iter().flatten() {
                if let Ok(grid) = results.grid
                    && grid.hash == facts.hash
                {
                    facts.answer = grid.answer;
                    earlier.extend(results.runs);
                    earlier_setting = Some(results.setting);
                }
            }
            let checked = GridCheck { checker: &self.checker, case, earlier: &earlier }.run()?;
            kept = checked.kept;
            if let Some(answer) = checked.answer {
                facts.answer = answer;
            }
            Ok(checked.runs)
        })?;
        if let Some(earlier) = earlier_setting.filter(|_| kept == results.runs.len()) {
            results.setting = self.carried_over(&earlier);
        }
        Ok((results, kept))
    }

    fn pack(&self, done: Vec<Self::Done>) -> Pack<C> {
        let kept = done.iter().map(|(_, kept)| kept).sum();
        let unsettled = done.into_iter().map(|(results, _)| results).collect();
        let mut pack =
            Pack { collected: (self.new_collector)(), rows: Vec::new(), unsettled, kept };
        if self.checker.fail_fast.is_none() {
            self.fill(&mut pack);
        }
        pack
    }
}

impl<C: Collector> Worker<'_, C> {
    fn setting(&self) -> Arc<Setting> {
        Arc::clone(&self.settings[rayon::current_thread_index().unwrap_or(0)])
    }

    /// The setting of a grid whose runs are all earlier ones: measured as then, but in this batch.
    fn carried_over(&self, earlier: &Setting) -> Arc<Setting> {
        let Setting { shard, batch_grids, .. } = &*self.settings[0];
        Arc::new(Setting { shard: shard.clone(), batch_grids: *batch_grids, ..earlier.clone() })
    }

    fn fill(&self, pack: &mut Pack<C>) {
        if self.has_csv {
            pack.rows = encode(&pack.unsettled);
        }
        pack.unsettled.drain(..).for_each(|results| pack.collected.add(results));
    }
}

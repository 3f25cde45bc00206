//! Grids × solvers → typed results, in the order of the grids.
//!
//! ```
//! use floodbench::batch::{Batch, Verification};
//! use floodbench::corpus::{Grids, Recipe};
//! use floodbench::report::Summary;
//! use floodbench::BuiltIn;
//!
//! let grids = Grids::of_recipe(Recipe::open("cheese-judge".as_ref())?, None)?;
//! let summary: Summary = Batch::new(grids, &[&BuiltIn::Fast])?.verify(Verification::default())?;
//! assert_eq!((summary.grids(), summary.mismatches()), (87, 0));
//! # Ok::<(), floodbench::Error>(())
//! ```

mod bench;
mod check;
mod fail_fast;
mod in_place;
mod lineup;
mod mistakes;
mod resume;
#[cfg(test)]
mod tests;
mod validate;
mod verify;

use std::sync::Arc;
use std::time::SystemTime;

pub use bench::Rounds;
pub(crate) use validate::{Strict, validate};
pub use verify::{Resumed, Verification};

use crate::error::{Error, Result, refuse};
use crate::grid::Border;
use crate::input::{Grids, Loaded, Origin, Shard, TestCase};
use crate::pool::Progress;
use crate::problems::{Answer, ProblemName, Solver};
use crate::results::csv::CsvFile;
use crate::results::{GridFacts, GridResults, Mode, Run, Setting, ShardOfBatch, earlier};
use crate::{process, simd};
use lineup::Lineup;

/// A density has this many decimals, unless it would then read as 0.
const DENSITY_SCALE: f64 = 1e4;
/// In bytes. Each row of a grid repeats its answer.
const LONGEST_BRIEF_ANSWER: usize = 64;

/// Grids, and the solvers to run on each of them beside `reference`.
pub struct Batch<'a> {
    grids: Grids,
    lineup: Lineup<'a>,
    csv: Option<CsvFile>,
    progress: &'a dyn Progress,
    shard: Option<ShardOfBatch>,
    /// The files in all shards together.
    whole_count: usize,
}

impl<'a> Batch<'a> {
    /// A program solves one problem, so with one among the solvers all grids must pose the same.
    pub fn new(grids: Grids, solvers: &[&'a dyn Solver]) -> Result<Self> {
        let lineup = Lineup::of(solvers)?;
        if lineup.has_program() {
            grids.only_problem()?;
        }
        if let Some(own) = grids.chosen_problem().filter(|problem| !problem.is_built_in()) {
            let mut built_in = solvers.iter().filter_map(|solver| solver.built_in());
            built_in
                .find_map(|solver| solver.declines_all(own))
                .map_or(Ok(()), |reason| Err(Error::Refused(reason)))?;
        }
        let whole_count = grids.count();
        Ok(Self { grids, lineup, csv: None, progress: &(), shard: None, whole_count })
    }

    /// Also writes the results to a CSV, as they come.
    pub fn with_csv(self, csv: CsvFile) -> Self {
        Self { csv: Some(csv), ..self }
    }

    /// Tells `progress` of each grid.
    pub fn with_progress(self, progress: &'a dyn Progress) -> Self {
        Self { progress, ..self }
    }

    /// Does only one part of the grids.
    pub fn with_shard(mut self, shard: Shard) -> Self {
        self.shard = Some(ShardOfBatch { shard, batch_hash: self.grids.keep(shard) });
        self
    }

    /// Its grids.
    pub fn grids(&self) -> &Grids {
        &self.grids
    }

    fn lineup_for(&self, mode: Mode) -> Result<Lineup<'a>> {
        let (mut lineup, problem) = (self.lineup.clone(), self.grids.chosen_problem());
        if mode == Mode::Quick {
            if let Some(own) = problem.filter(|problem| !problem.is_built_in()) {
                refuse!(
                    "a quick check needs the solver `fast`, which only the built-in problems have, and {own} lacks"
                );
            }
            lineup = lineup.led_by_fast()?;
        }
        if self.csv.is_some() { lineup.hashed(mode, problem) } else { Ok(lineup) }
    }

    fn setting(&self, mode: Mode, threads: usize) -> Setting {
        Setting {
            mode: Some(mode),
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            version: env!("CARGO_PKG_VERSION").into(),
            processor: process::processor_name().unwrap_or_default(),
            simd: simd::name().into(),
            threads: Some(threads),
            shard: self.shard.clone(),
            batch_grids: Some(self.whole_count),
        }
    }

    /// Even a shard with no grids gets its header, and nothing is left to resume.
    fn finish_csv(&mut self) -> Result<()> {
        let Some(csv) = &mut self.csv else { return Ok(()) };
        csv.append(&[])?;
        earlier::discard(csv)
    }
}

/// The results of a case, with the runs that `runs_on` makes. That also fills in the answer.
fn results_of(
    case: Loaded,
    setting: Arc<Setting>,
    describe: fn(&TestCase) -> GridFacts,
    runs_on: impl FnOnce(&TestCase, &mut GridFacts) -> Result<Vec<Run>>,
) -> Result<GridResults> {
    Ok(match case {
        Ok(case) => {
            let mut facts = describe(&case);
            let runs = runs_on(&case, &mut facts)?;
            GridResults { name: case.name, grid: Ok(facts), runs, setting }
        }
        Err(invalid) => {
            GridResults { name: invalid.name, grid: Err(invalid.cause), runs: Vec::new(), setting }
        }
    })
}

fn facts_of(case: &TestCase) -> GridFacts {
    GridFacts { hash: case.hash().into(), origin: case.origin(), ..unhashed_facts_of(case) }
}

/// It has no origin either, as a file's is known only through its hash.
fn unhashed_facts_of(case: &TestCase) -> GridFacts {
    let (problem, grid) = (case.puzzle.problem(), case.puzzle.grid());
    let inside = problem.format.inside(grid.size()).cells();
    let on_border =
        if problem.format.border == Border::Filled { grid.size().cells() - inside } else { 0 };
    let exact = (grid.filled() - on_border) as f64 / inside as f64;
    let rounded = (exact * DENSITY_SCALE).round() / DENSITY_SCALE;
    GridFacts {
        problem: ProblemName(problem.name),
        size: grid.size(),
        density: Some(if rounded > 0.0 { rounded } else { exact }),
        hash: String::new(),
        origin: Origin::default(),
        answer: String::new(),
    }
}

/// See [`GridFacts::answer`].
fn in_brief(answer: &Answer) -> String {
    match answer {
        Answer::Map { marked, .. } => marked.filled().to_string(),
        Answer::Text(text) if text.len() > LONGEST_BRIEF_ANSWER => String::new(),
        Answer::Text(text) => {
            Vec::from_iter(String::from_utf8_lossy(text).split_whitespace()).join(" ")
        }
        Answer::Hours(hours) => hours.to_string(),
        Answer::Numbers(numbers) => {
            Vec::from_iter(numbers.iter().map(|number| number.value.to_string())).join(" ")
        }
    }
}

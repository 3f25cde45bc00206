//! Decides which of an earlier run's results still hold.
//!
//! A run is kept only if its setup hash is the same, and that hash covers all the code behind it.

use std::cell::LazyCell;

use super::in_place::{InPlace, InPlaceCheck};
use super::lineup::{HashedSolver, Lineup};
use crate::error::{Remedy, Result, refuse};
use crate::input::{Grids, file_of_case};
use crate::parallel;
use crate::problems::Verdict;
use crate::results::csv::{CsvFile, RowIndex, read_intact};
use crate::results::earlier::{EarlierResults, key_of};
use crate::results::{Collector, GridResults, Mode, Role, Run};
use crate::text::{printable, shown};

/// What a batch takes over from an earlier run.
#[derive(Default)]
pub struct Inherited<C> {
    pub in_place: InPlace<C>,
    /// The runs that it can keep on the other grids.
    pub earlier: Option<EarlierResults>,
    /// The solvers whose runs it cannot keep.
    pub afresh: Vec<String>,
}

/// Leaves in `csv` the rows that can stay, and sets aside the other runs that still hold. It refuses
/// results that the batch would drop.
pub fn take_over<C: Collector>(csv: &mut CsvFile, batch: &InPlaceCheck) -> Result<Inherited<C>> {
    let Some(file) = csv.file() else {
        refuse!("only a CSV in a regular file can be resumed, not {}", shown(csv.path()));
    };
    let in_place = batch.read(&RowIndex::of(csv.path(), file)?)?;
    let rest = read_intact(csv.path(), file, in_place.kept)?;
    let (earlier, afresh) = set_aside(csv, Box::new(rest), batch.grids, batch.checker.lineup)?;
    csv.keep_start(in_place.kept.bytes);
    Ok(Inherited { in_place, earlier, afresh })
}

fn set_aside(
    csv: &CsvFile,
    in_csv: Box<dyn Iterator<Item = Result<GridResults>> + '_>,
    grids: &Grids,
    lineup: &Lineup,
) -> Result<(Option<EarlierResults>, Vec<String>)> {
    let files = LazyCell::new(|| {
        let mut keys = parallel::map(grids.count(), |index| key_of(&grids.name(index)));
        keys.sort_unstable();
        keys
    });
    let is_in_batch = |name: &str| files.binary_search(&key_of(name)).is_ok();
    let other_batch = |reason: String| {
        Err(Remedy::StartAfresh.for_error(format!("cannot resume: {} {reason}", shown(csv.path()))))
    };

    let mut afresh = Vec::new();
    let sift = |GridResults { name, runs, setting, .. }: &mut GridResults| {
        if !matches!(setting.mode, Some(Mode::Verify | Mode::Quick)) {
            return other_batch("is not from a verification".into());
        }
        if !is_in_batch(name) && !file_of_case(name).is_some_and(is_in_batch) {
            return other_batch(format!("holds {}, which is not in this batch", printable(name)));
        }
        for run in runs.iter().filter(|run| run.role != Role::StoredAnswer) {
            match solver_of(run, lineup) {
                Some(solver)
                    if !solver.is_code_known && !afresh.contains(&solver.solver.name()) =>
                {
                    afresh.push(solver.solver.name());
                }
                // Nothing is lost with the rows of what never ran, such as a student's first try.
                None if !matches!(run.verdict, Verdict::Ref | Verdict::Ce | Verdict::Skip) => {
                    let name = printable(&run.solver);
                    return other_batch(format!(
                        "holds runs of {name}, which is not in this batch"
                    ));
                }
                _ => {}
            }
        }
        runs.retain(|run| still_holds(run, lineup));
        Ok(())
    };
    Ok((EarlierResults::set_aside(csv, in_csv, sift)?, afresh))
}

/// The solver that goes by a run's name.
pub fn solver_of<'l, 'a>(run: &Run, lineup: &'l Lineup<'a>) -> Option<&'l HashedSolver<'a>> {
    lineup.all().find(|solver| printable(solver.name.trim()) == *run.solver)
}

/// A stored answer's hash is compared once its file has been read.
pub fn still_holds(run: &Run, lineup: &Lineup) -> bool {
    match run.role {
        Role::StoredAnswer => lineup.reference.is_code_known,
        _ => lineup.all().any(|solver| solver.is_code_known && solver.setup_hash == run.setup_hash),
    }
}

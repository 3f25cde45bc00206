//! Decides which of an earlier run's results still hold.
//!
//! A run is kept only if its setup hash is the same, and that hash covers all the code behind it.

use super::lineup::Lineup;
use crate::error::{Remedy, Result};
use crate::input::{Grids, file_of_case};
use crate::parallel;
use crate::problems::Verdict;
use crate::results::csv::CsvFile;
use crate::results::earlier::{EarlierResults, key_of};
use crate::results::{GridResults, Mode, Role, Run};
use crate::text::{printable, shown};

/// Sets aside the runs in `csv` that a batch of these grids and solvers can keep, and names the
/// solvers whose runs it cannot. It refuses results that the batch would drop.
pub fn take_over(
    csv: &CsvFile,
    grids: &Grids,
    lineup: &Lineup,
) -> Result<(EarlierResults, Vec<String>)> {
    let mut files = parallel::map(grids.count(), |index| key_of(&grids.name(index)));
    files.sort_unstable();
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
            match lineup.all().find(|solver| printable(solver.name.trim()) == *run.solver) {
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
    Ok((EarlierResults::set_aside(csv, sift)?, afresh))
}

/// A stored answer's hash is compared once its file has been read.
fn still_holds(run: &Run, lineup: &Lineup) -> bool {
    match run.role {
        Role::StoredAnswer => lineup.reference.is_code_known,
        _ => lineup.all().any(|solver| solver.is_code_known && solver.setup_hash == run.setup_hash),
    }
}

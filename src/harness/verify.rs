//! Every solver once on every grid, in parallel.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::judge::time_solves;
use super::resume::Earlier;
use super::{Batch, Outcome, Record, Tally, Verdict, sheet};
use crate::corpus::Item;
use crate::error::{AtPath, Result};
use crate::grid::read_text;
use crate::pool::Progress;
use crate::problems::{Answer, BuiltIn, Puzzle, short_hash};

impl Batch {
    /// With `resume`, rows that the CSV already holds are kept if nothing about them has changed.
    pub fn verify(&mut self, resume: bool, progress: &dyn Progress) -> Result<Tally> {
        let mut sheet = self.begin("verify", rayon::current_num_threads());
        let earlier = match &self.csv {
            Some(csv) if resume => Earlier::take_over(csv)?,
            _ => Earlier::default(),
        };
        let mut tally = Tally::default();
        let work = |item: &Item| {
            let (rows, reused) = self.verify_grid(item, &earlier)?;
            let text = if self.csv.is_some() { sheet::encode(&rows) } else { Vec::new() };
            Ok((rows, reused, text))
        };
        self.grids.for_each(progress, work, |(rows, reused, text)| {
            tally.add(rows, reused);
            sheet.as_mut().map_or(Ok(()), |sheet| sheet.append(&text))
        })?;
        // A shard with no grids still gets its header.
        sheet.map_or(Ok(()), |mut sheet| sheet.append(&[]))?;
        earlier.discard()?;
        Ok(tally)
    }

    /// A grid's rows, and how many of them are earlier ones.
    fn verify_grid(&self, item: &Item, earlier: &Earlier) -> Result<(Vec<Record>, usize)> {
        let (puzzle, grid_row) = self.load(item);
        let Some(puzzle) = puzzle else { return Ok((vec![grid_row], 0)) };
        let stored: Vec<_> =
            item.answers().iter().map(|path| Stored::read(path, &puzzle)).collect();
        let mut rows: Vec<_> =
            (0..self.solvers.len()).map(|at| self.row_for(&grid_row, at)).collect();
        rows.extend(stored.iter().zip(1..).map(|(stored, run)| {
            let setup_hash = stored.hash(&self.setups[0]);
            Record { solver: "stored".into(), run: Some(run), setup_hash, ..grid_row.clone() }
        }));

        let (mut reference, mut reused) = (None, 0);
        for (place, row) in rows.iter_mut().enumerate() {
            if let Some(earlier) = earlier.recall(row) {
                (*row, reused) = (earlier, reused + 1);
                continue;
            }
            let (answers, timed) =
                reference.get_or_insert_with(|| time_solves(BuiltIn::Reference, &puzzle, 1));
            let outcome = match (answers.first(), self.solvers.get(place)) {
                _ if place == 0 => timed.clone(),
                (None, _) => Outcome::of(Verdict::Skip, "`reference` gave no answer".into()),
                (Some(expected), Some(solver)) => self.judge.run(solver, &puzzle, expected)?,
                (Some(expected), None) => {
                    stored[place - self.solvers.len()].check(&puzzle, expected)
                }
            };
            *row = std::mem::take(row).with(outcome);
        }
        Ok((rows, reused))
    }
}

/// An answer file beside a grid.
struct Stored<'a> {
    path: &'a Path,
    text: Result<String>,
}

impl<'a> Stored<'a> {
    fn read(path: &'a Path, puzzle: &Puzzle) -> Self {
        // Enough for any spelling of a right answer, and for a wrong one to show as wrong.
        let longest = 16 * puzzle.grid().size().cells() as u64 + (1 << 20);
        Self {
            path,
            text: File::open(path).and_then(|file| read_text(file.take(longest))).at(path),
        }
    }

    fn hash(&self, reference_setup: &str) -> String {
        let (Ok(text), false) = (&self.text, reference_setup.is_empty()) else {
            return String::new();
        };
        short_hash(blake3::Hasher::new().update(reference_setup.as_bytes()).update(text.as_bytes()))
    }

    fn check(&self, puzzle: &Puzzle, expected: &Answer) -> Outcome {
        let text = match &self.text {
            Ok(text) => text,
            Err(error) => return Outcome::of(Verdict::Rte, error.to_string()),
        };
        let compare = |text: &str| expected.compare(puzzle.grid(), text.as_bytes());
        let Some(mismatch) = compare(text).and_then(|_| compare(&expected.tidy(text))) else {
            return Outcome::of(Verdict::Ac, String::new());
        };
        let name = self.path.file_name().unwrap_or_default().display();
        let is_input = Puzzle::read(text.as_bytes()).is_ok();
        let cause =
            if is_input { "this is an input grid, not an answer" } else { &mismatch.detail };
        Outcome::of(Verdict::Wa, format!("{name}: {cause}"))
    }
}

#[cfg(test)]
mod tests {
    use crate::corpus::{Grids, Recipe};
    use crate::generate::{Case, Family};
    use crate::harness::{Batch, Judge, Solver, Verdict};
    use crate::problems::{BuiltIn, Limits, PROBLEMS, Problem};

    #[test]
    fn a_solver_that_panics_is_one_row_and_the_batch_goes_on() {
        let limits = Limits { sides: 3..=9, ..PROBLEMS[0].limits };
        let broken = Problem { fast: |_, _| panic!("out of range"), limits, ..*PROBLEMS[0] };
        let noise = Family::named("noise").unwrap();
        let case = Case::new(Box::leak(Box::new(broken)), noise, "9".parse().unwrap(), 1).unwrap();
        let grids = Grids::of_recipe(Recipe::of_series(case, 3).unwrap(), None).unwrap();
        let solvers = [BuiltIn::Fast, BuiltIn::Naive].map(Solver::InMemory).into();
        let mut batch = Batch::new(grids, solvers, Judge::new("unused".into())).unwrap();
        let tally = batch.verify(false, &()).unwrap();
        assert_eq!((tally.grids, tally.failures), (3, 3));
        assert_eq!(tally.first_failures[0].verdict, Verdict::Rte);
        assert_eq!(tally.first_failures[0].detail, "panicked: out of range");
        assert_eq!(tally.solvers[2].verdicts[&Verdict::Ac], 3);
    }
}

//! Grids that tell one known mistake from all the others, and so show whether a solver makes it.

use super::{Case, RandomCases, opening};
use crate::error::Result;
use crate::grid::{Grid, ORIENTATIONS};
use crate::interrupt;
use crate::parallel;
use crate::problems::{Answer, Mistake, MistakeRunner, Outcome, Puzzle, Solver, Verdict};

/// The evidence sought: grids on which the mistake gives a wrong answer, grids on which it gives
/// the right one, and for each other mistake, grids on which the two differ.
const WRONG_WANTED: usize = 12;
const WRONG_NEEDED: usize = 3;
const RIGHT_WANTED: usize = 12;
const DIFFERENCES_WANTED: usize = 3;
const SMALL_CASES: usize = 1500;
/// Larger grids are looked through only until they add up to this many cells.
const MOST_LARGE_CELLS: usize = 40_000_000;

/// A known mistake that a solver answers like.
pub struct Diagnosis {
    /// The mistake.
    pub mistake: &'static Mistake,
    /// The solver answered like the mistake on all of these grids.
    pub grids: usize,
    /// On this many of them, that answer is wrong.
    pub wrong: usize,
}

impl Diagnosis {
    /// The mistake behind a solver's `outcome` on a grid, but only on firm evidence. `seen` holds
    /// other grids that it failed on.
    pub(crate) fn of(
        solver: &dyn Solver,
        puzzle: &Puzzle,
        expected: &Answer,
        outcome: &Outcome,
        seen: &[Puzzle],
    ) -> Result<Option<Self>> {
        let Some(output) = &outcome.evidence.output else { return Ok(None) };
        let mistaken = MistakeRunner::new(puzzle.grid());
        for mistake in puzzle.problem().mistakes() {
            let answer = mistaken.answer(mistake);
            if answer == *expected || answer.compare(puzzle.grid(), output).is_some() {
                continue;
            }
            let probes = Probes::gather(mistake, puzzle, seen)?;
            if probes.are_enough() && probes.are_all_matched_by(solver)? {
                return Ok(Some(Self { mistake, grids: probes.all.len(), wrong: probes.wrong }));
            }
        }
        Ok(None)
    }
}

/// Grids with the mistake's answers to them, chosen without regard to what the solver says.
struct Probes {
    mistake: &'static Mistake,
    all: Vec<(Puzzle, Answer)>,
    wrong: usize,
    /// Each other mistake, and the number of these grids that it answers differently.
    others: Vec<(&'static Mistake, usize)>,
}

impl Probes {
    fn gather(mistake: &'static Mistake, failing: &Puzzle, seen: &[Puzzle]) -> Result<Self> {
        let problem = failing.problem();
        let others = problem.mistakes().iter().filter(|other| other.name != mistake.name);
        let others = others.map(|mistake| (mistake, 0)).collect();
        let mut probes = Self { mistake, all: Vec::new(), wrong: 0, others };
        probes.consider(failing.clone());
        if failing.doubt().is_some() {
            for more in 1..=WRONG_NEEDED {
                let larger = Grid::new(failing.grid().rows() + more, failing.grid().cols() + more);
                probes.consider(Puzzle::new(problem, larger)?);
            }
        }

        let largest = problem.limits.largest();
        let random = RandomCases { problem, seed: 0, largest };
        for number in 0..SMALL_CASES {
            probes.consider_unless_doubtful(random.small_case(number).generate());
        }
        if !probes.are_enough() {
            let extremes = opening(problem, largest)?;
            let extremes: Vec<_> = extremes.iter().map(Case::generate).collect();
            probes.consider_turned([failing].into_iter().chain(seen).chain(&extremes).collect())?;
        }
        Ok(probes)
    }

    fn consider_turned(&mut self, puzzles: Vec<&Puzzle>) -> Result<()> {
        let mut cells = 0;
        for puzzle in puzzles {
            for turn in 0..ORIENTATIONS {
                interrupt::check()?;
                if self.are_enough() || cells > MOST_LARGE_CELLS {
                    return Ok(());
                }
                cells += puzzle.grid().size().cells();
                let turned = puzzle.interior().turned(turn);
                self.consider_unless_doubtful(Puzzle::around(puzzle.problem(), &turned));
            }
        }
        Ok(())
    }

    /// Many right programs fail such a grid, so it would only hide their real mistake.
    fn consider_unless_doubtful(&mut self, puzzle: Puzzle) {
        if puzzle.doubt().is_none() {
            self.consider(puzzle);
        }
    }

    /// Keeps a grid if it adds a kind of evidence that is still wanted.
    fn consider(&mut self, puzzle: Puzzle) {
        if self.all.iter().any(|(known, _)| *known == puzzle) {
            return;
        }
        let mistaken = MistakeRunner::new(puzzle.grid());
        let answer = mistaken.answer(self.mistake);
        let is_wrong = answer != puzzle.solve();
        let right = self.all.len() - self.wrong;
        let mut is_wanted = if is_wrong { self.wrong < WRONG_WANTED } else { right < RIGHT_WANTED };
        for (other, differences) in &mut self.others {
            if *differences < DIFFERENCES_WANTED && mistaken.answer(other) != answer {
                *differences += 1;
                is_wanted = true;
            }
        }
        if is_wanted {
            self.wrong += usize::from(is_wrong);
            self.all.push((puzzle, answer));
        }
    }

    fn are_enough(&self) -> bool {
        self.wrong >= WRONG_NEEDED && self.others.iter().all(|&(_, differences)| differences > 0)
    }

    fn are_all_matched_by(&self, solver: &dyn Solver) -> Result<bool> {
        let objection = parallel::find_first(self.all.len(), |index| {
            let (puzzle, answer) = &self.all[index];
            let verdict = solver.judge(puzzle, answer).map(|outcome| outcome.verdict);
            Some(verdict).filter(|verdict| !matches!(verdict, Ok(Verdict::Ac | Verdict::Pe)))
        });
        Ok(objection.transpose()?.is_none())
    }
}

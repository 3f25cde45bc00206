//! Which wrong solvers would a set of grids catch?

use std::collections::BTreeMap;

use super::lean::LeanSet;
use crate::error::Result;
use crate::generate::{Case, Recipe};
use crate::grid::Size;
use crate::input::{CaseIndex, Grids, InvalidCase, Loaded};
use crate::pool::Progress;
use crate::problems::{Mistake, MistakeRunner, PROBLEMS, Problem, Solver, Verdict};

/// How well a set of grids tells wrong solvers from right ones.
pub struct Audit {
    /// One for each known mistake of a problem that has a grid here, then one for each solver.
    pub detections: Vec<Detection>,
    /// How many grids were valid.
    pub grids: usize,
    /// The others, and the stored answers that are wrong.
    pub invalid: Vec<InvalidCase>,
    /// The cases that a smaller corpus must keep, each with its reasons, if that was asked for.
    pub lean_set: BTreeMap<CaseIndex, Vec<String>>,
    posed: Vec<&'static Problem>,
}

/// The grids that catch one wrong solver.
pub struct Detection {
    pub name: String,
    /// Unless it is one of the caller's own solvers.
    pub known: Option<(&'static Problem, &'static Mistake)>,
    /// How many grids it fails on.
    pub catches: usize,
    /// The name of the first of them, and the verdict there.
    pub first: Option<(String, Verdict)>,
    /// For a known mistake that is missed, the smallest case of the judge recipe that catches it.
    pub remedy: Option<Case>,
}

/// What one grid shows.
struct Examined {
    name: String,
    problem: &'static Problem,
    wrong_answers: Vec<String>,
    /// The solvers that fail on it, by the places of their detections.
    failures: Vec<(usize, Verdict)>,
}

impl Audit {
    /// Runs the known mistakes and `solvers` on each grid.
    pub fn of(
        grids: &Grids,
        solvers: &[&dyn Solver],
        wants_lean_set: bool,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let known = known_mistakes().map(|known| Detection::new(known.1.name.into(), Some(known)));
        let own = solvers.iter().map(|solver| Detection::new(solver.name(), None));
        let mut audit = Self {
            detections: known.chain(own).collect(),
            grids: 0,
            invalid: Vec::new(),
            lean_set: BTreeMap::new(),
            posed: Vec::new(),
        };
        let lean = wants_lean_set.then(LeanSet::default);
        grids.for_each(
            progress,
            |case| examine(case, solvers, lean.as_ref()),
            |examined| {
                match examined {
                    Ok(examined) => audit.add(examined),
                    Err(invalid) => audit.invalid.push(invalid),
                }
                Ok(())
            },
        )?;

        if let Some(lean) = lean {
            let names: Vec<_> = audit.detections.iter().map(|detection| &*detection.name).collect();
            audit.lean_set = lean.reasons(&names);
        }
        let is_posed = |(problem, _): (&Problem, _)| audit.posed.contains(&problem);
        audit.detections.retain(|detection| detection.known.is_none_or(is_posed));
        for problem in audit.posed.clone() {
            audit.find_remedies(problem, grids.max_size(problem))?;
        }
        Ok(audit)
    }

    fn add(&mut self, examined: Examined) {
        self.grids += 1;
        if !self.posed.contains(&examined.problem) {
            self.posed.push(examined.problem);
        }
        for (place, verdict) in examined.failures {
            let detection = &mut self.detections[place];
            detection.catches += 1;
            detection.first.get_or_insert_with(|| (examined.name.clone(), verdict));
        }
        let wrong_answers = examined.wrong_answers.into_iter();
        self.invalid
            .extend(wrong_answers.map(|cause| InvalidCase { name: examined.name.clone(), cause }));
    }

    fn find_remedies(&mut self, problem: &'static Problem, max_size: Option<Size>) -> Result<()> {
        let missed = self.detections.iter_mut().filter(|detection| detection.catches == 0);
        let (mistakes, detections): (Vec<_>, Vec<_>) = missed
            .filter_map(|missed| Some((missed.known.filter(|known| known.0 == problem)?.1, missed)))
            .unzip();
        let recipe =
            Recipe::judge(problem)?.scaled_to(max_size.unwrap_or(problem.limits.largest()))?;
        let remedies = recipe.first_catching(&mistakes, |_| true)?;
        for (detection, remedy) in detections.into_iter().zip(remedies) {
            detection.remedy = remedy;
        }
        Ok(())
    }
}

impl Detection {
    /// Whether it is missed, although a grid within the limit might catch it.
    pub fn is_gap(&self) -> bool {
        self.catches == 0 && (self.known.is_none() || self.remedy.is_some())
    }

    fn new(name: String, known: Option<(&'static Problem, &'static Mistake)>) -> Self {
        Self { name, known, catches: 0, first: None, remedy: None }
    }
}

fn known_mistakes() -> impl Iterator<Item = (&'static Problem, &'static Mistake)> {
    PROBLEMS
        .iter()
        .flat_map(|&problem| problem.mistakes().iter().map(move |mistake| (problem, mistake)))
}

fn examine(
    case: Loaded,
    solvers: &[&dyn Solver],
    lean: Option<&LeanSet>,
) -> Result<Result<Examined, InvalidCase>> {
    let case = match case {
        Ok(case) => case,
        Err(invalid) => return Ok(Err(invalid)),
    };
    let puzzle = &case.puzzle;
    let (mut expected, stored) = case.quick_check()?;
    let catches = MistakeRunner::catching(puzzle.grid(), &expected);
    let mut verdicts: Vec<_> = known_mistakes()
        .map(|(problem, mistake)| problem == puzzle.problem() && catches(mistake))
        .map(|is_caught| if is_caught { Verdict::Wa } else { Verdict::Ac })
        .collect();
    drop(catches);
    // Only `reference` may accuse a user's solver.
    if !solvers.is_empty() && puzzle.problem().is_built_in() {
        expected = puzzle.try_expected()?;
    }
    for solver in solvers {
        verdicts.push(solver.judge(puzzle, &expected)?.verdict);
    }
    let mut failures: Vec<_> = verdicts.into_iter().enumerate().collect();
    failures.retain(|(_, verdict)| verdict.is_failure());
    if let Some(lean) = lean {
        lean.add(&case, failures.iter().map(|&(place, _)| place).collect());
    }
    let wrong_answers = stored.into_iter().filter(|outcome| outcome.verdict.is_failure());
    Ok(Ok(Examined {
        name: case.name.clone(),
        problem: puzzle.problem(),
        wrong_answers: wrong_answers.map(|outcome| outcome.detail).collect(),
        failures,
    }))
}

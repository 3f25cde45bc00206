use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{Batch, Verification};
use crate::generate::{Case, Family, Recipe};
use crate::input::Grids;
use crate::problems::{Answer, BuiltIn, Limits, Parts, Problem, Puzzle, Solver};
use crate::results::csv::CsvFile;
use crate::results::{Collector, GridResults};

const QUICK: Verification = Verification { quick: true, fail_fast: false, names_mistakes: false };

fn cheese() -> &'static Problem {
    Problem::named("cheese").unwrap()
}

/// Cheese, with a `fast` that always answers 99.
fn cheese_with_a_wrong_fast() -> &'static Problem {
    let limits = Limits { sides: cheese().limits.sides.clone(), ..cheese().limits };
    let fast = |_, _: &_| Answer::Hours(99);
    let parts = Some(&*Box::leak(Box::new(Parts { fast, ..*cheese().parts.unwrap() })));
    let format = cheese().format.clone();
    Box::leak(Box::new(Problem { parts, limits, format, from_file: None, ..*cheese() }))
}

/// For each of `count` grids, its runs as `SOLVER VERDICT, ...`.
fn verdicts(
    problem: &'static Problem,
    count: usize,
    solvers: &[&dyn Solver],
    how: Verification,
) -> Vec<String> {
    let case =
        Case::new(problem, Family::named("noise").unwrap(), "9".parse().unwrap(), 1).unwrap();
    let grids = Grids::of_recipe(Recipe::of_series(case, count).unwrap(), None).unwrap();
    let results: Vec<GridResults> = Batch::new(grids, solvers).unwrap().verify(how).unwrap();
    results.iter().map(spelled).collect()
}

fn spelled(results: &GridResults) -> String {
    Vec::from_iter(results.runs.iter().map(|run| format!("{} {}", run.solver, run.verdict)))
        .join(", ")
}

#[test]
fn a_solver_that_panics_is_one_run_and_the_batch_goes_on() {
    let broken = (|_: &Puzzle| -> Answer { panic!("out of range") }).named("broken");
    let all = verdicts(cheese(), 3, &[&broken, &BuiltIn::Naive], Verification::default());
    assert_eq!(all, ["reference REF, broken RTE, naive AC"; 3]);
}

#[test]
fn a_quick_check_leaves_out_reference_only_when_an_independent_answer_agrees() {
    let wrong = (|_: &Puzzle| Answer::Hours(77)).named("wrong");
    let on_fast: BuiltIn = "wrong:short-array".parse().unwrap();
    let quickly = |solvers: &[&dyn Solver]| verdicts(cheese(), 1, solvers, QUICK).remove(0);
    assert_eq!(quickly(&[&BuiltIn::Naive]), "fast REF, naive AC");
    assert_eq!(quickly(&[]), "reference REF, fast AC");
    assert_eq!(quickly(&[&on_fast]), "reference REF, fast AC, wrong:short-array AC");
    assert_eq!(quickly(&[&BuiltIn::Naive, &wrong]), "reference REF, fast AC, naive AC, wrong WA");
}

#[test]
fn in_a_quick_check_reference_overrules_a_wrong_fast() {
    let like_fast = (|_: &Puzzle| Answer::Hours(99)).named("alike");
    let all = verdicts(cheese_with_a_wrong_fast(), 1, &[&BuiltIn::Naive, &like_fast], QUICK);
    assert_eq!(all, ["reference REF, fast WA, naive AC, alike WA"]);
}

#[test]
fn after_its_first_failure_a_solver_is_skipped_and_no_longer_run() {
    let calls = AtomicUsize::new(0);
    let wrong = |_: &Puzzle| Answer::Hours(77 + calls.fetch_add(1, Relaxed) as i64);
    let how = Verification { fail_fast: true, ..Verification::default() };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    let all =
        pool.install(|| verdicts(cheese(), 100, &[&wrong.named("wrong"), &BuiltIn::Fast], how));
    assert_eq!(all[0], "reference REF, wrong WA, fast AC");
    assert_eq!(all[1..], ["reference REF, wrong SKIP, fast AC"; 99]);
    assert!(calls.into_inner() <= 4);
}

#[test]
fn two_solvers_cannot_share_a_name_or_take_a_reserved_one() {
    let refusal = |solvers: &[&dyn Solver]| {
        let grids = Grids::of_recipe(Recipe::judge(cheese()).unwrap(), None).unwrap();
        Batch::new(grids, solvers).err().unwrap().to_string()
    };
    assert!(refusal(&[&BuiltIn::Fast, &Puzzle::solve.named("fast")]).contains("two solvers"));
    assert!(refusal(&[&Puzzle::solve.named("stored")]).contains("reserved"));
}

/// It says that it reads no hashes, and then shows which it got.
#[derive(Default)]
struct Unasked(Vec<String>);

impl Collector for Unasked {
    const READS_HASHES: bool = false;

    fn add(&mut self, results: GridResults) {
        self.0.push(results.grid.unwrap().hash);
    }

    fn merge(&mut self, later: Self) {
        self.0.extend(later.0);
    }
}

#[test]
fn a_grid_is_hashed_only_for_a_csv_or_a_collector_that_reads_hashes() {
    let case =
        Case::new(cheese(), Family::named("noise").unwrap(), "9".parse().unwrap(), 1).unwrap();
    let hash = case.generate().hash();
    let batch = || {
        let grids = Grids::of_recipe(Recipe::of_series(case.clone(), 1).unwrap(), None).unwrap();
        Batch::new(grids, &[]).unwrap()
    };
    let mut all: Vec<GridResults> = batch().verify(QUICK).unwrap();
    assert_eq!(all.remove(0).grid.unwrap().hash, hash);
    assert_eq!(batch().verify::<Unasked>(QUICK).unwrap().0, [""]);
    let mut with_csv = batch().with_csv(CsvFile::to_stream("nowhere", std::io::sink()));
    assert_eq!(with_csv.verify::<Unasked>(QUICK).unwrap().0, [hash]);
}

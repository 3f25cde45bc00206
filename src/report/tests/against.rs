use super::*;
use crate::report::{Against, SolverRatio};

fn solver_ratio(dataset: &Dataset) -> SolverRatio {
    let mut solver_ratios = Against::of(dataset, "old").unwrap().solver_ratios.into_iter();
    solver_ratios.find(|solver_ratio| &*solver_ratio.solver == "new").unwrap()
}

/// One round for each pair of times.
fn paired(old: &[f64], new: &[f64]) -> Vec<Run> {
    old.iter()
        .zip(new)
        .flat_map(|(old, new)| [timed("old", 1e6 * old), timed("new", 1e6 * new)])
        .collect()
}

#[test]
fn a_drift_that_hits_both_solvers_does_not_widen_the_interval() {
    let solver_ratio =
        solver_ratio(&dataset(1, |_| paired(&[10.0, 30.0, 20.0], &[8.0, 24.0, 16.0])));
    let (low, high) = solver_ratio.ratio.interval().unwrap();
    assert!(solver_ratio.is_clear());
    assert_near(low, 0.8);
    assert_near(high, 0.8);
}

#[test]
fn the_interval_is_students_for_the_logarithms_of_the_rounds() {
    let new = [-0.1, 0.0, 0.1].map(f64::exp);
    let solver_ratio = solver_ratio(&dataset(1, |_| paired(&[1.0; 3], &new)));
    // 4.30 × 0.1 / √3 × √(π/2)
    assert_near(solver_ratio.ratio.margin.unwrap().ln(), 0.311);
}

#[test]
fn a_difference_within_the_noise_is_not_clear_until_more_grids_show_it() {
    let is_clear =
        |grids| solver_ratio(&dataset(grids, |_| paired(&[1.0; 3], &[0.7, 0.9, 1.1]))).is_clear();
    assert_eq!([1, 100].map(is_clear), [false, true]);
}

#[test]
fn neither_one_run_nor_one_percent_is_a_clear_difference() {
    assert!(!solver_ratio(&dataset(1, |_| paired(&[1.0], &[5.0]))).is_clear());
    assert!(!solver_ratio(&dataset(9, |_| paired(&[1.0; 3], &[1.01; 3]))).is_clear());
}

#[test]
fn medians_that_the_best_runs_contradict_are_no_clear_difference() {
    assert!(!solver_ratio(&dataset(100, |_| paired(&[1.0; 3], &[1.0, 1.5, 1.5]))).is_clear());
}

#[test]
fn only_the_families_that_reverse_the_order_are_exceptions() {
    let families = [("maze", 1500.0), ("rings", 200.0), ("noise", 300.0), ("comb", 1010.0)];
    let grids = families.into_iter().enumerate().map(|(number, (family, time))| {
        let mut results = grid(number, rounds(&[("old", 1000.0), ("new", time)]));
        facts(&mut results).origin.family = family.into();
        results
    });
    let solver_ratio = solver_ratio(&collect(grids));
    assert!(solver_ratio.ratio.is_faster());
    assert_eq!(Vec::from_iter(solver_ratio.exceptions().iter().map(|each| &each.family)), ["maze"]);
}

#[test]
fn a_solver_that_fails_a_grid_is_not_the_leader() {
    let dataset = dataset(3, |number| {
        let mut runs = rounds(&[("reference", 1e3), ("slow", 9e3), ("quick", 3e3), ("wrong", 1e2)]);
        runs.extend((number == 1).then(|| untimed("wrong", Verdict::Wa)));
        runs
    });
    let leaders = Against::of_leaders(&dataset).unwrap();
    assert_eq!((&*leaders.solver_ratios[0].solver, &*leaders.base), ("quick", "slow"));
}

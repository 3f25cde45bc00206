use super::*;
use crate::report::against::Against;
use crate::report::ratio::{Comparison, Ratio};

fn new_against_old<T>(dataset: &Dataset, read: impl Fn(&Comparison) -> T) -> T {
    let (summary, times) = (dataset.summary(), Times::of(dataset));
    read(&Against::of(&summary, &times, "old").unwrap().rivals[0].1)
}

/// On each of the grids, there is one round for each pair of times.
fn ratio(grids: usize, old: &[f64], new: &[f64]) -> Ratio {
    let round = |(old, new): (&f64, &f64)| [timed("old", 1e6 * old), timed("new", 1e6 * new)];
    let dataset = dataset(grids, |_| old.iter().zip(new).flat_map(round).collect());
    new_against_old(&dataset, |comparison| comparison.ratio)
}

/// A grid of each family and side, on which `old` takes 1000 ns and `new` the given time.
fn of_families(grids: &[(&str, usize, f64)]) -> Dataset {
    let grids = grids.iter().enumerate().map(|(number, &(family, side, time))| {
        let mut results = grid(number, rounds(&[("old", 1000.0), ("new", time)]));
        facts(&mut results).origin.family = family.into();
        sized(side, results)
    });
    Dataset::of(grids.collect())
}

#[test]
fn a_drift_that_hits_both_solvers_does_not_widen_the_interval() {
    let (low, high) = ratio(1, &[10.0, 30.0, 20.0], &[8.0, 24.0, 16.0]).interval().unwrap();
    assert_near(low, 0.8);
    assert_near(high, 0.8);
}

#[test]
fn the_interval_is_students_for_the_logarithms_of_the_rounds() {
    // 4.30 × 0.1 / √3 × √(π/2)
    assert_near(ratio(1, &[1.0; 3], &[-0.1, 0.0, 0.1].map(f64::exp)).margin.unwrap().ln(), 0.311);
}

#[test]
fn a_difference_within_the_noise_is_not_clear_until_more_grids_show_it() {
    let is_clear = |grids| ratio(grids, &[1.0; 3], &[0.7, 0.9, 1.1]).is_clear();
    assert_eq!([1, 100].map(is_clear), [false, true]);
}

#[test]
fn one_run_or_one_percent_or_medians_that_the_quick_runs_contradict_are_not_clear() {
    assert!(!ratio(1, &[1.0], &[5.0]).is_clear());
    assert!(!ratio(9, &[1.0; 3], &[1.01; 3]).is_clear());
    assert!(!ratio(100, &[1.0; 5], &[1.0, 1.0, 1.5, 1.5, 1.5]).is_clear());
}

#[test]
fn waiting_for_a_processor_does_not_move_a_ratio() {
    let busy = dataset(3, |_| vec![waiting("old", 9000.0, 1000.0), waiting("new", 1400.0, 1300.0)]);
    assert_near(new_against_old(&busy, |comparison| comparison.ratio.value()), 1.3);
}

#[test]
fn only_the_families_that_reverse_the_order_are_exceptions() {
    let grids =
        [("maze", 9, 1500.0), ("rings", 9, 200.0), ("noise", 9, 300.0), ("comb", 9, 1010.0)];
    new_against_old(&of_families(&grids), |comparison| {
        assert!(comparison.ratio.is_faster());
        assert_eq!(Vec::from_iter(comparison.exceptions().iter().map(|it| it.family)), ["maze"]);
    });
}

#[test]
fn a_loss_on_one_family_and_size_is_an_outlier_but_an_even_loss_is_not() {
    let outlier = |worst| {
        let grids =
            [("maze", 9, 1300.0), ("maze", 99, 1300.0), ("solid", 9, 1300.0), ("solid", 99, worst)];
        new_against_old(&of_families(&grids), |comparison| {
            comparison.outlier().map(|part| format!("{} {}", part.family, part.size))
        })
    };
    assert_eq!([5000.0, 1310.0].map(outlier), [Some("solid 99x99".into()), None]);
}

#[test]
fn the_worst_part_is_never_better_than_the_whole() {
    let mut dataset = of_families(&[("maze", 9, 1100.0), ("solid", 9, 2000.0)]);
    dataset.grids[1].runs[1] = timed("new", 90_000.0);
    let worst = new_against_old(&dataset, |comparison| comparison.worst.unwrap().family.to_owned());
    assert_eq!(worst, "solid");
}

#[test]
fn a_solver_that_fails_a_grid_is_not_the_leader() {
    let dataset = dataset(3, |number| {
        let mut runs = rounds(&[("reference", 1e3), ("slow", 9e3), ("quick", 3e3), ("wrong", 1e2)]);
        runs.extend((number == 1).then(|| untimed("wrong", Verdict::Wa)));
        runs
    });
    let times = Times::of(&dataset);
    let leaders = Against::of_leaders(&dataset.summary(), &times).unwrap();
    assert_eq!((leaders.rivals[0].0, leaders.base), ("quick", "slow"));
}

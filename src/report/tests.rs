//! Summaries and the regression rule, on fixed timings.

use super::{Comparison, Results};
use crate::harness::{Record, Scope, Verdict};

/// Five runs of `reference` and `fast` on each of `grids` grids. `factor` scales a time, given the
/// grid, the solver and the run.
fn results(grids: usize, factor: impl Fn(usize, &str, usize) -> f64) -> Results {
    let mut results = Results::default();
    for (grid, run) in (0..grids).flat_map(|grid| (0..5).map(move |run| (grid, run))) {
        for (solver, time) in [("reference", 8000.0), ("fast", 1000.0)] {
            let wall_ns = time * [1.0, 1.02, 0.98, 1.01, 0.99][run] * factor(grid, solver, run);
            results.add(Record { wall_ns: Some(wall_ns as u64), ..row(grid, solver, Verdict::Ac) });
        }
    }
    results
}

fn row(grid: usize, solver: &str, verdict: Verdict) -> Record {
    let (file, grid_hash, problem, solver) =
        (format!("{grid}.in"), format!("h{grid}"), "island".into(), solver.into());
    Record {
        file,
        grid_hash,
        problem,
        solver,
        verdict,
        scope: Some(Scope::Solve),
        rows: Some(10),
        cols: Some(10),
        ..Record::default()
    }
}

fn against_steady(grids: usize, factor: impl Fn(usize, &str, usize) -> f64) -> Comparison {
    Comparison::of(&results(grids, |_, _, _| 1.0), &results(grids, factor), 0.25)
}

fn only_fast(factor: f64) -> impl Fn(usize, &str, usize) -> f64 {
    move |_, solver, _| if solver == "fast" { factor } else { 1.0 }
}

#[test]
fn the_summary_gives_median_spread_time_per_cell_and_speed_up() {
    let mut results = results(3, |_, _, _| 1.0);
    results.add(Record { wall_ns: Some(1), ..row(0, "fast", Verdict::Wa) });
    assert_eq!(
        results.solvers().rows[1],
        ["island", "fast", "1 WA, 15 AC", "1.00 µs", "2%", "10.0", "8.00×"]
    );
    assert_eq!(results.spread_warning(), None);
}

#[test]
fn a_large_spread_gets_a_warning() {
    let warning = results(3, |_, _, run| 1.0 + run as f64).spread_warning().unwrap();
    assert!(warning.contains("raise --runs"), "{warning}");
}

#[test]
fn a_slowdown_fails_only_beyond_the_threshold() {
    for grids in [1, 30] {
        let slowdowns = [0.5, 1.0, 1.2, 1.3, 2.0]
            .map(|factor| against_steady(grids, only_fast(factor)).slowdowns);
        assert_eq!(slowdowns, [0, 0, 0, 1, 1]);
    }
}

#[test]
fn a_slowdown_within_the_noise_passes() {
    let noisy = |_, solver: &str, run: usize| {
        if solver == "fast" { [0.7, 1.0, 1.4, 2.0, 2.5][run] } else { 1.0 }
    };
    assert_eq!(against_steady(1, noisy).slowdowns, 0);
}

#[test]
fn a_slower_machine_passes_with_a_note() {
    let comparison = against_steady(10, |_, _, _| 2.0);
    assert_eq!(comparison.slowdowns, 0);
    assert!(comparison.notes[0].contains("`reference` moved: it takes 2.00×"));
}

#[test]
fn a_faster_machine_does_not_hide_a_slowdown() {
    assert_eq!(
        against_steady(10, |_, solver, _| if solver == "fast" { 1.0 } else { 0.5 }).slowdowns,
        1
    );
}

#[test]
fn one_slow_case_fails_but_a_disturbed_one_does_not() {
    let on_one_grid = |slow_runs| {
        move |grid, solver: &str, run| {
            if (grid, solver) == (7, "fast") && run < slow_runs { 2.0 } else { 1.0 }
        }
    };
    assert_eq!(against_steady(30, on_one_grid(5)).slowdowns, 1);
    assert_eq!(against_steady(30, on_one_grid(3)).slowdowns, 0);
}

#[test]
fn only_a_mismatch_that_the_baseline_lacks_is_new() {
    let (mut old, mut new) = (results(3, only_fast(1.0)), results(3, only_fast(1.0)));
    old.add(row(0, "fast", Verdict::Wa));
    new.add(row(0, "fast", Verdict::Wa));
    assert_eq!(Comparison::of(&old, &new, 0.25).new_mismatches, 0);
    new.add(row(1, "fast", Verdict::Rte));
    assert_eq!(Comparison::of(&old, &new, 0.25).new_mismatches, 1);
}

#[test]
fn other_processors_and_cases_without_a_partner_are_named() {
    let mut new = results(3, only_fast(1.0));
    new.add(Record { processor: "Other".into(), ..row(0, "fast", Verdict::Skip) });
    let mut old = results(2, only_fast(1.0));
    old.add(Record { processor: "One".into(), ..row(0, "fast", Verdict::Skip) });
    let comparison = Comparison::of(&old, &new, 0.25);
    assert!(comparison.notes[0].contains("different processors"));
    assert_eq!(comparison.tables[3].rows[0], ["the new run", "2.in", "fast", "solve"]);
}

use super::*;
use crate::report::{Clock, Comparison, Trend};

const MS: f64 = 1e6;

fn compare(old: &Dataset, new: &Dataset) -> Comparison {
    Comparison::of(old, new, 0.25)
}

fn trend(old: &Dataset, new: &Dataset) -> Trend {
    compare(old, new).solvers[0].overall.trend
}

/// A benchmark in which the two solvers take these multiples of their usual times.
fn benchmark(grids: usize, reference: f64, mine: f64) -> Dataset {
    dataset(grids, |_| rounds(&[("reference", 8.0 * MS * reference), ("mine", 2.0 * MS * mine)]))
}

/// A benchmark in which `mine` does this multiple of its usual work, and the two solvers' wall
/// times are these multiples of their processor times.
fn with_waits(work: f64, reference_wait: f64, own_wait: f64) -> Dataset {
    let round = [
        waiting("reference", 8.0 * MS * reference_wait, 8.0 * MS),
        waiting("mine", 2.0 * MS * work * own_wait, 2.0 * MS * work),
    ];
    dataset(10, |_| round.iter().cycle().take(10).cloned().collect())
}

#[test]
fn a_slowdown_fails_only_beyond_the_threshold() {
    for grids in [1, 30] {
        let old = benchmark(grids, 1.0, 1.0);
        let trends = [0.5, 1.0, 1.2, 1.3].map(|mine| trend(&old, &benchmark(grids, 1.0, mine)));
        assert_eq!(trends, [Trend::Faster, Trend::Unchanged, Trend::Unchanged, Trend::Slower]);
    }
}

#[test]
fn figures_that_disagree_are_inconclusive_and_pass() {
    let old = benchmark(10, 1.0, 1.0);
    let after_a_disturbed_reference = benchmark(10, 0.488, 0.717);
    let on_a_slower_machine = benchmark(10, 2.0, 2.0);
    for new in [after_a_disturbed_reference, on_a_slower_machine] {
        assert_eq!(trend(&old, &new), Trend::Inconclusive);
        assert!(!compare(&old, &new).has_findings());
    }
}

#[test]
fn without_a_reference_the_raw_figure_decides() {
    let alone = |time| dataset(10, |_| rounds(&[("mine", time * MS)]));
    assert_eq!(trend(&benchmark(10, 1.0, 1.0), &alone(3.0)), Trend::Slower);
    assert_eq!(trend(&alone(2.0), &alone(2.1)), Trend::Unchanged);
}

#[test]
fn a_slowdown_within_the_noise_passes() {
    let noisy = [2.7, 2.8, 4.0, 7.0, 9.0].map(|time| timed("mine", time * MS));
    assert_eq!(trend(&benchmark(1, 1.0, 1.0), &dataset(1, |_| noisy.to_vec())), Trend::Unchanged);
}

#[test]
fn a_busy_machine_neither_fakes_a_slowdown_nor_hides_one() {
    let quiet = with_waits(1.0, 1.0, 1.0);
    let busy = with_waits(1.0, 2.0, 4.0);
    assert_eq!(trend(&quiet, &busy), Trend::Inconclusive);
    assert_eq!(trend(&busy, &with_waits(1.5, 1.0, 1.0)), Trend::Slower);
}

#[test]
fn a_solver_that_begins_to_sleep_is_slower() {
    let comparison = compare(&with_waits(1.0, 1.0, 1.0), &with_waits(1.0, 1.0, 1.5));
    let overall = comparison.solvers[0].overall;
    assert_eq!((overall.trend, overall.clock), (Trend::Slower, Clock::Wall));
}

#[test]
fn more_threads_and_coarse_processor_times_are_no_slowdown() {
    let with_cpu = |cpu_ms| dataset(10, |_| vec![waiting("mine", 20.0 * MS, cpu_ms * MS); 5]);
    assert_eq!(trend(&with_cpu(20.0), &with_cpu(60.0)), Trend::Unchanged);
    assert_eq!(trend(&with_cpu(15.625), &with_cpu(31.25)), Trend::Unchanged);
}

#[test]
fn one_slow_grid_fails_but_a_disturbed_one_does_not() {
    let slowdowns = |slow_runs| {
        let new = dataset(30, |number| {
            let mut runs = rounds(&[("reference", 8.0 * MS), ("mine", 2.0 * MS)]);
            let own = runs.iter_mut().filter(|run| run.role == Role::Solver && number == 7);
            own.take(slow_runs).for_each(|run| *run = timed("mine", 4.0 * MS));
            runs
        });
        compare(&benchmark(30, 1.0, 1.0), &new).slowdowns()
    };
    assert_eq!([4, 5].map(slowdowns), [0, 1]);
}

#[test]
fn among_single_runs_a_jump_fails_but_a_hiccup_does_not() {
    let verification = |wall_ms: f64| {
        dataset(41, |number| {
            let wall_ms = if number == 7 { wall_ms } else { 2.0 };
            vec![timed("reference", MS), waiting("mine", wall_ms * MS, 2.0 * MS)]
        })
    };
    let slowdowns = |wall_ms| compare(&verification(2.0), &verification(wall_ms)).slowdowns();
    assert_eq!([60.0, 504.0].map(slowdowns), [0, 1]);
}

#[test]
fn a_solver_that_is_gone_or_skips_is_missing() {
    let old = benchmark(3, 1.0, 1.0);
    for stand_in in [timed("other", MS), untimed("mine", Verdict::Skip)] {
        let comparison = compare(&old, &dataset(3, |_| vec![stand_in.clone()]));
        assert_eq!((&*comparison.missing[0].solver, comparison.missing[0].grids), ("mine", 3));
        assert!(comparison.has_findings());
    }
}

#[test]
fn only_a_mismatch_that_the_baseline_lacks_is_new() {
    let failing_on = |failing: usize| {
        dataset(3, move |at| {
            vec![untimed("mine", if at < failing { Verdict::Wa } else { Verdict::Ac })]
        })
    };
    assert!(!compare(&failing_on(1), &failing_on(1)).has_findings());
    let comparison = compare(&failing_on(1), &failing_on(2));
    assert_eq!(
        Vec::from_iter(comparison.new_mismatches.iter().map(|new| &new.grid)),
        ["tests/1.in"]
    );
}

#[test]
fn grids_pair_by_problem_and_cells_or_else_by_a_portable_name() {
    let old: Dataset = collect([grid(0, rounds(&[("./bin/mine", MS)]))]);
    let is_paired = |change: fn(&mut GridResults)| {
        let mut results = grid(0, rounds(&[(r"bin\mine.exe", MS)]));
        change(&mut results);
        !compare(&old, &collect([results])).solvers.is_empty()
    };
    assert!(is_paired(|grid| grid.name = "renamed.in".into()));
    assert!(is_paired(|grid| {
        grid.name = r"tests\0.in".into();
        facts(grid).hash.clear();
    }));
    assert!(!is_paired(|grid| facts(grid).hash = "other".into()));
    assert!(!is_paired(|grid| facts(grid).problem = crate::problems::ProblemName("cheese2636")));
}

use super::*;
use crate::report::baseline::{Baseline, Trend};

const MS: f64 = 1e6;

fn compare<T>(old: &Dataset, new: &Dataset, read: impl Fn(&Baseline) -> T) -> T {
    read(&Baseline::of((old, &Times::of(old)), (new, &Times::of(new)), 0.25))
}

fn trend(old: &Dataset, new: &Dataset) -> Trend {
    compare(old, new, |baseline| baseline.changes[0].overall)
}

fn fails(old: &Dataset, new: &Dataset) -> bool {
    compare(old, new, |baseline| baseline.has_findings())
}

/// A benchmark in which the two solvers take these multiples of their usual times.
fn benchmark(grids: usize, reference: f64, mine: f64) -> Dataset {
    dataset(grids, |_| rounds(&[("reference", 8.0 * MS * reference), ("mine", 2.0 * MS * mine)]))
}

/// A benchmark in which `mine` does this multiple of its usual work, and the two solvers' wall
/// times are these multiples of their charged times.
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
        assert!(!fails(&old, &new));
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
    assert_eq!(
        trend(&benchmark(1, 1.0, 1.0), &dataset(1, |_| noisy.to_vec())),
        Trend::Inconclusive
    );
}

#[test]
fn a_busy_machine_neither_fakes_a_slowdown_nor_hides_one() {
    let quiet = with_waits(1.0, 1.0, 1.0);
    let busy = with_waits(1.0, 2.0, 4.0);
    assert_eq!(trend(&quiet, &busy), Trend::Unchanged);
    assert_eq!(trend(&busy, &with_waits(1.5, 1.0, 1.0)), Trend::Slower);
}

#[test]
fn one_run_that_was_charged_too_little_hides_no_slowdown() {
    let runs = [1.5, 3.0, 3.0, 3.0, 3.0].map(|time| timed("mine", time * MS));
    assert_eq!(trend(&benchmark(6, 1.0, 1.0), &dataset(6, |_| runs.to_vec())), Trend::Slower);
}

#[test]
fn a_coarse_processor_clock_gives_way_to_wall_time() {
    let with_ticks = |ticks: f64| {
        let mut run = waiting("mine", 20.0 * MS, ticks * 15.625 * MS);
        run.timing.iter_mut().for_each(|timing| timing.cpu = timing.charged);
        dataset(10, |_| vec![run.clone(); 5])
    };
    assert_eq!(trend(&with_ticks(0.0), &with_ticks(1.0)), Trend::Unchanged);
}

#[test]
fn more_memory_fails_unless_it_is_a_small_share_or_a_small_amount() {
    let with_peak = |mib: u64| {
        let mut run = timed("mine", MS);
        run.timing.iter_mut().for_each(|timing| timing.peak_kib = Some(mib * 1024));
        dataset(2, |_| vec![run.clone()])
    };
    let growths = [(4, 101), (2, 5), (100, 120), (101, 4)];
    let verdicts = growths.map(|(old, new)| fails(&with_peak(old), &with_peak(new)));
    assert_eq!(verdicts, [true, false, false, false]);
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
        compare(&benchmark(30, 1.0, 1.0), &new, |baseline| baseline.slowdowns())
    };
    assert_eq!([4, 5].map(slowdowns), [0, 1]);
}

#[test]
fn among_single_runs_a_jump_fails_but_a_hiccup_does_not() {
    let verification = |ms: f64| {
        dataset(41, |at| {
            vec![timed("reference", MS), timed("mine", MS * if at == 7 { ms } else { 2.0 })]
        })
    };
    assert_eq!([15.0, 60.0].map(|ms| fails(&verification(2.0), &verification(ms))), [false, true]);
}

#[test]
fn a_solver_that_is_gone_or_skips_is_missing() {
    let old = benchmark(3, 1.0, 1.0);
    for stand_in in [timed("other", MS), untimed("mine", Verdict::Skip)] {
        compare(&old, &dataset(3, |_| vec![stand_in.clone()]), |baseline| {
            assert_eq!(baseline.missing[&(ProblemName("cheese"), "mine")], 3);
            assert!(baseline.has_findings());
        });
    }
}

#[test]
fn only_a_mismatch_that_the_baseline_lacks_is_new() {
    let failing_on = |failing: usize| {
        dataset(3, move |at| {
            vec![untimed("mine", if at < failing { Verdict::Wa } else { Verdict::Ac })]
        })
    };
    assert!(!fails(&failing_on(1), &failing_on(1)));
    compare(&failing_on(1), &failing_on(2), |baseline| {
        assert_eq!(
            Vec::from_iter(baseline.new_mismatches.iter().map(|it| &it.grid)),
            ["tests/1.in"]
        );
    });
}

#[test]
fn grids_pair_by_problem_and_cells_or_else_by_a_portable_name() {
    let old = dataset(1, |_| rounds(&[("./bin/mine", MS)]));
    let is_paired = |change: fn(&mut GridResults)| {
        let mut results = grid(0, rounds(&[(r"bin\mine.exe", MS)]));
        change(&mut results);
        compare(&old, &Dataset::of(vec![results]), |baseline| !baseline.changes.is_empty())
    };
    assert!(is_paired(|grid| grid.name = "renamed.in".into()));
    assert!(is_paired(|grid| {
        grid.name = r"tests\0.in".into();
        facts(grid).hash.clear();
    }));
    assert!(!is_paired(|grid| facts(grid).hash = "other".into()));
    assert!(!is_paired(|grid| facts(grid).problem = ProblemName("cheese2636")));
}

use super::*;
use crate::report::{SolverSummary, Summary};

fn solver<'a>(summary: &'a Summary, name: &str) -> &'a SolverSummary {
    summary.solvers().find(|solver| &*solver.name == name).unwrap()
}

fn failed(solver: &str, verdict: Verdict, nanoseconds: f64) -> Run {
    Run { verdict, ..timed(solver, nanoseconds) }
}

#[test]
fn a_speed_is_of_medians_and_counts_both_grids_and_runs() {
    let times = [1000.0, 4000.0];
    let summary = dataset(2, |at| rounds(&[("reference", 8000.0), ("a", times[at])])).summary();
    let speed = solver(&summary, "a").speeds().next().unwrap();
    assert_eq!((speed.grids(), speed.runs(), speed.spread()), (2, 10, Some(0.02)));
    assert_near(speed.time_ns(), 2000.0);
    assert_near(speed.ns_per_cell(), 20.0);
    assert_near(speed.speed_up().unwrap(), 4.0);
}

#[test]
fn a_failed_run_counts_for_the_longest_time_but_not_for_the_speed() {
    let runs =
        vec![timed("a", 1000.0), failed("a", Verdict::Tle, 9e9), failed("a", Verdict::Wa, 1.0)];
    let summary: Summary = collect([grid(0, runs)]);
    let program = solver(&summary, "a");
    assert_eq!((summary.mismatches(), program.passed(), program.verdict()), (1, 0, Verdict::Tle));
    assert_eq!(program.longest, Some(Duration::from_secs(9)));
    assert_near(program.speeds().next().unwrap().time_ns(), 1000.0);
}

#[test]
fn a_reference_that_ran_on_some_grids_gives_no_speed_up() {
    let disputed = vec![timed("fast", 1000.0), timed("reference", 9000.0)];
    let summary: Summary = collect([grid(0, disputed), grid(1, vec![timed("fast", 1000.0)])]);
    assert_eq!(solver(&summary, "fast").speeds().next().unwrap().speed_up(), None);
}

#[test]
fn merged_chunks_and_a_dataset_give_the_same_summary() {
    let results = (0..50).map(|number| {
        // Times of 1 ns on one cell have no logarithm to round differently.
        let mut runs =
            vec![timed("reference", 1.0), timed("a", 1.0), failed("b", Verdict::Wa, 5.0)];
        runs[2].mistake = (number == 31).then(|| "slip".into());
        runs.extend((number % 4 == 0).then(|| untimed("stored", Verdict::Ac)));
        match number % 3 {
            0 => GridResults { grid: Err("torn".into()), ..grid(number, Vec::new()) },
            _ => sized(1, grid(number, runs)),
        }
    });
    let results: Vec<_> = results.collect();
    let whole: Summary = collect(results.clone());
    assert_eq!((whole.grids(), whole.invalid(), whole.mismatches()), (50, 17, 33));
    assert_eq!(whole.without_stored_answer(), 25);
    assert_eq!((whole.first_invalid().len(), solver(&whole, "b").first_failures.len()), (10, 10));

    let mut merged = Summary::default();
    results.chunks(7).for_each(|chunk| merged.merge(collect(chunk.to_vec())));
    assert_eq!(format!("{merged:?}"), format!("{whole:?}"));
    assert_eq!(format!("{:?}", Dataset::of(results).summary()), format!("{whole:?}"));
}

#[test]
fn a_dataset_merges_a_grid_across_platforms_but_not_across_problems() {
    let on_windows = GridResults { name: r".\tests\0.in".into(), ..grid(0, vec![timed("b", 1.0)]) };
    let mut island = grid(0, vec![timed("a", 1.0)]);
    facts(&mut island).problem = ProblemName("island");
    let dataset = Dataset::of(vec![grid(0, vec![timed("a", 1.0)]), on_windows, island]);
    assert_eq!(Vec::from_iter(dataset.grids.iter().map(|grid| grid.runs.len())), [2, 1]);
}

#[test]
fn a_failure_on_a_blank_grid_does_not_hide_a_real_one() {
    let mut blank = grid(0, vec![untimed("a", Verdict::Rte)]);
    facts(&mut blank).density = Some(0.0);
    let summary: Summary = collect([blank, grid(1, vec![untimed("a", Verdict::Wa)])]);
    assert_eq!(solver(&summary, "a").verdict(), Verdict::Wa);
}

#[test]
fn only_a_failure_on_a_blank_cheese_grid_is_in_doubt() {
    let doubted = |problem, side, verdict| {
        let mut results = grid(0, vec![untimed("a", verdict)]);
        facts(&mut results).problem = ProblemName(problem);
        facts(&mut results).size = Size { rows: side, cols: side };
        facts(&mut results).density = Some(0.0);
        collect::<Summary>([results]).blank_mismatches()
    };
    assert_eq!(doubted("cheese", 9, Verdict::Wa), 1);
    assert_eq!(doubted("cheese", 9, Verdict::Ce), 0);
    assert_eq!(doubted("cheese2636", 9, Verdict::Wa), 1);
    assert_eq!(doubted("island", 9, Verdict::Wa), 0);
}

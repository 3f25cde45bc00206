use std::time::Duration;

use super::{FakeRunner, RIND, ROCK, crashing, judged, outcome, printing, program, puzzle};
use crate::grid::{Grid, Size};
use crate::judge::{Cause, Effort, Solver, Verdict};
use crate::problems::{PROBLEMS, Problem, Puzzle};
use crate::process::{Ending, Finished};

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

#[test]
fn the_judge_forgives_white_space_at_the_ends_of_lines() {
    for output in [
        "...\n.O.\n...\n",
        "...\n.O.\n...",
        "...\r\n.O.\r\n...\r\n",
        "... \n.O. \r\n... \n\n \n",
        "... .O. ...",
    ] {
        assert_eq!(judged(ROCK, printing(output)), "AC", "{output:?}");
    }
}

#[test]
fn any_other_layout_is_a_presentation_error() {
    for (output, flaw) in [
        ("...\n\n.O.\n\n...\n\n", "line 2 is blank"),
        ("...\r\n\r\n.O.\r\n...", "line 2 is blank"),
        ("\n...\n.O.\n...\n", "line 1 is blank"),
        ("...\n.O.\n ...\n", "line 3 starts with a space"),
        ("...  .O.\n...\n", "line 1 has two spaces in a row"),
        ("...\t.O.\n...\n", "line 1 has a tab or another odd separator"),
    ] {
        assert_eq!(judged(ROCK, printing(output)), format!("PE the right answer, but {flaw}"));
    }
    assert_eq!(
        judged(RIND, printing(" 2\n")),
        "PE the right answer, but line 1 starts with a space"
    );
}

#[test]
fn a_wrong_answer_is_wrong_in_any_layout() {
    assert_eq!(judged(RIND, printing("\n 3\n")), "WA expected 2 hours, got 3");
    assert_eq!(judged(RIND, printing("")), "WA expected 2 hours, got no output");
    assert!(judged(ROCK, printing("...\n.o.\n...\n")).ends_with("expected O, got o"));
}

#[test]
fn extra_output_around_the_right_answer_is_recognised() {
    for (grid, output, extra) in [
        (RIND, "0 1 1\n1 1 0\n2\n", "0 1 1"),
        (RIND, "Answer: 2", "Answer:"),
        (RIND, "2 hours\n", "hours"),
        (RIND, "2\n\x1b[2Jdone\n", r"\u{1b}[2Jdone"),
        (ROCK, "3 3\n...\n.O.\n...\n", "3 3"),
        (ROCK, "...\nrow 1\n.O.\nrow 2\n...\n", "row 1"),
        (ROCK, "...\n.O.\n...\nNone\n", "None"),
    ] {
        let outcome = outcome(&puzzle(grid), printing(output));
        assert_eq!(outcome.verdict, Verdict::Wa);
        assert_eq!(outcome.evidence.cause, Some(Cause::ExtraOutput(extra.into())), "{output:?}");
        assert!(outcome.detail.ends_with(&format!("extra output: `{extra}`")));
    }
}

#[test]
fn the_right_digits_within_other_output_are_no_right_answer() {
    for output in ["12", "-2", "2.0", "0.2", "25", "0 1 2", "2 1 0\n5", "1\n2\n3"] {
        assert_eq!(outcome(&puzzle(RIND), printing(output)).evidence.cause, None, "{output:?}");
    }
    assert_eq!(outcome(&puzzle(ROCK), printing("hi\n...\n.X.\n...\n")).evidence.cause, None);
}

#[test]
fn the_answer_to_a_problem_with_the_same_format_names_that_problem() {
    let grid = Grid::from_fn(Size { rows: 5, cols: 5 }, |_, _| true).bordered();
    let mut pairs = 0;
    for &problem in PROBLEMS {
        for other in problem.look_alikes() {
            let answer = Puzzle::new(other, grid.clone()).unwrap().expected().text(&grid);
            let posed = Puzzle::new(problem, grid.clone()).unwrap();
            let outcome = outcome(&posed, printing(str::from_utf8(&answer).unwrap()));
            assert_eq!(outcome.evidence.cause, Some(Cause::OtherProblem(other)));
            assert!(
                outcome.detail.contains(&other.number().unwrap().to_string()),
                "{}",
                outcome.detail
            );
            pairs += 1;
        }
    }
    assert!(pairs >= 2);
}

#[test]
fn the_right_output_with_a_stray_exit_code_is_one_failure_whatever_the_code() {
    let exiting = |code, output| {
        outcome(&puzzle(RIND), Finished { ending: Ending::Exit(code), ..printing(output) })
    };
    let stray = exiting(2, "2\n");
    assert_eq!(stray.verdict, Verdict::Rte);
    assert!(stray.detail.ends_with("`return 0`"), "{}", stray.detail);
    assert!(stray.is_like(&exiting(3, "2\n")));
    assert_eq!(exiting(2, "7\n").detail, "exit code 2");
}

#[test]
fn the_right_numbers_in_another_order_are_recognised() {
    let rind = puzzle(RIND).posing(Problem::named("2636").unwrap());
    let cause = |output| outcome(&rind, printing(output)).evidence.cause;
    assert_eq!(cause("8\n1\n"), Some(Cause::OtherOrder));
    assert_eq!(cause("8\n8\n"), None);
    assert_eq!(outcome(&puzzle(ROCK), printing(".O.\n...\n...\n")).evidence.cause, None);
}

#[test]
fn waiting_for_a_processor_is_no_timeout() {
    let crowded = Finished { wall: ms(4000), cpu: ms(900), charged: ms(900), ..printing("2\n") };
    assert_eq!(judged(RIND, crowded), "AC");
}

#[test]
fn a_timeout_gives_both_times_and_tells_work_from_sleep() {
    let busy = Finished { wall: ms(1500), cpu: ms(1010), charged: ms(1010), ..printing("2\n") };
    assert_eq!(
        judged(RIND, busy),
        "TLE over the limit of 1 s: 1.01 s of CPU in 1.50 s of wall time"
    );
    let asleep = Finished { wall: ms(1010), cpu: ms(2), charged: ms(1010), ..printing("") };
    assert!(judged(RIND, asleep).ends_with("of wall time, mostly asleep or blocked"));
}

#[test]
fn a_run_that_is_cut_short_has_no_outcome_unless_it_had_its_full_time() {
    let rind = puzzle(RIND);
    let within = |charged, time| {
        let runner = FakeRunner::new(Finished { charged, ..printing("2\n") });
        let outcome = program(&runner.options(), &[]).judge_with(
            &rind,
            &rind.expected(),
            Effort { time, repeats: 1 },
        );
        let given = runner.limits.lock().unwrap()[0].time;
        (given, outcome.unwrap().verdict)
    };
    assert_eq!(within(ms(100), ms(200)), (ms(200), Verdict::Ac));
    assert_eq!(within(ms(210), ms(200)), (ms(200), Verdict::Tle));
    assert_eq!(within(ms(1010), ms(5000)), (ms(1000), Verdict::Tle));
}

#[test]
fn memory_comes_before_output_and_time_and_those_before_a_crash() {
    let mut run = Finished {
        peak_kib: Some(128 * 1024 + 1),
        output_bytes: 17 << 20,
        charged: ms(2000),
        ..crashing("oops\n")
    };
    assert_eq!(judged(RIND, run.clone()), "MLE 129 MB, over the limit of 128 MB");
    run.peak_kib = Some(128 * 1024);
    assert_eq!(judged(RIND, run.clone()), "OLE over 16 MB of output");
    run.output_bytes = 0;
    assert!(judged(RIND, run.clone()).starts_with("TLE"));
    run.charged = ms(1000);
    assert_eq!(judged(RIND, run), "RTE exit code 1: oops");
}

#[test]
fn a_stack_that_was_not_granted_is_named_where_it_may_be_the_cause() {
    let overflow = Ending::Exception(0xC000_00FD);
    let run = |ending, stack_kib| Finished { ending, stack_kib: Some(stack_kib), ..printing("") };
    let note = "(the system granted a stack of only 8 MB, not 128 MB)";
    assert!(judged(RIND, run(overflow, 8192)).ends_with(note));
    assert!(!judged(RIND, run(overflow, 128 * 1024)).contains("granted"));
    assert!(!judged(RIND, run(Ending::Exit(3), 8192)).contains("granted"));
    let linked = Finished { ending: overflow, ..printing("") };
    assert!(judged(RIND, linked).ends_with("Python's 2 MB on Windows, not 128 MB)"));
}

#[test]
fn a_failure_on_a_grid_that_the_judge_lacks_says_so() {
    let cheese = puzzle(RIND).problem();
    let blank = |side| Puzzle::new(cheese, Grid::new(side, side)).unwrap();
    let outcome_on = |side, output| outcome(&blank(side), printing(output));
    assert_eq!(outcome_on(5, "1").verdict, Verdict::Wa);
    assert!(outcome_on(5, "1").detail.contains("no cheese; the judge very likely has none"));
    assert!(outcome_on(101, "1").detail.contains("the grid is beyond the judge's limits"));
    assert_eq!(outcome_on(101, "0").detail, "");
}

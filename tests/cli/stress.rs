//! `stress` and `shrink`

use floodbench::{PROBLEMS, Puzzle};

use crate::languages::has;
use crate::sandbox::{RING, Sandbox};

const PATIENT: &str = "--budget 5m --time-limit 1m";

fn longest_side(sandbox: &Sandbox, name: &str) -> usize {
    let size = Puzzle::open(&sandbox.path(name)).unwrap().grid().size();
    size.rows.max(size.cols)
}

/// The rest of the line that starts with `label`.
fn after<'a>(output: &'a str, label: &str) -> &'a str {
    output.lines().find_map(|line| line.strip_prefix(label)).expect(output).trim()
}

#[test]
fn stress_finds_shrinks_and_names_each_mistake_that_shows_on_small_grids() {
    let need_large_grids =
        ["byte-labels", "short-labels", "short-array", "fifty-hours", "no-cheese"];
    for problem in PROBLEMS {
        for mistake in
            problem.mistakes().iter().filter(|mistake| !need_large_grids.contains(&mistake.name))
        {
            let sandbox = Sandbox::new();
            let name = mistake.name;
            let output = sandbox.run(1, &format!("floodbench stress {problem} --solver wrong:{name} --seed 1 --max-size 40 {PATIENT}"));
            assert!(output.contains(&format!("known mistake wrong:{name}.")), "{output}");
            assert!(longest_side(&sandbox, "counterexample.in") <= 12, "{name}");
            sandbox.run(
                0,
                &format!("floodbench validate --strict counterexample.in --problem {problem}"),
            );
            sandbox.expect(1, after(&output, "Test your fix:"), "1 mismatch,");
        }
    }
}

#[test]
fn the_report_starts_with_the_verdict_and_its_commands_work() {
    let sandbox = Sandbox::new();
    let program =
        "puppet if exists fixed solve exit 0 end eprintln debugging solve-with wrong:holes-count";
    let output =
        sandbox.run(1, &format!("floodbench stress cheese -c '{program}' --seed 1 {PATIENT}"));
    assert!(
        output.starts_with("WA: expected") && output.contains("wrong:holes-count."),
        "{output}"
    );
    assert!(
        output.contains("Its standard error:\n  debugging") && output.lines().count() <= 30,
        "{output}"
    );
    assert_eq!(
        sandbox.read("counterexample.out"),
        sandbox.run(0, "floodbench solve counterexample.in")
    );

    let test_fix = after(output.trim_end(), "Test your fix:");
    sandbox.run(1, test_fix);
    sandbox.write("fixed", "").run(0, test_fix);
    sandbox.run(0, after(&output, "Keep it as a test:"));
    sandbox.expect(0, "floodbench verify tests", "1 grid in");
}

#[test]
fn the_opening_list_is_finished_whatever_the_budget() {
    let sandbox = Sandbox::new();
    let stress = "floodbench stress --seed 1 --budget 1ns";
    sandbox.expect(0, &format!("{stress} cheese --solver fast"), "cases of up to 100x100");
    sandbox.expect(
        0,
        &format!("{stress} cheese --solver fast --max-size 150x300"),
        "cases of up to 150x300",
    );
    assert_eq!(sandbox.list(""), [""; 0]);
    sandbox.run(1, &format!("{stress} island --solver wrong:short-array -o a.in"));
    assert_eq!(longest_side(&sandbox, "a.in"), 2000);
}

#[test]
fn a_failure_that_needs_the_last_rows_keeps_them() {
    let sandbox = Sandbox::new();
    sandbox
        .run(1, "floodbench stress cheese --solver wrong:short-array --seed 1 --budget 5m -o a.in");
    assert!(sandbox.read("a.in").starts_with("100 5\n"));
}

#[test]
fn a_seed_gives_the_same_result_at_any_thread_count_and_the_first_grid_can_be_drawn_again() {
    let sandbox = Sandbox::new();
    let stress = "floodbench stress island --solver wrong:one-diagonal --seed 5 --budget 5m";
    let outputs = [1, 6].map(|threads| sandbox.run(1, &format!("{stress} -j {threads}")));
    let generate = after(&outputs[0], "First failing grid:");
    assert_eq!(generate, after(&outputs[1], "First failing grid:"));
    assert_eq!(sandbox.read("counterexample.in"), sandbox.read("counterexample-2.in"));
    sandbox.run(
        1,
        &format!("{generate} > a.in && floodbench verify a.in --solver wrong:one-diagonal"),
    );
}

#[test]
fn a_failure_on_the_empty_grid_alone_passes_and_hides_no_other() {
    let sandbox = Sandbox::new();
    sandbox.expect(
        0,
        "floodbench stress cheese --solver wrong:no-cheese --seed 1 --budget 1ms",
        "fails only on the empty grid",
    );
    assert_eq!(sandbox.list(""), [""; 0]);
    sandbox
        .run(1, "floodbench stress cheese --solver wrong:hour-late --seed 1 --budget 5m -o a.in");
    assert_eq!(sandbox.read("a.in").matches('1').count(), 1);
}

#[test]
fn a_mistake_that_is_not_known_gets_no_name() {
    let output = Sandbox::new()
        .run(1, &format!("floodbench stress cheese -c 'puppet println 1' --seed 1 {PATIENT}"));
    assert!(!output.contains("known mistake"), "{output}");
}

#[test]
fn a_failure_that_does_not_repeat_is_called_flaky() {
    let program = "puppet if exists ran solve exit 0 end append ran x println 99";
    let stress = format!("floodbench stress cheese -c '{program}' -j 1 --seed 1 {PATIENT}");
    Sandbox::new().expect(1, &stress, "flaky: on one grid it got WA, and then AC");
}

#[test]
fn a_pass_after_few_cases_says_so() {
    let stress = "floodbench stress cheese --solver fast --seed 1 --budget 1ns";
    Sandbox::new().expect(0, stress, "So few cases can miss a rare fault");
}

#[test]
fn the_grid_is_shown_before_what_the_sanitizers_find() {
    if !has("gcc") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("a.c", "#include <stdlib.h>\nint main() { volatile char *p = malloc(1); p[1]; }");
    for threads in [1, 2] {
        let stress = format!("floodbench stress cheese --program a.c --max-size 5 {PATIENT}");
        let output = sandbox.run(1, &format!("{stress} -j {threads}"));
        let (_, after_grid) = output.split_once("Shrunk to 5x5").expect(&output);
        let has_sanitizers = after_grid.contains("With sanitizers: ");
        assert!(has_sanitizers || !cfg!(target_os = "linux"), "{output}");
    }
}

#[test]
fn shrink_brings_a_large_failure_down_and_leaves_the_file_alone() {
    let sandbox = Sandbox::new();
    for family in ["enclosures", "lasso", "chains"] {
        sandbox.run(0, &format!("floodbench generate island {family} --size 2000 > big.in"));
        let big = sandbox.read("big.in");
        sandbox.run(
            1,
            "floodbench shrink big.in --solver wrong:every-diagonal --budget 5m -o small.in",
        );
        assert!(longest_side(&sandbox, "small.in") <= 10, "{family}");
        assert!(sandbox.read("big.in") == big);
    }
    sandbox.write("a.in", RING).expect(
        0,
        "floodbench shrink a.in --solver fast",
        "nothing to shrink",
    );
}

#[test]
fn shrinking_keeps_the_verdict_and_the_kind_of_crash() {
    for on_small_grids in ["println 99 exit 0", "exit 4"] {
        let sandbox = Sandbox::new();
        sandbox.run(0, "floodbench generate cheese solid --size 20 > a.in");
        let program = format!("puppet unless rows 9 {on_small_grids} end exit 3");
        sandbox.expect(
            1,
            &format!("floodbench shrink a.in -c '{program}' {PATIENT}"),
            "Shrunk to 9x5.",
        );
    }
}

#[test]
fn the_slowest_grid_is_saved_at_full_size_with_its_answer() {
    let sandbox = Sandbox::new();
    let output = sandbox.run(
        0,
        "floodbench stress cheese --solver naive --slowest --seed 1 --budget 1ms --max-size 30x60",
    );
    assert_eq!(output.matches("floodbench generate cheese").count(), 5, "{output}");
    assert!(sandbox.read("slowest.in").starts_with("30 60\n"));
    sandbox.expect(0, "floodbench verify slowest.in", "stored     1 AC");
    sandbox.expect(
        1,
        "floodbench stress cheese --solver wrong:hour-late --slowest --seed 1",
        "WA: expected",
    );
}

#[test]
fn file_names_reach_the_terminal_escaped() {
    let sandbox = Sandbox::new();
    for command in ["solve", "shrink --solver fast"] {
        let output =
            sandbox.run(2, &format!("CLICOLOR_FORCE=1 floodbench {command} '\x1b[2Ja.in'"));
        assert!(output.contains(r"\u{1b}[2Ja.in") && !output.contains('\x1b'), "{output}");
    }
}

#[test]
fn a_wrong_answer_that_changes_is_called_flaky() {
    let program = "puppet append answers 7 cat answers";
    let stress = format!("floodbench stress cheese -c '{program}' -j 1 --seed 1 {PATIENT}");
    Sandbox::new().expect(1, &stress, "and then another wrong answer");
}

#[test]
fn only_a_program_that_solves_the_other_cheese_is_told_so() {
    let stress = |program: &str| {
        Sandbox::new()
            .run(1, &format!("floodbench stress cheese -c '{program}' --seed 1 {PATIENT}"))
    };
    assert!(stress("floodbench solve --problem 2636").contains("another problem, cheese2636"));
    let with_a_line_more = stress("puppet solve println 1");
    assert!(
        with_a_line_more.contains("extra output") && !with_a_line_more.contains("cheese2636"),
        "{with_a_line_more}"
    );
}

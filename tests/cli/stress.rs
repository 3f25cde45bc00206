use floodbench::{PROBLEMS, Puzzle};

use crate::sandbox::{RING, Sandbox};

fn longest_side(sandbox: &Sandbox, name: &str) -> usize {
    let size = Puzzle::open(&sandbox.path(name)).unwrap().grid().size();
    size.rows.max(size.cols)
}

#[test]
fn stress_finds_shrinks_and_names_each_mistake_that_shows_on_small_grids() {
    let need_large_grids =
        ["byte-labels", "short-labels", "short-array", "fifty-hours", "no-cheese"];
    for problem in PROBLEMS {
        for mistake in problem.mistakes().iter().filter(|m| !need_large_grids.contains(&m.name)) {
            let (sandbox, solver) =
                (Sandbox::new(), format!("-c 'floodbench solve --solver wrong:{}'", mistake.name));
            let stress = format!(
                "floodbench stress {problem} {solver} --seed 1 --max-size 40 --budget 5m --time-limit 1m"
            );
            sandbox.expect(1, &stress, &format!("known mistake wrong:{}.", mistake.name));
            assert!(longest_side(&sandbox, "counterexample.in") <= 12, "{}", mistake.name);
            sandbox.run(0, "floodbench validate --strict counterexample.in");
            sandbox.expect(1, &format!("floodbench verify counterexample.in {solver}"), "1 WA");
        }
    }
}

#[test]
fn stress_reaches_the_extreme_cases() {
    let sandbox = Sandbox::new();
    sandbox
        .run(1, "floodbench stress cheese --solver wrong:short-array --seed 1 --budget 5m -o a.in");
    assert!(sandbox.read("a.in").starts_with("100 5\n"));
    sandbox
        .run(1, "floodbench stress island --solver wrong:short-array --seed 1 --budget 5m -o a.in");
    assert_eq!(longest_side(&sandbox, "a.in"), 2000);
}

#[test]
fn a_seed_finds_the_same_case_at_any_thread_count_and_its_command_replays_it() {
    let sandbox = Sandbox::new();
    let stress = "floodbench stress island --solver wrong:one-diagonal --seed 5 --budget 5m";
    let outputs = [1, 6].map(|threads| sandbox.run(1, &format!("{stress} -j {threads}")));
    let replay = outputs
        .each_ref()
        .map(|output| output.lines().find_map(|line| line.strip_prefix("  That grid:")).unwrap());
    assert_eq!(replay[0], replay[1]);
    assert_eq!(sandbox.read("counterexample.in"), sandbox.read("counterexample-2.in"));
    sandbox.run(
        1,
        &format!("{} > a.in; floodbench verify a.in --solver wrong:one-diagonal", replay[0]),
    );
}

#[test]
fn a_right_solver_passes() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "floodbench stress cheese --solver fast --budget 1s", "No failure in");
    assert_eq!(sandbox.list(""), [""; 0]);
}

#[test]
fn the_cheese_free_grid_is_reported_but_hides_no_other_bug() {
    let sandbox = Sandbox::new();
    sandbox.expect(
        1,
        "floodbench stress cheese --solver wrong:no-cheese --budget 1s -o a.in",
        "grid with no cheese",
    );
    assert!(!sandbox.read("a.in").contains('1'));
    sandbox.expect(
        1,
        "floodbench stress cheese --solver wrong:hour-late --budget 5m -o a.in",
        "grid with no cheese",
    );
    assert_eq!(sandbox.read("a.in").matches('1').count(), 1);
}

#[test]
fn a_mistake_that_is_not_known_gets_no_name() {
    let output = Sandbox::new()
        .run(1, "floodbench stress cheese -c 'echo 1' --seed 1 --budget 5m --time-limit 1m");
    assert!(!output.contains("known mistake"), "{output}");
}

#[test]
fn shrink_brings_a_large_failure_down_and_leaves_the_file_alone() {
    let sandbox = Sandbox::new();
    for family in ["enclosures", "lasso", "chains"] {
        sandbox.run(
            0,
            &format!("floodbench generate island {family} --size 2000 | tee kept > big.in"),
        );
        sandbox.run(
            1,
            "floodbench shrink big.in --solver wrong:every-diagonal --budget 5m -o small.in",
        );
        assert!(longest_side(&sandbox, "small.in") <= 10, "{family}");
        sandbox.run(0, "cmp big.in kept");
    }
    sandbox.write("a.in", RING).expect(
        0,
        "floodbench shrink a.in --solver fast",
        "nothing to shrink",
    );
}

#[test]
fn shrinking_keeps_the_verdict() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.sh", "read rows cols; [ $rows -lt 9 ] && echo 99");
    sandbox.run(0, "floodbench generate cheese solid --size 20 > a.in");
    sandbox.expect(
        1,
        "floodbench shrink a.in -c 'sh mine.sh' --budget 5m --time-limit 1m",
        "Shrunk to 9x5.",
    );
}

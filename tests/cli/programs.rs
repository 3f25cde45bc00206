//! Verdicts on outside programs.

use crate::sandbox::{RIND, RING, Row, Sandbox};

/// The row of a shell script on a grid that melts in 2 hours.
fn judged(sandbox: &Sandbox, script: &str, options: &str) -> Row {
    sandbox.write("a.in", RIND).write("mine.sh", script);
    sandbox
        .shell(&format!("floodbench verify a.in -c 'sh mine.sh' --csv out.csv {options}"))
        .output()
        .unwrap();
    sandbox.rows("out.csv").pop().unwrap()
}

fn verdict(script: &str, options: &str) -> String {
    let row = judged(&Sandbox::new(), script, options);
    format!("{} {}", row["verdict"], row["detail"])
}

const PATIENT: &str = "--time-limit 60s";

#[test]
fn answers_are_compared_token_by_token_and_case_sensitively() {
    assert_eq!(verdict(r"printf '\n  2\r\n\n'", PATIENT), "AC ");
    assert_eq!(verdict("echo 2 2", PATIENT), "WA expected 2 hours, got 2 2");
    let sandbox = Sandbox::new();
    sandbox
        .write("a.in", RING)
        .run(0, r#"floodbench verify a.in -c "sh -c 'floodbench solve | xargs'""#);
    sandbox.expect(
        1,
        r#"floodbench verify a.in -c "sh -c 'floodbench solve | tr X x'""#,
        "expected X, got x",
    );
}

#[test]
fn a_sleeper_times_out_and_everything_it_started_is_killed() {
    let sandbox = Sandbox::new();
    let row = judged(&sandbox, "echo 7; sleep 300 & echo $! > child; wait", "--time-limit 500ms");
    assert_eq!(row["verdict"], "TLE");
    sandbox.await_end_of("child");
}

#[test]
fn a_child_left_behind_neither_blocks_nor_lives_on() {
    let sandbox = Sandbox::new();
    assert_eq!(judged(&sandbox, "sleep 300 & echo $! > child; echo 2", PATIENT)["verdict"], "AC");
    sandbox.await_end_of("child");
}

#[test]
fn a_crash_gives_its_cause_and_the_end_of_standard_error() {
    assert_eq!(verdict("echo 7; echo oops >&2; exit 3", PATIENT), "RTE exit code 3: oops");
    assert_eq!(verdict("echo 2; kill -SEGV $$", PATIENT), "RTE signal SIGSEGV");
    let flooded =
        verdict("head -c 20000000 /dev/zero | tr '\\0' a >&2; echo end >&2; exit 1", PATIENT);
    assert!(flooded.ends_with("aaend") && flooded.len() < 400, "{flooded}");
}

#[test]
fn endless_output_is_cut_off() {
    assert_eq!(verdict("yes", PATIENT), "OLE over 16 MB of output");
}

#[test]
fn a_runaway_is_stopped_even_in_a_subshell() {
    let verdict = verdict(
        "(x=aaaaaaaa; while :; do x=$x$x; done); echo 7",
        "--time-limit 60s --memory-limit 40",
    );
    assert!(verdict.starts_with("MLE"), "{verdict}");
}

#[test]
fn the_stack_limit_is_the_memory_limit() {
    let hard_limit_allows =
        Sandbox::new().run(0, "ulimit -Hs").trim().parse().map_or(true, |kib: u64| kib >= 102_400);
    let expected = if hard_limit_allows { "102400" } else { "$(ulimit -Hs)" };
    assert_eq!(
        verdict(
            &format!("[ $(ulimit -s) = {expected} ] && echo 2"),
            "--time-limit 60s --memory-limit 100"
        ),
        "AC "
    );
}

#[test]
fn large_grids_block_nothing_and_do_not_count_as_the_programs_memory() {
    let sandbox = Sandbox::new();
    sandbox.run(0, "floodbench generate island noise --size 2000 > a.in");
    sandbox.run(
        1,
        "floodbench verify a.in -c 'floodbench solve' -c true --time-limit 60s --csv out.csv",
    );
    assert_eq!(sandbox.columns("out.csv", "verdict detail")[1..], ["AC ", "WA no output"]);
    assert!(sandbox.rows("out.csv")[2]["peak_kib"].parse::<u64>().unwrap() < 6000);
}

#[test]
fn a_borderline_timeout_under_load_is_run_again_alone() {
    let slow_once = "[ -e ran ] || { : > ran; sleep 300; }; echo 2";
    assert_eq!(verdict(slow_once, "-j 2 --time-limit 2s"), "AC ");
    assert!(verdict(slow_once, "-j 1 --time-limit 300ms").starts_with("TLE"));
}

#[test]
fn a_failure_beyond_the_judges_limits_says_so() {
    let script =
        "floodbench generate cheese solid --size 101 > a.in; floodbench verify a.in -c 'echo 1'";
    Sandbox::new().expect(1, script, "beyond the judge's limits");
}

#[test]
fn one_program_for_both_problems_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a.in", RIND).write("d/b.in", RING).expect(
        2,
        "floodbench verify d -c 'echo 2'",
        "--problem",
    );
    sandbox.expect(0, "floodbench verify d -c 'echo 2' --problem 2638", "1 grid in");
}

#[test]
fn each_language_is_built_and_a_compile_error_is_shown() {
    for (tool, name, source) in [
        ("rustc", "my main.rs", r#"fn main() { println!("2") }"#),
        ("gcc", "a.c", "#include <stdio.h>\nint main() { puts(\"2\"); }"),
        ("g++", "a.cpp", "#include <cstdio>\nint main() { std::puts(\"2\"); }"),
        (
            "javac",
            "2638.java",
            "public class Main { public static void main(String[] a) { System.out.println(2); } }",
        ),
        ("python3", "a.py", "print(2)"),
    ] {
        let sandbox = Sandbox::new();
        if !sandbox.shell(&format!("command -v {tool}")).output().unwrap().status.success() {
            // Unlike `eprintln!`, this is not hidden when the test passes.
            std::io::Write::write_all(
                &mut std::io::stderr(),
                format!("skipping {name}: no {tool}\n").as_bytes(),
            )
            .unwrap();
            continue;
        }
        let verify = format!("floodbench verify a.in --program '{name}' {PATIENT}");
        sandbox.write("a.in", RIND).write(name, source).expect(0, &verify, "1 AC");
        sandbox.write(name, "this is no program (").expect(2, &verify, "this is no program");
    }
}

//! Files of several cases.

use crate::files::{CRUMB, findings};
use crate::sandbox::{RIND, RING, RING_ANSWER, Sandbox};

#[test]
fn a_post_is_taken_case_by_case() {
    let sandbox = Sandbox::new();
    let broken = RIND.replace("1 0 1", "1 ? 1");
    sandbox.write(
        "post.txt",
        format!(
            "반례 모음\n{RIND}답 2\n\nCase 2\n{CRUMB}Ans: 7\n{broken}\n{RING}output\n{RING_ANSWER}"
        ),
    );
    assert_eq!(
        findings(&sandbox, 1, "post.txt"),
        ["post.txt#1 AC", "post.txt#2 WA", "post.txt#3 INVALID", "post.txt#4 AC"]
    );
    sandbox.expect(
        1,
        "floodbench validate post.txt",
        "post.txt#2: the answer on line 17: expected 1 hour, got 7",
    );
    sandbox.expect(1, "floodbench validate post.txt --problem island", "Left out 2 grids");
    assert_eq!(sandbox.run(0, "floodbench solve post.txt#4"), RING_ANSWER);
    sandbox.expect(2, "floodbench solve post.txt#5", "has 4 cases, and no case 5");
    sandbox.expect(2, "floodbench show post.txt", "only one grid is wanted");
}

#[test]
fn solve_prints_a_posts_answers_in_order_and_verify_reads_them_back() {
    let sandbox = Sandbox::new();
    sandbox.write("post.in", format!("3\n{RIND}{RING}{CRUMB}"));
    let answers = sandbox.run(0, "floodbench solve post.in");
    assert_eq!(answers, format!("2\n{RING_ANSWER}1\n"));
    sandbox.write("post.out", &answers);
    assert_eq!(findings(&sandbox, 0, "post.in"), ["post.in#1 AC", "post.in#2 AC", "post.in#3 AC"]);
    sandbox.write("post.out", answers + "4\n");
    assert_eq!(findings(&sandbox, 1, "post.in")[2], "post.in#3 WA");
}

#[test]
fn shards_of_posts_add_up() {
    let sandbox = Sandbox::new();
    sandbox.write("t/a.in", format!("{RIND}{CRUMB}")).write("t/b.in", RIND);
    for shard in [1, 2] {
        sandbox.run(0, &format!("floodbench verify t --shard {shard}/2 --csv {shard}.csv"));
    }
    sandbox.expect(0, "floodbench report 1.csv 2.csv", "3 grids");
}

#[test]
fn validate_and_verify_count_a_post_in_the_same_words() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "post.txt",
        format!("{RIND}Ans: 2\nOr is it?\nAns: 7\n{CRUMB}ans = 0\n3 3\n[0, 0, 0]\n"),
    );
    for command in ["validate", "verify"] {
        let printed = sandbox.run(1, &format!("floodbench {command} post.txt"));
        assert!(printed.ends_with(": 1 mismatch, 1 invalid.\n"), "{printed}");
        assert!(printed.contains("Note: post.txt, line 16: a label, but no answer"), "{printed}");
    }
}

#[test]
fn a_chosen_problem_is_found_behind_a_large_grid_of_another() {
    let sandbox = Sandbox::new();
    let large = sandbox.run(0, "floodbench generate cheese solid --size 400");
    sandbox.write("post.txt", format!("{large}{RING}...\n.O.\n...\n"));
    assert_eq!(findings(&sandbox, 1, "post.txt --problem island"), ["post.txt#2 WA"]);
}

#[test]
fn fail_fast_stops_within_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("post.in", RIND.repeat(40));
    sandbox.run(1, "floodbench verify post.in -j 1 --fail-fast -c 'puppet append runs x exit 3'");
    assert_eq!(sandbox.read("runs"), "x\n");
}

//! Which file is the stored answer of which grid.

use crate::files::{CRUMB, findings};
use crate::sandbox::{RIND, RING, RING_ANSWER, Sandbox};

#[test]
fn a_wrong_answer_is_found_under_any_name_that_pairs() {
    for (grid, answer) in [
        ("input1.txt", "output1.txt"),
        ("in/1.txt", "out/1.txt"),
        ("in/1.in", "out/1.in"),
        ("in/1", "out/1"),
        ("in/1.txt", "out/1.out"),
        ("Input/input01.txt", "OUTPUT/Output01.TXT"),
        ("inputs/big/1.txt", "expected/big/1.txt"),
        ("1_in.txt", "1_out.txt"),
        ("1.in", "1.sol"),
        ("1.in", "1.expected"),
        ("1.in", "1.in.out"),
        ("1.in", "1.out.txt"),
        ("1.txt", "1.txt.out"),
        ("1.txt", "1_ans.txt"),
        ("01", "01.a"),
        ("task.in.1", "task.out.1"),
        ("task.in.1a", "task.out.1a"),
        ("case1/input.txt", "case1/expected_output.txt"),
        ("case1/in", "case1/out"),
        ("sampleInput1.map", "sampleOutput1.map"),
        ("testinput1.csv", "testoutput1.csv"),
        ("예제입력1.txt", "예제출력1.txt"),
        ("1.in", "1.stdout"),
        ("1.stdin", "1.stdout"),
        ("1.in", "1.ref"),
        ("1.in", "1.ou"),
        // 입력 and 출력, letter by letter.
        (
            "\u{110b}\u{1175}\u{11b8}\u{1105}\u{1167}\u{11a8}1.txt",
            "\u{110e}\u{116e}\u{11af}\u{1105}\u{1167}\u{11a8}1.txt",
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(&format!("t/{grid}"), RIND).write(&format!("t/{answer}"), "99\n");
        let top = grid.split('/').next().unwrap();
        for named in
            ["t".into(), format!("t/{top}"), format!("t/{grid} t/{answer}"), format!("t/{grid}")]
        {
            assert_eq!(
                findings(&sandbox, 1, &named),
                [format!("t/{grid} WA")],
                "{named} with {answer}"
            );
        }
    }
}

#[test]
fn naming_only_an_answer_checks_the_grid_beside_it() {
    let sandbox = Sandbox::new();
    sandbox.write("t/1.in", RIND).write("t/1.out", "99\n").write("t/2.in", "broken");
    assert_eq!(findings(&sandbox, 1, "t/1.out"), ["t/1.in WA"]);
}

#[test]
fn an_answer_never_goes_to_another_grid() {
    for [grid, answer, other_grid, other_answer] in [
        ["hole-in.in", "hole-in.out", "hole-out.in", "hole-out.out"],
        ["hole.in", "hole.out", "hole-in.in", "hole-in.out"],
        ["inside.in", "inside.out", "outside.in", "outside.out"],
        ["inside.txt", "inside.ans", "outside.txt", "outside.ans"],
        ["way.txt", "way.ans", "way-out.txt", "way-out.ans"],
        ["in/1.in", "in/1.out", "out/1.in", "out/1.out"],
        ["1.in", "1.out", "1.txt", "1.txt.out"],
        ["1.txt", "1.txt.out", "1.csv", "1.csv.out"],
        ["1.in", "1.out", "01.in", "01.out"],
        ["1-1.in", "1-1.out", "1_1.in", "1_1.out"],
        ["1.in.1", "1.out.1", "11.in", "11.out"],
        ["a/1.in", "a/1.out", "b/1.in", "b/1.out"],
    ] {
        let sandbox = Sandbox::new();
        sandbox
            .write(grid, RIND)
            .write(answer, "2\n")
            .write(other_grid, CRUMB)
            .write(other_answer, "1\n");
        for named in [grid, other_grid] {
            assert_eq!(findings(&sandbox, 0, named), [format!("{named} AC")]);
        }
        assert_eq!(findings(&sandbox, 0, ".").len(), 2, "{grid}");
    }

    let sandbox = Sandbox::new();
    sandbox.write("u/way.txt", RIND).write("u/way-out.txt", CRUMB);
    sandbox.expect(0, "floodbench validate u", "2 grids: 0 mismatches, 0 invalid");
    sandbox.write("t/1.in", RIND).write("t/1.out", "2\n").write("t/1.txt", CRUMB);
    assert_eq!(findings(&sandbox, 0, "t"), ["t/1.in AC"]);
    assert_eq!(findings(&sandbox, 0, "t/1.txt"), [""; 0]);
    for (name, text) in [("in/1.txt", RIND), ("input/1.txt", CRUMB), ("out/1.txt", "2\n")] {
        sandbox.write(&format!("v/{name}"), text);
    }
    sandbox.expect(1, "floodbench validate v", "could belong to v/in/1.txt or to v/input/1.txt");
    sandbox.write("t/1.input", RIND).write("t/1.ans", "2\n");
    sandbox.expect(
        1,
        "floodbench validate t",
        "t/1.ans: this answer could belong to t/1.in or to t/1.input",
    );
}

#[test]
fn an_answer_without_a_grid_is_a_finding() {
    let sandbox = Sandbox::new();
    sandbox.write("t/in/1.txt", RIND).write("t/out/1.txt", "2\n");
    sandbox
        .write("t/a.out", "2\n")
        .write("t/slurm-12.out", "2\n")
        .write("t/build.out", "All is well\n");
    sandbox.write("t/count.txt", "2\n").write("t/ring.in", RING).write("t/ring.out", RING_ANSWER);
    sandbox.expect(0, "floodbench validate t", "Passed over 4 other files");
    sandbox.expect(0, "floodbench validate t --problem cheese", "Left out 1 grid ");

    sandbox.write("t/out/2.txt", "3\n5\n").write("t/gone.ans", RING_ANSWER);
    assert_eq!(
        findings(&sandbox, 1, "t"),
        ["t/gone.ans INVALID", "t/ring.in AC", "t/in/1.txt AC", "t/out/2.txt INVALID"]
    );
    sandbox.expect(1, "floodbench validate t/in", "t/out/2.txt: an answer without a grid");
    sandbox.run(0, "floodbench validate t/in/1.txt");
}

#[test]
fn a_labelled_answer_reads_like_a_bare_one() {
    let sandbox = Sandbox::new();
    sandbox.write("t/1.in", RIND).write("t/1.out", "Ans: 2\n").write("t/2.out", "Ans: 99\n");
    sandbox.write("t/1.sol", "Ans: 99\n");
    assert_eq!(findings(&sandbox, 1, "t"), ["t/1.in AC", "t/1.in WA", "t/2.out INVALID"]);
}

#[test]
fn a_word_that_only_contains_in_or_out_pairs_nothing() {
    let sandbox = Sandbox::new();
    for name in ["main", "point", "lay", "inline", "inside", "outside"] {
        sandbox.write(&format!("t/{name}.txt"), RIND);
    }
    for name in ["about.txt", "layout.txt", "outer/main.txt", "means.txt"] {
        sandbox.write(&format!("t/{name}"), "99\n");
    }
    sandbox.write("t/outline.txt", "Use BFS.\n");
    sandbox.expect(
        0,
        "floodbench validate t",
        "6 grids had no stored answer.\n6 grids: 0 mismatches, 0 invalid",
    );
}

#[test]
fn whatever_is_named_like_an_answer_is_checked() {
    let sandbox = Sandbox::new();
    sandbox.write("t/1.in", RIND).write("t/1.out", "2\n").write("t/1.solution.txt", "Use BFS.\n");
    sandbox.expect(1, "floodbench validate t", "1.solution.txt: expected 2 hours, got Use BFS.");
}

#[test]
fn two_labelled_answers_in_a_file_are_both_checked() {
    let sandbox = Sandbox::new();
    sandbox.write("1.in", RIND).write("1.out", "Ans: 2\nOr rather\nAns: 7\n");
    sandbox.expect(1, "floodbench validate 1.in", "expected 2 hours, got 7");
}

#[test]
fn a_program_or_our_csv_is_no_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("t/a.in", RIND).write("t/a.out", "\x7fELF\0\0").write("t/input.csv", RIND);
    for _ in 0..2 {
        sandbox.run(0, "floodbench verify t --csv t/results.csv");
    }
    sandbox.write("t/a.out", "99\n");
    assert_eq!(findings(&sandbox, 1, "t"), ["t/a.in WA"]);
}

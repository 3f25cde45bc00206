use crate::sandbox::{RIND, RING, RING_ANSWER, Sandbox};

#[test]
fn solve_prints_exactly_the_judges_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.in", RING).write("rind.in", RIND);
    for solver in ["fast", "reference", "naive"] {
        assert_eq!(
            sandbox.run(0, &format!("floodbench solve ring.in --solver {solver}")),
            RING_ANSWER
        );
        assert_eq!(sandbox.run(0, &format!("floodbench solve --solver {solver} < rind.in")), "2\n");
    }
    sandbox.expect(
        2,
        "sed '3s/#/?/' ring.in > bad.in; floodbench solve bad.in",
        "bad.in: line 3, column 3: stray",
    );
}

#[test]
fn the_standard_recipe_has_no_mismatch() {
    Sandbox::new().expect(0, "floodbench verify --recipe standard", " 0 mismatches, 0 invalid.");
}

#[test]
fn a_wrong_answer_is_wa_and_exit_code_1() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.in", RING);
    let detail = "1 cell differs, at row 4, column 4: expected X, got O";
    sandbox.expect(
        1,
        "floodbench verify ring.in --solver wrong:every-diagonal --csv out.csv",
        detail,
    );
    let rows = ["reference REF ".into(), format!("wrong:every-diagonal WA {detail}")];
    assert_eq!(sandbox.columns("out.csv", "solver verdict detail"), rows);
}

#[test]
fn a_bad_file_is_one_row_and_stored_answers_are_checked() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a.in", "3 3\n...\n").write("d/b.in", RIND).write("d/b.ans", "3\n");
    sandbox
        .write("d/c.in", RING)
        .write("d/c.out", RING_ANSWER)
        .write("d/notes.txt", "Some notes\n");
    sandbox.expect(1, "floodbench verify d --csv out.csv", "Passed over 1 other file");
    let mut rows = sandbox.columns("out.csv", "file solver verdict");
    rows.retain(|row| !row.ends_with("REF"));
    assert_eq!(
        rows,
        [
            "d/a.in  INVALID",
            "d/b.in fast AC",
            "d/b.in stored WA",
            "d/c.in fast AC",
            "d/c.in stored AC"
        ]
    );
}

#[test]
fn naive_skips_a_grid_beyond_its_bound() {
    let sandbox = Sandbox::new();
    sandbox.run(0, "floodbench generate island crowd --size 500 > big.in");
    sandbox.expect(0, "floodbench verify big.in --solver naive", "1 SKIP");
    sandbox.expect(2, "floodbench solve big.in --solver naive", "too much work");
}

#[test]
fn rows_come_in_input_order_at_any_thread_count() {
    let sandbox = Sandbox::new();
    let rows = [1, 7].map(|threads| {
        sandbox
            .run(0, &format!("floodbench verify --recipe cheese-judge -j {threads} --csv out.csv"));
        sandbox.columns("out.csv", "file solver verdict grid_hash")
    });
    assert_eq!(rows[0], rows[1]);
}

#[test]
fn shards_add_up_and_report_notices_when_they_do_not() {
    let sandbox = Sandbox::new();
    sandbox.run(0, "floodbench verify --recipe cheese-judge --csv all.csv");
    sandbox.run(0, "set -e; for k in 1 2 3; do floodbench verify --recipe cheese-judge --shard $k/3 --csv $k.csv; done");
    let mut parts =
        ["1.csv", "2.csv", "3.csv"].map(|csv| sandbox.columns(csv, "file solver")).concat();
    let mut whole = sandbox.columns("all.csv", "file solver");
    parts.sort();
    whole.sort();
    assert_eq!(parts, whole);
    sandbox.run(0, "floodbench report 1.csv 2.csv 3.csv");
    sandbox.expect(
        0,
        "head -5 all.csv > cut.csv; floodbench report cut.csv",
        "holds only 2 of the",
    );
    sandbox.expect(1, "floodbench report 1.csv 3.csv", "shard 2/3 is missing");
    sandbox.expect(1, "floodbench report 1.csv 2.csv 3.csv 1.csv", "shard 1/3 is doubled");
    sandbox.expect(
        1,
        "head -5 3.csv > cut.csv; floodbench report 1.csv 2.csv cut.csv",
        "unfinished",
    );
}

#[test]
fn bench_interleaves_its_runs_and_repeats_short_solves() {
    let sandbox = Sandbox::new();
    sandbox.write("rind.in", RIND).run(0, "floodbench bench rind.in --runs 2 --csv out.csv");
    let rows = ["reference 1 solve", "fast 1 solve", "reference 2 solve", "fast 2 solve"];
    assert_eq!(sandbox.columns("out.csv", "solver run scope"), rows);
    for row in sandbox.rows("out.csv") {
        let [wall, repeats] = ["wall_ns", "repeats"].map(|name| row[name].parse::<u64>().unwrap());
        assert!(wall * repeats >= 200_000, "{row:?}");
    }
}

#[test]
fn bench_runs_built_in_solvers_as_processes_beside_a_program() {
    let sandbox = Sandbox::new();
    sandbox
        .write("rind.in", RIND)
        .run(1, "floodbench bench rind.in --solver fast -c 'echo 7' --runs 1 --csv out.csv");
    assert_eq!(
        sandbox.columns("out.csv", "solver verdict scope"),
        ["reference REF process", "fast AC process", "echo 7 WA process"]
    );
}

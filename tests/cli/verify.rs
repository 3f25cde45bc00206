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
    sandbox.write("bad.in", RING.replacen('#', "?", 1));
    sandbox.expect(2, "floodbench solve bad.in", "bad.in: line 3, column 3: stray");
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
    for shard in 1..=3 {
        sandbox.run(
            0,
            &format!("floodbench verify --recipe cheese-judge --shard {shard}/3 --csv {shard}.csv"),
        );
    }
    let mut parts =
        ["1.csv", "2.csv", "3.csv"].map(|csv| sandbox.columns(csv, "file solver")).concat();
    let mut whole = sandbox.columns("all.csv", "file solver");
    parts.sort();
    whole.sort();
    assert_eq!(parts, whole);
    sandbox.run(0, "floodbench report 1.csv 2.csv 3.csv");
    let cut_short = |csv| {
        sandbox.write("cut.csv", String::from_iter(sandbox.read(csv).split_inclusive('\n').take(5)))
    };
    cut_short("all.csv").expect(1, "floodbench report cut.csv", "holds only 2 of the");
    sandbox.expect(1, "floodbench report 1.csv 3.csv", "shard 2/3 is missing");
    sandbox.expect(1, "floodbench report 1.csv 2.csv 3.csv 1.csv", "shard 1/3 is doubled");
    cut_short("3.csv").expect(1, "floodbench report 1.csv 2.csv cut.csv", "unfinished");
    sandbox.run(
        0,
        "floodbench verify --recipe cheese-judge --shard 3/3 --solver fast,naive --csv 3.csv",
    );
    sandbox.expect(1, "floodbench report 1.csv 2.csv 3.csv", "2.csv lacks runs of naive");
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
        .run(1, "floodbench bench rind.in --solver fast -c 'puppet println 7' --name seven --time-limit 1m --runs 1 --csv out.csv");
    assert_eq!(
        sandbox.columns("out.csv", "solver verdict scope"),
        ["reference REF process", "fast AC process", "seven WA process"]
    );
}

#[test]
fn bench_against_a_solver_ends_on_a_sentence_and_refuses_an_unknown_name_at_once() {
    let sandbox = Sandbox::new();
    sandbox.write("rind.in", RIND);
    let bench = "floodbench bench rind.in -c 'puppet append runs x solve' --name old -c 'puppet solve' --name new --time-limit 1m --runs 3";
    sandbox.expect(2, &format!("{bench} --against odd"), "choose from old, new");
    assert!(!sandbox.path("runs").exists());
    let stdout =
        String::from_utf8(sandbox.try_run(&format!("{bench} --against old")).stdout).unwrap();
    let ending = stdout.trim_end().rsplit("\n\n").next().unwrap();
    assert!(ending.contains("old") && ending.contains("new") && ending.ends_with('.'), "{stdout}");
}

#[test]
fn the_csv_of_a_quick_check_shows_where_reference_ran() {
    let sandbox = Sandbox::new();
    sandbox.write("d/1.in", RING).write("d/1.out", RING_ANSWER).write("d/2.in", RIND);
    sandbox.write("d/3.in", RIND).write("d/3.out", "3\n");
    let quick = "floodbench verify d --quick --csv out.csv";
    sandbox.expect(1, quick, "1 grid had no stored answer");
    let rows = [
        "d/1.in fast REF",
        "d/1.in stored AC",
        "d/2.in reference REF",
        "d/2.in fast AC",
        "d/3.in reference REF",
        "d/3.in fast AC",
        "d/3.in stored WA",
    ];
    assert_eq!(sandbox.columns("out.csv", "file solver verdict"), rows);
    sandbox.expect(1, &format!("{quick} --resume"), "Kept 7 rows");
    assert!(!sandbox.run(1, "floodbench verify d --csv out.csv --resume").contains("Kept"));
}

#[test]
fn the_rows_hold_the_answer_even_when_they_are_resumed() {
    let sandbox = Sandbox::new();
    sandbox.write("d/1.in", RING).write("d/2.in", RIND);
    for command in ["bench d --runs 1", "verify d --quick", "verify d", "verify d --resume"] {
        sandbox.run(0, &format!("floodbench {command} --csv out.csv"));
        assert_eq!(sandbox.columns("out.csv", "answer"), ["1", "1", "2", "2"], "{command}");
    }
    sandbox.run(0, "floodbench verify d/2.in --problem cheese2636 --csv out.csv");
    assert_eq!(sandbox.columns("out.csv", "answer")[0], "1 8");
}

#[test]
fn max_size_scales_a_recipe_and_is_refused_for_files() {
    let sandbox = Sandbox::new();
    for command in ["verify", "bench --runs 1"] {
        sandbox
            .run(0, &format!("floodbench {command} --recipe speed --max-size 12x15 --csv out.csv"));
        assert_eq!(sandbox.columns("out.csv", "rows cols")[0], "12 15");
    }
    sandbox.write("a.in", RIND).expect(2, "floodbench verify a.in --max-size 9", "--max-size");
}

#[test]
fn the_summary_counts_the_grids_that_were_left_out() {
    let sandbox = Sandbox::new();
    sandbox.write("d/1.in", RING).write("d/1.out", RING_ANSWER).write("d/2.in", RIND);
    sandbox.expect(
        0,
        "floodbench verify d --problem cheese",
        "Left out 1 grid of another problem.",
    );
}

#[test]
fn a_simd_level_is_chosen_by_option_or_variable_and_an_empty_variable_is_unset() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", RIND);
    let level_of = |line: &str| {
        sandbox.run(0, &format!("{line} verify a.in --csv out.csv"));
        sandbox.columns("out.csv", "simd").remove(0)
    };
    let levels = floodbench::simd::available();
    for (level, _) in &levels {
        assert_eq!(level_of(&format!("floodbench --simd {level}")), *level);
        assert_eq!(level_of(&format!("FLOODBENCH_SIMD={level} floodbench")), *level);
    }
    assert_eq!(level_of("FLOODBENCH_SIMD= floodbench"), levels[0].0);
    for line in ["--simd mmx solve a.in", "solve a.in --simd mmx", "show a.in --simd mmx"] {
        sandbox.expect(2, &format!("floodbench {line}"), "no SIMD level `mmx`");
    }
    sandbox.expect(0, "floodbench bench --help", "--simd");
    assert!(!sandbox.run(0, "floodbench show --help").contains("--simd"));
}

#[test]
fn the_rows_of_fast_that_a_quick_check_adds_are_not_missed_in_a_plain_one() {
    let sandbox = Sandbox::new();
    let verify = "floodbench verify a.in --solver naive";
    sandbox
        .write("a.in", RIND)
        .run(0, &format!("{verify} --quick --csv old.csv && {verify} --csv new.csv"));
    sandbox.run(0, "floodbench report new.csv --baseline old.csv --threshold 100000000%");
}

#[cfg(unix)]
#[test]
fn unreadable_files_and_link_loops_are_rows() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a.in", RIND);
    for (target, link) in [("gone", "d/b.in"), ("c.in", "d/c.in"), (".", "d/loop")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    let output = sandbox.run(1, "floodbench verify d");
    for cause in
        ["No such file", "Too many levels of symbolic links", "a symbolic link loop", "3 invalid"]
    {
        assert!(output.contains(cause), "{output}");
    }
}

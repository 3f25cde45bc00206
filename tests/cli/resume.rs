//! `verify --resume`

use std::fs;

use crate::sandbox::{RIND, Sandbox, eventually};

const GRIDS: usize = 40;
/// It logs its runs, hangs from the 31st grid on while `hang` exists.
const PROGRAM: &str = "append runs x if exists hang if rows 35 hold hanging hang end end solve";

pub fn verify() -> String {
    format!(
        "PUPPET_STEPS='{PROGRAM}' floodbench verify d -c puppet --name mine --time-limit 10m --csv out.csv"
    )
}

/// A folder of grids with 5 to 44 rows.
pub fn campaign() -> Sandbox {
    let sandbox = Sandbox::new();
    for number in 1..=GRIDS {
        let inside = "0 1 1 1 0\n".repeat(number + 2);
        sandbox.write(
            &format!("d/{number}.in"),
            format!("{} 5\n0 0 0 0 0\n{inside}0 0 0 0 0\n", number + 4),
        );
    }
    sandbox
}

/// A campaign that was killed after 30 grids.
fn killed_campaign() -> Sandbox {
    let sandbox = campaign();
    kill_at_the_hang(&sandbox, "");
    sandbox
}

fn kill_at_the_hang(sandbox: &Sandbox, options: &str) {
    let mut child =
        sandbox.write("runs", "").write("hang", "").start(&format!("{} -j 1 {options}", verify()));
    eventually(|| sandbox.path("hanging").exists());
    child.kill().unwrap();
    child.wait().unwrap();
    fs::remove_file(sandbox.path("hang")).unwrap();
    fs::remove_file(sandbox.path("hanging")).unwrap();
}

/// How often the program runs during a `--resume` that completes the CSV.
pub fn runs_on_resume(sandbox: &Sandbox, options: &str) -> usize {
    sandbox.write("runs", "").run(0, &format!("{} --resume {options}", verify()));
    let rows_of = |number| [format!("d/{number}.in REF"), format!("d/{number}.in AC")];
    assert_eq!(
        sandbox.columns("out.csv", "file verdict"),
        Vec::from_iter((1..=GRIDS).flat_map(rows_of))
    );
    sandbox.read("runs").lines().count()
}

#[test]
fn a_binary_without_arguments_keeps_its_rows() {
    let sandbox = killed_campaign();
    assert_eq!(sandbox.rows("out.csv").len(), 60);
    assert_eq!(runs_on_resume(&sandbox, ""), 10);
    assert_eq!(sandbox.list(""), ["d", "out.csv", "runs"]);
}

#[test]
fn a_command_with_arguments_runs_afresh_while_built_in_solvers_keep_their_rows() {
    let sandbox = campaign();
    let program = "puppet if exists bug if rows 44 println 99 exit 0 end end solve";
    let resume = format!(
        "floodbench verify d --solver fast -c '{program}' --name mine --csv out.csv --resume"
    );
    assert!(!sandbox.run(0, &resume).contains("afresh"));
    let printed = sandbox.write("bug", "").run(1, &resume);
    assert!(printed.contains("Ran mine afresh") && printed.contains("Kept 80 rows"), "{printed}");
}

#[test]
fn a_finished_recipe_keeps_every_row() {
    let sandbox = Sandbox::new();
    let resume = "floodbench verify --recipe cheese-judge --csv out.csv --resume";
    sandbox.run(0, resume);
    let rows = sandbox.columns("out.csv", "file solver wall_ns grid_hash density");
    sandbox.expect(0, resume, &format!("Kept {} rows", rows.len()));
    assert_eq!(sandbox.columns("out.csv", "file solver wall_ns grid_hash density"), rows);
}

#[test]
fn rows_that_still_hold_stay_as_they_are_and_the_rest_follow_them() {
    let sandbox = Sandbox::new();
    sandbox.run(0, "floodbench generate cheese noise --size 9 --count 1200 -o d");
    let resume = "floodbench verify d --csv out.csv --resume";
    sandbox.run(0, &format!("{resume} -j 1"));
    let (whole, names) = (sandbox.read("out.csv"), sandbox.columns("out.csv", "file solver"));
    // A row that was written anew would lose these quotes.
    let whole = whole.replace(",noise,", ",\"noise\",");
    let resume = format!("{resume} -j 2");
    sandbox.write("out.csv", &whole).expect(0, &resume, "Kept 3600 rows");
    assert_eq!(sandbox.read("out.csv"), whole);

    let lines: Vec<_> = whole.split_inclusive('\n').collect();
    for grids in [8, 9, 10, 1100] {
        let start = lines[..=3 * grids].concat();
        sandbox.write("out.csv", start.clone() + lines[3 * grids + 1]);
        sandbox.expect(0, &resume, &format!("Kept {} rows", 3 * grids + 1));
        assert!(sandbox.read("out.csv").starts_with(&start));
        assert_eq!(sandbox.columns("out.csv", "file solver"), names);
    }

    sandbox.write("out.csv", &whole).write("d/0700-cheese-noise-9x9-s700.out", "99");
    sandbox.expect(1, &resume, "Kept 3599 rows");
    assert!(sandbox.read("out.csv").starts_with(&lines[..=3 * 699].concat()));
    assert_eq!(sandbox.columns("out.csv", "file solver"), names);
}

#[test]
fn rows_stay_only_up_to_the_first_that_floodbench_would_not_write() {
    let sandbox = Sandbox::new();
    for number in 1..=3 {
        sandbox.write(&format!("d/a,{number}.in"), RIND);
    }
    let resume = "floodbench verify d --csv out.csv --resume";
    sandbox.run(0, resume);
    let clean = sandbox.read("out.csv");
    // A row that was written anew loses these quotes.
    let quoted = clean.replace(",cheese,", ",\"cheese\",");
    let [clean, quoted] = [&clean, &quoted].map(|csv| Vec::from_iter(csv.split_inclusive('\n')));
    let (start, third, last) = (quoted[..5].concat(), quoted[5], quoted[6]);
    let expected = start.clone() + clean[5] + clean[6];
    for rest in [
        format!("\n{third}{last}"),
        format!("{}{third}{last}", quoted[0]),
        format!("{third}{}", last.replace('\n', "\r\n")),
        format!("{third}{}{last}", last.replace('\n', "\0\0\n")),
    ] {
        sandbox.write("out.csv", start.clone() + &rest).expect(0, resume, "Kept 6 rows");
        assert_eq!(sandbox.read("out.csv"), expected, "{rest:?}");
    }

    for (from, to, cause) in [
        (",AC,", ",OK,", "line 7, column 8 (`verdict`)"),
        ("\n", ",\n", "line 6: 33 fields, not 32"),
    ] {
        let csv = start.clone() + &[third, last].concat().replace(from, to);
        sandbox.write("out.csv", &csv).expect(2, resume, cause);
        assert_eq!(sandbox.read("out.csv"), csv);
    }
}

#[test]
fn kept_rows_follow_the_new_order_of_the_solvers_and_say_how_they_were_measured() {
    for grids in ["d", "--recipe cheese-judge"] {
        let sandbox = Sandbox::new();
        let verify = format!("floodbench verify {grids} --csv out.csv --resume");
        sandbox.write("d/1.in", RIND).run(0, &format!("{verify} --solver fast,naive -j 1"));
        sandbox.expect(0, &format!("{verify} --solver naive,fast -j 2"), "Kept");
        let rows = sandbox.columns("out.csv", "solver threads");
        assert_eq!(rows[..3], ["reference 1", "naive 1", "fast 1"]);
    }
}

#[test]
fn rows_that_were_edited_do_not_stay() {
    let sandbox = Sandbox::new();
    let resume = "floodbench verify d --problem cheese --csv out.csv --resume";
    sandbox.write("d/1.in", RIND).run(0, resume);
    let csv = sandbox.read("out.csv");
    sandbox.write("out.csv", csv.replace(",fast,", ",mine,")).expect(2, resume, "runs of mine");
    sandbox.write("out.csv", csv.replace(",verify,", ",bench,")).expect(2, resume, "not from a");
    sandbox.write("out.csv", csv.replace(",cheese,", ",island,")).run(0, resume);
    assert_eq!(sandbox.read("out.csv"), csv);
    sandbox.write("d/1.in", format!("{RIND}3 3\n...\n.#.\n...\n"));
    sandbox.expect(0, resume, "Left out 1 grid of");
}

#[test]
fn the_rows_of_a_files_last_case_do_not_stand_for_the_whole_file() {
    let sandbox = Sandbox::new();
    let resume = "floodbench verify d --csv out.csv --resume";
    sandbox.write("d/1.in", RIND.repeat(2)).run(0, resume);
    let (csv, names) = (sandbox.read("out.csv"), sandbox.columns("out.csv", "file solver"));
    let others = csv.split_inclusive('\n').filter(|row| !row.contains("#1"));
    sandbox.write("out.csv", others.collect::<String>()).expect(0, resume, "Kept 2 rows");
    assert_eq!(sandbox.columns("out.csv", "file solver"), names);
}

#[test]
fn other_limits_keep_no_rows_of_a_program() {
    assert_eq!(runs_on_resume(&killed_campaign(), "--memory-limit 999"), GRIDS);
}

#[test]
fn a_second_kill_loses_nothing() {
    let sandbox = killed_campaign();
    let csv = sandbox.read("out.csv");
    // These line ends make it write the CSV anew.
    sandbox.write("out.csv", csv.replace('\n', "\r\n"));
    kill_at_the_hang(&sandbox, "--resume");
    // As if the kill had come when only the header was written anew.
    sandbox.write("out.csv", csv.split_inclusive('\n').next().unwrap());
    assert_eq!(runs_on_resume(&sandbox, ""), 10);
}

#[test]
fn a_torn_line_a_changed_grid_and_a_changed_answer_are_done_again() {
    let sandbox = Sandbox::new();
    let resume = "floodbench verify d --csv out.csv --resume";
    sandbox.write("d/1.in", RIND).write("d/1.out", "2").write("d/2.in", RIND).run(0, resume);
    let csv = sandbox.read("out.csv");
    sandbox.write("out.csv", &csv[..csv.len() - 2]).expect(0, resume, "Kept 4 rows");
    sandbox.write("d/2.in", RIND.replace("1 0 1", "1 1 1")).expect(0, resume, "Kept 3 rows");
    sandbox.write("d/1.out", "7").expect(1, resume, "expected 2 hours, got 7");
}

#[test]
fn another_batch_is_refused_and_the_csv_stays_whole() {
    let sandbox = campaign();
    sandbox.run(0, "floodbench verify d --solver fast,naive --csv out.csv");
    let whole = sandbox.read("out.csv");
    for other in
        ["d --solver fast,naive --shard 1/8", "d/1.in --solver fast,naive", "d --solver fast"]
    {
        sandbox.expect(
            2,
            &format!("floodbench verify {other} --csv out.csv --resume"),
            "is not in this batch",
        );
        assert_eq!(sandbox.read("out.csv"), whole);
    }
}

#[test]
fn a_csv_that_was_saved_with_padding_or_joined_resumes_like_a_clean_one() {
    let sandbox = Sandbox::new();
    let resume = "floodbench verify d --solver wrong:hour-late --csv out.csv --resume";
    sandbox.write("d/1.in", RIND).write("d/2.in", RIND).run(1, resume);
    let csv = sandbox.read("out.csv");
    let lines: Vec<_> = csv.split_inclusive('\n').collect();
    for saved in [
        csv.replace(',', ", "),
        csv.replace('\n', "\r\n   \r\n"),
        format!("\u{feff}{}\u{feff}{}{}", lines[..3].concat(), lines[0], lines[3..].concat()),
    ] {
        sandbox.write("out.csv", saved).expect(1, resume, "Kept 4 rows");
    }
}

#[test]
fn a_bad_value_gets_its_line_and_column() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", RIND).run(0, "floodbench verify a.in --csv out.csv");
    let csv = sandbox.read("out.csv");
    for (from, to, place) in [
        (",AC,", ",OK,", "line 4, column 8 (`verdict`)"),
        (",5,5,fast", ",5,five,fast", "line 4, column 5 (`cols`)"),
    ] {
        sandbox.write("out.csv", format!("\n{}", csv.replace(from, to)));
        sandbox.expect(2, "floodbench verify a.in --csv out.csv --resume", place);
        sandbox.expect(2, "floodbench report out.csv", place);
    }
}

#[test]
fn a_csv_with_a_column_of_the_users_own_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", RIND).run(0, "floodbench verify a.in --csv out.csv");
    let graded = sandbox.read("out.csv").replace('\n', ",grade\n");
    sandbox.write("out.csv", &graded).expect(
        2,
        "floodbench verify a.in --csv out.csv --resume",
        "`grade`",
    );
    sandbox.expect(2, "floodbench verify a.in --csv out.csv", "`grade`, which would be lost");
    assert_eq!(sandbox.read("out.csv"), graded);
}

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Write};
use std::time::{Duration, UNIX_EPOCH};

use floodbench::PROBLEMS;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::languages::has;
use crate::sandbox::{RIND, Sandbox, eventually};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const CHEESE: &str = "floodbench package cheese --max-size 12";

/// A few grids of a problem in the folder `d`, among them some that tell the wrong submissions.
fn with_tests(problem: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let recipe =
        "families = 'rings'\nsizes = '14x17'\nparams.corners = ['whole', 'diagonal', 'broken']";
    sandbox.write("r.toml", format!("[[cases]]\nproblems = '{problem}'\n{recipe}"));
    sandbox.run(0, "floodbench generate --recipe r.toml -o d");
    sandbox
}

#[test]
fn every_problems_package_is_whole_and_strictly_valid() {
    for problem in PROBLEMS {
        let sandbox = Sandbox::new();
        let printed =
            sandbox.run(0, &format!("floodbench package {problem} --max-size 20x30 -o p"));
        assert!(printed.contains("with 2 samples") && !printed.contains("No test"), "{printed}");
        sandbox.expect(0, "floodbench validate --strict --max-size 20x30 p/data", " 0 invalid");

        let statement = sandbox.read("p/problem_statement/problem.en.tex");
        assert!(statement.contains(r"R \le 20$") && statement.contains(r"C \le 30$"));
        assert!(statement.contains(&format!("problem {} on Baekjoon", problem.number().unwrap())));
        for (name, bytes) in sandbox.contents("p") {
            assert!(!bytes.contains(&b'@'), "{name} has a word that was not filled in");
            if name.ends_with(".in") {
                assert!(!floodbench::Puzzle::read(&bytes[..]).unwrap().grid().is_blank(), "{name}");
            }
        }
    }
}

#[test]
fn accepted_submissions_pass_and_wrong_ones_fail_where_their_mistakes_do() {
    if !has("g++") || !has(PYTHON) {
        return;
    }
    for problem in PROBLEMS {
        let sandbox = with_tests(problem.name);
        sandbox.run(0, &format!("floodbench package {problem} d -o p"));
        let verify = "floodbench verify p/data --time-limit 1m";
        sandbox.run(0, &format!("{verify} --program p/submissions/accepted"));

        let wrong = sandbox.list("p/submissions/wrong_answer");
        assert_eq!(wrong.len(), 2);
        for file in wrong {
            let mistake = file.trim_end_matches(".py").replace('_', "-");
            let program = format!("--program p/submissions/wrong_answer/{file}");
            sandbox.run(1, &format!("{verify} {program} --csv program.csv"));
            sandbox.run(1, &format!("{verify} --solver wrong:{mistake} --csv mistake.csv"));
            let verdicts = |csv| sandbox.columns(csv, "file verdict");
            assert_eq!(verdicts("program.csv"), verdicts("mistake.csv"), "{problem} {mistake}");
        }
    }
}

#[test]
fn the_validator_accepts_only_the_exact_form_within_the_limit() {
    if !has(PYTHON) {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.run(0, "floodbench package cheese --max-size 5x6 -o p");
    let tall = RIND.replacen("5 5", "6 5", 1) + "0 0 0 0 0\n";
    for (input, code) in [
        (RIND.into(), 42),
        (tall, 43),
        (RIND.replace('\n', "\r\n"), 43),
        (RIND.replace('1', "0"), 43),
        (RIND.replace("0 1 0 1 0", "0 1 0 1 1"), 43),
        (RIND.replace("0 1 0 1 0", "0 1 2 1 0"), 43),
        (format!("0{RIND}"), 43),
        (format!("{RIND}\n"), 43),
    ] {
        sandbox.write("a.in", input);
        sandbox.run(code, &format!("{PYTHON} p/input_validators/validate.py < a.in"));
    }
}

#[test]
fn a_zip_has_the_folders_files_and_the_same_bytes_every_time() {
    let sandbox = Sandbox::new();
    sandbox.run(0, &format!("{CHEESE} -o p && {CHEESE} -j 1 -o a.zip && {CHEESE} -j 5 -o b.zip"));
    assert_eq!(sandbox.list(""), ["a.zip", "b.zip", "p"]);
    let files = sandbox.contents("");
    assert!(files["a.zip"] == files["b.zip"]);

    let mut archive = ZipArchive::new(File::open(sandbox.path("a.zip")).unwrap()).unwrap();
    let mut unpacked = BTreeMap::new();
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).unwrap();
        assert_eq!(file.last_modified().unwrap().year(), 1980);
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        unpacked.insert(file.name().unwrap().into_owned(), bytes);
    }
    assert!(unpacked == sandbox.contents("p"));
}

#[test]
fn a_zip_replaces_only_an_untouched_package() {
    let sandbox = Sandbox::new();
    let package = format!("{CHEESE} -o a.zip");
    sandbox.write("a.zip", "mine").expect(2, &package, "is not a floodbench package");
    sandbox.run(0, &format!("{package} --force && {package}"));

    let file = File::options().read(true).write(true).open(sandbox.path("a.zip")).unwrap();
    let mut archive = ZipWriter::new_append(file).unwrap();
    archive.start_file("problem.pdf", SimpleFileOptions::default()).unwrap();
    archive.write_all(b"mine").unwrap();
    archive.finish().unwrap();
    let added = format!("a.zip{}problem.pdf", std::path::MAIN_SEPARATOR);
    sandbox.expect(2, &package, &format!("{added} was not written by floodbench"));
    sandbox.expect(0, &format!("{package} --force"), &format!("Kept {added}"));
    assert!(
        ZipArchive::new(File::open(sandbox.path("a.zip")).unwrap())
            .unwrap()
            .by_name("problem.pdf")
            .is_ok()
    );
}

#[test]
fn a_folder_is_replaced_only_if_untouched_and_force_deletes_nothing_of_the_users() {
    let sandbox = with_tests("cheese");
    let package = "floodbench package cheese d -o p";
    sandbox.run(0, &format!("{CHEESE} -o p && {package} && floodbench package cheese d -o fresh"));
    let mut expected = sandbox.contents("fresh");
    assert!(sandbox.contents("p") == expected);

    sandbox.write("p/submissions/accepted/mine.c", "mine").expect(
        2,
        package,
        "mine.c was not written",
    );
    sandbox.write("p/problem.yaml", "name: Mine\n").expect(
        2,
        package,
        "problem.yaml was edited since",
    );
    let printed = sandbox.run(0, &format!("{package} --force"));
    assert!(printed.contains("mine.c, which you added or edited"), "{printed}");
    assert!(printed.contains("problem.yaml, which you had edited"), "{printed}");
    expected.insert("submissions/accepted/mine.c".into(), "mine".into());
    assert!(sandbox.contents("p") == expected);
}

#[test]
fn packaging_again_leaves_unchanged_files_alone() {
    let sandbox = Sandbox::new();
    sandbox.run(0, &format!("{CHEESE} -o p"));
    let path = sandbox.path("p/input_validators/validate.py");
    let long_ago = UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    File::options().write(true).open(&path).unwrap().set_modified(long_ago).unwrap();
    sandbox.run(0, &format!("{CHEESE} -o p --time-limit 2s"));
    assert_eq!(path.metadata().unwrap().modified().unwrap(), long_ago);
}

#[test]
fn a_killed_package_can_be_run_again_and_leaves_no_drafts() {
    for (output, drafts) in
        [("p", "p/floodbench-draft-files"), ("p.zip", ".p.zip.drafts/floodbench-draft-files")]
    {
        let sandbox = Sandbox::new();
        sandbox.write("r.toml", "[[cases]]\nfamilies = 'noise'\nsizes = 100\ncount = 1000000");
        let mut child =
            sandbox.start(&format!("floodbench package cheese --recipe r.toml -o {output}"));
        eventually(|| sandbox.path(drafts).exists());
        child.kill().unwrap();
        child.wait().unwrap();
        sandbox.run(0, &format!("{CHEESE} -o {output}"));
        assert_eq!(sandbox.list(""), [output, "r.toml"]);
        assert!(!sandbox.path(drafts).exists());
    }
}

#[test]
fn a_folder_of_other_files_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("p/notes.txt", "mine").expect(
        2,
        &format!("{CHEESE} -o p"),
        "is not a floodbench package",
    );
    assert_eq!(sandbox.list("p"), ["notes.txt"]);
    sandbox.write("p/problem.yaml", "mine");
    sandbox.expect(2, &format!("{CHEESE} -o p --force"), "problem.yaml is in the way");
    assert_eq!(sandbox.list("p"), ["notes.txt", "problem.yaml"]);
}

#[test]
fn the_limits_suit_domjudge_and_python_is_there_only_if_it_can_keep_to_them() {
    let sandbox = with_tests("cheese");
    let package = "floodbench package cheese d -o p --max-size 2000";
    sandbox.expect(0, package, "Left out the accepted Python solution");
    assert_eq!(sandbox.list("p/submissions/accepted"), ["linear.cpp"]);
    assert!(sandbox.read("p/problem.yaml").contains("memory: 256"));

    sandbox.run(0, &format!("{package} --time-limit 8s --memory-limit 512"));
    assert!(sandbox.read("p/problem.yaml").contains("memory: 512"));
    assert_eq!(sandbox.read("p/domjudge-problem.ini").trim(), "timelimit = 8");
    let files = sandbox.contents("p");
    let scripts: Vec<_> = files.iter().filter(|(name, _)| name.ends_with(".py")).collect();
    assert_eq!(scripts.len(), 4);
    assert!(scripts.iter().all(|(_, text)| text.starts_with(b"#!/usr/bin/env python3\n")));
    sandbox.expect(2, &format!("{package} --memory-limit 128"), "at least 256 MB");
}

#[test]
fn another_test_or_limit_gives_another_uuid() {
    let sandbox = with_tests("cheese");
    let uuid = |arguments: &str| {
        sandbox.run(0, &format!("floodbench package cheese {arguments} -o p"));
        sandbox.read("p/problem.yaml").lines().nth(1).unwrap().to_owned()
    };
    let first = uuid("d");
    sandbox.write("more.in", RIND.replace("0 1 0 1 0", "0 1 0 0 0"));
    assert_ne!(uuid("d --time-limit 2s"), first);
    assert_eq!(uuid("d"), first);
    assert_ne!(uuid("d more.in"), first);
}

#[test]
fn own_samples_are_used_and_a_submission_that_would_pass_is_left_out() {
    let sandbox = Sandbox::new();
    sandbox.run(0, "floodbench generate cheese solid --sample -o d");
    sandbox.run(0, "floodbench generate cheese solid --size 9 -o d");
    sandbox.expect(0, "floodbench package cheese d -o p", "No test catches wrong:holes-count");
    assert_eq!(sandbox.list("p/data/sample")[0], "001-cheese-solid-20x20-s1.ans");
    assert_eq!(sandbox.list("p/submissions"), ["accepted"]);
}

#[test]
fn a_bad_test_is_named_and_nothing_is_written() {
    let sandbox = with_tests("cheese");
    sandbox.expect(2, "floodbench package cheese d --max-size 15 -o p", "001-cheese-rings");
    sandbox.write("d/own.in", RIND).write("d/own.out", "9\n");
    sandbox.expect(2, "floodbench package cheese d -o p.zip", "own.out: expected 2 hours, got 9");
    assert_eq!(sandbox.list(""), ["d", "r.toml"]);
}

#[test]
fn a_package_takes_no_added_case() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", RIND).run(0, &format!("{CHEESE} -o pk"));
    for folder in ["pk", "pk/data/secret"] {
        sandbox.expect(2, &format!("floodbench add a.in -o {folder}"), "belongs to a package");
    }
    sandbox.expect(2, &format!("{CHEESE} pk -o pk --force"), "would overwrite the input");
}

#[test]
fn an_own_case_in_a_package_is_deleted_only_if_it_is_among_the_new_tests() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("tests/stored/0.2.0/package", "pk");
    let only_copy = sandbox.read("pk/data/secret/002-cheese-only-5x5.in");
    let holds_it = || sandbox.contents("pk").values().any(|bytes| *bytes == only_copy.as_bytes());
    sandbox.expect(2, "floodbench package cheese -o pk --force", "may be the only copy");
    sandbox
        .run(0, "floodbench add pk/data -o tests && floodbench package cheese tests -o pk --force");
    assert!(holds_it());
    sandbox.expect(2, "floodbench package cheese -o pk --force", "may be the only copy");
    assert!(holds_it());
}

#[test]
fn a_sample_that_equals_a_test_stays_a_sample() {
    let sandbox = with_tests("cheese");
    sandbox.write("t/1.in", RIND).write("t/sample-1.in", RIND);
    sandbox.expect(0, "floodbench package cheese d t -o p", "with 1 sample and 3 secret cases");
    assert_eq!(sandbox.read("p/data/sample/001-cheese-1-5x5.in"), RIND);
}

use std::fs;

use floodbench::PROBLEMS;
use floodbench::corpus::CorpusWriter;
use floodbench::files::Guard;

use crate::sandbox::{Sandbox, eventually};

const MANIFEST: &str = "d/.floodbench-manifest.csv";
const SWISS: &str = "floodbench generate cheese swiss --count 3 -o d";

#[test]
fn noise_misses_mistakes_and_the_suggested_commands_close_the_gaps() {
    for problem in PROBLEMS {
        let sandbox = Sandbox::new();
        sandbox.run(0, &format!("floodbench generate {problem} noise --size 10 --count 50 -o d"));
        let audit = sandbox.run(1, "floodbench audit d");
        for command in audit.lines().filter(|line| line.starts_with("  floodbench generate")) {
            sandbox.run(0, &format!("{command} -o d"));
        }
        sandbox.run(0, "floodbench audit d");
    }
}

#[test]
fn a_corpus_has_the_same_bytes_at_any_thread_count() {
    let generate = "floodbench generate --recipe cheese-judge";
    let sandbox = Sandbox::new();
    sandbox.run(0, &format!("{generate} -j 1 -o a && {generate} -j 5 -o b"));
    assert!(sandbox.contents("a") == sandbox.contents("b"));
}

#[test]
fn verify_reads_each_layout_with_its_answers_and_families() {
    for (layout, folder, first) in [
        ("oj", "d", "001-cheese-swiss-20x20-s1.in"),
        ("kattis", "d/data/secret", "001-cheese-swiss-20x20-s1.desc"),
        ("polygon", "d/tests", "01.a"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(0, &format!("{SWISS} --layout {layout}"));
        assert!(sandbox.list(folder).contains(&first.into()));
        assert_eq!(sandbox.path("d/floodbench-manifest.csv").exists(), layout == "kattis");
        assert!(
            !sandbox
                .run(0, &format!("floodbench verify {folder} --csv out.csv"))
                .contains("Passed over")
        );
        assert_eq!(
            sandbox.columns("out.csv", "family solver verdict")[6..],
            ["swiss reference REF", "swiss fast AC", "swiss stored AC"]
        );
    }
}

#[test]
fn more_cases_are_appended_in_the_folders_layout_and_known_ones_are_not_repeated() {
    let sandbox = Sandbox::new();
    sandbox.run(0, &format!("{SWISS} --layout polygon"));
    let first = sandbox.read("d/tests/01");
    sandbox.expect(
        0,
        &format!("{SWISS} --seed 3"),
        "Wrote 2 cases to d. 1 was there already. The folder also holds 2 earlier cases.",
    );
    assert_eq!(sandbox.read("d/tests/01"), first);
    assert_eq!(sandbox.list("d/tests").join(" "), "01 01.a 02 02.a 03 03.a 04 04.a 05 05.a");
    assert_eq!(sandbox.columns(MANIFEST, "seed"), ["1", "2", "3", "4", "5"]);
}

#[test]
fn duplicates_are_left_out() {
    Sandbox::new().expect(
        0,
        "floodbench generate cheese solid --count 3 -o d",
        "Wrote 1 case to d. Left out 2 duplicates.",
    );
}

#[test]
fn edited_and_foreign_files_are_overwritten_only_with_force() {
    let sandbox = Sandbox::new();
    let name = "d/002-cheese-swiss-20x20-s2.out";
    sandbox.write(name, "mine").expect(2, SWISS, "was not written by floodbench");
    assert_eq!(sandbox.list("d").len(), 1);
    sandbox.run(0, &format!("{SWISS} --force && {SWISS}"));
    sandbox.write(name, "edited").expect(2, SWISS, "was edited since");
    assert_eq!(sandbox.read(name), "edited");
}

#[test]
fn strict_validation_names_the_line_and_the_rule() {
    let sandbox = Sandbox::new();
    for (text, rule) in [
        ("3 3\r\n...\r\n.#.\r\n...\r\n", "line 1, column 4: a carriage return"),
        ("3 3\n...\n.#. \n...\n", "line 3, column 4: nothing may trail"),
        ("3 3\n...\n.#.\n...", "line 4, column 4: the last line must end with a newline"),
        ("3 3\n...\n...\n...\n", "at least one '#'"),
        ("3 3\n0 0 0\n0 1 0\n0 0 0\n", "line 1: the judge allows sides of 5 to 100"),
    ] {
        sandbox.write("a.in", text).run(0, "floodbench validate a.in");
        sandbox.expect(1, "floodbench validate --strict a.in", rule);
    }
}

/// The files in tests/stored were written by version 0.1.0, and must stay readable as they are.
#[test]
fn stored_corpora_recipes_and_csvs_still_open() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("tests/stored", ".");
    sandbox.run(0, "floodbench verify corpus --csv new.csv");
    assert_eq!(
        sandbox.columns("new.csv", "file family params seed grid_hash verdict"),
        sandbox.columns("verify.csv", "file family params seed grid_hash verdict")
    );
    sandbox.run(0, "floodbench generate --recipe recipe.toml -o again");
    assert!(sandbox.contents("corpus") == sandbox.contents("again"));
    sandbox.expect(0, "floodbench generate --recipe recipe.toml -o corpus", "2 were there already");
    assert!(sandbox.contents("corpus") == sandbox.contents("again"));
    sandbox.expect(0, "floodbench report verify.csv", "2 grids: 0 mismatches");
}

#[test]
fn what_version_0_2_0_wrote_still_opens() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("tests/stored/0.2.0", ".");
    sandbox.run(0, "floodbench verify corpus --quick --csv new.csv");
    let columns = "file problem family params seed grid_hash solver verdict";
    assert_eq!(sandbox.columns("new.csv", columns), sandbox.columns("verify.csv", columns));
    sandbox.run(0, "floodbench verify corpus --quick --csv verify.csv --resume");
    sandbox.expect(0, "floodbench report bench.csv", "3 grids: 0 mismatches");

    let before = sandbox.contents("corpus");
    sandbox.expect(0, "floodbench generate --recipe recipe.toml -o corpus", "2 were there already");
    assert!(sandbox.contents("corpus") == before);

    sandbox.expect(0, "floodbench validate --strict package/data", "4 grids");
    sandbox.expect(0, "floodbench validate --strict package.zip", "3 grids");
    sandbox.run(0, "floodbench package cheese --recipe recipe.toml -o package.zip");
}

#[test]
fn each_layout_keeps_its_samples_apart_and_verify_reads_them() {
    for (layout, sample, test) in [
        ("oj", "sample-001-cheese-solid-20x20-s1.in", "001-cheese-swiss-20x20-s1.in"),
        (
            "kattis",
            "data/sample/001-cheese-solid-20x20-s1.in",
            "data/secret/001-cheese-swiss-20x20-s1.in",
        ),
        ("polygon", "statements/english/example.01", "tests/01"),
    ] {
        let sandbox = Sandbox::new();
        sandbox
            .run(0, &format!("floodbench generate cheese solid --sample --layout {layout} -o d"));
        sandbox.run(0, SWISS);
        let files = sandbox.contents("d");
        assert!(files.contains_key(sample) && files.contains_key(test), "{:?}", files.keys());

        sandbox.run(0, "floodbench verify d --csv out.csv");
        let rows = sandbox.columns("out.csv", "family solver verdict");
        assert!(rows.contains(&"solid stored AC".into()), "{layout}: {rows:?}");
    }
}

#[test]
fn moved_and_renamed_cases_are_recognised_and_the_manifest_follows_them() {
    let sandbox = Sandbox::new();
    sandbox.run(0, SWISS);
    fs::create_dir(sandbox.path("d/easy")).unwrap();
    for (old, new) in [
        ("001-cheese-swiss-20x20-s1", "easy/001-cheese-swiss-20x20-s1"),
        ("002-cheese-swiss-20x20-s2", "easy/holes"),
    ] {
        for ending in ["in", "out"] {
            let path = |name| sandbox.path(&format!("d/{name}.{ending}"));
            fs::rename(path(old), path(new)).unwrap();
        }
    }
    sandbox.expect(0, SWISS, "Wrote 0 cases to d. 3 were there already.");
    assert_eq!(
        sandbox.columns(MANIFEST, "answer"),
        ["easy/001-cheese-swiss-20x20-s1.out", "easy/holes.out", "003-cheese-swiss-20x20-s3.out"]
    );
}

#[test]
fn a_deleted_case_comes_back_under_its_name_and_not_from_a_corpus_within() {
    let sandbox = Sandbox::new();
    sandbox.run(0, &format!("{SWISS} && {SWISS}/copy"));
    let whole = sandbox.contents("d");
    fs::remove_file(sandbox.path("d/002-cheese-swiss-20x20-s2.in")).unwrap();
    sandbox.expect(0, SWISS, "Wrote 1 case to d.");
    assert!(sandbox.contents("d") == whole);
}

#[test]
fn a_second_writer_is_refused_until_the_first_is_done() {
    let sandbox = Sandbox::new();
    let first = CorpusWriter::open(&sandbox.path("d"), None, Guard::default()).unwrap();
    sandbox.write("a.txt", "0 1\n1 0\n");
    for second in [SWISS, "floodbench add a.txt -o d", "floodbench package cheese -o d"] {
        sandbox.expect(2, second, "another floodbench is writing to d");
    }
    drop(first);
    sandbox.run(0, SWISS);
    assert_eq!(sandbox.list("d").len(), 7);
}

#[test]
fn after_a_kill_the_manifest_lists_every_case_and_a_rerun_completes_the_corpus() {
    let generate = "floodbench generate cheese noise --count 1500 -o";
    let sandbox = Sandbox::new();
    let mut child = sandbox.start(&format!("{generate} d"));
    eventually(|| sandbox.path("d/0002-cheese-noise-20x20-s2.out").exists());
    child.kill().unwrap();
    child.wait().unwrap();

    let manifest = sandbox.read(MANIFEST);
    let mut inputs = sandbox.list("d").into_iter().filter(|name| name.ends_with(".in"));
    assert!(inputs.all(|name| manifest.contains(&name)));
    sandbox.run(0, &format!("{generate} d && {generate} whole"));
    assert!(sandbox.contents("d") == sandbox.contents("whole"));
}

#[test]
fn half_a_row_at_the_end_of_a_manifest_costs_no_other_row() {
    let sandbox = Sandbox::new();
    sandbox.run(0, SWISS);
    sandbox.write(MANIFEST, sandbox.read(MANIFEST) + "004-cheese-swiss-20x20-s4.in,che");
    sandbox.run(0, &format!("{SWISS} --seed 2"));
    assert_eq!(sandbox.columns(MANIFEST, "seed"), ["1", "2", "3", "4"]);
}

#[test]
fn a_file_that_only_has_the_name_of_a_manifest_is_not_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write(MANIFEST, "my notes").expect(2, SWISS, "is not a manifest");
    assert_eq!(sandbox.read(MANIFEST), "my notes");
}

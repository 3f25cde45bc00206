//! Several programs at once: marking them, and auditing a corpus with them.

use std::io::{Cursor, Write};

use zip::CompressionMethod;
use zip::write::SimpleFileOptions;

use crate::languages::has;
use crate::sandbox::{FLOODBENCH, RIND, Sandbox};
use crate::zips::zip_of;

const RIGHT: &str = "-c 'puppet solve' --name right";
const WRONG: &str = "-c 'puppet solve-with wrong:holes-count' --name wrong";

fn with_tests() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(0, "floodbench generate cheese swiss --size 12 --count 6 --param radius=1 -o t");
    sandbox
}

fn row_of<'a>(output: &'a str, program: &str) -> &'a str {
    output.lines().find(|line| line.starts_with(program)).expect(output)
}

#[test]
fn each_program_gets_one_row_with_its_known_mistake_in_the_summary_and_the_report() {
    let sandbox = with_tests();
    let summary =
        sandbox.run(1, &format!("floodbench verify t {RIGHT} {WRONG} --time-limit 1m --csv v.csv"));
    for output in [summary, sandbox.run(1, "floodbench report v.csv")] {
        assert!(row_of(&output, "right").contains(" 6/6 "), "{output}");
        assert!(row_of(&output, "wrong").contains("wrong:holes-count"), "{output}");
    }
}

#[test]
fn fail_fast_skips_the_rest_for_that_program_only() {
    let sandbox = with_tests();
    let crash = "-c 'puppet append runs x exit 3' --name crash";
    sandbox.run(
        1,
        &format!(
            "floodbench verify t {crash} {RIGHT} --time-limit 1m --fail-fast -j 1 --csv v.csv"
        ),
    );
    let rows = sandbox.columns("v.csv", "solver verdict");
    let count = |row: &str| rows.iter().filter(|other| *other == row).count();
    assert_eq!(["crash RTE", "crash SKIP", "right AC"].map(count), [1, 5, 6]);
    assert_eq!(sandbox.read("runs").lines().count(), 1);
}

/// Under Wine there is no Rust compiler.
#[cfg(unix)]
#[test]
fn in_a_folder_a_source_that_does_not_compile_is_a_row_and_so_is_another_file() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.in", RIND)
        .write("subs/notes.txt", "Hello")
        .write("subs/broken.rs", "fn main( {");
    sandbox.write("subs/more/right.rs", r#"fn main() { println!("2") }"#);
    sandbox.run(1, "floodbench verify a.in --program subs --time-limit 1m --csv v.csv");
    assert_eq!(
        sandbox.columns("v.csv", "solver verdict")[1..],
        ["subs/broken.rs CE", "subs/more/right.rs AC", "subs/notes.txt CE"]
    );
    sandbox.expect(2, "floodbench verify a.in --program subs/broken.rs", "does not compile");
    sandbox.expect(
        2,
        "floodbench verify a.in --program subs/broken.rs subs/more/right.rs",
        "source file",
    );
}

/// Each row's program, verdict and detail.
fn marks(sandbox: &Sandbox, class: &str) -> Vec<String> {
    let verify = format!("floodbench verify a.in --program {class} --time-limit 1m --csv v.csv");
    sandbox.write("a.in", RIND).run(1, &verify);
    let rows = sandbox.columns("v.csv", "solver verdict detail");
    rows[1..].iter().map(|row| row.trim_end().into()).collect()
}

#[test]
fn every_student_has_a_row_and_no_helper_has_one() {
    if !has("g++") || !has("python3") || !has("node") {
        return;
    }
    let sandbox = Sandbox::new();
    let main =
        "#include <cstdio>\n#include \"solver.h\"\nint main() { std::printf(\"%d\", two()); }";
    for (name, text) in [
        ("ahn/main.cpp", main),
        ("ahn/solver.h", "int two();"),
        ("ahn/solver.cpp", "// Called by main().\nint two() { return 2; }"),
        ("ahn/build/CMakeFiles/id.cpp", "int main() {}"),
        ("bae/main.py", "from tools import (\n  hours)\nprint(hours.TWO)"),
        ("bae/tools/__init__.py", ""),
        ("bae/tools/hours.py", "TWO = 2"),
        ("cho/a.js", "console.log(require('./lib/two.js'))"),
        ("cho/lib/two.js", "module.exports = 2"),
        ("common.h", ""),
        ("han/Program.cs", ""),
        ("kim.pdf", ""),
        ("lee/solver.cpp", "int two() { return 2; }"),
        ("oh/report.hwp", ""),
        ("park/.DS_Store", ""),
    ] {
        sandbox.write(&format!("c/{name}"), text);
    }
    assert_eq!(
        marks(&sandbox, "c"),
        [
            "c/ahn/main.cpp AC",
            "c/bae/main.py AC",
            "c/cho/a.js AC",
            "c/han CE floodbench cannot build C#: build it yourself, and give its command with -c",
            "c/kim.pdf CE no program: it is not a source file, a folder or a zip",
            "c/lee CE no program: it holds no source with a `main`, only solver.cpp",
            "c/oh CE no program: it holds no source file, only report.hwp",
            "c/park CE no program: it is empty",
        ]
    );
}

#[test]
fn a_class_may_be_a_zip_of_zips_and_is_resumed_like_a_folder() {
    if !has("python3") {
        return;
    }
    let program = [("../main.py", "from two import *\nprint(TWO)"), ("two.py", "TWO = 2")];
    let student = zip_of(&program, CompressionMethod::Deflated);
    let mut class = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in
        [("1/김.zip", &student[..]), ("1/lee/work.zip", &student), ("1/oh.zip", b"junk")]
    {
        class.start_file(name, SimpleFileOptions::default()).unwrap();
        class.write_all(bytes).unwrap();
    }
    class.add_directory("1/park/", SimpleFileOptions::default()).unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("c.zip", class.finish().unwrap().into_inner());
    let rows = marks(&sandbox, "c.zip");
    assert_eq!(
        [&rows[0], &rows[2], &rows[3]],
        [
            "c.zip/1/lee/work.zip/main.py AC",
            "c.zip/1/park CE no program: it is empty",
            "c.zip/1/김.zip/main.py AC"
        ]
    );
    assert!(
        rows[1].starts_with("c.zip/1/oh.zip CE no program: the zip cannot be read"),
        "{rows:?}"
    );

    let verify = "floodbench verify a.in --program c.zip --time-limit 1m --csv";
    sandbox.expect(1, &format!("{verify} v.csv --resume"), "Kept 5 rows");
    sandbox.expect(2, &format!("{verify} c.zip --force"), "would overwrite the input");
}

#[test]
fn labels_that_do_not_match_the_programs_are_refused() {
    let sandbox = with_tests();
    sandbox.expect(
        2,
        &format!("floodbench verify t -c 'puppet exit 1' {RIGHT}"),
        "2 programs and 1 label",
    );
    sandbox.expect(
        2,
        &format!("floodbench verify t {RIGHT} --name extra"),
        "more labels than programs",
    );
    sandbox.expect(
        2,
        &format!("floodbench verify t {RIGHT} -c 'puppet println 1' --name right"),
        "two solvers are called",
    );
}

#[test]
fn audit_counts_the_users_programs_and_writes_few_cases_that_catch_as_much() {
    let sandbox = Sandbox::new();
    let crash = r#"-c 'puppet if contains "99 99" exit 1 end solve' --time-limit 1m"#;
    let all_caught = "12 of 12 known mistakes and 1 of 1 program caught.";
    sandbox.expect(
        0,
        &format!("floodbench audit --recipe cheese-judge {crash} -o lean"),
        all_caught,
    );
    assert!(sandbox.list("lean").iter().filter(|name| name.ends_with(".in")).count() <= 10);
    sandbox.expect(0, &format!("floodbench audit lean {crash}"), all_caught);
    sandbox.expect(1, &format!("floodbench audit lean {RIGHT} --time-limit 1m"), "Missed, right");
}

#[test]
fn fail_fast_goes_on_past_a_grid_with_no_cheese() {
    let verify = "floodbench verify --recipe cheese-judge --solver wrong:no-cheese --fail-fast";
    Sandbox::new().expect(1, verify, "2 WA, 85 AC");
}

#[test]
fn a_source_that_cannot_be_built_here_is_a_row_that_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", RIND).write("subs/a.js", "console.log(2)");
    let executable = std::fs::canonicalize(FLOODBENCH).unwrap();
    let mut verify = sandbox.command(
        "floodbench verify a.in -c 'floodbench solve' --name right --time-limit 1m --program subs --csv v.csv",
    );
    let output = verify.env("PATH", executable.parent().unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("no fault of its own"), "{output:?}");
    assert_eq!(sandbox.columns("v.csv", "solver verdict")[1..], ["right AC", "subs/a.js CE"]);
}

#[test]
fn audit_and_bench_report_a_wrong_stored_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("d/1.in", RIND).write("d/1.out", "99");
    for command in ["audit d", "bench d --runs 1"] {
        sandbox.expect(1, &format!("floodbench {command}"), "1.out: expected 2 hours, got 99");
    }
}

#[test]
fn a_class_resumes_after_a_student_replaces_what_was_no_program() {
    if !has("rustc") {
        return;
    }
    let sandbox = with_tests();
    let verify = "floodbench verify t --program class --csv v.csv --resume";
    sandbox.write("class/ahn.rs", "fn main() {}").write("class/kim.pdf", "").run(1, verify);
    std::fs::rename(sandbox.path("class/kim.pdf"), sandbox.path("class/kim.rs")).unwrap();
    sandbox.expect(1, verify, "Kept");
    assert!(!sandbox.read("v.csv").contains("kim.pdf"));
}

#[test]
#[cfg(target_os = "linux")]
fn students_whose_names_are_not_utf_8_each_get_a_row() {
    use std::os::unix::ffi::OsStrExt;

    let sandbox = with_tests();
    sandbox.write("class/ahn.rs", "fn main() {}");
    for name in [b"\xb1\xe8.pdf", b"\xc0\xcc.pdf"] {
        std::fs::write(sandbox.path("class").join(std::ffi::OsStr::from_bytes(name)), "").unwrap();
    }
    let printed = sandbox.run(1, "floodbench verify t --program class");
    assert!(printed.contains("%B1%E8.pdf") && printed.contains("0 of 3 programs"), "{printed}");
}

//! Sources as people save them, built with real toolchains through the library.

use std::env;
use std::sync::{Arc, Mutex};

use floodbench::judge::{Program, ProgramOptions, Unbuilt};
use floodbench::process::{self, Command, Ending, Finished, Limits, Runner};
use floodbench::{Error, Solver};

use crate::languages::{CRUMB, assert_judged, has, in_language, outcome, patient};
use crate::sandbox::{RIND, Sandbox};

fn build(sandbox: &Sandbox, name: &str, source: impl AsRef<[u8]>) -> Program {
    Program::build(&sandbox.write(name, source).path(name), &patient()).unwrap()
}

#[test]
fn a_source_that_can_give_no_program_does_not_compile() {
    let sandbox = Sandbox::new();
    let assert_refused = |name: &str, source: &str, error: &str| {
        let built = Program::build(&sandbox.write(name, source).path(name), &patient());
        assert_judged(&Unbuilt::new(name.as_ref(), &built.err().unwrap()), RIND, error);
    };
    assert_refused("huge.c", &" ".repeat(17 << 20), "CE error: the source is over 16 MB");
    if has("go") {
        assert_refused("a.go", "package cheese\nfunc main() {}", "CE ");
    }
    if has("python3") {
        assert_refused("a.py", "x = 1\n  y = 2", "CE a.py:2: IndentationError");
    }
}

#[test]
fn java_runs_under_its_authors_names_and_beside_a_file_that_would_break_it() {
    if !has("javac") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("boj/Queue.java", "package boj; class Queue {}");
    let source = "package boj; import java.util.*; public class 치즈 {\n\
                  static Queue<Long> queue = new LinkedList<>();\n\
                  public static void main(String[] a) { System.out.println(2); } }";
    let program = build(&sandbox, "boj/a.java", source);
    assert_judged(&program, RIND, "AC");
    assert!(matches!(program.notices(), [notice] if notice.contains("the judge will refuse")));

    sandbox.write("boj/Hours.java", "package boj; class Hours { static int two = 2; }");
    let source = "package boj; class Main {\n\
                  public static void main(String[] a) { System.out.println(Hours.two); } }";
    let program = build(&sandbox, "boj/b.java", source);
    assert_judged(&program, RIND, "AC");
    assert!(program.notices()[0].contains("code from other files"));

    let source = "package boj; import java.util.*; class Main {\n\
                  public static void main(String[] a) { new Queue(); System.out.println(2); } }";
    assert_judged(&build(&sandbox, "boj/c.java", source), RIND, "AC");
}

#[test]
fn java_is_charged_for_what_it_keeps_and_not_for_its_garbage() {
    if !has("javac") {
        return;
    }
    let source = "class Main { static int deep(int n) { return deep(n + 1) + 1; }\n\
                  public static void main(String[] a) throws Exception {\n\
                  int rows = System.in.read() - '0'; if (rows == 3) deep(0);\n\
                  int[][] kept = new int[rows == 5 ? 80 : 1000][];\n\
                  for (int i = 0; i < 1000; i++) kept[i % kept.length] = new int[100000];\n\
                  System.out.println(2); } }";
    let sandbox = Sandbox::new();
    let options = ProgramOptions { memory_limit_mib: Some(64), ..patient() };
    let program =
        Program::build(&sandbox.write("a.java", source).path("a.java"), &options).unwrap();
    assert_judged(&program, RIND, "AC");
    assert_judged(&program, CRUMB, "MLE OutOfMemoryError at a.java:5");
    assert_judged(&program, "3 3\n0 0 0\n0 1 0\n0 0 0\n", "RTE StackOverflowError at a.java:1");
}

#[test]
fn python_finds_its_own_modules_but_the_standard_ones_first() {
    if !has("python3") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("token.py", "raise SystemExit(9)").write("hours.py", "TWO = 2");
    assert_judged(&build(&sandbox, "a.py", "import tokenize, hours\nprint(hours.TWO)"), RIND, "AC");
    assert_eq!(sandbox.list(""), ["a.py", "hours.py", "token.py"]);
}

#[test]
fn rust_and_node_find_the_modules_beside_them() {
    let sandbox = Sandbox::new();
    sandbox.write("hours.rs", "pub const TWO: u8 = 2;").write("hours.js", "exports.two = 2;");
    if has("rustc") {
        let source = r#"mod hours; fn main() { println!("{}", hours::TWO) }"#;
        assert_judged(&build(&sandbox, "a.rs", source), RIND, "AC");
    }
    if has("node") {
        assert_judged(&build(&sandbox, "a.js", "console.log(require('./hours').two)"), RIND, "AC");
    }
}

#[test]
fn only_a_source_that_needs_another_file_is_told_that_the_judge_lacks_it() {
    let sandbox = Sandbox::new();
    let is_told = |name, source| !build(&sandbox, name, source).notices().is_empty();
    if has("python3") {
        sandbox.write("queue.py", "").write("deque.py", "").write("친구.py", "TWO = 2");
        assert!(!is_told("a.py", "import queue\nfrom collections import deque"));
        assert!(is_told("a.py", "import sys, 친구 as friend"));
    }
    if has("gcc") {
        sandbox.write("debug.h", "");
        assert!(!is_told("a.c", "#ifdef LOCAL\n#include \"debug.h\"\n#endif\nint main() {}"));
        assert!(is_told("a.c", "#include \"debug.h\"\nint main() {}"));
    }
}

#[test]
fn helpers_are_built_with_a_source_and_are_part_of_its_fingerprint() {
    for (tool, name, source, helper_name, helper) in [
        (
            "gcc",
            "a.c",
            "#include <stdio.h>\nint two(); int main() { printf(\"%d\", two()); }",
            "-b.c",
            "/* int main() {} */ int two() { return 2; }",
        ),
        (
            "javac",
            "Main.java",
            "class Main { public static void main(String[] a) { System.out.print(Two.get()); } }",
            "Tools.java",
            "class Two { static int get() { return 2; } }",
        ),
        (
            "go",
            "main.go",
            "package main\nimport \"fmt\"\nfunc main() { fmt.Print(two()) }",
            "b.go",
            "package main\nfunc two() int { return 2 }",
        ),
    ] {
        if has(tool) {
            let sandbox = Sandbox::new();
            let with = |helper: &str| build(sandbox.write(helper_name, helper), name, source);
            let program = with(helper);
            assert_judged(&program, RIND, "AC");
            assert!(program.fingerprint().is_complete);
            assert_ne!(with(&helper.replace('2', "3")).fingerprint(), program.fingerprint());
        }
    }
}

#[test]
fn node_reads_standard_input_under_each_name_that_the_judge_takes() {
    if !has("node") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("input.js", "exports.text = require('fs').readFileSync('dev/stdin', 'utf8');");
    for text in ["require('fs').readFileSync('./dev/stdin', 'utf8')", "require('./input').text"] {
        let source = format!("console.log({text}[0] - 3)");
        assert_judged(&build(&sandbox, "a.js", source), RIND, "AC");
    }
}

#[test]
fn a_new_binary_runs_once_on_the_smallest_grid_before_it_is_judged() {
    if !has("gcc") {
        return;
    }
    let sandbox = Sandbox::new();
    let source = format!(
        "#include <stdio.h>\nint main() {{ fputc(getchar(), fopen({:?}, \"a\")); puts(\"1\"); }}",
        sandbox.path("rows")
    );
    let program = build(&sandbox, "a.c", source);
    assert_judged(&program, CRUMB, "AC");
    assert_judged(&program, CRUMB, "AC");
    assert_eq!(sandbox.read("rows"), "566");
}

#[test]
fn each_run_has_an_empty_folder_that_is_removed() {
    if !has("python3") {
        return;
    }
    let source = "import os, sys\nprint(os.getcwd(), file=sys.stderr)\n\
                  assert not os.listdir()\nprint(2, file=open('output.txt', 'w'))";
    let program = build(&Sandbox::new(), "a.py", source);
    let outcomes = [outcome(&program, RIND), outcome(&program, RIND)];
    drop(program);
    for outcome in outcomes {
        assert!(outcome.detail.ends_with("it writes output.txt in place of standard output"));
        let folder = outcome.evidence.stderr.lines().next().unwrap();
        assert!(!std::fs::exists(folder).unwrap(), "{folder}");
    }
}

#[test]
fn sources_build_in_the_encodings_that_windows_saves() {
    let sandbox = Sandbox::new();
    if has("gcc") {
        let source = "\u{feff}// 치즈\r\n#include <stdio.h>\r\nint main() { puts(\"2\"); }\r\n";
        let utf16: Vec<_> = source.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_judged(&build(&sandbox, "a.c", utf16), RIND, "AC");
    }
    if has("python3") {
        let cp949 = b"# -*- coding: cp949 -*-\n# \xc4\xa1\xc1\xee \xe1\xa1\nprint(2)\n";
        assert_judged(&build(&sandbox, "a.py", cp949), RIND, "AC");
    }
}

#[test]
fn cpp_falls_back_on_the_other_standard_unless_one_was_chosen() {
    if !has("g++") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("hours.h", "#define TWO \"2\"\n");
    let source =
        "#include <cstdio>\n#include \"hours.h\"\nint concept; int main() { std::puts(TWO); }";
    let program = build(&sandbox, "a.cpp", source);
    assert_judged(&program, RIND, "AC");
    assert_eq!(program.notices()[0], "it builds as C++17 but not as C++20, so submit it as C++17");
    let chosen = Program::build(&sandbox.path("a.cpp"), &in_language("c++20"));
    assert!(matches!(chosen, Err(Error::DoesNotCompile { .. })));
}

#[test]
fn a_program_that_reads_a_file_is_told_so_unless_the_judge_skips_that_line() {
    let sandbox = Sandbox::new();
    if has("gcc") {
        let source = "#include <stdio.h>\nint main() {\n#ifndef GUARD\n\
                      freopen(\"input.txt\", \"r\", stdin);\n#endif\nputs(\"0\"); }";
        let detail = |source: &str| outcome(&build(&sandbox, "a.c", source), RIND).detail;
        assert!(detail(source).ends_with("it reads input.txt in place of standard input"));
        assert_eq!(detail(&source.replace("GUARD", "ONLINE_JUDGE")), "expected 2 hours, got 0");
        let never_reached = "#include <stdio.h>\nint main(int count, char **words) { if (count > 1) {\n\
                             freopen(\"input.txt\", \"r\", stdin); } putchar(getchar()); }";
        assert_eq!(detail(never_reached), "expected 2 hours, got 5");
    }
    if has("python3") {
        let program = build(sandbox.write("input.txt", RIND), "a.py", "open('input.txt')");
        assert!(outcome(&program, RIND).detail.ends_with("in place of standard input"));
    }
}

#[test]
fn a_sanitizer_and_a_warning_name_what_a_plain_run_gets_away_with() {
    if !has("gcc") {
        return;
    }
    let source = "#include <stdio.h>\n#include <stdlib.h>\nint done() {}\n\
                  int main() { int rows = getchar() - '0'; volatile int *seen = malloc(6 * 4);\n\
                  seen[rows]; puts(rows == 5 ? \"2\" : \"1\"); }";
    let program = build(&Sandbox::new(), "a.c", source);
    assert_judged(&program, CRUMB, "AC");
    assert!(matches!(program.warnings(), [warning] if warning.starts_with("a.c:3: ")));

    let Some(sanitized) = program.sanitized().unwrap() else {
        return assert!(env::var_os("CI").is_none(), "gcc has no sanitizers");
    };
    assert_judged(&*sanitized, RIND, "AC");
    assert_judged(&*sanitized, CRUMB, "RTE heap-buffer-overflow at a.c:5");
}

#[test]
fn a_programs_fingerprint_covers_the_neighbours_that_it_can_load() {
    let sandbox = Sandbox::new();
    if has("gcc") {
        let source = "#include <assert.h>\n#include \"n.h\"\nint main(int n) { assert(n == N); }";
        let with = |header| build(sandbox.write("n.h", header), "a.c", source).fingerprint();
        let first = with("#define N 1");
        assert!(first.is_complete);
        assert_eq!(with("#define N 1"), first);
        assert_ne!(with("#define N 2"), first);
    }
    if has("python3") {
        sandbox.write("helper.py", "from tools import deep");
        let with =
            |file, text| build(sandbox.write(file, text), "a.py", "import helper").fingerprint();
        let first = with("tools/deep.py", "N = 1");
        assert!(first.is_complete);
        assert_eq!(with("unrelated.py", "N = 2"), first);
        assert_ne!(with("tools/deep.py", "N = 2"), first);
        assert!(!with("helper.py", "import sys; sys.path.append('/')").is_complete);
    }
}

/// A toolchain that fails whenever a command holds a certain word.
struct Lacking {
    word: &'static str,
    commands: Mutex<Vec<Command>>,
}

impl Runner for Lacking {
    fn run(
        &self,
        command: &Command,
        input: &[u8],
        limits: &Limits,
    ) -> floodbench::Result<Finished> {
        self.commands.lock().unwrap().push(command.clone());
        if command.words.iter().any(|word| word == self.word) {
            let stderr = "ld: error: cannot find -lc".into();
            return Ok(Finished { ending: Ending::Exit(1), stderr, ..Finished::default() });
        }
        process::runner().run(command, input, limits)
    }
}

#[test]
fn a_broken_toolchain_is_not_the_sources_fault_and_leaves_no_folder() {
    if !has("gcc") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("a.c", "#include <stdio.h>\nint main() { puts(\"2\"); }");
    let build_lacking = |word| {
        let runner = Arc::new(Lacking { word, commands: Mutex::default() });
        let options = ProgramOptions { runner: runner.clone(), ..patient() };
        let outcome =
            Program::build(&sandbox.path("a.c"), &options).map(|built| outcome(&built, RIND));
        for command in runner.commands.lock().unwrap().iter() {
            assert!(!command.folder.as_ref().is_some_and(|folder| folder.exists()));
        }
        outcome
    };
    assert!(build_lacking("-static").unwrap().verdict.is_right());
    let error = build_lacking("-lm").unwrap_err();
    assert!(!matches!(error, floodbench::Error::DoesNotCompile { .. }));
    assert!(error.to_string().ends_with("cannot build any C program: ld: error: cannot find -lc"));
}

#[test]
fn java_may_hold_one_array_of_nearly_its_whole_limit() {
    let source = "public class Main { public static void main(String[] a) {\n\
                  byte[] held = new byte[220 << 20]; System.out.println(held[0] + 2); } }";
    if has("javac") {
        assert_judged(&build(&Sandbox::new(), "Main.java", source), RIND, "AC");
    }
}

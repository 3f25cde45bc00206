//! Each language with its real toolchain, through the library.

use std::env;
use std::io::{self, Write};
use std::time::Duration;

use floodbench::judge::{Language, Outcome, Program, ProgramOptions, Unbuilt};
use floodbench::{Puzzle, Solver, process};

use crate::sandbox::{RIND, Sandbox};

/// Melts in 1 hour. The test programs are right on `RIND`, and crash on this larger grid.
pub const CRUMB: &str = "6 5\n0 0 0 0 0\n0 1 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n";

/// Whether a tool is installed. In CI every one must be.
pub fn has(tool: &str) -> bool {
    let is_found = process::find_program(tool).is_ok();
    if !is_found {
        assert!(env::var_os("CI").is_none(), "{tool} is missing");
        // Unlike `eprintln!`, this is not hidden when the test passes.
        io::stderr().write_all(format!("skipping a test: no {tool}\n").as_bytes()).unwrap();
    }
    is_found
}

pub fn patient() -> ProgramOptions {
    ProgramOptions { time_limit: Some(Duration::from_secs(60)), ..ProgramOptions::default() }
}

pub fn in_language(name: &str) -> ProgramOptions {
    ProgramOptions { language: Some(Language::named(name).unwrap()), ..patient() }
}

pub fn outcome(solver: &dyn Solver, grid: &str) -> Outcome {
    let puzzle = Puzzle::read(grid.as_bytes()).unwrap();
    solver.judge(&puzzle, &puzzle.expected()).unwrap()
}

#[track_caller]
pub fn assert_judged(solver: &dyn Solver, grid: &str, start: &str) {
    let outcome = outcome(solver, grid);
    let judged = format!("{} {}", outcome.verdict, outcome.detail);
    assert!(judged.starts_with(start), "{judged}\n{}", outcome.evidence.stderr);
}

/// The source is right, names its crash, and gives `CE` with a line once nonsense is added.
#[track_caller]
fn check_language(language: &str, name: &str, source: &str, crash: &str) {
    let options = in_language(language);
    let sandbox = Sandbox::new();
    let path = sandbox.write(name, source).path(name);
    let program = Program::build(&path, &options).unwrap();
    assert_judged(&program, RIND, "AC");
    assert_judged(&program, CRUMB, &format!("RTE {crash}"));
    assert_eq!(sandbox.list(""), [name]);

    sandbox.write(name, format!("{source}\n) nonsense\n"));
    let unbuilt = Unbuilt::new(&path, &Program::build(&path, &options).err().unwrap());
    assert_judged(&unbuilt, RIND, &format!("CE {name}:{}:", source.lines().count() + 1));
    let detail = outcome(&unbuilt, RIND).detail;
    let (_, compiler) = detail.rsplit_once(" (").expect(&detail);
    assert!(compiler.ends_with(')') && compiler.contains(char::is_numeric), "{detail}");
}

const PYTHON: &str = "hours = [0, 0, 0, 0, 0, 2]\nprint(hours[int(input().split()[0])])";

#[test]
fn python_is_built_and_names_its_crash() {
    if has("python3") {
        check_language("python", "2638 치즈.py", PYTHON, "IndexError at 2638 치즈.py:2: ");
    }
}

#[test]
fn pypy_is_built_and_names_its_crash() {
    if has("pypy3") {
        check_language("pypy", "queue.py", PYTHON, "IndexError at queue.py:2: ");
    }
}

#[test]
fn node_is_built_and_names_its_crash() {
    let source = "const rows = require('fs').readFileSync('/dev/stdin', 'utf8')[0];\n\
                  console.log({ 5: [2] }[rows][0]);";
    if has("node") {
        check_language("node", "a.js", source, "TypeError at a.js:2: ");
    }
}

#[test]
fn c_is_built_and_names_its_crash() {
    let source = "#include <assert.h>\n#include <stdio.h>\n\
                  int main() { assert(getchar() == '5'); puts(\"2\"); }";
    if has("gcc") {
        check_language("c", "-a.c", source, "failed assertion at -a.c:3: ");
    }
}

#[test]
fn cpp_is_built_and_names_its_crash() {
    let source = "#include <cstdio>\nstruct Odd {};\n\
                  int main() { if (std::getchar() != '5') throw Odd(); std::puts(\"2\"); }";
    if has("g++") {
        check_language("c++17", "a.txt", source, "Odd");
    }
}

#[test]
fn rust_is_built_and_names_its_crash() {
    let source = "fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();\n\
                  println!(\"{}\", [0, 0, 0, 0, 0, 2][line[..1].parse::<usize>().unwrap()]) }";
    if has("rustc") {
        check_language("rust", "my main.rs", source, "panic at my main.rs:2: index out of bounds");
    }
}

#[test]
fn go_is_built_and_names_its_crash() {
    let source = "package main\nimport \"fmt\"\nfunc main() { var rows int; fmt.Scan(&rows)\n\
                  fmt.Println([]int{0, 0, 0, 0, 0, 2}[rows]) }";
    if has("go") {
        check_language("go", "a_test.go", source, "panic at a_test.go:4: ");
    }
}

#[test]
fn java_is_built_and_names_its_crash() {
    let source = "public class Main { public static void main(String[] a) throws Exception {\n\
                  int hours = java.util.List.of(0, 0, 0, 0, 0, 2).get(System.in.read() - '0');\n\
                  System.out.println(hours); } }";
    if has("javac") {
        check_language(
            "java",
            "2638.java",
            source,
            "ArrayIndexOutOfBoundsException at 2638.java:2",
        );
    }
}

#[test]
#[ignore = "kotlinc is slow"]
fn kotlin_is_built_and_names_its_crash() {
    let source = "fun main() { val rows = readLine()!!.take(1).toInt()\n\
                  println(intArrayOf(0, 0, 0, 0, 0, 2)[rows]) }";
    if has("kotlinc") {
        check_language("kotlin", "a.kt", source, "ArrayIndexOutOfBoundsException at a.kt:2");
    }
}

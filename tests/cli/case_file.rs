//! What `stress -o` and `shrink -o` may replace.

use floodbench::corpus::CaseFile;
use floodbench::files::Guard;
use floodbench::{Puzzle, Result};

use crate::sandbox::{RIND, RING, RING_ANSWER, Sandbox};

fn save(sandbox: &Sandbox, name: &str, guard: &Guard) -> Result<()> {
    let puzzle = Puzzle::read(RING.as_bytes()).unwrap();
    CaseFile::check(&sandbox.path(name), puzzle.problem(), guard)?.save(&puzzle, &puzzle.expected())
}

#[test]
fn a_grid_is_replaced_together_with_all_its_answers() {
    let sandbox = Sandbox::new();
    sandbox.write("input1.txt", RIND).write("output1.txt", "2\n").write("input1.ans", "2\n");
    save(&sandbox, "input1.txt", &Guard::default()).unwrap();
    assert_eq!(sandbox.list(""), ["input1.ans", "input1.txt", "output1.txt"]);
    assert_eq!([sandbox.read("output1.txt"), sandbox.read("input1.ans")], [RING_ANSWER; 2]);
}

#[test]
fn a_new_grid_pairs_with_its_answer_whatever_it_is_called() {
    for name in ["x.in", "x.txt", "x", "input1.txt", "x.in.txt", "task.in.1", "v1.2", "x.grid"] {
        let sandbox = Sandbox::new();
        save(&sandbox, name, &Guard::default()).unwrap();
        sandbox.run(0, &format!("floodbench verify {name} --csv v.csv"));
        assert!(sandbox.columns("v.csv", "solver verdict").contains(&"stored AC".into()), "{name}");
    }
}

#[test]
fn other_files_are_replaced_only_with_force() {
    for (name, content) in [("a.in", "int main() {}"), ("a.out", "\x7fELF"), ("a.out", "7\n")] {
        let sandbox = Sandbox::new();
        sandbox.write(name, content);
        assert!(save(&sandbox, "a.in", &Guard::default()).is_err(), "{content}");
        assert_eq!(sandbox.read(name), content);
        save(&sandbox, "a.in", &Guard::new(true)).unwrap();
        assert_eq!(sandbox.read("a.out"), RING_ANSWER);
    }
}

#[test]
fn not_even_force_replaces_an_input_or_a_case_of_a_corpus() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", RIND).run(0, "floodbench add a.in --layout polygon -o d");
    let before = sandbox.contents("");
    let guard = Guard::new(true).with_inputs([sandbox.path("a.in")]);
    for name in ["a.in", "d/tests/01", "d/tests/01.a", "d/tests/../tests/01"] {
        assert!(save(&sandbox, name, &guard).is_err(), "{name}");
    }
    assert!(sandbox.contents("") == before);
}

#[test]
fn a_free_name_has_neither_a_grid_nor_an_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("found.in", RIND).write("found-2.ans", "2\n");
    let file = CaseFile::first_free(sandbox.path("found").to_str().unwrap()).unwrap();
    assert_eq!(file.grid_path(), sandbox.path("found-3.in"));
    assert_eq!(file.answer_path().unwrap(), sandbox.path("found-3.out"));
}

#[test]
fn a_file_with_more_than_one_bare_grid_is_replaced_only_with_force() {
    let far_below = "\n".repeat(100_000);
    for text in [
        RIND.repeat(2),
        format!("{RIND}Ans: 2\n"),
        format!("From the forum\n{RIND}"),
        format!("{RIND}{far_below}A note\n"),
        RIND.replace("1 0 1", "1 ? 1"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("post.txt", &text);
        assert!(save(&sandbox, "post.txt", &Guard::default()).is_err());
        assert!(sandbox.read("post.txt") == text);
        save(&sandbox, "post.txt", &Guard::new(true)).unwrap();
    }
    let sandbox = Sandbox::new();
    sandbox.write("a.in", format!("\u{feff}{}\r\n", RIND.replace('\n', " \r\n")));
    save(&sandbox, "a.in", &Guard::default()).unwrap();
}

//! `validate`, and the judge's exact format.

use crate::sandbox::{RIND, Sandbox};

#[test]
fn strict_validation_checks_the_exact_bytes_of_answers() {
    let sandbox = Sandbox::new();
    sandbox.write("1.in", RIND).write("1.out", "2\n").run(0, "floodbench validate --strict 1.in");
    for (answer, rule) in [
        ("\u{feff}2\n", "line 1, column 1: a byte-order mark"),
        ("Answer\n2\n", "line 1, column 1: an answer must be exactly"),
        ("2\r\n", "line 1, column 2: a carriage return"),
        ("2", "line 1, column 2: the last line must end"),
        ("2\n\n", "line 2, column 1: nothing may follow"),
    ] {
        sandbox.write("1.out", answer).run(0, "floodbench validate 1.in");
        sandbox.expect(1, "floodbench validate --strict 1.in", &format!("1.in: 1.out: {rule}"));
    }
    sandbox.write("1.out", "3\n").expect(1, "floodbench validate 1.in", "expected 2 hours, got 3");
}

#[test]
fn a_long_answer_is_compared_to_its_last_cell() {
    let sandbox = Sandbox::new();
    sandbox.run(
        0,
        "floodbench generate island rings --size 400 > 1.in && floodbench solve 1.in > 1.out",
    );
    sandbox.run(0, "floodbench validate --strict 1.in");
    let right = sandbox.read("1.out");
    sandbox.write("1.out", format!("{}O\n", &right[..right.len() - 2]));
    sandbox.expect(1, "floodbench validate 1.in", "row 400, column 400");
    sandbox.write("1.out", right.replace('\n', "\r\n")).run(0, "floodbench validate 1.in");
    sandbox.write("1.out", right + ".\n").expect(1, "floodbench validate 1.in", "extra output");
}

#[test]
fn strict_validation_takes_standard_input_and_an_own_limit() {
    let sandbox = Sandbox::new();
    let validate = "floodbench generate cheese noise --size 120x30 | floodbench validate -";
    sandbox.expect(0, validate, "1 grid had no stored answer.\n1 grid: 0 mismatches, 0 invalid.");
    sandbox.expect(1, &format!("{validate} --strict"), "standard input: line 1: the judge allows");
    sandbox.run(0, &format!("{validate} --strict --max-size 120x30"));
    sandbox.expect(1, &format!("{validate} --strict --max-size 120x29"), "to 120x29 are allowed");
    sandbox.write("loose", RIND.replace("1 0 1", "1  0 1"));
    sandbox.expect(1, "floodbench validate --strict - < loose", "line 4, column 5: cells must be");
}

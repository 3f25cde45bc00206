//! One solver against another, and a run against its baseline.

use serde_json::Value;

use crate::report::{HEADER, benchmark, json, two_grids};
use crate::sandbox::Sandbox;

#[test]
fn against_ends_on_which_is_faster_and_where_it_is_not() {
    let sandbox = Sandbox::new();
    let csv = benchmark(&[
        ("maze", &[("old", 100_000), ("new", 200_000), ("twin", 100_000)]),
        ("rings", &[("old", 800_000), ("new", 100_000), ("twin", 800_000)]),
    ]);
    sandbox.write("b.csv", csv);
    let output = sandbox.run(0, "floodbench report b.csv --against old -o r.json --charts c");
    assert!(output.contains("On maze at 99x99, new takes 2.00× as long as old"), "{output}");
    assert!(sandbox.read("c/island-against-families.svg").contains("relative to old"));
    let sentence = "new is 2.00× faster than old (95% interval 2.00 to 2.00, on 2 grids), \
                    but old is faster on maze (2.00×).\n";
    assert!(output.ends_with(sentence), "{output}");
    assert!(output.contains("No clear difference between twin and old"), "{output}");
    assert_eq!(
        json(&sandbox, "r.json")["against"]["solvers"][0]["exceptions"][0]["family"],
        "maze"
    );
    sandbox.expect(2, "floodbench report b.csv --against odl", "choose new, old, twin");
}

#[test]
fn a_baseline_passes_itself_and_fails_a_doubled_time() {
    let sandbox = Sandbox::new();
    sandbox.write("old.csv", two_grids(9000, 1000)).write("new.csv", two_grids(9000, 2000));
    sandbox.run(0, "floodbench report old.csv --baseline old.csv");
    sandbox.expect(1, "floodbench report new.csv --baseline old.csv -o r.json", "1 slowdown");
    let report = json(&sandbox, "r.json");
    assert_eq!(report["passed"], false);
    assert_eq!(report["baseline"]["solvers"][0]["verdict"], "slower");
    sandbox.run(0, "floodbench report new.csv --baseline old.csv --threshold 150%");
}

#[test]
fn an_inconclusive_check_passes_and_says_what_to_do() {
    let sandbox = Sandbox::new();
    sandbox.write("old.csv", two_grids(18_000, 1000)).write("new.csv", two_grids(9000, 717));
    let output = sandbox.run(0, "floodbench report new.csv --baseline old.csv");
    assert!(output.contains("quiet machine") && output.contains("reference moved"), "{output}");
    assert!(output.ends_with("0 slowdowns, 1 inconclusive.\n"), "{output}");
}

#[test]
fn a_run_that_is_cut_short_or_lacks_a_solver_fails_but_a_smaller_batch_passes() {
    let sandbox = Sandbox::new();
    let whole = two_grids(9000, 1000);
    let line = "floodbench report new.csv --baseline old.csv";
    sandbox.write("old.csv", &whole);
    sandbox.write("new.csv", &whole[..whole.find("rings.in").unwrap()]);
    sandbox.expect(1, line, "the new run is cut short");
    sandbox.write("new.csv", whole.replace("fast", "other")).expect(1, line, "1 solver missing");
    sandbox.write("new.csv", benchmark(&[("maze", &[("fast", 1000)])]));
    sandbox.expect(0, line, "1 grid only in the baseline");
    sandbox.write("new.csv", benchmark(&[("comb", &[("fast", 1000)])]));
    sandbox.expect(2, line, "nothing to compare");
}

#[test]
fn a_csv_of_the_first_release_serves_as_a_baseline() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("tests/stored", "stored");
    sandbox.run(0, "floodbench verify stored/corpus --csv new.csv");
    sandbox.try_run("floodbench report new.csv --baseline stored/verify.csv -o r.json");
    let baseline = &json(&sandbox, "r.json")["baseline"];
    assert_eq!(baseline["solvers"][0]["solver"], "fast");
    assert_eq!(baseline["grids_only_in_baseline"], 0);
    assert_eq!(baseline["new_mismatches"], Value::Array(Vec::new()));
}

#[test]
fn wall_time_is_used_on_both_sides_if_one_has_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("old.csv", format!("{HEADER}\na,island,,9,9,fast,AC,solve,2000"));
    sandbox.write("new.csv", format!("{HEADER},charged_ns\na,island,,9,9,fast,AC,solve,2000,1000"));
    for line in ["new.csv --baseline old.csv", "old.csv --baseline new.csv"] {
        sandbox.expect(0, &format!("floodbench report {line} -o r.json"), "wall time is used");
        let change = &json(&sandbox, "r.json")["baseline"]["solvers"][0];
        assert_eq!((&change["raw_ratio"], &change["clock"]), (&1.0.into(), &"wall".into()));
    }
}

#[test]
fn a_baseline_names_a_new_solver_and_fails_on_more_memory() {
    let sandbox = Sandbox::new();
    let csv = |rows: &str| format!("{HEADER},peak_kib\n{rows}");
    sandbox.write("old.csv", csv("a,island,,9,9,mine,AC,process,2000,4096"));
    sandbox.write(
        "new.csv",
        csv("a,island,,9,9,mine,AC,process,2000,103424\na,island,,9,9,added,AC,process,2000,9"),
    );
    let output = sandbox.run(1, "floodbench report new.csv --baseline old.csv");
    for part in ["4.00 MB    101 MB", "1 memory increase", "the baseline lacks them: added"] {
        assert!(output.contains(part), "{output}");
    }
}

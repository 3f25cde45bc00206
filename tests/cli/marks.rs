//! The report on a class, and its sheet.

use crate::report::HEADER;
use crate::sandbox::Sandbox;

/// Holds v.csv. Its second grid has no cheese.
fn with_a_class() -> Sandbox {
    // In decomposed letters, as macOS spells a file's name.
    let korean = "\u{1100}\u{1175}\u{11b7}.py";
    let rows = format!(
        "1.in,cheese,,9,9,reference,REF,solve,900,verify,,0.5,,
        1.in,cheese,,9,9,stored,AC,,,verify,,0.5,,
        1.in,cheese,,9,9,{korean},AC,process,2000000,verify,2048,0.5,,
        1.in,cheese,,9,9,slow.py,AC,process,3000000,verify,1024,0.5,,
        1.in,cheese,,9,9,'=wrong.c,WA,process,1000000,verify,1024,0.5,got 3,one-side
        1.in,cheese,,9,9,typo.c,CE,,,verify,,0.5,no semicolon,
        2.in,cheese,,9,9,{korean},AC,process,1000000,verify,1024,0,,
        2.in,cheese,,9,9,slow.py,TLE,process,5000000000,verify,4096,0,over 5 s,
        2.in,cheese,,9,9,'=wrong.c,SKIP,,,verify,,0,,
        2.in,cheese,,9,9,typo.c,SKIP,,,verify,,0,,"
    );
    let sandbox = Sandbox::new();
    sandbox.write("v.csv", format!("{HEADER},mode,peak_kib,density,detail,mistake\n{rows}\n"));
    sandbox
}

#[test]
fn a_class_gets_one_row_for_each_program_and_a_grid_with_no_cheese_costs_no_mark() {
    let expected = "\
Programs
program   verdict  passed  longest   memory  first failure
\u{1100}\u{1175}\u{11b7}.py     AC          1/1  2.00 ms  2.00 MB
slow.py   AC          1/1  3.00 ms  1.00 MB  fails on a grid with no cheese, which costs no mark
=wrong.c  WA          0/1  1.00 ms  1.00 MB  1.in: got 3; answers like wrong:one-side
typo.c    CE          0/1                    no semicolon
Longest and memory are the highest on any grid, failed or not. Marks leave out a grid with no cheese.

2 of 4 programs passed.
1 mismatch on a grid with no cheese; the judge very likely has none like it.
2 grids: 3 mismatches, 0 invalid.
";
    assert_eq!(with_a_class().run(1, "floodbench report v.csv"), expected);
}

#[test]
fn a_sheet_has_one_row_for_each_program_and_is_safe_in_excel() {
    let sandbox = with_a_class();
    sandbox.run(1, "floodbench report v.csv -o sheet.csv");
    let expected = "\u{feff}\
program,verdict,passed,grids,longest_ms,memory_mb,first_failure,cause,note,problem\r
김.py,AC,1,1,2.0,2.0,,,,cheese\r
slow.py,AC,1,1,3.0,1.0,,,\"fails on a grid with no cheese, which costs no mark\",cheese\r
'=wrong.c,WA,0,1,1.0,1.0,1.in,got 3; answers like wrong:one-side,,cheese\r
typo.c,CE,0,1,,,,no semicolon,,cheese\r
";
    assert_eq!(sandbox.read("sheet.csv"), expected);
}

#[test]
fn the_markdown_of_a_huge_class_fits_in_a_comment() {
    let cause = "a_long_cause ".repeat(20);
    let rows = (0..600).map(|at| format!("1.in,cheese,,9,9,p{at},WA,process,9,verify,{cause}\n"));
    let sandbox = Sandbox::new();
    sandbox.write("v.csv", format!("{HEADER},mode,detail\n{}", String::from_iter(rows)));
    sandbox.run(1, "floodbench report v.csv -o r.md");
    let markdown = sandbox.read("r.md");
    assert!(markdown.len() <= 65_536 && markdown.contains("| p99 |"));
    assert!(markdown.contains("600 mismatches") && markdown.contains("more rows do not fit"));
}

/// Writes 1.csv and 2.csv, the shards of a batch of two grids on which `mine` fails in two ways.
fn with_shards() -> Sandbox {
    let sandbox = Sandbox::new();
    for (shard, grid, verdict) in [(1, "10.in", "WA"), (2, "9.in", "RTE")] {
        let row = format!("{grid},cheese,,9,9,mine,{verdict},process,1000,verify,{shard},2,abc,2");
        let text = format!("{HEADER},mode,shard,shards,batch,batch_grids\n{row}\n");
        sandbox.write(&format!("{shard}.csv"), text);
    }
    sandbox
}

#[test]
fn the_first_failure_does_not_depend_on_the_order_of_the_shards() {
    let sandbox = with_shards();
    for csvs in ["1.csv 2.csv", "2.csv 1.csv"] {
        sandbox.run(1, &format!("floodbench report {csvs} -o sheet.csv"));
        assert_eq!(sandbox.columns("sheet.csv", "verdict first_failure"), ["RTE 9.in"]);
    }
}

#[test]
fn a_sheet_says_that_its_run_is_unfinished() {
    let sandbox = with_shards();
    sandbox.run(1, "floodbench report 1.csv -o sheet.csv");
    assert_eq!(sandbox.columns("sheet.csv", "note"), ["not final: shard 2/2 is missing"]);
}

//! What a corpus's manifest tells of its grids.

use crate::sandbox::{RIND, Sandbox};
use crate::zips::zip_of;

#[test]
fn the_problem_comes_from_the_manifest_then_the_option_then_the_cells() {
    let sandbox = Sandbox::new();
    sandbox.write("own/1.in", RIND).write("own/1.out", "1\n8\n");
    assert_eq!(sandbox.run(0, "floodbench solve own/1.in"), "2\n");
    assert_eq!(sandbox.run(0, "floodbench solve own/1.in --problem 2636"), "1\n8\n");
    sandbox.expect(2, "floodbench solve own/1.in --problem island", "holds no island grid");
    sandbox.run(0, "floodbench verify own --problem 2636");
    sandbox.expect(1, "floodbench verify own", "looks like an answer to cheese2636");

    // Both cases have the same cells.
    for problem in ["cheese", "cheese2636"] {
        sandbox.run(0, &format!("floodbench generate {problem} solid --size 5 -o c"));
    }
    let name = "002-cheese2636-solid-5x5-s1";
    for ending in ["in", "out"] {
        let moved = format!("c/a/b/c/{name}.{ending}");
        sandbox.write(&moved, "");
        std::fs::rename(sandbox.path(&format!("c/{name}.{ending}")), sandbox.path(&moved)).unwrap();
    }
    sandbox.expect(0, "floodbench validate c", "2 grids: 0 mismatches, 0 invalid");
    sandbox.expect(0, "floodbench validate c --problem 2636", "Left out 1 grid");
    assert_eq!(sandbox.run(0, &format!("floodbench solve c/a/b/c/{name}.in")), "2\n1\n");
    sandbox.expect(
        2,
        &format!("floodbench solve c/a/b/c/{name}.in --problem cheese"),
        "holds no cheese grid",
    );
}

#[test]
fn a_renamed_or_zipped_case_keeps_its_problem_and_family() {
    let sandbox = Sandbox::new();
    sandbox.run(0, "floodbench generate cheese2636 solid --size 5 -o c");
    let files = [
        (".floodbench-manifest.csv", &*sandbox.read("c/.floodbench-manifest.csv")),
        ("new/name.in", &*sandbox.read("c/001-cheese2636-solid-5x5-s1.in")),
    ];
    sandbox
        .write("c/new/name.in", files[1].1)
        .write("c.zip", zip_of(&files, zip::CompressionMethod::Deflated));
    for place in ["c/new", "c.zip"] {
        sandbox.run(0, &format!("floodbench verify {place} --csv rows.csv"));
        assert_eq!(sandbox.columns("rows.csv", "problem family")[0], "cheese2636 solid");
        sandbox.expect(
            2,
            &format!("floodbench verify {place} --problem cheese"),
            "no cheese grids",
        );
    }
    assert_eq!(sandbox.run(0, "floodbench solve c.zip/new/name.in"), "2\n1\n");
}

#[test]
fn a_manifest_claims_no_file_by_its_bare_name() {
    let sandbox = Sandbox::new();
    sandbox.run(0, "floodbench generate cheese2636 solid --layout polygon -o c");
    sandbox.write("c/sub/01", RIND).write("c/sub/01.a", "2\n");
    sandbox.expect(0, "floodbench validate c", "2 grids: 0 mismatches");
    assert_eq!(sandbox.run(0, "floodbench solve c/sub/01"), "2\n");
}

#[test]
fn a_column_of_the_users_own_stays_in_the_manifest() {
    let sandbox = Sandbox::new();
    let manifest = "c/.floodbench-manifest.csv";
    sandbox.run(0, "floodbench generate cheese solid -o c");
    let [header, row] =
        Vec::from_iter(sandbox.read(manifest).lines().map(String::from)).try_into().unwrap();
    sandbox
        .write(manifest, format!("notes,{header}\n\"hard, really\",{row}\n"))
        .write("a.in", RIND);
    sandbox.run(0, "floodbench add a.in -o c");
    assert_eq!(sandbox.columns(manifest, "size notes"), ["20x20 hard, really", "5x5 "]);
}

#[test]
fn a_long_manifest_is_read_whole() {
    let sandbox = Sandbox::new();
    let mut manifest = String::from("input,problem,family,params,seed,grid_hash,padding\n");
    for number in 0..3000 {
        manifest += &format!("{number}.in,cheese2636,,,,h0,{}\n", "x".repeat(1000));
    }
    sandbox.write("c/.floodbench-manifest.csv", manifest);
    for number in [0, 1500, 2999] {
        sandbox.write(&format!("c/{number}.in"), RIND).write(&format!("c/{number}.out"), "1\n8\n");
        assert_eq!(sandbox.run(0, &format!("floodbench solve c/{number}.in")), "1\n8\n");
    }
    sandbox.expect(0, "floodbench validate c", "3 grids: 0 mismatches, 0 invalid");
}

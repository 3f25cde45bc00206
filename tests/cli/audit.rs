use crate::languages::has;
use crate::sandbox::{RIND, Sandbox};

const MANIFEST: &str = ".floodbench-manifest.csv";

/// It prints the right answer to Island, unless a flood goes deeper than 3000 calls.
const RECURSIVE: &str = "
import sys
sys.setrecursionlimit(3000)
rows = [list(row) for row in sys.stdin.read().split()[2:]]
def flood(r, c):
    if rows[r][c] == '#':
        rows[r][c] = 'O'
        flood(r + 1, c), flood(r, c + 1), flood(r - 1, c), flood(r, c - 1)
for r, row in enumerate(rows):
    for c in range(len(row)):
        flood(r, c)
    print(''.join(row))
";

#[test]
fn the_lean_corpus_keeps_samples_own_cases_extremes_notes_and_the_limit() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.in", RIND);
    sandbox.run(0, "floodbench generate --recipe cheese-judge --max-size 120x130 -o d");
    sandbox.run(0, "floodbench generate cheese solid --size 8 --sample -o d");
    sandbox.run(0, "floodbench add mine.in -o d");
    let manifest = sandbox.read(&format!("d/{MANIFEST}"));
    let with_note = |row: &str| format!("{row},{}\n", row.split(',').next().unwrap());
    let manifest: String = manifest.lines().map(with_note).collect();
    sandbox.write(&format!("d/{MANIFEST}"), manifest.replacen(",input\n", ",note\n", 1));

    let printed = sandbox.run(0, "floodbench audit d -o lean");
    for part in [
        "sample-001-cheese-solid-8x8-s1.in\n  a sample",
        "cheese-mine-5x5.in\n  your own case",
        "cheese-solid-120x130-s1.in\n  the deepest flood of filled cells; the largest",
        "  catches ",
    ] {
        assert!(printed.contains(part), "{part}\n{printed}");
    }
    let rows = sandbox.rows(&format!("lean/{MANIFEST}"));
    for size in ["5x130", "120x5"] {
        assert!(rows.iter().any(|row| row["size"] == size), "{size}");
    }
    for row in rows {
        assert_eq!(row["max_size"], "120x130");
        assert_eq!(
            sandbox.read(&format!("d/{}", row["note"])),
            sandbox.read(&format!("lean/{}", row["input"]))
        );
    }
    sandbox.run(0, "floodbench audit d -j 1 -o one && floodbench audit lean");
    assert!(sandbox.contents("one") == sandbox.contents("lean"));
}

#[test]
fn the_deepest_grid_stays_though_it_is_not_the_largest_and_catches_a_recursive_program() {
    let python = if cfg!(windows) { "python" } else { "python3" };
    if !has(python) {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("recursive.py", RECURSIVE);
    for grid in ["crowd --size 150", "solid --size 9", "solid --size 70"] {
        sandbox.run(0, &format!("floodbench generate island {grid} -o d"));
    }
    sandbox.run(1, "floodbench audit d -o lean");
    sandbox.expect(
        1,
        "floodbench verify lean --program recursive.py --time-limit 1m",
        "RecursionError",
    );
}

#[test]
fn a_folder_without_a_manifest_is_cut_down_too() {
    let sandbox = Sandbox::new();
    sandbox.run(0, "floodbench generate --recipe cheese-judge -o d");
    std::fs::remove_file(sandbox.path(&format!("d/{MANIFEST}"))).unwrap();
    sandbox.run(0, "floodbench audit d -o lean");
    assert!(sandbox.rows(&format!("lean/{MANIFEST}")).len() <= 10);
}

#[test]
fn a_mistake_that_needs_a_grid_beyond_the_limit_is_no_gap() {
    let sandbox = Sandbox::new();
    sandbox.run(0, "floodbench generate --recipe cheese-judge --max-size 60 -o d");
    sandbox.expect(0, "floodbench audit d", "Not a gap, cheese wrong:short-array");
}

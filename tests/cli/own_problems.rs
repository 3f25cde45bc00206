//! Problems of the user's own, from a file and from Rust.

use std::collections::BTreeSet;

use floodbench::corpus::{Grids, Recipe};
use floodbench::search::{Stress, shrink};
use floodbench::{Answer, Border, Format, Limits, Problem, Puzzle};

use crate::languages::has;
use crate::sandbox::Sandbox;

const TOMATOES: &str = "--problem tomatoes.toml";

/// An example's files, with smaller sides.
fn example(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let file = format!("{name}.toml");
    sandbox.copy_in(format!("examples/{name}"), ".");
    sandbox.write(&file, sandbox.read(&file).replace("\"2..1000\"", "\"2..40\""));
    sandbox
}

fn problem(
    name: &str,
    format: Format,
    most: usize,
    reference: fn(&Puzzle) -> Answer,
) -> &'static Problem {
    let least = if format.border == Border::Any { 1 } else { 3 };
    Problem::new(name, format, Limits::with_sides(least..=most), reference).unwrap()
}

fn cells(puzzle: &Puzzle) -> impl Iterator<Item = &'static str> {
    let size = puzzle.grid().size();
    (0..size.cells()).map(move |cell| puzzle.symbol(cell / size.cols, cell % size.cols))
}

#[test]
fn each_examples_wrong_program_fails_on_a_small_legal_grid_and_its_right_one_passes() {
    if !has("rustc") {
        return;
    }
    for name in ["tomatoes", "maze"] {
        let sandbox = example(name);
        let printed = sandbox.run(
            1,
            &format!("floodbench stress {name}.toml --program wrong.rs --seed 1 --budget 9m"),
        );
        assert!(printed.contains("Expected answers come from one program, right.rs"), "{printed}");
        let header = sandbox.read("counterexample.in").lines().next().unwrap().to_owned();
        assert!(header.split(' ').all(|side| side.parse::<usize>().unwrap() <= 7), "{printed}");
        sandbox.run(
            0,
            &format!(
                "floodbench verify counterexample.in --problem {name}.toml --program right.rs"
            ),
        );
    }
}

#[test]
fn a_corpus_of_an_own_problem_serves_every_command_and_asks_for_its_file() {
    if !has("rustc") {
        return;
    }
    let sandbox = example("tomatoes");
    sandbox.run(0, &format!("floodbench generate --recipe judge {TOMATOES} -o tests"));
    sandbox.write("post.txt", "Mine\n2 2\n1, 0\n0, -1\nAns: 5\n");
    sandbox.expect(1, &format!("floodbench add post.txt {TOMATOES} -o tests"), "expected 1, got 5");
    sandbox.expect(
        0,
        &format!("floodbench validate --strict tests {TOMATOES}"),
        "0 mismatches, 0 invalid",
    );
    sandbox.expect(
        0,
        &format!("floodbench audit tests {TOMATOES} --program wrong.rs"),
        "1 of 1 program caught",
    );
    for shard in [1, 2] {
        sandbox.run(1, &format!("floodbench verify tests {TOMATOES} --program wrong.rs --shard {shard}/2 --csv {shard}.csv"));
    }
    assert!(!sandbox.run(1, "floodbench report 1.csv 2.csv -o page.html").contains("shard"));
    for command in ["verify tests", "validate tests", "solve tests/001-*.in", "add tests -o other"]
    {
        sandbox.expect(2, &format!("floodbench {command}"), "name its .toml file with --problem");
    }
    sandbox.expect(2, "floodbench verify tests --problem cheese", "no cheese grids");
}

#[test]
fn what_only_the_built_in_problems_have_is_refused_with_the_reason() {
    if !has("rustc") {
        return;
    }
    let sandbox = example("tomatoes");
    sandbox.write("a.in", "2 2\n1 0\n0 -1\n");
    assert_eq!(sandbox.run(0, &format!("floodbench solve a.in {TOMATOES}")), "1\n");
    sandbox.expect(0, &format!("floodbench show a.in {TOMATOES}"), " 0 -1");
    sandbox.run(0, &format!("floodbench bench a.in {TOMATOES} --runs 1"));
    for command in [
        "verify a.in --quick",
        "verify a.in --solver naive",
        "solve a.in --solver fast",
        "audit a.in",
    ] {
        sandbox.expect(
            2,
            &format!("floodbench {command} {TOMATOES}"),
            "only the built-in problems",
        );
    }
    sandbox.expect(2, "floodbench package tomatoes.toml -o p", "only a built-in problem");
}

#[test]
fn resuming_notices_a_change_in_the_problem_file_or_its_reference() {
    if !has("rustc") {
        return;
    }
    let sandbox = example("tomatoes");
    let resume = format!("floodbench verify a.in {TOMATOES} --csv out.csv --resume");
    sandbox.write("a.in", "2 2\n1 0\n0 -1\n").run(0, &resume);
    sandbox.expect(0, &resume, "Kept 1 row");
    for (file, from, to) in [("tomatoes.toml", "256", "255"), ("right.rs", "{ -1 }", "{ -2 }")] {
        sandbox.write(file, sandbox.read(file).replace(from, to));
        assert!(!sandbox.run(0, &resume).contains("Kept"), "{file}");
    }
}

#[test]
fn a_failure_of_the_reference_or_the_validator_accuses_no_program() {
    if !has("rustc") {
        return;
    }
    for (file, code, message, saves_grid) in [
        (
            "right.rs",
            "panic!(\"oops\")",
            "the reference right.rs fails on a grid of 2x2, with RTE",
            true,
        ),
        ("right.rs", "", "it prints nothing", true),
        (
            "legal.rs",
            "std::process::exit(3)",
            "the validator legal.rs neither accepts nor rejects",
            true,
        ),
        (
            "legal.rs",
            "eprintln!(\"NameError\"); std::process::exit(1)",
            "and says: NameError",
            false,
        ),
    ] {
        let sandbox = example("maze");
        sandbox.write(file, format!("fn main() {{ {code} }}"));
        let printed =
            sandbox.run(2, "floodbench stress maze.toml -c 'puppet println 0' --budget 1ms -j 1");
        assert!(printed.contains(message), "{printed}");
        assert_eq!(sandbox.path("unsolved.in").exists(), saves_grid);
    }
}

#[test]
fn a_validator_leaves_out_drawn_grids_and_makes_stored_ones_invalid() {
    if !has("rustc") {
        return;
    }
    let sandbox = example("maze");
    let printed =
        sandbox.run(0, "floodbench verify --recipe judge --problem maze.toml --csv a.csv");
    assert!(printed.contains("grids as illegal."), "{printed}");
    assert!(!sandbox.run(0, "floodbench report a.csv").contains("holds only"));
    sandbox.write("a.in", "2 2\n10\n01\n");
    sandbox.expect(
        1,
        "floodbench verify a.in --problem maze.toml",
        "the validator legal.rs rejects it",
    );
}

#[test]
fn expected_answers_have_clean_lines_however_the_reference_ends_them() {
    if !has("rustc") {
        return;
    }
    let sandbox = example("tomatoes");
    sandbox.write("right.rs", r#"fn main() { print!("\n1 2 \r\n3") }"#);
    let grid = "2 2\n1 0\n0 -1\n";
    sandbox.write("a.in", grid).write("a.out", "1 2\n3\n").write("two.txt", grid.repeat(2));
    sandbox.run(0, &format!("floodbench validate --strict a.in {TOMATOES}"));
    assert_eq!(sandbox.run(0, &format!("floodbench solve two.txt {TOMATOES}")), "1 2\n3\n1 2\n3\n");
}

#[test]
fn a_grid_is_drawn_within_the_sides_and_its_symbols_and_marks_are_told_plainly() {
    if !has("rustc") {
        return;
    }
    let sandbox = Sandbox::new();
    let file = "reference = 'a.rs'\nsides = '3..8'\nempty = 'R'\nfilled = ['G', 'B']\nmarks.S = 1";
    sandbox.write("a.rs", "fn main() {}").write("p.toml", file);
    let grid = sandbox.run(0, "floodbench generate p.toml noise");
    assert!(grid.starts_with("8 8\n"), "{grid}");
    sandbox.write("a.in", &grid).expect(0, "floodbench show a.in --problem p.toml", "G, B filled");
    sandbox.write("a.in", grid.replace('S', "R"));
    sandbox.expect(2, "floodbench show a.in --problem p.toml", "exactly 1 cell must be 'S', not 0");
}

/// Like an iceberg of at most 10,000 cells on a map of 300×300: some cells are filled, but few.
const FEW_WALLS: &str = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let walls = input.split_once('\n').unwrap().1.matches('0').count();
    std::process::exit(if (1000..=1200).contains(&walls) { 0 } else { 1 })
}"#;

#[test]
fn large_grids_are_tried_even_if_the_validator_limits_their_filled_cells() {
    if !has("rustc") {
        return;
    }
    let sandbox = example("maze");
    sandbox.write("legal.rs", FEW_WALLS).write("right.rs", r#"fn main() { println!("0") }"#);
    let stress = "floodbench stress maze.toml --seed 1 --budget 1ms";
    let wrong = sandbox.run(1, &format!("{stress} -c 'puppet println 1'"));
    assert!(wrong.contains("solid --size 100x100") && wrong.contains("Rejected "), "{wrong}");
    let slowest = sandbox.run(0, &format!("{stress} -c 'puppet println 0' --slowest"));
    assert!(slowest.contains("--size 100x100") && slowest.contains("Rejected "), "{slowest}");
}

#[test]
fn what_a_validator_says_is_shown_if_it_leaves_no_grids_or_no_large_ones() {
    if !has("rustc") {
        return;
    }
    let sandbox = example("maze");
    sandbox.write("right.rs", r#"fn main() { println!("0") }"#);
    let rejecting_past = |bytes: usize| {
        let size = "std::io::read_to_string(std::io::stdin()).unwrap().len()";
        let exit = "eprintln!(\"RecursionError\"); std::process::exit(1)";
        sandbox.write("legal.rs", format!("fn main() {{ if {size} > {bytes} {{ {exit} }} }}"));
    };
    let stress = "floodbench stress maze.toml --program right.rs --budget 1ms";
    rejecting_past(0);
    sandbox.expect(2, &format!("{stress} --slowest"), "and says: RecursionError");
    rejecting_past(500);
    sandbox.expect(0, "floodbench generate --recipe judge --problem maze.toml -o t", "Recursion");
}

#[test]
fn grids_of_only_the_two_highest_symbols_are_drawn_often() {
    let heights = Vec::from_iter((1..=100).map(|height| &*height.to_string().leak())).leak();
    let format = Format { separator: " ", filled: heights, ..Format::PLAIN };
    let problem = problem("heights", format, 9, |_| Answer::words(0));
    let block = "[[cases]]\nfamilies = 'solid'\nsizes = 5\ncount = 400";
    let recipe = Recipe::parse(block).unwrap().only(problem).unwrap();
    let has_only_those =
        |puzzle: &Puzzle| BTreeSet::from_iter(cells(puzzle)) == ["99", "100"].into();
    assert!(recipe.cases().any(|case| has_only_those(&case.generate())));
}

#[test]
fn a_bad_problem_file_gets_its_line_and_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("a.py", "");
    let start = "reference = 'a.py'\nsides = '1..9'\nempty = '0..4'\n";
    for (rest, message) in [
        ("filled = 5\nborders = 'any'", "line 5: unknown field `borders`"),
        ("filled = '4..6'", "line 4: the symbol \"4\" is already among `empty`"),
        ("filled = '5..10'", "line 4: the symbol \"10\" has several characters"),
        ("filled = '5..300'\nseparator = ' '", "line 4: there are over 256 symbols"),
        ("filled = 5\nmarks = { S = '82..90' }", "line 5: at least 82 marks"),
        ("filled = 5\nheader = 'N M'", "line 5: the header needs the words ROWS and COLS"),
        ("filled = 5\nheader = 'INSIDE ROWS COLS'", "line 5: the header needs the words"),
        (
            "filled = '5-9'\nseparator = ' '",
            "line 4: \"5-9\" is no character, word or whole number",
        ),
        ("filled = 'a..z'", "line 4: \"a..z\" is no character"),
        ("filled = 5\nmemory = '256MB'", "line 5: the memory is a whole number of MB"),
        ("filled = 5\nborder = 'empty'", "line 2: 1x1 is too small"),
        ("filled = 5\nvalidator = 'b.py'", "line 5: there is no file b.py"),
    ] {
        sandbox.write("p.toml", format!("{start}{rest}\n"));
        sandbox.expect(2, "floodbench generate p.toml noise", &format!("p.toml: {message}"));
    }
    sandbox.write("2638.toml", start).expect(
        2,
        "floodbench solve --problem 2638.toml",
        "name of a built-in problem",
    );
}

#[test]
fn every_format_reads_back_what_it_writes() {
    let heights = &["1", "2", "10", "100"];
    for (format, name) in [
        (Format { header: "SIDE", empty: &["R"], filled: &["G", "B"], ..Format::PLAIN }, "a"),
        (Format { header: "COLS ROWS", footer: "0 0", separator: " ", ..Format::PLAIN }, "b"),
        (Format { header: "1\nROWS\nCOLS", separator: " ", filled: heights, ..Format::PLAIN }, "c"),
        (
            Format {
                empty: &["."], filled: &["#", "▲"], border: Border::Filled, ..Format::PLAIN
            },
            "d",
        ),
    ] {
        let problem = problem(name, format, 12, |_| Answer::words(0));
        let recipe = Recipe::judge(problem).unwrap();
        for puzzle in recipe.cases().map(|case| case.generate()) {
            let text = String::from_utf8(puzzle.text()).unwrap();
            for saved in
                [text.clone(), format!("\u{feff}Sample\r\n{}", text.replace('\n', " \r\n\r\n"))]
            {
                assert_eq!(Puzzle::read_as(problem, saved.as_bytes()).unwrap(), puzzle, "{text}");
            }
        }
        assert!(Grids::of_recipe(recipe, Some(problem)).unwrap().count() > 100);
    }
}

#[test]
fn shrinking_keeps_a_grid_square_lowers_its_symbols_and_removes_its_marks() {
    let marks = &[floodbench::Mark { symbol: "S", count: 1..=50 }];
    let format =
        Format { header: "SIDE", filled: &["1", "2", "3", "4", "5"], marks, ..Format::PLAIN };
    let problem = problem("peaks", format, 60, |_| Answer::words("right"));
    let is_tall = |symbol: &&str| ["3", "4", "5"].contains(symbol);
    let wrong = |puzzle: &Puzzle| {
        Answer::words(if cells(puzzle).filter(is_tall).count() > 4 { "no" } else { "right" })
    };

    let found = Stress::new(&wrong, problem).search().unwrap().found.unwrap();
    let small = shrink(&wrong, vec![found.failure], std::time::Duration::MAX, &()).unwrap().failure;
    let mut symbols = Vec::from_iter(cells(&small.puzzle));
    symbols.sort_unstable();
    assert_eq!(symbols.concat(), "00033333S");
}

#[test]
fn a_problem_of_your_own_shares_no_corpus_with_another() {
    if !has("rustc") {
        return;
    }
    let sandbox = example("tomatoes");
    let [ours, theirs] =
        ["tomatoes.toml", "cheese"].map(|it| format!("floodbench generate {it} noise"));
    for (first, second, folder) in [(&ours, &theirs, "a"), (&theirs, &ours, "b")] {
        sandbox.run(0, &format!("{first} -o {folder}"));
        let before = sandbox.contents(folder);
        sandbox.expect(2, &format!("{second} -o {folder}"), "name another folder");
        assert_eq!(sandbox.contents(folder), before);
    }
}

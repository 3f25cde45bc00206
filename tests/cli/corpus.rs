use floodbench::corpus::{RECIPES, Recipe};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::sandbox::Sandbox;

const SWISS: &str = "floodbench generate cheese swiss --count 3 -o d";

/// Set `REPIN=1` to rewrite the file after a deliberate change to a recipe.
#[test]
fn the_built_in_recipes_give_their_pinned_grids() {
    let line = |(name, text): &(&str, &str)| {
        let mut hasher = blake3::Hasher::new();
        for case in Recipe::parse(text).unwrap().cases() {
            hasher.update(case.to_string().as_bytes()).update(&case.generate().text());
        }
        format!("{}  {name}\n", hasher.finalize())
    };
    let (path, hashes) = ("generators/hashes.txt", RECIPES.iter().map(line).collect::<String>());
    if std::env::var_os("REPIN").is_some() {
        std::fs::write(path, &hashes).unwrap();
    }
    assert_eq!(hashes, std::fs::read_to_string(path).unwrap());
}

#[test]
fn the_judge_recipes_are_strictly_valid_and_catch_every_known_mistake() {
    for problem in ["island", "cheese"] {
        let sandbox = Sandbox::new();
        sandbox.run(0, &format!("floodbench generate --recipe {problem}-judge -o d"));
        assert!(sandbox.list("d").len() <= 201);
        sandbox.expect(0, "floodbench validate --strict d", " 0 invalid");
        sandbox.expect(0, "floodbench audit d", "12 of 12 known mistakes caught");
    }
}

#[test]
fn noise_misses_mistakes_and_the_suggested_commands_close_the_gaps() {
    for problem in ["island", "cheese"] {
        let sandbox = Sandbox::new();
        sandbox.run(0, &format!("floodbench generate {problem} noise --size 10 --count 50 -o d"));
        let audit = sandbox.run(1, "floodbench audit d");
        for command in audit.lines().filter(|line| line.starts_with("  floodbench generate")) {
            sandbox.run(0, &format!("{command} -o d"));
        }
        sandbox.run(0, "floodbench audit d");
    }
}

#[test]
fn a_corpus_has_the_same_bytes_at_any_thread_count() {
    let generate = "floodbench generate --recipe cheese-judge";
    Sandbox::new().run(0, &format!("{generate} -j 1 -o a && {generate} -j 5 -o b && diff -r a b"));
}

#[test]
fn verify_reads_each_layout_with_its_answers_and_families() {
    for (layout, folder, first) in [
        ("oj", "d", "001-cheese-swiss-20x20-s1.in"),
        ("kattis", "d/data/secret", "001-cheese-swiss-20x20-s1.desc"),
        ("polygon", "d/tests", "01.a"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(0, &format!("{SWISS} --layout {layout}"));
        assert!(sandbox.list(folder).contains(&first.into()));
        assert_eq!(sandbox.path("d/floodbench-manifest.csv").exists(), layout == "kattis");
        assert!(
            !sandbox
                .run(0, &format!("floodbench verify {folder} --csv out.csv"))
                .contains("Passed over")
        );
        assert_eq!(
            sandbox.columns("out.csv", "family solver verdict")[6..],
            ["swiss reference REF", "swiss fast AC", "swiss stored AC"]
        );
    }
}

#[test]
fn more_cases_are_appended_in_the_folders_layout_and_known_ones_are_not_repeated() {
    let sandbox = Sandbox::new();
    sandbox.run(0, &format!("{SWISS} --layout polygon && cp d/tests/01 first"));
    sandbox.run(0, &format!("{SWISS} --seed 3 && cmp d/tests/01 first"));
    assert_eq!(sandbox.list("d/tests").join(" "), "01 01.a 02 02.a 03 03.a 04 04.a 05 05.a");
    assert_eq!(sandbox.columns("d/.floodbench-manifest.csv", "seed"), ["1", "2", "3", "4", "5"]);
}

#[test]
fn duplicates_are_left_out() {
    Sandbox::new().expect(
        0,
        "floodbench generate cheese solid --count 3 -o d",
        "Wrote 1 case to d. Left out 2 duplicates.",
    );
}

#[test]
fn edited_and_foreign_files_are_overwritten_only_with_force() {
    let (sandbox, name) = (Sandbox::new(), "d/002-cheese-swiss-20x20-s2.out");
    sandbox.write(name, "mine").expect(2, SWISS, "was not written by floodbench");
    assert_eq!(sandbox.list("d").len(), 1);
    sandbox.run(0, &format!("{SWISS} --force && {SWISS}"));
    sandbox.write(name, "edited").expect(2, SWISS, "was edited since");
    assert_eq!(sandbox.read(name), "edited");
}

#[test]
fn strict_validation_names_the_line_and_the_rule() {
    let sandbox = Sandbox::new();
    for (text, rule) in [
        ("3 3\r\n...\r\n.#.\r\n...\r\n", "line 1, column 4: a carriage return"),
        ("3 3\n...\n.#. \n...\n", "line 3, column 4: nothing may trail"),
        ("3 3\n...\n.#.\n...", "line 4, column 4: the last line must end with a newline"),
        ("3 3\n...\n...\n...\n", "at least one '#'"),
        ("3 3\n0 0 0\n0 1 0\n0 0 0\n", "line 1: the judge allows sides of 5 to 100"),
    ] {
        sandbox.write("a.in", text).run(0, "floodbench validate a.in");
        sandbox.expect(1, "floodbench validate --strict a.in", rule);
    }
}

#[test]
fn a_bad_recipe_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    let values = format!("{:?}", Vec::from_iter(1..=400));
    for (keys, cause) in [
        ("sizes = 9\ncuont = 2".into(), "unknown field `cuont`"),
        ("sizes = '30000x30000'".into(), "past the limit of 400 million cells"),
        ("sizes = 9\ncount = 99999999999".into(), "past the limit of 10000000"),
        (
            format!("sizes = 9\nparams = {{ gap = {values}, thickness = {values} }}"),
            "100000 combinations",
        ),
        ("sizes = 9\nparams.gap = 0".into(), "from 1 to 1000"),
    ] {
        sandbox.write("r.toml", format!("[[cases]]\nfamilies = 'rings'\n{keys}\n"));
        sandbox.expect(2, "floodbench verify --recipe r.toml", cause);
    }
}

/// The files in tests/stored were written by version 0.1.0, and must stay readable as they are.
#[test]
fn stored_corpora_recipes_and_csvs_still_open() {
    let sandbox = Sandbox::new();
    sandbox.run(0, &format!("cp -R '{}/tests/stored/.' .", env!("CARGO_MANIFEST_DIR")));
    sandbox.run(0, "floodbench verify corpus --csv new.csv");
    assert_eq!(
        sandbox.columns("new.csv", "file family params seed grid_hash verdict"),
        sandbox.columns("verify.csv", "file family params seed grid_hash verdict")
    );
    sandbox.run(0, "floodbench generate --recipe recipe.toml -o again && diff -r corpus again");
    sandbox.expect(0, "floodbench report verify.csv", "2 grids: 0 mismatches");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_recipe_is_refused_or_gives_its_cases_smallest_first(
        families in r#"'all'|'rings'|\['comb', 'spiral'\]|\[\]|7"#,
        sizes in r#"[0-9]|\['[0-9]{1,2}x[0-9]', 1[0-9]\]|'[0-9]{9,22}x3'"#,
        rest in r#"(count = -?[0-9]{1,19}\n)?(seed = [0-9]{1,20}\n)?(params\.(gap|turn|x) = (\[[0-9], 2\]|[0-9]{1,4}|true)\n)?"#,
    ) {
        if let Ok(recipe) = Recipe::parse(&format!("[[cases]]\nfamilies = {families}\nsizes = {sizes}\n{rest}")) {
            let cells = [0, recipe.count() / 2, recipe.count() - 1].map(|index| recipe.case(index).size().cells());
            prop_assert!(cells.is_sorted() && cells[2] <= 400_000_000);
        }
    }
}

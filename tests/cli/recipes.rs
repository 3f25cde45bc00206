use floodbench::corpus::{RECIPES, Recipe};
use floodbench::judge::LANGUAGES;
use floodbench::{FAMILIES, PROBLEMS, Problem};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::sandbox::Sandbox;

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
    for problem in PROBLEMS {
        let sandbox = Sandbox::new();
        sandbox.run(0, &format!("floodbench generate --recipe {problem}-judge -o d"));
        assert!(sandbox.list("d").len() <= 201);
        sandbox.expect(0, "floodbench validate --strict d", " 0 invalid");
        let all = problem.mistakes().len();
        sandbox.expect(0, "floodbench audit d", &format!("{all} of {all} known mistakes caught"));
    }
}

fn scaled_sizes(problem: &str, limit: &str) -> Vec<String> {
    let recipe =
        Recipe::judge(Problem::named(problem).unwrap()).unwrap().scaled_to(limit.parse().unwrap());
    recipe.unwrap().cases().map(|case| case.size().to_string()).collect()
}

#[test]
fn a_judge_recipe_scales_up_and_down_and_its_thin_cases_stay_thin() {
    for (problem, limit, expected) in [
        ("island", "50x300", ["3x3", "3x300", "50x3", "9x300", "30x70", "50x300"]),
        ("cheese", "1000x700", ["5x5", "5x700", "1000x9", "23x30", "999x699", "1000x700"]),
    ] {
        let sizes = scaled_sizes(problem, limit);
        assert_eq!(sizes.last().unwrap(), limit);
        for size in expected {
            assert!(sizes.contains(&size.into()), "{problem} has no {size}");
        }
    }
    assert!(scaled_sizes("cheese", "5").iter().all(|size| size == "5x5"));
}

#[test]
fn a_scaled_corpus_is_strictly_valid_within_its_own_limit() {
    let sandbox = Sandbox::new();
    sandbox.run(0, "floodbench generate --recipe cheese-judge --max-size 12x130 -o d");
    sandbox.expect(1, "floodbench validate --strict --max-size 100 d", "not 12x130");

    // Every command that reads the corpus knows its limit.
    sandbox.run(
        0,
        "floodbench generate cheese noise --size 9x120 > own.in && floodbench add own.in -o d",
    );
    sandbox.expect(0, "floodbench validate --strict d", " 0 invalid");
    assert!(
        !sandbox.run(1, "floodbench verify d -c 'puppet println 0' --csv -").contains("beyond")
    );
    sandbox.run(0, "floodbench package cheese d -o p && floodbench validate --strict p/data");
    assert!(sandbox.read("p/problem_statement/problem.en.tex").contains(r"C \le 130$"));
    sandbox.run(0, "floodbench generate --recipe island-judge --max-size 9 -o small");
    assert!(!sandbox.run(0, "floodbench audit small").contains("2000"));
    sandbox.run(0, "floodbench generate island solid --size 10 > large.in");
    sandbox.expect(0, "floodbench add large.in -o small", "to 9x9 are allowed, not 10x10");
    sandbox.expect(1, "floodbench validate --strict small", " 1 invalid");
}

#[test]
fn generate_keeps_one_problem_of_a_recipe() {
    let sandbox = Sandbox::new();
    sandbox.write("r.toml", "[[cases]]\nfamilies = 'solid'\nsizes = 9\n");
    sandbox.run(0, "floodbench generate --recipe r.toml --problem cheese -o d");
    assert_eq!(sandbox.columns("d/.floodbench-manifest.csv", "problem"), ["cheese"]);
}

#[test]
fn a_kind_of_family_is_refused_with_the_families_of_each_kind() {
    let kinds = "random: noise, blocks, terrain\n  adversarial: solid, ";
    Sandbox::new().expect(2, "floodbench generate island adversarial", kinds);
}

#[test]
fn list_names_all_that_is_built_in() {
    let sandbox = Sandbox::new();
    let mistakes = PROBLEMS.iter().flat_map(|problem| problem.mistakes());
    let topics: [(&str, Vec<String>); 5] = [
        ("problems", PROBLEMS.iter().map(|problem| problem.name.into()).collect()),
        ("families", FAMILIES.iter().map(|family| family.name.into()).collect()),
        ("recipes", RECIPES.iter().map(|&(name, _)| name.into()).collect()),
        ("solvers", mistakes.map(|mistake| format!("wrong:{}", mistake.name)).collect()),
        ("languages", LANGUAGES.iter().map(|language| language.name.into()).collect()),
    ];
    let everything = sandbox.run(0, "floodbench list");
    for (topic, names) in topics {
        let table = sandbox.run(0, &format!("floodbench list {topic}"));
        assert!(everything.contains(table.trim()) && table.len() < everything.len());
        for name in names {
            assert!(table.lines().any(|line| line.starts_with(&format!("{name} "))), "{name}");
        }
    }
}

#[test]
fn list_prints_a_recipe_as_it_is_written() {
    let sandbox = Sandbox::new();
    for (name, text) in RECIPES.iter() {
        assert_eq!(sandbox.run(0, &format!("floodbench list recipes {name}")), *text);
    }
    sandbox.expect(2, "floodbench list recipes island", "choose from standard, island-judge");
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

#[test]
fn a_valid_recipe_gives_every_combination_smallest_first() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..500 {
        let sides =
            Vec::from_iter((0..dice.random_range(1..5)).map(|_| dice.random_range(3..3000)));
        let gaps = Vec::from_iter((0..dice.random_range(1..4)).map(|_| dice.random_range(1..9)));
        let count = dice.random_range(1..6);
        let text = format!(
            "[[cases]]\nfamilies = 'rings'\nsizes = {sides:?}\nparams.gap = {gaps:?}\ncount = {count}"
        );
        let recipe = Recipe::parse(&text).unwrap();
        assert!(recipe.cases().is_sorted_by_key(|case| case.size().cells()), "{text}");

        let mut expected = Vec::new();
        for problem in ["island", "cheese"] {
            for side in &sides {
                for gap in &gaps {
                    let name = format!("{problem}-rings-{side}x{side}-gap_{gap}");
                    expected.extend((1..=count).map(|seed| format!("{name}-s{seed}")));
                }
            }
        }
        let mut names: Vec<_> = recipe.cases().map(|case| case.to_string()).collect();
        names.sort();
        expected.sort();
        assert_eq!(names, expected, "{text}");
    }
}

#[test]
fn a_recipe_with_any_values_is_refused_or_keeps_to_the_limits() {
    // Each `N` becomes a number of up to 22 digits, and most often a short one.
    let forms_of_each_key: [&[&str]; 5] = [
        &["families = 'all'", "families = ['comb', 'rings']", "families = []", "families = N"],
        &["sizes = N", "sizes = ['NxN', N]", "sizes = 'Nx3'"],
        &["", "count = N", "count = -N"],
        &["", "seed = N"],
        &["", "", "params.gap = [N, 2]", "params.turn = N", "params.gap = true", "params.x = N"],
    ];
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut accepted = 0;
    for _ in 0..3000 {
        let keys = forms_of_each_key.map(|forms| forms[dice.random_range(0..forms.len())]);
        let mut text = format!("[[cases]]\n{}", keys.join("\n"));
        while text.contains('N') {
            let most_digits = dice.random_range(1..=22);
            let digits = dice.random_range(1..=most_digits);
            text = text.replacen('N', &dice.random_range(0..10_u128.pow(digits)).to_string(), 1);
        }
        if let Ok(recipe) = Recipe::parse(&text) {
            accepted += 1;
            assert!(recipe.count() <= 10_000_000, "{text}");
            assert!(recipe.case(recipe.count() - 1).size().cells() <= 400_000_000, "{text}");
        }
    }
    assert!(accepted >= 20, "only {accepted} recipes were accepted");
}

#[test]
fn a_limit_below_the_judges_smallest_size_is_refused() {
    let sandbox = Sandbox::new();
    let generate = "floodbench generate --recipe cheese-judge -o d --max-size";
    for limit in ["4x4", "4x50", "50x4"] {
        sandbox.expect(2, &format!("{generate} {limit}"), "below cheese's smallest size, 5x5");
    }
    sandbox.run(0, &format!("{generate} 5x5 && floodbench validate --strict --max-size 5x5 d"));
}

use std::collections::HashSet;

use super::{Case, Dice, FAMILIES, Family};
use crate::grid::Size;
use crate::problems::{Answer, PROBLEMS, Problem, Puzzle};

fn case(problem: &str, family: &str, rows: usize, cols: usize, seed: u64) -> Case {
    Case::new(
        Problem::named(problem).unwrap(),
        Family::named(family).unwrap(),
        Size { rows, cols },
        seed,
    )
    .unwrap()
}

fn dangerous_cells(case: Case) -> usize {
    let Answer::Map { marked, .. } = case.generate().expected() else {
        panic!("not an Island case")
    };
    marked.filled()
}

#[test]
fn every_family_gives_a_valid_grid_at_any_size_and_with_extreme_parameters() {
    let mut dice = Dice::new("sizes");
    let small = (3..=14).flat_map(|rows| (3..=14).map(move |cols| (rows, cols)));
    for (rows, cols) in small.chain([(3, 2000), (2000, 3), (4, 300), (66, 130)]) {
        for family in FAMILIES {
            for round in 0..8 {
                let mut case = case(
                    PROBLEMS[round % PROBLEMS.len()].name,
                    family.name,
                    rows,
                    cols,
                    round as u64,
                );
                case.settings = family.random_settings(&mut dice);
                for setting in case.settings.iter_mut().filter(|_| round >= 4) {
                    let extremes = ["0", "1", "100", "1000"]
                        .map(|value| setting.param.set_to(value).unwrap_or(*setting));
                    *setting = *dice.pick(&extremes);
                }
                let puzzle = case.generate();
                assert_eq!(puzzle.grid().size(), case.size, "{case}");
                assert!(Puzzle::new(case.problem, puzzle.grid().clone()).is_ok(), "{case}");
                assert!(
                    !(case.problem.parts.unwrap().needs_filled && puzzle.grid().is_blank()),
                    "{case}"
                );
            }
        }
    }
}

#[test]
fn every_family_but_solid_varies_with_the_seed() {
    for family in FAMILIES {
        let grids: HashSet<_> = (0..12)
            .map(|seed| case("cheese", family.name, 30, 40, seed).generate().hash())
            .collect();
        assert_eq!(grids.len() > 1, family.name != "solid", "{}", family.name);
    }
}

#[test]
fn a_bad_parameter_gets_the_legal_range() {
    let error =
        |name, value| case("island", "rings", 9, 9, 1).with(name, value).err().unwrap().to_string();
    assert_eq!(error("gap", "0"), "`gap` must be a whole number from 1 to 1000, not `0`");
    assert_eq!(
        error("corners", "round"),
        "`corners` must be one of mixed, whole, diagonal, broken, not `round`"
    );
    assert!(error("density", "5").starts_with("rings has no parameter `density`; it has corners"));
}

#[test]
fn noise_has_the_density_asked_for() {
    for percent in [0, 1, 37, 50, 99, 100] {
        let puzzle = case("cheese", "noise", 1002, 1002, 1)
            .with("density", &percent.to_string())
            .unwrap()
            .generate();
        assert!(puzzle.grid().filled().abs_diff(percent * 10_000) < 2000, "{percent}");
    }
}

#[test]
fn closed_shapes_enclose_and_broken_ones_do_not() {
    for seed in 0..20 {
        let with = |family, name, value| {
            dangerous_cells(case("island", family, 31, 45, seed).with(name, value).unwrap())
        };
        assert!(with("rings", "corners", "whole") > 0 && with("rings", "corners", "diagonal") > 0);
        assert!(with("lasso", "rope", "whole") > 0 && with("chains", "blind", "100") > 0);
        assert_eq!(
            [
                with("rings", "corners", "broken"),
                with("lasso", "rope", "cut"),
                with("chains", "blind", "0")
            ],
            [0; 3]
        );
    }
}

#[test]
fn slowest_melts_as_slowly_as_a_solid_block() {
    for (rows, cols) in (4..40).flat_map(|rows| [(rows, 23), (rows, 36), (100, rows)]) {
        let hours = Answer::Hours(((rows - 1) / 2 + (cols - 1) / 2 - 1) as i64);
        for family in ["solid", "slowest"] {
            assert_eq!(
                case("cheese", family, rows, cols, rows as u64).generate().expected(),
                hours,
                "{family} {rows}x{cols}"
            );
        }
    }
}

#[test]
fn corner_hangs_on_the_last_row_or_column() {
    for (problem, place) in
        PROBLEMS.iter().flat_map(|problem| [(problem, "row"), (problem, "column")])
    {
        let case = case(problem.name, "corner", 100, 100, 1)
            .with("turn", "0")
            .unwrap()
            .with("place", place)
            .unwrap();
        let puzzle = case.generate();
        let mut grid = case.generate().grid().clone();
        if place == "row" {
            grid.fill(98..99, 0..100, false)
        } else {
            grid.fill(0..100, 98..99, false)
        }
        assert_ne!(Puzzle::new(problem, grid).unwrap().expected(), puzzle.expected(), "{case}");
    }
}

//! The three solvers against each other, with `fast` at every SIMD level.

use rayon::prelude::*;

use super::{Answer, BuiltIn, MistakeRunner, PROBLEMS, Problem, Puzzle};
use crate::corpus::Recipe;
use crate::generate::{Case, Dice, FAMILIES, Family};
use crate::grid::{Grid, Size};
use crate::simd;

fn assert_fast_gives(expected: &Answer, puzzle: &Puzzle) {
    for (name, level) in simd::available() {
        assert_eq!(
            &(puzzle.problem().parts.unwrap().fast)(level, puzzle.grid()),
            expected,
            "{name} on {puzzle:?}"
        );
    }
}

fn agreed_answer(puzzle: &Puzzle) -> Answer {
    let expected = BuiltIn::Naive.solve(puzzle).unwrap();
    assert_eq!(puzzle.expected(), expected, "reference on {puzzle:?}");
    assert_fast_gives(&expected, puzzle);
    expected
}

fn random_case(problem: &'static Problem, seed: u64, longest: usize) -> Case {
    let mut dice = Dice::new(&seed.to_string());
    let family = dice.pick(FAMILIES);
    let size = Size { rows: dice.within(3..=longest), cols: dice.within(3..=longest) };
    Case { problem, family, size, settings: family.random_settings(&mut dice), seed }
}

/// The answer after the same change to the map that it marks.
fn moved(answer: &Answer, change: impl Fn(&Grid) -> Grid) -> Answer {
    match answer {
        Answer::Map { marked, letters } => {
            Answer::Map { marked: change(marked), letters: *letters }
        }
        numbers => numbers.clone(),
    }
}

fn assert_same_after(puzzle: &Puzzle, answer: &Answer, change: impl Fn(&Grid) -> Grid) {
    let changed = Puzzle::new(puzzle.problem(), change(puzzle.grid())).unwrap();
    let expected = moved(answer, change);
    assert_eq!(changed.expected(), expected, "reference on {changed:?}");
    assert_fast_gives(&expected, &changed);
}

fn padded(grid: &Grid, [top, left, bottom, right]: [usize; 4]) -> Grid {
    let mut larger = Grid::new(top + grid.rows() + bottom, left + grid.cols() + right);
    larger.paste(grid, top, left);
    larger
}

fn solved(text: &str) -> String {
    let puzzle = Puzzle::read(text.as_bytes()).unwrap();
    String::from_utf8(agreed_answer(&puzzle).text(puzzle.grid())).unwrap()
}

#[test]
fn a_ring_encloses_until_it_falls_into_two_islands() {
    for answer in [
        ".......\n.OOOOO.\n.O...O.\n.O.X.O.\n.O...O.\n.OOOOO.\n.......\n",
        ".......\n..OOOO.\n.O...O.\n.O.X.O.\n.O...O.\n.OOOOO.\n.......\n",
        ".......\n..OOOO.\n.O...O.\n.O.O.O.\n.O...O.\n.OOOO..\n.......\n",
    ] {
        assert_eq!(solved(&format!("7 7\n{}", answer.replace(['O', 'X'], "#"))), answer);
    }
}

#[test]
fn a_hole_melts_nothing_until_it_is_opened() {
    assert_eq!(solved("5 5\n00000\n01110\n01010\n01110\n00000\n"), "2\n");
    assert_eq!(solved("5 5\n00000\n00000\n00000\n00000\n00000\n"), "0\n");
}

#[test]
fn one_side_melts_cheese_2636_and_the_last_cells_are_counted() {
    let solved = |text: &str| {
        let grid = Puzzle::read(text.as_bytes()).unwrap().grid().clone();
        agreed_answer(&Puzzle::new(Problem::named("2636").unwrap(), grid).unwrap())
    };
    assert_eq!(solved("5 5\n00000\n01110\n01010\n01110\n00000\n"), Answer::cheese2636(1, 8));
    let block = "5 6\n000000\n011110\n011110\n011110\n000000\n";
    assert_eq!(solved(block), Answer::cheese2636(2, 2));
    assert_eq!(solved("3 3\n000\n000\n000\n"), Answer::cheese2636(0, 0));
}

#[test]
fn two_numbers_are_printed_on_two_lines_and_compared_as_tokens() {
    let grid = Grid::new(3, 3);
    let answer = Answer::cheese2636(1, 5);
    let detail = |output: &str| answer.compare(&grid, output.as_bytes()).map(|found| found.detail);
    assert_eq!(answer.text(&grid), b"1\n5\n");
    assert_eq!(detail("1 5"), None);
    assert_eq!(detail("1\n").unwrap(), "expected 1 hour and 5 cells, got 1");
    assert_eq!(detail("1\n5\n0\n").unwrap(), "expected 1 hour and 5 cells, got 1 5 0");
}

#[test]
fn a_judge_recipe_tells_each_mistake_from_the_right_answer_and_from_every_other() {
    for problem in PROBLEMS {
        let mistakes = problem.mistakes();
        // Pairs of places in `answers`, whose last is the right one.
        let mut alike: Vec<_> =
            (0..=mistakes.len()).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
        for case in Recipe::judge(problem).unwrap().cases() {
            let puzzle = case.generate();
            assert_eq!(puzzle.beyond_limits(), None, "{case}");
            let runner = MistakeRunner::new(puzzle.grid());
            let answer = |place: usize| match mistakes.get(place) {
                Some(mistake) => runner.answer(mistake),
                None => puzzle.solve(),
            };
            alike.retain(|&(a, b)| answer(a) == answer(b));
        }
        let name = |place: usize| mistakes.get(place).map_or("right", |mistake| mistake.name);
        let alike: Vec<_> = alike.into_iter().map(|(a, b)| (name(a), name(b))).collect();
        assert_eq!(alike, [], "{problem}");
    }
}

/// The land that a flood from the corner never touches, if it takes these steps through the sea.
fn land_beyond_flood(land: &Grid, steps: &[(isize, isize)]) -> Grid {
    let mut sea = Grid::new(land.rows(), land.cols());
    let mut beyond = land.clone();
    let mut pending = vec![(0usize, 0usize)];
    while let Some((row, col)) = pending.pop() {
        for (place, &(down, right)) in steps.iter().enumerate() {
            let next = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            if next.0 >= land.rows() || next.1 >= land.cols() {
                continue;
            }
            // The first four steps are to the sides. They also go ashore, and along the land.
            let is_side = place < 4;
            let from_sea = !land.get(row, col);
            if is_side && beyond.get(next.0, next.1) {
                beyond.set(next.0, next.1, false);
                pending.push(next);
            } else if from_sea && !land.get(next.0, next.1) && !sea.get(next.0, next.1) {
                sea.set(next.0, next.1, true);
                pending.push(next);
            }
        }
    }
    beyond
}

#[test]
fn the_mistakes_about_diagonals_answer_like_the_plain_floods_that_people_write() {
    let steps = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];
    for seed in 0..300 {
        let puzzle = random_case(Problem::named("island").unwrap(), seed, 80).generate();
        for (name, steps) in [("wrong:no-diagonal", &steps[..4]), ("wrong:every-diagonal", &steps)]
        {
            let answer = name.parse::<BuiltIn>().unwrap().solve(&puzzle).unwrap();
            let expected = Answer::island(land_beyond_flood(puzzle.grid(), steps));
            assert_eq!(answer, expected, "{name} on {puzzle:?}");
        }
    }
}

/// Cheese 2636 as people write it, with one of their mistakes about holes.
fn melt_by_scans(cheese: &Grid, mistake: &str) -> String {
    let step = |outside: &Grid, may_join: &dyn Fn(usize, usize) -> bool| {
        Grid::from_fn(cheese.size(), |row, col| {
            let is_border = row % (cheese.rows() - 1) == 0 || col % (cheese.cols() - 1) == 0;
            let is_exposed = || {
                let sides = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)];
                sides.into_iter().any(|(row, col)| outside.get(row, col))
            };
            is_border || outside.get(row, col) || may_join(row, col) && is_exposed()
        })
    };
    let is_air = |row, col| !cheese.get(row, col);
    let mut outside =
        Grid::from_fn(cheese.size(), |row, col| mistake == "holes-count" && is_air(row, col));
    while let wider = step(&outside, &is_air)
        && wider != outside
    {
        outside = wider;
    }
    let (mut hours, mut answer) = (0, "0\n0\n".into());
    while let next = step(&outside, &|row, col| mistake == "holes-seep" || cheese.get(row, col))
        && next != outside
    {
        hours += 1;
        let melts = |&(row, col): &(usize, usize)| next.get(row, col) && !outside.get(row, col);
        if let cells @ 1.. = cheese.filled_cells().filter(melts).count() {
            answer = format!("{hours}\n{cells}\n");
        }
        outside = next;
    }
    answer
}

#[test]
fn the_mistakes_about_holes_answer_like_the_plain_scans_that_people_write() {
    for seed in 0..60 {
        let puzzle = random_case(Problem::named("cheese2636").unwrap(), seed, 75).generate();
        for name in ["holes-count", "holes-stay-shut", "holes-seep"] {
            let answer =
                format!("wrong:{name}").parse::<BuiltIn>().unwrap().solve(&puzzle).unwrap();
            let expected = melt_by_scans(puzzle.grid(), name);
            assert_eq!(answer.text(puzzle.grid()), expected.as_bytes(), "{name} on {puzzle:?}");
        }
    }
}

#[test]
fn all_agree_on_every_interior_up_to_4_by_4() {
    for (rows, cols) in (1..=4).flat_map(|rows| (1..=4).map(move |cols| (rows, cols))) {
        (0..1u32 << (rows * cols)).into_par_iter().for_each(|bits| {
            let interior =
                Grid::from_fn(Size { rows, cols }, |r, c| bits >> (r * cols + c) & 1 == 1);
            PROBLEMS.iter().for_each(|p| drop(agreed_answer(&Puzzle::around(p, &interior))));
        });
    }
}

#[test]
fn random_cases_often_hold_dangerous_islands() {
    let island = Problem::named("island").unwrap();
    let answers = (0..500).map(|seed| random_case(island, seed, 40).generate().expected());
    assert!(answers.filter(|answer| !answer.marked().unwrap().is_blank()).count() > 100);
}

#[test]
fn small_grids_slide_across_word_and_tile_boundaries() {
    for (problem, family) in
        PROBLEMS.iter().flat_map(|p| ["enclosures", "chains", "swiss"].map(|f| (p, f)))
    {
        let puzzle =
            Case::new(problem, Family::named(family).unwrap(), "13x15".parse().unwrap(), 3)
                .unwrap()
                .generate();
        let answer = agreed_answer(&puzzle);
        (0..=130).into_par_iter().for_each(|left| {
            for top in (0..=3).chain(19..=33) {
                assert_same_after(&puzzle, &answer, |grid| padded(grid, [top, left, 0, left % 2]));
            }
        });
    }
}

#[test]
fn fast_agrees_with_reference_on_grids_of_many_words_and_tiles() {
    (0..900).into_par_iter().for_each(|seed| {
        let puzzle = random_case(PROBLEMS[seed as usize % PROBLEMS.len()], seed, 400).generate();
        assert_fast_gives(&puzzle.expected(), &puzzle);
    });
}

#[test]
fn the_last_crossing_counts_even_after_too_many_to_keep() {
    let island = Problem::named("island").unwrap();
    let braids = Case::new(island, Family::named("braids").unwrap(), "60x60".parse().unwrap(), 1);
    let open_at_the_bottom = "7 7\n.......\n.#####.\n.#...#.\n.#.#.#.\n.#...#.\n..###..\n.......\n";
    let mut grid = padded(braids.unwrap().generate().grid(), [0, 0, 7, 0]);
    grid.paste(Puzzle::read(open_at_the_bottom.as_bytes()).unwrap().grid(), 60, 0);
    let answer = agreed_answer(&Puzzle::new(island, grid).unwrap());
    assert!(!answer.marked().unwrap().get(63, 3));
}

#[test]
fn naive_admits_cheese_at_2000_by_2000_and_declines_far_more() {
    let declines = |problem, family, size: &str| {
        let problem = Problem::named(problem).unwrap();
        let case = Case::new(problem, Family::named(family).unwrap(), size.parse().unwrap(), 1);
        BuiltIn::Naive.declines(&case.unwrap().generate()).is_some()
    };
    assert!(!declines("cheese", "solid", "2000") && declines("cheese", "solid", "2500"));
    assert!(!declines("island", "solid", "2000") && declines("island", "crowd", "500"));
}

#[test]
fn all_agree_on_shapes_with_flipped_cells() {
    let mut dice = Dice::new("flips");
    for seed in 0..1500 {
        let problem = *dice.pick(PROBLEMS);
        let mut interior = random_case(problem, seed, 40).generate().interior();
        for _ in 0..dice.below(5) {
            let (row, col) = (dice.below(interior.rows()), dice.below(interior.cols()));
            interior.set(row, col, !interior.get(row, col));
        }
        agreed_answer(&Puzzle::around(problem, &interior));
    }
}

#[test]
fn answers_follow_rotation_mirroring_and_padding() {
    let mut dice = Dice::new("turns and padding");
    for seed in 0..1500 {
        let problem = *dice.pick(PROBLEMS);
        let puzzle = random_case(problem, seed, 80).generate();
        let turn = dice.below(8);
        let padding = [70, 70, 3, 3].map(|count| dice.below(count));
        let moved = |grid: &Grid| padded(&grid.clone().turned(turn), padding);
        assert_same_after(&puzzle, &puzzle.expected(), moved);
    }
}

//! The short list of cases that every search begins with, and finishes whatever its budget.

use std::collections::HashSet;

use super::{Case, Family, Recipe};
use crate::error::Result;
use crate::grid::Size;
use crate::order::Order;
use crate::problems::Problem;

/// The short side of a thin grid that still has room for the ring of the family `corner`.
const ROOM_FOR_A_RING: usize = 9;

/// Smallest first, so that a wrong answer shows before a slow program runs out of time.
pub fn opening(problem: &'static Problem, largest: Size) -> Result<Vec<Case>> {
    let mistakes: Vec<_> = problem.mistakes().iter().collect();
    let recipe = Recipe::judge(problem)?.scaled_to(largest)?;
    let catching = recipe.first_catching(&mistakes, |puzzle| puzzle.doubt().is_none())?;
    let extremes = if problem.is_built_in() {
        extremes(problem, largest)
    } else {
        own_extremes(problem, largest)
    };
    let mut cases: Vec<_> = catching.into_iter().flatten().chain(extremes?).collect();
    let mut seen = HashSet::new();
    cases.retain(|case| seen.insert(case.to_string()));
    cases.order_by_key(|case| case.size().cells());
    Ok(cases)
}

/// Nothing is known of what is hard for such a problem, so these are extreme in size and symbols.
fn own_extremes(problem: &'static Problem, largest: Size) -> Result<Vec<Case>> {
    let case =
        |family, size| Case::new(problem, Family::named(family)?, problem.format.fitted(size), 1);
    let least = *problem.limits.sides.start();
    let smallest = Size { rows: least, cols: least };
    let mut cases = Vec::new();
    for size in
        [smallest, Size { rows: least, ..largest }, Size { cols: least, ..largest }, largest]
    {
        for invert in ["no", "yes"] {
            let solid = case("solid", size)?.with("invert", invert)?;
            for (spread, marks) in [("first", "fewest"), ("last", "fewest"), ("any", "most")] {
                cases.push(solid.clone().with("spread", spread)?.with("marks", marks)?);
            }
        }
    }
    // The longest paths and the most pieces.
    for family in ["spiral", "maze", "checkerboard", "noise"] {
        for invert in ["no", "yes"] {
            cases.push(case(family, largest)?.with("invert", invert)?.with("marks", "fewest")?);
        }
    }
    // A statement that limits the filled cells may allow no other large grids than these.
    let solid = case("solid", largest)?.with("invert", "no")?.with("marks", "fewest")?;
    cases.extend(solid.sparser());
    let mut seen = HashSet::new();
    cases.retain(|case| seen.insert(case.generate().hash()));
    Ok(cases)
}

fn extremes(problem: &'static Problem, largest: Size) -> Result<Vec<Case>> {
    let case = |family, size| Case::new(problem, Family::named(family)?, size, 1);
    let tall = |cols: usize| Size { cols: cols.min(largest.cols), ..largest };
    let wide = |rows: usize| Size { rows: rows.min(largest.rows), ..largest };
    let least = *problem.limits.sides.start();
    Ok(vec![
        // The smallest and the thinnest.
        case("solid", Size { rows: least, cols: least })?,
        case("solid", tall(least))?,
        case("solid", wide(least))?,
        // The answer hangs on the last row, on the last column, and on both.
        case("corner", tall(ROOM_FOR_A_RING))?.with("place", "row")?.with("turn", "0")?,
        case("corner", wide(ROOM_FOR_A_RING))?.with("place", "column")?.with("turn", "0")?,
        case("corner", largest)?.with("turn", "0")?,
        // The longest flood and the deepest recursion, the most pieces, and the deepest nesting.
        case("solid", largest)?,
        case("crowd", largest)?.with("forts", "8")?,
        case("rings", largest)?.with("margin", "0")?.with("corners", "diagonal")?,
    ])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::{BuiltIn, PROBLEMS, Puzzle};

    #[test]
    fn a_short_list_catches_each_known_mistake_and_reaches_the_judges_limit() {
        for &problem in PROBLEMS {
            let side = *problem.limits.sides.end();
            let cases = opening(problem, Size { rows: side, cols: side }).unwrap();
            assert!(cases.len() <= 24);
            assert_eq!(cases.last().unwrap().size().cells(), side * side);

            let blank = Puzzle::around(problem, &crate::Grid::new(3, 3));
            for mistake in problem.mistakes() {
                let wrong = BuiltIn::Wrong(mistake.name);
                let mut puzzles =
                    [blank.clone()].into_iter().chain(cases.iter().map(Case::generate));
                let is_caught =
                    puzzles.any(|puzzle| wrong.solve(&puzzle).unwrap() != puzzle.solve());
                assert!(is_caught, "{problem} {wrong}");
            }
        }
    }

    #[test]
    fn no_case_is_past_the_users_limit() {
        for &problem in PROBLEMS {
            for case in opening(problem, Size { rows: 6, cols: 30 }).unwrap() {
                assert!(case.size().rows <= 6 && case.size().cols <= 30, "{case}");
            }
        }
    }
}

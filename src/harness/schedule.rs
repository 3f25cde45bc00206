//! The order in which `stress` tries cases. Each follows from the seed and its own number alone.

use crate::corpus::Recipe;
use crate::error::{Result, refuse};
use crate::generate::{Case, Dice, FAMILIES, Family};
use crate::grid::Size;
use crate::problems::Problem;

/// Only small grids come before this case.
const OPENING: usize = 48;
/// From then on, one case in this many is an extreme one, until those run out.
const EXTREME_EVERY: usize = 5;
pub const SMALL_SIDE: usize = 40;
const MEDIUM_SIDE: usize = 150;
/// These pack the most nested and diagonal shapes into a small grid, so they are drawn more often.
const FAVOURITES: [&str; 4] = ["enclosures", "rings", "chains", "mosaic"];

pub struct Schedule {
    problem: &'static Problem,
    seed: u64,
    largest: Size,
    extremes: Vec<Case>,
    favourites: Vec<&'static Family>,
}

impl Schedule {
    pub fn new(problem: &'static Problem, seed: u64, largest: Option<Size>) -> Result<Self> {
        let (least, most) = (*problem.limits.sides.start(), *problem.limits.sides.end());
        let Size { rows, cols } = largest.unwrap_or(Size { rows: most, cols: most });
        if rows.min(cols) < least {
            refuse!(
                "{rows}x{cols} is too small: the judge's smallest {problem} grid is {least}x{least}"
            );
        }
        let largest = Size { rows: rows.min(most), cols: cols.min(most) };
        let is_extreme = |case: &Case| {
            let Size { rows, cols } = case.size;
            rows <= largest.rows && cols <= largest.cols && rows.max(cols) > most / 4
        };
        // From both ends of the judge recipe: the largest, and the thin ones, which cost little.
        let mut by_size: Vec<_> = Recipe::judge(problem)?.cases().filter(is_extreme).collect();
        let mut extremes = Vec::new();
        while let Some(case) = by_size.pop() {
            extremes.push(case);
            by_size.reverse();
        }
        let favourites = FAVOURITES.into_iter().map(Family::named).collect::<Result<_>>()?;
        Ok(Self { problem, seed, largest, extremes, favourites })
    }

    pub fn case(&self, number: usize) -> Case {
        let late = number.checked_sub(OPENING);
        let extreme =
            late.filter(|late| late % EXTREME_EVERY == 0).map(|late| late / EXTREME_EVERY);
        if let Some(case) = extreme.and_then(|place| self.extremes.get(place)) {
            return case.clone();
        }
        let longest = match late {
            None => 7 + number / 3,
            Some(late) if late % 512 == 511 => usize::MAX,
            Some(late) if late % 16 == 7 => MEDIUM_SIDE,
            Some(late) if late % 2 == 0 => SMALL_SIDE,
            Some(_) => SMALL_SIDE / 2,
        };
        let mut dice = Dice::new(&format!("stress {} {number}", self.seed));
        let least = *self.problem.limits.sides.start();
        let [rows, cols] = [self.largest.rows, self.largest.cols].map(|most| {
            // The larger of two throws, since most shapes need some room.
            let mut throw = || dice.within(least..=most.min(longest));
            throw().max(throw())
        });
        let family =
            if dice.chance(40) { *dice.pick(&self.favourites) } else { dice.pick(FAMILIES) };
        let (size, settings) = (Size { rows, cols }, family.random_settings(&mut dice));
        Case { problem: self.problem, family, size, settings, seed: dice.below(1_000_000) as u64 }
    }
}

//! The endless part of a search. Each case follows from the seed and its own number alone.

use super::symbols::EXTENT;
use super::{Case, Dice, FAMILIES, Family};
use crate::grid::Size;
use crate::problems::Problem;

/// The longest side of a grid that counts as small: quick for any program, and fit to look at.
pub const SMALL_SIDE: usize = 40;
/// The first cases grow slowly from this side, so that a first failure is a small one.
const FIRST_SIDE: usize = 7;
const GROWING_CASES: usize = 48;
const CASES_PER_SIDE: usize = 3;
/// After those, one case in so many is of medium size, and one in so many of any size.
const MEDIUM_EVERY: usize = 16;
const MEDIUM_SIDE: usize = 150;
const LARGE_EVERY: usize = 511;
/// These pack the most nested and diagonal shapes into a small grid, so they are drawn more often.
const FAVOURITES: [&str; 4] = ["enclosures", "rings", "chains", "mosaic"];
const FAVOURITE_PERCENT: usize = 40;
/// Of the grids past the small ones, so many may have their shape in only a part.
const ANY_EXTENT_PERCENT: usize = 40;
/// Seeds stay short enough to type.
pub const SEEDS: usize = 1_000_000;

pub struct RandomCases {
    pub problem: &'static Problem,
    pub seed: u64,
    pub largest: Size,
}

impl RandomCases {
    pub fn case(&self, number: usize) -> Case {
        self.case_within(number, longest_side(number))
    }

    pub fn small_case(&self, number: usize) -> Case {
        self.case_within(number, longest_side(number).min(SMALL_SIDE))
    }

    fn case_within(&self, number: usize, longest: usize) -> Case {
        let mut dice = Dice::new(&format!("stress {} {number}", self.seed));
        let rows = self.side(self.largest.rows.min(longest), &mut dice);
        let cols = self.side(self.largest.cols.min(longest), &mut dice);
        let family = family(&mut dice);
        let mut settings = family.random_settings(&mut dice);
        let seed = dice.below(SEEDS) as u64;
        if !self.problem.is_built_in() && longest > SMALL_SIDE && dice.chance(ANY_EXTENT_PERCENT) {
            settings.push(EXTENT.set_at_random(&mut dice));
        }
        let size = self.problem.format.fitted(Size { rows, cols });
        Case { problem: self.problem, family, size, settings, seed }
    }

    /// The larger of two throws, since most shapes need some room.
    fn side(&self, most: usize, dice: &mut Dice) -> usize {
        let least = *self.problem.limits.sides.start();
        dice.within(least..=most).max(dice.within(least..=most))
    }
}

fn longest_side(number: usize) -> usize {
    match number {
        ..GROWING_CASES => FIRST_SIDE + number / CASES_PER_SIDE,
        _ if number.is_multiple_of(LARGE_EVERY) => usize::MAX,
        _ if number.is_multiple_of(MEDIUM_EVERY) => MEDIUM_SIDE,
        _ if number.is_multiple_of(2) => SMALL_SIDE,
        _ => SMALL_SIDE / 2,
    }
}

fn family(dice: &mut Dice) -> &'static Family {
    if dice.chance(FAVOURITE_PERCENT) {
        let name = *dice.pick(&FAVOURITES);
        Family::named(name).expect("the favourites are families")
    } else {
        dice.pick(FAMILIES)
    }
}

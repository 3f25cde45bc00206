//! Recipes: families × sizes × parameters × counts.

use std::collections::HashSet;
use std::path::Path;

use super::recipe_text::{self, judge_recipe};
use super::{Case, RECIPES, Rejections};
use crate::error::{Error, Remedy, Result, refuse};
use crate::grid::{Size, read_settings};
use crate::interrupt;
use crate::order::Order;
use crate::pool::collect;
use crate::problems::{Mistake, MistakeRunner, Problem, Puzzle};
use crate::text::shown;

const MOST_CASES: usize = 10_000_000;
/// A side within this part of a recipe's longest stands for the limit, as 99 does beside 100.
const NEAR_THE_LIMIT: usize = 50;

/// A list of cases, smallest first. Cases are made on demand, so a long recipe takes no memory.
#[derive(Default)]
pub struct Recipe {
    /// What it is for, in a line.
    pub description: String,
    /// The TOML that it came from, until a problem is chosen.
    text: Option<String>,
    series: Vec<Series>,
    /// The index after each series' last case.
    ends: Vec<usize>,
    /// The limit that it was scaled to.
    pub(crate) max_size: Option<Size>,
}

/// Cases that differ only in their seeds, which are consecutive.
pub(super) struct Series {
    pub first: Case,
    pub count: usize,
}

impl Recipe {
    /// The built-in recipe of this name, or else the file at this path.
    pub fn open(name: &Path) -> Result<Self> {
        Self::open_for(name, None)
    }

    /// Like [`Self::open`] and then [`Self::only`], but the name may also be `judge`.
    pub(crate) fn open_for(name: &Path, problem: Option<&'static Problem>) -> Result<Self> {
        if name == Path::new("judge") {
            let needed = || Remedy::ChooseProblem.for_error("the recipe `judge` needs a problem");
            return Self::judge(problem.ok_or_else(needed)?);
        }
        if let Some((_, text)) = RECIPES.iter().find(|(built_in, _)| name == Path::new(built_in)) {
            return Self::parse_for(text, problem);
        }
        if !name.exists() {
            let names: Vec<_> = RECIPES.iter().map(|&(name, _)| name).collect();
            refuse!(
                "no recipe `{}`: it is no file, and not judge, {}",
                shown(name),
                names.join(", ")
            );
        }
        Self::parse_for(&read_settings(name)?, problem)
            .map_err(|error| Error::Refused(format!("{}: {error}", shown(name))))
    }

    /// Tests that a problem's judge would accept, from the smallest to the largest.
    pub fn judge(problem: &'static Problem) -> Result<Self> {
        Self::parse_for(&judge_recipe(problem), Some(problem))
    }

    /// Reads a recipe's TOML.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_for(text, None)
    }

    fn parse_for(text: &str, problem: Option<&'static Problem>) -> Result<Self> {
        let (description, series) = recipe_text::parse(text, problem)?;
        if let Some(problem) = problem.filter(|_| series.is_empty()) {
            refuse!("the recipe has no {problem} cases");
        }
        let text = problem.is_none().then(|| text.into());
        Self { description, text, series, ..Self::default() }.in_order()
    }

    /// `count` cases with consecutive seeds.
    pub fn of_series(first: Case, count: usize) -> Result<Self> {
        Self { series: vec![Series { first, count }], ..Self::default() }.in_order()
    }

    fn in_order(mut self) -> Result<Self> {
        self.series.order_by_key(|series| series.first.size.cells());
        let mut total = 0_usize;
        self.ends.clear();
        for series in &self.series {
            total = total.saturating_add(series.count);
            self.ends.push(total);
        }
        match total {
            0 => refuse!("there are no cases to make"),
            1..=MOST_CASES => Ok(self),
            _ => refuse!("{total} cases are past the limit of {MOST_CASES}"),
        }
    }

    /// Keeps the cases of one problem. A block that names no problems draws this one.
    pub fn only(mut self, problem: &'static Problem) -> Result<Self> {
        let Some(text) = self.text else {
            self.series.retain(|series| series.first.problem == problem);
            return self.in_order();
        };
        let recipe = Self::parse_for(&text, Some(problem))?;
        match self.max_size {
            Some(largest) => recipe.scaled_to(largest),
            None => Ok(recipe),
        }
    }

    /// Moves the largest cases to a new limit, up or down. The recipe's longest sides become the
    /// limit's, and the others stay as they are where they fit, so that thin cases stay thin.
    pub fn scaled_to(mut self, largest: Size) -> Result<Self> {
        let largest = Size::new(largest.rows, largest.cols).map_err(Error::Refused)?;
        let sizes = self.series.iter().map(|series| series.first.size);
        let longest = sizes.map(|size| size.rows.max(size.cols)).max().unwrap_or_default();
        for Series { first, .. } in &mut self.series {
            let least = *first.problem.limits.sides.start();
            if largest.rows.min(largest.cols) < least {
                let problem = first.problem;
                refuse!("a limit of {largest} is below {problem}'s smallest size, {least}x{least}");
            }
            first.size = first.problem.format.fitted(Size {
                rows: scaled_side(first.size.rows, longest, least, largest.rows),
                cols: scaled_side(first.size.cols, longest, least, largest.cols),
            });
        }
        let mut seen = HashSet::new();
        self.series.retain(|series| seen.insert((series.first.to_string(), series.count)));
        Self { max_size: Some(largest), ..self }.in_order()
    }

    /// How many cases it has.
    pub fn count(&self) -> usize {
        self.ends[self.ends.len() - 1]
    }

    /// The case at an index below [`Self::count`].
    pub fn case(&self, index: usize) -> Case {
        let position = self.ends.partition_point(|&end| end <= index);
        let Series { first, count } = &self.series[position];
        let offset = index + count - self.ends[position];
        Case { seed: first.seed.wrapping_add(offset as u64), ..first.clone() }
    }

    /// All its cases, in order.
    pub fn cases(&self) -> impl Iterator<Item = Case> {
        (0..self.count()).map(|index| self.case(index))
    }

    /// The indices of the cases that their problem does not rule out, unless that is all of them.
    pub(crate) fn legal_cases(&self) -> Result<(Option<Vec<usize>>, Rejections)> {
        let mut rejections = Rejections::default();
        if self.series.iter().all(|series| series.first.problem.is_built_in()) {
            return Ok((None, rejections));
        }
        let each = collect(self.count(), |index| Rejections::of(&self.case(index).generate()))?;
        let legal = (0..self.count()).filter(|&index| each[index].rejected == 0).collect();
        each.into_iter().for_each(|one| rejections.add(one));
        rejections.check_some_are_left()?;
        Ok((Some(legal), rejections))
    }

    /// For each of one problem's `mistakes`, the first case that is `allowed` and catches it.
    pub(crate) fn first_catching(
        &self,
        mistakes: &[&Mistake],
        allowed: impl Fn(&Puzzle) -> bool,
    ) -> Result<Vec<Option<Case>>> {
        let mut found = vec![None; mistakes.len()];
        let mut cases = self.cases();
        while found.iter().any(Option::is_none)
            && let Some(case) = cases.next()
        {
            interrupt::check()?;
            let Some(puzzle) = Some(case.generate()).filter(&allowed) else { continue };
            let expected = puzzle.solve();
            let catches = MistakeRunner::catching(puzzle.grid(), &expected);
            for (mistake, first) in mistakes.iter().zip(&mut found) {
                if first.is_none() && catches(mistake) {
                    *first = Some(case.clone());
                }
            }
        }
        Ok(found)
    }
}

/// A side near the `longest` keeps its distance from the `limit`, but does not fall below `least`.
fn scaled_side(side: usize, longest: usize, least: usize, limit: usize) -> usize {
    let shortfall = longest - side;
    if shortfall > longest / NEAR_THE_LIMIT {
        return side.min(limit);
    }
    limit.saturating_sub(shortfall).max(least)
}

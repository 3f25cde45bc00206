//! One grid of a family, described by all that it depends on.

use std::fmt;

use super::{Dice, Family, Param, ParamValue, SYMBOL_PARAMS, TURN, symbols};
use crate::error::{Error, Result, refuse};
use crate::grid::Size;
use crate::problems::{Problem, Puzzle};

/// A family, a size, parameters and a seed. The same case always gives the same grid.
///
/// It displays as its name, which is fit for a file.
#[derive(Clone)]
pub struct Case {
    pub(crate) problem: &'static Problem,
    pub(crate) family: &'static Family,
    pub(crate) size: Size,
    pub(crate) settings: Vec<ParamValue>,
    pub(crate) seed: u64,
}

impl Case {
    /// A case with the family's default parameters.
    pub fn new(
        problem: &'static Problem,
        family: &'static Family,
        size: Size,
        seed: u64,
    ) -> Result<Self> {
        let size = problem.format.size(size.rows, size.cols).map_err(Error::Refused)?;
        Ok(Self { problem, family, size, settings: Vec::new(), seed })
    }

    /// Sets one of the family's parameters.
    pub fn with(mut self, name: &str, value: &str) -> Result<Self> {
        if self.settings.iter().any(|setting| setting.param.name == name) {
            refuse!("`{name}` is given twice");
        }
        let Some(param) = self.all_params().find(|param| param.name == name) else {
            let known: Vec<_> =
                self.all_params().map(|p| format!("{} ({})", p.name, p.legal())).collect();
            refuse!("{} has no parameter `{name}`; it has {}", self.family.name, known.join(", "));
        };
        self.settings.push(param.set_to(value)?);
        Ok(self)
    }

    /// The same case with this value, in place of any that it gave the parameter.
    pub(crate) fn changing(&self, value: ParamValue) -> Self {
        let mut changed = self.clone();
        changed.settings.retain(|setting| setting.param.name != value.param.name);
        changed.settings.push(value);
        changed
    }

    /// The same case with its shape in an ever smaller part of the grid, if its problem has those.
    pub(crate) fn sparser(&self) -> impl Iterator<Item = Self> {
        let extents = self.all_params().filter(|&param| *param == symbols::EXTENT);
        let values = extents.flat_map(|param| param.values_after(self.given(param).unwrap_or(0)));
        values.map(|value| self.changing(value))
    }

    pub(super) fn given(&self, param: &Param) -> Option<usize> {
        self.settings.iter().find(|setting| setting.param == param).map(|setting| setting.value)
    }

    /// The parameters that can be set.
    pub(crate) fn all_params(&self) -> impl Iterator<Item = &'static Param> + use<> {
        let of_symbols = if self.problem.is_built_in() { &[] } else { SYMBOL_PARAMS };
        self.family.params.iter().chain([&TURN]).chain(of_symbols)
    }

    /// The family that draws it.
    pub fn family(&self) -> &'static Family {
        self.family
    }

    /// The size of its grid, border included.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Draws the grid.
    pub fn generate(&self) -> Puzzle {
        let mut dice = Dice::new(&format!("{} {} {}", self.family.name, self.size, self.seed));
        let Some(parts) = self.problem.parts else { return symbols::puzzle_of(self, &mut dice) };
        let inside = self.problem.format.inside(self.size);
        let mut interior = self.family.interior(inside, &self.settings, &mut dice);
        if parts.needs_filled && interior.is_blank() {
            interior.set(dice.below(inside.rows), dice.below(inside.cols), true);
        }
        Puzzle::around(self.problem, &interior)
    }

    pub(crate) fn work(&self) -> u64 {
        work_on(self.size.cells())
    }

    /// The parameters that were given, as `KEY=VALUE` with spaces between.
    pub(crate) fn params(&self) -> String {
        self.settings.iter().map(ParamValue::to_string).collect::<Vec<_>>().join(" ")
    }

    /// The command that prints this grid.
    pub fn command(&self) -> String {
        let Self { problem, family, size, seed, .. } = self;
        let problem = shell_words::quote(&problem.argument()).into_owned();
        let params: String = self.settings.iter().map(|s| format!(" --param {s}")).collect();
        format!("floodbench generate {problem} {} --size {size} --seed {seed}{params}", family.name)
    }
}

/// The cost of a grid, in cells: even an empty one takes as long as a few thousand.
pub(crate) fn work_on(cells: usize) -> u64 {
    cells as u64 + 2000
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.problem, self.family.name, self.size)?;
        for ParamValue { param, value } in &self.settings {
            write!(f, "-{}_{}", param.name, param.spell(*value))?;
        }
        write!(f, "-s{}", self.seed)
    }
}

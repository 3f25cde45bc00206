//! What a family is, and the turning and placing that all families share.

use super::{Dice, FAMILIES, Param, ParamValue};
use crate::error::{Result, refuse};
use crate::grid::{Grid, ORIENTATIONS, Size};

/// Every family has this parameter. Left out, it comes from the seed.
pub const TURN: Param =
    Param::number("turn", "Orientation: add 1 to mirror, 2 to flip, 4 to transpose", 0..=7, 0);

const TRANSPOSE: usize = 4;

/// A family with this parameter draws a single shape, which the seed moves about.
pub(super) const MARGIN: Param =
    Param::number("margin", "Most empty space at each side, in percent", 0..=40, 5).usually(0..=20);

/// The families that leave all to chance. The others aim at a mistake or a worst case.
const RANDOM: [&str; 3] = ["noise", "blocks", "terrain"];

/// A way to draw grids.
pub struct Family {
    /// What the command line and recipes call it.
    pub name: &'static str,
    /// Its idea, in a line.
    pub about: &'static str,
    /// What can be set, besides `turn`.
    pub params: &'static [Param],
    pub(super) draw: fn(&mut Sketch) -> Grid,
}

/// What a family draws from. The size is that of the interior, and may be as small as 1×1.
pub(super) struct Sketch<'a> {
    pub size: Size,
    pub dice: &'a mut Dice,
    settings: &'a [ParamValue],
}

impl Sketch<'_> {
    pub fn number(&self, param: &Param) -> usize {
        self.given(param).unwrap_or(param.default)
    }

    pub fn word(&self, param: &Param) -> &'static str {
        param.word(self.number(param))
    }

    pub fn empty(&self) -> Grid {
        Grid::new(self.size.rows, self.size.cols)
    }

    pub fn solid(&self) -> Grid {
        Grid::from_words(self.size, |_, _| u64::MAX)
    }

    pub fn noise(&mut self, percent: usize) -> Grid {
        Grid::from_words(self.size, |_, _| self.dice.bits(percent))
    }

    fn given(&self, param: &Param) -> Option<usize> {
        self.settings.iter().find(|setting| setting.param.name == param.name).map(|s| s.value)
    }
}

impl Family {
    /// The family with this name.
    pub fn named(name: &str) -> Result<&'static Self> {
        let Some(family) = FAMILIES.iter().find(|family| family.name == name) else {
            let names = FAMILIES.iter().map(|family| family.name);
            let adversarial: Vec<_> = names.filter(|name| !RANDOM.contains(name)).collect();
            refuse!(
                "no family `{name}`; choose one of these\n  random: {}\n  adversarial: {}",
                RANDOM.join(", "),
                adversarial.join(", ")
            );
        };
        Ok(family)
    }

    /// `random` or `adversarial`.
    pub(crate) fn kind(&self) -> &'static str {
        if RANDOM.contains(&self.name) { "random" } else { "adversarial" }
    }

    pub(crate) fn random_settings(&self, dice: &mut Dice) -> Vec<ParamValue> {
        self.params.iter().map(|param| param.set_at_random(dice)).collect()
    }

    /// Draws the cells inside a border.
    pub(super) fn interior(&self, size: Size, settings: &[ParamValue], dice: &mut Dice) -> Grid {
        let mut sketch = Sketch { size, dice, settings };
        let seeded_turn = sketch.dice.below(ORIENTATIONS);
        let turn = sketch.given(&TURN).unwrap_or(seeded_turn);
        let margin = if self.params.contains(&MARGIN) { sketch.number(&MARGIN) } else { 0 };
        let [top, bottom, left, right] = [size.rows, size.rows, size.cols, size.cols]
            .map(|side| sketch.dice.within(0..=(side * margin).div_ceil(100).min((side - 1) / 3)));

        let inner = Size { rows: size.rows - top - bottom, cols: size.cols - left - right };
        sketch.size = if turn & TRANSPOSE == 0 { inner } else { inner.transposed() };
        let shape = (self.draw)(&mut sketch).turned(turn);
        if inner == size {
            return shape;
        }
        let mut grid = Grid::new(size.rows, size.cols);
        grid.paste(&shape, top, left);
        grid
    }
}

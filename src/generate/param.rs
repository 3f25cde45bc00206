//! The parameters of a family, and the values that users give them.

use std::fmt;
use std::ops::RangeInclusive;

use super::Dice;
use crate::error::{Result, refuse};

/// A whole number, or a choice among words.
#[derive(Debug, PartialEq)]
pub struct Param {
    /// What the command line and recipes call it.
    pub name: &'static str,
    /// What it sets, in a line.
    pub about: &'static str,
    /// Its value if none is given. For a choice, the place of the word.
    pub default: usize,
    legal: RangeInclusive<usize>,
    /// The values that give telling grids at small sizes.
    usual: RangeInclusive<usize>,
    words: &'static [&'static str],
}

/// A parameter with a legal value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ParamValue {
    pub param: &'static Param,
    pub value: usize,
}

impl Param {
    pub(super) const fn number(
        name: &'static str,
        about: &'static str,
        legal: RangeInclusive<usize>,
        default: usize,
    ) -> Self {
        Self { name, about, default, usual: *legal.start()..=*legal.end(), legal, words: &[] }
    }

    /// The first word is the default.
    pub(super) const fn choice(
        name: &'static str,
        about: &'static str,
        words: &'static [&'static str],
    ) -> Self {
        Self { words, ..Self::number(name, about, 0..=words.len() - 1, 0) }
    }

    pub(super) const fn usually(self, usual: RangeInclusive<usize>) -> Self {
        Self { usual, ..self }
    }

    /// The legal values, in words.
    pub(crate) fn legal(&self) -> String {
        match self.words {
            [] => format!("{} to {}", self.legal.start(), self.legal.end()),
            words => words.join(", "),
        }
    }

    /// A value as users write it.
    pub(crate) fn spell(&self, value: usize) -> String {
        self.words.get(value).map_or_else(|| value.to_string(), |&word| word.into())
    }

    pub(crate) fn set_to(&'static self, text: &str) -> Result<ParamValue> {
        let value = match self.words {
            [] => text.parse().ok().filter(|value| self.legal.contains(value)),
            words => words.iter().position(|&word| word == text),
        };
        let Some(value) = value else {
            let kind = if self.words.is_empty() { "a whole number from" } else { "one of" };
            refuse!("`{}` must be {kind} {}, not `{text}`", self.name, self.legal());
        };
        Ok(ParamValue { param: self, value })
    }

    pub(super) fn set_at_random(&'static self, dice: &mut Dice) -> ParamValue {
        ParamValue { param: self, value: dice.within(self.usual.clone()) }
    }

    /// Any legal value. Where the range is wide, each order of magnitude is as likely.
    pub(crate) fn set_to_any(&'static self, dice: &mut Dice) -> ParamValue {
        const WIDEST_EVEN_RANGE: usize = 100;
        let mut most = *self.legal.end();
        if most > WIDEST_EVEN_RANGE {
            most >>= dice.within(0..=most.ilog2() as usize);
        }
        ParamValue { param: self, value: dice.within(*self.legal.start()..=most) }
    }

    pub(super) fn values_after(&'static self, value: usize) -> impl Iterator<Item = ParamValue> {
        (value + 1..=*self.legal.end()).map(move |value| ParamValue { param: self, value })
    }

    pub(super) fn word(&self, value: usize) -> &'static str {
        self.words[value]
    }
}

impl fmt::Display for ParamValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.param.name, self.param.spell(self.value))
    }
}

//! How single fields are written, and read back after a spreadsheet has saved them.

use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde::de::value::{Error as ValueError, StrDeserializer};
use serde::{Serialize, Serializer};

use super::write::columns;
use crate::text::printable;

/// Users' text. What a spreadsheet would run as a formula gets an apostrophe in front, as does what
/// already has one, so that reading can undo it. Control characters are escaped, so that a row is
/// one line.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Text<'a>(pub &'a str);

fn needs_guard(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@', '\''])
}

impl Serialize for Text<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = printable(self.0);
        if needs_guard(&text) {
            serializer.serialize_str(&format!("'{text}"))
        } else {
            serializer.serialize_str(&text)
        }
    }
}

/// An answer such as `-1` is no formula, and stays a number.
pub fn number_or_text<S: Serializer>(text: &Text, serializer: S) -> Result<S::Ok, S::Error> {
    match text.0.parse::<i64>() {
        Ok(_) => serializer.serialize_str(text.0),
        Err(_) => text.serialize(serializer),
    }
}

/// A value that a row cannot have.
pub struct BadValue {
    pub column: &'static str,
    pub cause: String,
}

/// Reads a row's fields, which come in the order of our [`columns`].
pub struct Fields<I> {
    left: I,
    taken: usize,
}

impl<'a, I: Iterator<Item = &'a str>> Fields<I> {
    pub fn new(fields: I) -> Self {
        Self { left: fields, taken: 0 }
    }

    #[inline]
    pub fn plain(&mut self) -> &'a str {
        self.taken += 1;
        self.left.next().unwrap_or_default()
    }

    #[inline]
    pub fn text(&mut self) -> Text<'a> {
        let text = self.plain();
        Text(text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text))
    }

    /// A whole number. pandas writes `12.0` in a column that has gaps.
    pub fn whole<N: FromStr>(&mut self) -> Result<Option<N>, BadValue> {
        self.unless_empty(|text| {
            let digits = text.strip_suffix(".0").or(text.strip_suffix(",0")).unwrap_or(text);
            digits.parse().map_err(|_| {
                format!(
                    "`{text}` is not a plain whole number; a spreadsheet may have rounded it or \
                     grouped its digits; use the number format `0`"
                )
            })
        })
    }

    /// A number from 0 to 1, with a decimal point or comma.
    pub fn fraction(&mut self) -> Result<Option<f64>, BadValue> {
        self.unless_empty(|text| match text.parse().or_else(|_| text.replace(',', ".").parse()) {
            Ok(value @ 0.0..=1.0) => Ok(value),
            _ => Err(format!("`{text}` is not a density from 0 to 1")),
        })
    }

    /// One of the words that stand for the values of an enum.
    pub fn word<T: DeserializeOwned>(&mut self) -> Result<Option<T>, BadValue> {
        self.unless_empty(|text| {
            T::deserialize(StrDeserializer::<ValueError>::new(text)).map_err(|bad| bad.to_string())
        })
    }

    fn unless_empty<T>(
        &mut self,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>, BadValue> {
        let text = Some(self.plain()).filter(|text| !text.is_empty());
        let bad_value = |cause| BadValue { column: &columns()[self.taken - 1], cause };
        text.map(parse).transpose().map_err(bad_value)
    }
}

//! How single fields are written, and read back after a spreadsheet has saved them.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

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

impl<'de: 'a, 'a> Deserialize<'de> for Text<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = <&str>::deserialize(deserializer)?;
        Ok(Self(text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text)))
    }
}

/// An answer such as `-1` is no formula, and stays a number.
pub fn number_or_text<S: Serializer>(text: &Text, serializer: S) -> Result<S::Ok, S::Error> {
    match text.0.parse::<i64>() {
        Ok(_) => serializer.serialize_str(text.0),
        Err(_) => text.serialize(serializer),
    }
}

/// A whole number. pandas writes `12.0` in a column that has gaps.
pub fn whole<'de, D, N>(deserializer: D) -> Result<Option<N>, D::Error>
where
    D: Deserializer<'de>,
    N: std::str::FromStr,
{
    let text = <&str>::deserialize(deserializer)?;
    if text.is_empty() {
        return Ok(None);
    }
    let digits = text.strip_suffix(".0").or(text.strip_suffix(",0")).unwrap_or(text);
    digits.parse().map(Some).map_err(|_| {
        D::Error::custom(format!(
            "`{text}` is not a plain whole number; a spreadsheet may have rounded it or grouped \
             its digits; use the number format `0`"
        ))
    })
}

/// A number from 0 to 1, with a decimal point or comma.
pub fn fraction<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    let text = <&str>::deserialize(deserializer)?;
    if text.is_empty() {
        return Ok(None);
    }
    match text.replace(',', ".").parse() {
        Ok(value @ 0.0..=1.0) => Ok(Some(value)),
        _ => Err(D::Error::custom(format!("`{text}` is not a density from 0 to 1"))),
    }
}

//! How single CSV fields are written, and read back after a spreadsheet has saved them.

use serde::de::{Deserialize, Deserializer, Error as _};

/// Users' text. What a spreadsheet would run as a formula gets an apostrophe in front, as does what
/// already has one, so that reading can undo it. Control characters are escaped, so that a row is
/// one line.
pub(super) mod text {
    use serde::{Deserialize, Deserializer, Serializer};

    fn needs_guard(text: &str) -> bool {
        text.trim_start().starts_with(['=', '+', '-', '@', '\''])
    }

    pub fn serialize<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
        let text = super::printable(text);
        if needs_guard(&text) {
            serializer.serialize_str(&format!("'{text}"))
        } else {
            serializer.serialize_str(&text)
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
        let text = <&str>::deserialize(deserializer)?;
        Ok(text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text).into())
    }
}

/// Text with its control characters escaped.
pub fn printable(text: &str) -> std::borrow::Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    let spell = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    text.chars().map(spell).collect()
}

/// A whole number. pandas writes `12.0` in a column that has gaps.
pub(super) fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    let text = <&str>::deserialize(deserializer)?.trim();
    let digits = [".0", ",0"].iter().find_map(|zero| text.strip_suffix(zero)).unwrap_or(text);
    let hint = "a spreadsheet may have rounded it or grouped its digits; use the number format `0`";
    let not_whole = |_| D::Error::custom(format!("`{text}` is not a plain whole number; {hint}"));
    (!text.is_empty()).then(|| digits.parse().map_err(not_whole)).transpose()
}

/// A number with a decimal point or comma.
pub(super) fn fraction<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<f64>, D::Error> {
    let text = <&str>::deserialize(deserializer)?.trim();
    let parse = || text.replace(',', ".").parse().ok().filter(|value| (0.0..=1.0).contains(value));
    let not_fraction = || D::Error::custom(format!("`{text}` is not a density from 0 to 1"));
    (!text.is_empty()).then(|| parse().ok_or_else(not_fraction)).transpose()
}

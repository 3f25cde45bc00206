//! Small pieces of messages.

use std::borrow::Cow;
use std::path::{MAIN_SEPARATOR, Path};
use std::time::Duration;

/// Text with its control characters escaped, so that it stays one line and cannot steer a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    // Most text is plain ASCII, which is far quicker to tell.
    let is_plain = text.bytes().fold(true, |all, byte| all & (b' '..=b'~').contains(&byte));
    if is_plain || !text.contains(char::is_control) {
        return text.into();
    }
    let mut escaped = String::new();
    for character in text.chars() {
        if character.is_control() {
            escaped.extend(character.escape_debug());
        } else {
            escaped.push(character);
        }
    }
    escaped.into()
}

/// A path as [`printable`] text.
pub fn shown(path: impl AsRef<Path>) -> String {
    printable(&spelled(path.as_ref())).into_owned()
}

/// A path as text. A byte that is not UTF-8 becomes `%XX`, so that two such names stay apart.
pub fn spelled(path: &Path) -> String {
    if let Some(text) = path.to_str() {
        return text.into();
    }
    let mut text = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text
}

/// A path with `/` between its folders, so that results pair across platforms.
pub fn portable(path: &Path) -> String {
    let name = spelled(path);
    if MAIN_SEPARATOR == '/' { name } else { name.replace(MAIN_SEPARATOR, "/") }
}

/// `500ms`, `2s`, `1m`, or a bare number of seconds.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let duration = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).map_err(|cause| cause.to_string())?,
        Err(_) => humantime::parse_duration(text).map_err(|cause| cause.to_string())?,
    };
    if duration.is_zero() { Err("the time must be above zero".into()) } else { Ok(duration) }
}

/// `1 grid`, `2 grids`, `2 mismatches`.
pub fn count(count: usize, noun: &str) -> String {
    match count {
        1 => format!("1 {noun}"),
        _ if noun.ends_with("ch") => format!("{count} {noun}es"),
        _ => format!("{count} {noun}s"),
    }
}

/// As `a, b, and 3 more`.
pub fn first_few(mut names: Vec<String>, most: usize) -> String {
    if names.len() > most {
        let more = names.split_off(most).len();
        names.push(format!("and {more} more"));
    }
    names.join(", ")
}

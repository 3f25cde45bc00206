//! The few lines of a compiler's messages that matter.

use super::pattern::pattern;
use crate::text::printable;

const MOST_WARNINGS: usize = 5;
/// The most characters of a tool's or a program's message that a detail quotes.
const LONGEST_QUOTE: usize = 160;

/// The warnings of GCC and Clang that point at a wrong answer or a crash, and not just at style.
const TELLING_WARNINGS: &[&str] = &[
    "aggressive-loop-optimizations",
    "array-bounds",
    "bool-compare",
    "div-by-zero",
    "format",
    "infinite-recursion",
    "maybe-uninitialized",
    "memset-elt-size",
    "misleading-indentation",
    "overflow",
    "return-local-addr",
    "return-type",
    "sequence-point",
    "sizeof-pointer-memaccess",
    "sometimes-uninitialized",
    "stringop-overflow",
    "tautological-compare",
    "uninitialized",
    "unused-comparison",
    "unused-value",
];

/// The warnings that can explain a failure, one line each.
pub fn telling_warnings(messages: &str) -> Vec<String> {
    let mut warnings = Vec::new();
    for found in
        pattern!(r"(?m)^(.+?:\d+):\d+: warning: (.*) \[-W([\w-]+).*\]").captures_iter(messages)
    {
        let (_, [place, text, flag]) = found.extract();
        let warning = format!("{}: {}", printable(place), quoted(text));
        if TELLING_WARNINGS.contains(&flag) && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    warnings.truncate(MOST_WARNINGS);
    warnings
}

/// Whether a compiler or a linker fails for want of something that another file may hold. Java reads
/// such a file only as UTF-8, which its copy is.
pub fn lacks_other_files(messages: &str) -> bool {
    let lack = pattern!(concat!(
        r"(?i)fatal error: .*(?:no such file|not found)|undefined(?: reference| symbol|:)",
        r"|unresolved reference|cannot find symbol|does not exist|unmappable character"
    ));
    lack.is_match(messages)
}

/// The first error, with its place, as one line.
pub fn first_error(messages: &str) -> String {
    let forms = [
        // Python, then Node: the place, some lines of source, and the error.
        pattern!(r#"(?m)File "(?<file>.+)", line (?<line>\d+)\n(?: .*\n)*(?<error>\w+: .*)"#),
        pattern!(r"(?m)^(?<file>.+):(?<line>\d+)\n(?:.*\n){0,3}(?<error>\w*Error: .*)"),
        // Python on indentation.
        pattern!(r"Sorry: (?<error>.*) \((?<file>.+), line (?<line>\d+)\)"),
        // Rust: the error, then its place.
        pattern!(r"(?m)^(?<error>error.*)\n *--> (?<file>.+):(?<line>\d+):\d+"),
    ];
    let messages = messages.replace("\r\n", "\n");
    if let Some(found) = forms.iter().find_map(|form| form.captures(&messages)) {
        return quoted(&format!("{}:{}: {}", &found["file"], &found["line"], &found["error"]));
    }
    // GCC, Clang, their linkers, Java and Kotlin, then Go.
    let line =
        pattern!(r"(?m)^.*(?:[Ee]rror:|\.go:\d+:).*|(?:undefined reference|multiple definition).*")
            .find(&messages);
    quoted(line.map_or(messages.trim(), |line| line.as_str()))
}

/// The start of a message, fit for one line of a terminal.
pub fn quoted(message: &str) -> String {
    let message = message.trim();
    match message.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}...", printable(&message[..end])),
        None => printable(message).into_owned(),
    }
}

/// Like [`quoted`], but the end.
pub fn quoted_end(message: &str) -> String {
    let message = message.trim();
    match message.char_indices().nth_back(LONGEST_QUOTE) {
        Some((start, _)) => format!("...{}", printable(&message[start..])),
        None => printable(message).into_owned(),
    }
}

//! The files that a source reads in place of standard input.

use super::pattern::pattern;

/// The files that a source opens for reading, as its string literals spell them. Comments and the
/// files that it first tests for are left out; code that a compiler drops is not.
pub fn files_opened_by(source: &str) -> Vec<String> {
    let opening = pattern!(
        r#"(?x)
        \b(?: f?open | freopen | ifstream\s+\w+ | Open | ReadFile | read_to_string
            | File | FileReader | FileInputStream | readFileSync )
        \s* \( \s* r?["'] (?<name>[^"']+) ["']
        \s* (?: , \s* ["'] (?<mode>\w) )?"#
    );
    let mut opened = Vec::new();
    let mut optional = Vec::new();
    for line in source.lines() {
        let Some(found) = opening.captures(line) else { continue };
        let before = &line[..found.get(0).map_or(0, |call| call.start())];
        let is_comment = before.contains("//") || before.contains('#');
        let is_written = found.name("mode").is_some_and(|mode| ["w", "a"].contains(&mode.as_str()));
        let name = found["name"].replace(r"\\", r"\");
        if is_comment || is_written || name.trim_start_matches(['.', '/']).starts_with("dev/") {
            continue;
        }
        if pattern!(r"\bif\b").is_match(before) {
            optional.push(name);
        } else if !optional.contains(&name) {
            opened.push(name);
        }
    }
    opened
}

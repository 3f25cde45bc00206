//! What a source's text tells about the other files that belong to its program.

use std::path::{Component, Path, PathBuf};

use super::Language;
use super::language::Kind;
use super::pattern::pattern;
use super::source::Source;

/// Whether a compiled language's source has a `main` outside its comments and strings.
pub fn has_entry_point(text: &str) -> bool {
    let piece = pattern!(r#"'\\?"'|"(?:\\.|[^"\\\n])*"|//.*|/\*(?s:.*?)\*/|\b(main)\s*\("#);
    piece.captures_iter(text).any(|piece| piece.get(1).is_some())
}

/// The sources of its language beside it that have no entry point.
pub fn helpers(source: &Source, kind: Kind) -> Vec<Source> {
    let neighbours = source.location.neighbours();
    let alike = neighbours
        .filter(|file| Language::of_source(&file.shown).is_some_and(|its| its.kind == kind));
    let sources = alike.filter_map(|file| Source::read(&file).ok());
    sources.filter(|source| !has_entry_point(&source.text)).collect()
}

/// The modules that a script may load, as paths without an ending: `a/b` for `import a.b`.
pub fn imports(text: &str, kind: Kind) -> Vec<PathBuf> {
    let mut modules = Vec::new();
    match kind {
        Kind::Python => {
            let import = pattern!(r"(?m)^[ \t]*(?:from +(\S+) +)?import\b *(\([^)]*|[^#;\n]*)");
            for found in import.captures_iter(text) {
                let package = found.get(1).map_or("", |package| package.as_str());
                let items = found[2].trim_start_matches('(').split(',');
                for name in items.filter_map(|item| item.split_whitespace().next()).chain([""]) {
                    modules.push(format!("{package}.{name}").replace('.', "/"));
                }
            }
        }
        Kind::Node => {
            let import = pattern!(r#"\b(?:require\(|from)\s*['"`](\..*?)(?:\.c?js)?['"`]"#);
            for found in import.captures_iter(text) {
                modules.extend([found[1].into(), format!("{}/index", &found[1])]);
            }
        }
        _ => {}
    }
    let names_in = |module: &String| {
        let parts = Path::new(module).components();
        parts.filter(|part| matches!(part, Component::Normal(_))).collect::<PathBuf>()
    };
    modules.iter().map(names_in).filter(|module| module != Path::new("")).collect()
}

/// Rust and Node have no search path for other files, so such a source is built where it lies.
pub fn is_built_in_place(text: &str, kind: Kind) -> bool {
    match kind {
        Kind::Rust => pattern!(r"\bmod\s+\w+\s*;|\binclude(_str|_bytes)?!").is_match(text),
        Kind::Node => !imports(text, kind).is_empty(),
        _ => false,
    }
}

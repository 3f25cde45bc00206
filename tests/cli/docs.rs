//! The manual and the help texts say what the command does.

use std::fs;
use std::path::Path;

use floodbench::FAMILIES;

use crate::languages::has;
use crate::sandbox::Sandbox;

/// Whether `text` is `pattern`, in which `[..]` stands for any part of a line.
fn line_matches(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once("[..]") else { return pattern == text };
    let Some(text) = text.strip_prefix(start) else { return false };
    (0..=text.len()).any(|at| text.get(at..).is_some_and(|text| line_matches(rest, text)))
}

/// Likewise for lines, where a line `...` stands for any lines.
fn lines_match(patterns: &[&str], lines: &[&str]) -> bool {
    match (patterns, lines) {
        (["...", rest @ ..], _) => (0..=lines.len()).any(|at| lines_match(rest, &lines[at..])),
        ([pattern, patterns @ ..], [line, lines @ ..]) => {
            line_matches(pattern, line.trim_end()) && lines_match(patterns, lines)
        }
        _ => patterns.is_empty() && lines.is_empty(),
    }
}

/// Runs a `console` block's `$` lines, which must print the lines that follow. Returns their number.
fn run_examples(sandbox: &Sandbox, page: &Path, block: &str) -> usize {
    let examples: Vec<_> = block.split("\n$ ").skip(1).collect();
    for example in &examples {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        let printed = sandbox.try_run(command);
        // Messages on standard error come before the results.
        let actual =
            String::from_utf8_lossy(&[printed.stderr, printed.stdout].concat()).replace('\\', "/");
        let patterns: Vec<_> = expected.trim_end().lines().collect();
        let lines: Vec<_> = actual.trim_end().lines().collect();
        let is_as_shown = lines_match(&patterns, &lines) && matches!(printed.code, Some(0 | 1));
        assert!(is_as_shown, "{}: `{command}` printed:\n{actual}", page.display());
    }
    examples.len()
}

/// A page has a folder of its own, which holds the examples and each block that starts `# NAME`.
fn run_page(page: &Path) -> usize {
    let sandbox = Sandbox::new();
    sandbox.copy_in("docs/examples", "docs/examples").copy_in("examples", "examples");
    let mut examples = 0;
    for block in fs::read_to_string(page).unwrap().split("```").skip(1).step_by(2) {
        let (kind, content) = block.split_once('\n').unwrap();
        if kind == "console" {
            examples += run_examples(&sandbox, page, block);
        } else if let Some((name, content)) =
            content.strip_prefix("# ").and_then(|file| file.split_once('\n'))
        {
            sandbox.write(name, content);
        }
    }
    examples
}

#[test]
fn the_examples_in_the_docs_run_as_shown() {
    if !has("rustc") {
        return;
    }
    let pages = glob::glob("README*.md").unwrap().chain(glob::glob("docs/*.md").unwrap());
    let examples: usize = pages.map(|page| run_page(&page.unwrap())).sum();
    assert!(examples >= 25);
}

#[test]
fn the_families_page_has_each_family_with_its_parameters_and_picture() {
    let page = fs::read_to_string("docs/families.md").unwrap();
    for family in FAMILIES {
        let row = page
            .lines()
            .find(|line| line.starts_with(&format!("| `{}`", family.name)))
            .expect(family.name);
        assert!(
            family.params.iter().all(|param| row.contains(&format!("`{}", param.name))),
            "{row}"
        );
        for problem in ["island", "cheese"] {
            let picture = format!("pictures/{problem}-{}.png", family.name);
            assert!(
                row.contains(&picture) && fs::exists(format!("docs/{picture}")).unwrap(),
                "{picture}"
            );
        }
    }
}

#[test]
fn each_command_has_an_example_in_its_help_and_is_completed() {
    let sandbox = Sandbox::new();
    let completions = sandbox.run(0, "floodbench completions bash");
    for command in
        "solve generate validate verify bench audit stress shrink add package show report list completions"
            .split(' ')
    {
        let help = sandbox.run(0, &format!("floodbench {command} --help"));
        assert!(
            help.split_once("Example")
                .is_some_and(|parts| parts.1.contains(&format!("floodbench {command}"))),
            "{help}"
        );
        assert!(completions.contains(command));
    }
    assert!(completions.contains("--time-limit"));
    sandbox.expect(0, "floodbench --version", env!("CARGO_PKG_VERSION"));
}

//! The manual and the help texts say what the command does.

use std::fs;

use floodbench::FAMILIES;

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

/// Each page has a folder of its own, holding the files of docs/examples. A `console` block's `$`
/// lines run in a shell there, and must print the lines that follow.
#[test]
fn the_examples_in_the_docs_run_as_shown() {
    let pages = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain(["README.md".into()]);
    let mut examples = 0;
    for page in pages.filter(|path| path.extension().is_some_and(|ending| ending == "md")) {
        let (sandbox, text) = (Sandbox::new(), fs::read_to_string(&page).unwrap());
        sandbox.run(
            0,
            &format!("mkdir docs; cp -R '{}/docs/examples' docs", env!("CARGO_MANIFEST_DIR")),
        );
        for block in text.split("```").skip(1).step_by(2) {
            if let Some((name, content)) =
                block.strip_prefix("toml\n# ").and_then(|file| file.split_once('\n'))
            {
                sandbox.write(name, content);
            }
            for example in block
                .strip_prefix("console")
                .into_iter()
                .flat_map(|block| block.split("\n$ ").skip(1))
            {
                let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
                let output = sandbox.shell(&format!("exec 2>&1; {command}")).output().unwrap();
                let actual = String::from_utf8_lossy(&output.stdout);
                let [patterns, lines] =
                    [expected, &actual].map(|text| Vec::from_iter(text.trim_end().lines()));
                let is_as_shown =
                    lines_match(&patterns, &lines) && matches!(output.status.code(), Some(0 | 1));
                assert!(is_as_shown, "{}: `{command}` printed:\n{actual}", page.display());
                examples += 1;
            }
        }
    }
    assert!(examples >= 15);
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
        "solve generate validate verify bench audit stress shrink show report list completions"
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

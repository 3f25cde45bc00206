//! Finds the class that a Java source file must be named after, and run by.

/// The package, if any, and the class: the public one, or else the one that holds `main`.
pub fn main_class(source: &str) -> (Option<&str>, &str) {
    let tokens: Vec<_> = tokens(source).collect();
    let (mut package, mut public, mut with_main) = (None, None, None);
    let (mut depth, mut class, mut is_public) = (0, "Main", false);
    for &[token, next] in tokens.array_windows() {
        match (token, depth) {
            ("{", _) => (depth, is_public) = (depth + 1, false),
            ("}", _) => depth -= 1,
            ("package", 0) => package = Some(next),
            ("public", 0) => is_public = true,
            ("class", 0) => (class, public) = (next, public.or(is_public.then_some(next))),
            ("void", 1) if next == "main" => with_main = with_main.or(Some(class)),
            _ => {}
        }
    }
    (package, public.or(with_main).unwrap_or(class))
}

/// Names and punctuation, without comments and literals.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            let first = rest.chars().next()?;
            let skipped =
                [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
            if let Some((open, close)) = skipped.into_iter().find(|pair| rest.starts_with(pair.0)) {
                let (body, mut is_escaped) = (&rest[open.len()..], false);
                let closes = |&(at, letter): &(usize, char)| {
                    let closes = !is_escaped && body[at..].starts_with(close);
                    is_escaped = !is_escaped && letter == '\\' && first != '/';
                    closes
                };
                rest = &body[body.char_indices().find(closes)?.0 + close.len()..];
                continue;
            }
            let name = rest.find(|c: char| !c.is_alphanumeric() && !"_$.".contains(c));
            let token;
            (token, rest) = rest.split_at(name.unwrap_or(rest.len()).max(first.len_utf8()));
            return Some(token);
        }
    })
}

#[cfg(test)]
mod tests {
    use super::main_class;

    #[test]
    fn the_class_is_found_under_any_name() {
        assert_eq!(
            main_class("package boj.gold;\npublic class P2638{\n}"),
            (Some("boj.gold"), "P2638")
        );
        let unnamed = "class Point {} class Solver { public static void main() {} } class Last {}";
        assert_eq!(main_class(unnamed), (None, "Solver"));
    }

    #[test]
    fn comments_and_literals_do_not_count() {
        let source = r#"/* public class Old { */ class Main { // break; }
            char c = '}'; String s = "\"} public class Text {"; public static class Point {}
            public static void main(String[] a) {} } // public class Last {"#;
        assert_eq!(main_class(source), (None, "Main"));
    }
}

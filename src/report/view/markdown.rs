//! The report as GitHub's Markdown, for a pull request.

use super::{FEW_ROWS, MANY_ROWS, Report, Table};

const MARK: &str = "<!-- floodbench report -->";
/// It cannot be seen, and keeps GitHub from making a mention or a link of what it stands in.
const WORD_JOINER: &str = "&#8288;";
/// GitHub refuses a comment of more than 65,536 characters. The rest is room for the last line.
const MOST_BYTES: usize = 65_000;
const CUT_OFF: &str = "The rest does not fit in a comment. `-o FILE.html` has it all.";

/// A report that is too long gets shorter tables, and loses its end only if that is not enough.
pub fn render(report: &Report) -> String {
    let mut blocks = vec![format!("{MARK}\n## floodbench report")];
    let verdict = report.conclusions().into_iter().chain([report.headline()]);
    blocks.extend(verdict.map(|sentence| format!("**{}**", escape(&sentence))));
    let facts = report.facts().into_iter();
    let facts = facts.map(|(name, value)| format!("- {name}: {}", escape(&value)));
    blocks.push(Vec::from_iter(facts).join("\n"));
    blocks.extend(report.notes().iter().map(|note| format!("> Note: {}.", escape(note))));

    let (main_tables, cost_tables) = (report.main_tables(MANY_ROWS), report.cost_tables(FEW_ROWS));
    let start = blocks.len();
    let mut most_rows =
        main_tables.iter().map(|table| table.rows.len()).fold(MANY_ROWS, usize::max);
    loop {
        blocks.truncate(start);
        for (index, table) in main_tables.iter().enumerate() {
            blocks.push(block(table, index > 0 && table.is_long(), most_rows));
        }
        blocks.extend(cost_tables.iter().map(|table| block(table, true, most_rows)));
        if length(&blocks) <= MOST_BYTES || most_rows <= 1 {
            break;
        }
        most_rows = most_rows * 3 / 4;
    }
    if length(&blocks) > MOST_BYTES {
        while length(&blocks) > MOST_BYTES {
            blocks.pop();
        }
        blocks.push(CUT_OFF.into());
    }
    blocks.join("\n\n") + "\n"
}

pub fn has_our_mark(start: &[u8]) -> bool {
    start.starts_with(MARK.as_bytes())
}

fn length(blocks: &[String]) -> usize {
    blocks.iter().map(|block| block.len() + 2).sum()
}

fn block(table: &Table, is_folded: bool, most_rows: usize) -> String {
    let rulers = table.is_numeric.iter().map(|&is_numeric| if is_numeric { "--:" } else { "---" });
    let mut lines = vec![row(&table.header), format!("| {} |", Vec::from_iter(rulers).join(" | "))];
    lines.extend(table.rows.iter().take(most_rows).map(|cells| row(cells)));
    if table.rows.len() > most_rows {
        lines
            .push(format!("\n{} more rows do not fit in a comment.", table.rows.len() - most_rows));
    }
    if !table.note.is_empty() {
        lines.push(format!("\n{}", escape(&table.note)));
    }
    let (title, body) = (escape(&table.title), lines.join("\n"));
    if is_folded {
        // The blank lines make the title Markdown, so that it is escaped like all else.
        return format!("<details><summary>\n\n{title}\n\n</summary>\n\n{body}\n\n</details>");
    }
    format!("### {title}\n\n{body}")
}

fn row(cells: &[String]) -> String {
    format!("| {} |", Vec::from_iter(cells.iter().map(|cell| escape(cell))).join(" | "))
}

/// One line of text, made to show as it is.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '<' => escaped += "&lt;",
            '&' => escaped += "&amp;",
            '@' | '#' => escaped += &format!("{character}{WORD_JOINER}"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => {
                escaped.extend(['\\', character])
            }
            _ => escaped.push(character),
        }
    }
    escaped
        .replace("://", &format!(":{WORD_JOINER}//"))
        .replace("www.", &format!("www{WORD_JOINER}."))
}

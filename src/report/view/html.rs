//! The report as one HTML file that needs no network.

use super::report::MANY_CASES;
use super::{MANY_ROWS, Report, Table};
use crate::parallel;
use crate::text::printable;

/// The page's title, which is also its mark.
const MARK: &str = "<title>floodbench report</title>";
const HEAD: &str = r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
"#;
const STYLE: &str = include_str!("page.css");
/// A cell with more bytes than this may wrap.
const LONG_CELL: usize = 24;
/// A phone has room for this many columns.
const NARROW_COLUMNS: usize = 6;

pub fn render(report: &Report) -> String {
    let mut page = format!("{HEAD}{MARK}\n<style>\n{STYLE}</style>\n</head>\n<body>\n");
    page += "<h1>floodbench report</h1>\n<dl>\n";
    for (name, value) in report.facts() {
        page += &format!("<dt>{name}</dt><dd>{}</dd>\n", escape(&value));
    }
    let class = if report.has_findings() { "verdict bad" } else { "verdict" };
    page += &format!("</dl>\n<div class=\"{class}\">\n");
    for sentence in report.conclusions().into_iter().chain([report.headline()]) {
        page += &format!("<p>{}</p>\n", escape(&sentence));
    }
    page += "</div>\n";
    for note in report.notes() {
        page += &format!("<p class=\"note\">Note: {}.</p>\n", escape(&note));
    }

    // The first table is the answer itself, and so stays unfolded however long it is.
    for (index, own) in report.main_tables(MANY_ROWS).iter().enumerate() {
        page += &table(own, index == 0 || !own.is_long());
    }
    let (charts, cost_tables) =
        parallel::both(|| report.charts(), || report.cost_tables(MANY_CASES));
    if !charts.is_empty() {
        page += "<h2>Charts</h2>\n<div class=\"charts\">\n";
        page.extend(charts.iter().map(|chart| chart.svg()));
        page += "</div>\n";
    }
    page.extend(cost_tables.iter().map(|own| table(own, !own.is_long())));
    page + "</body>\n</html>\n"
}

pub fn has_our_mark(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    text.starts_with("<!doctype html>") && text.contains(MARK)
}

fn table(table: &Table, is_open: bool) -> String {
    let open = if is_open { " open" } else { "" };
    let mut html = format!("<details{open}>\n<summary><h2>{}</h2>", escape(&table.title));
    if table.is_long() {
        html += &format!(" <span class=\"aside\">{} rows</span>", table.rows.len());
    }
    let is_wide = table.header.len() > NARROW_COLUMNS
        || table.rows.iter().flatten().any(|cell| cell.len() > LONG_CELL);
    let class = if is_wide { " class=\"wide\"" } else { "" };
    html +=
        &format!("</summary>\n<div class=\"scroll\" tabindex=\"0\"><table{class}>\n<thead><tr>");
    let columns = || table.header.iter().map(|name| escape(name)).zip(&table.is_numeric);
    for (name, &is_numeric) in columns() {
        html += &format!("<th{}>{name}</th>", class_of("", is_numeric));
    }
    html += "</tr></thead>\n<tbody>\n";
    for (index, row) in table.rows.iter().enumerate() {
        html += if table.stressed.contains(&index) { "<tr class=\"failed\">" } else { "<tr>" };
        for (cell, (name, &is_numeric)) in row.iter().zip(columns()) {
            let class = class_of(cell, is_numeric);
            html += &format!("<td data-name=\"{name}\"{class}>{}</td>", escape(cell));
        }
        html += "</tr>\n";
    }
    html += "</tbody>\n</table></div>\n";
    if !table.note.is_empty() {
        html += &format!("<p class=\"aside\">{}</p>\n", escape(&table.note.replace('\n', " ")));
    }
    html + "</details>\n"
}

fn class_of(cell: &str, is_numeric: bool) -> &'static str {
    match cell.len() {
        _ if is_numeric => " class=\"number\"",
        ..=LONG_CELL => "",
        _ => " class=\"long\"",
    }
}

/// Text that shows as it is in HTML or SVG, between tags or within double quotes.
pub fn escape(text: &str) -> String {
    let text = printable(text).replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

//! The report as one HTML file that needs no network.

use askama::Template;

use super::{Comparison, Results, Table, charts};

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    headline: &'a str,
    is_bad: bool,
    setting: String,
    notes: &'a [String],
    /// Before the charts, and after them.
    tables: [Vec<&'a Table>; 2],
    /// Each chart's title and SVG. plotters escapes the text in it.
    charts: Vec<(String, String)>,
}

/// `is_bad` tells whether the headline reports a finding.
pub fn page(
    results: &Results,
    comparison: Option<&Comparison>,
    headline: &str,
    is_bad: bool,
    notes: &[String],
) -> String {
    let (mismatches, solvers) = (results.mismatches(30), results.solvers());
    let mut details = results.families();
    details.extend([results.growth(), results.slowest(20)]);
    let compared = comparison.iter().flat_map(|comparison| &comparison.tables);
    let first = [&mismatches, &solvers].into_iter().chain(compared).collect();
    let charts =
        charts(results).into_iter().map(|chart| (chart.title.clone(), chart.svg())).collect();
    let tables = [first, details.iter().collect()];
    let page = Page { headline, is_bad, setting: results.setting(), notes, tables, charts };
    page.render().expect("rendering into memory succeeds")
}

//! The files that a report can be, and how an earlier one is known.

use std::path::Path;

use super::{Report, html, json, markdown, marks};
use crate::files::Kind;

/// The format of a report's file.
#[derive(Clone, Copy)]
pub enum ReportFormat {
    /// A page with charts that needs no other file.
    Html,
    /// For a pull request.
    Markdown,
    /// For a script.
    Json,
    /// One row for each program, for a spreadsheet.
    Sheet,
}

impl ReportFormat {
    /// The format that a file's ending names, in any letter case.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "html" => Some(Self::Html),
            "md" => Some(Self::Markdown),
            "json" => Some(Self::Json),
            "csv" => Some(Self::Sheet),
            _ => None,
        }
    }

    /// Knows an earlier report in this format by its mark.
    pub fn kind(self) -> Kind {
        let recognises = match self {
            Self::Html => html::has_our_mark,
            Self::Markdown => markdown::has_our_mark,
            Self::Json => json::has_our_mark,
            Self::Sheet => marks::is_our_sheet,
        };
        Kind { name: "a floodbench report", recognises }
    }

    /// The whole file.
    pub fn render(self, report: &Report) -> String {
        match self {
            Self::Html => html::render(report),
            Self::Markdown => markdown::render(report),
            Self::Json => json::render(report),
            Self::Sheet => marks::sheet(report.summary, &report.dataset.gaps),
        }
    }
}

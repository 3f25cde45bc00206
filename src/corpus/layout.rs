//! Where a judge system expects a case's files.

use std::path::{Path, PathBuf};

use super::manifest::{self, Entry};
use crate::generate::Case;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Layout {
    /// NAME.in and NAME.out, for online-judge-tools
    Oj,
    /// data/secret/NAME.in, .ans and .desc, for Kattis and DOMjudge
    Kattis,
    /// tests/01 and tests/01.a
    Polygon,
}

impl Layout {
    /// The layout of the corpus in a folder, or the default where there is none.
    pub fn of(folder: &Path) -> Self {
        let is_there = |layout: &Self| {
            manifest::read(&layout.manifest(folder))
                .is_ok_and(|entries| entries.iter().any(|entry| layout.holds(entry)))
        };
        [Self::Oj, Self::Kattis, Self::Polygon].into_iter().find(is_there).unwrap_or(Self::Oj)
    }

    pub(super) fn manifest(self, folder: &Path) -> PathBuf {
        folder.join(if self == Self::Kattis { manifest::PLAIN_NAME } else { manifest::HIDDEN_NAME })
    }

    pub(super) fn holds(self, entry: &Entry) -> bool {
        entry.input.strip_prefix(self.folder()).is_some_and(|name| !name.contains('/'))
    }

    pub(super) fn folder(self) -> &'static str {
        match self {
            Self::Oj => "",
            Self::Kattis => "data/secret/",
            Self::Polygon => "tests/",
        }
    }

    pub(super) fn input(self, case: &Case, number: usize, total: usize) -> String {
        let (folder, digits) = (self.folder(), total.to_string().len().max(3));
        match self {
            Self::Oj | Self::Kattis => format!("{folder}{number:0digits$}-{case}.in"),
            Self::Polygon => format!("{folder}{number:02}"),
        }
    }

    /// The paths of an input, its answer and, if the layout has one, its description.
    pub(super) fn paths_beside(self, input: &str) -> Vec<String> {
        let endings: &[&str] = match self {
            Self::Oj => &[".in", ".out"],
            Self::Kattis => &[".in", ".ans", ".desc"],
            Self::Polygon => &["", ".a"],
        };
        let stem = input.strip_suffix(endings[0]).unwrap_or(input);
        endings.iter().map(|ending| format!("{stem}{ending}")).collect()
    }
}

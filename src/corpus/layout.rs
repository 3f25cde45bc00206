//! Where a judge system expects a case's files.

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
    pub(super) fn folder(self) -> &'static str {
        match self {
            Self::Oj => "",
            Self::Kattis => "data/secret/",
            Self::Polygon => "tests/",
        }
    }

    /// The paths of the input, the answer and, if the layout has one, the description.
    pub(super) fn paths(self, case: &Case, number: usize, total: usize) -> Vec<String> {
        let (folder, digits) = (self.folder(), total.to_string().len().max(3));
        let named = || format!("{folder}{number:0digits$}-{case}");
        let (stem, endings) = match self {
            Self::Oj => (named(), &[".in", ".out"][..]),
            Self::Kattis => (named(), &[".in", ".ans", ".desc"][..]),
            Self::Polygon => (format!("{folder}{number:02}"), &["", ".a"][..]),
        };
        endings.iter().map(|ending| format!("{stem}{ending}")).collect()
    }
}

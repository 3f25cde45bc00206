//! What `generate` and `add` share: how a corpus is written, and what is said of it.

use std::path::Path;

use crate::Result;
use crate::files::Guard;
use crate::store::{CorpusWriter, Fate, Layout, Written};
use crate::text::{count, shown};

#[derive(clap::Args)]
pub struct DestinationArgs {
    /// How the files are named [default: as the corpus in the folder, or else oj]
    #[arg(long, value_enum, requires = "output")]
    layout: Option<LayoutName>,
    /// Put the new cases where the layout keeps its samples
    #[arg(long, requires = "output")]
    sample: bool,
    /// Replace files that floodbench did not write, or that were edited since
    #[arg(long, requires = "output")]
    force: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LayoutName {
    /// NAME.in and NAME.out, for online-judge-tools
    Oj,
    /// data/secret/NAME.in, .ans and .desc, for Kattis and DOMjudge
    Kattis,
    /// tests/01 and tests/01.a
    Polygon,
}

impl DestinationArgs {
    pub fn open<'a>(
        &self,
        folder: &Path,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<CorpusWriter> {
        let layout = self.layout.map(|name| match name {
            LayoutName::Oj => Layout::Oj,
            LayoutName::Kattis => Layout::Kattis,
            LayoutName::Polygon => Layout::Polygon,
        });
        let guard = Guard::new(self.force).with_inputs(inputs);
        Ok(CorpusWriter::open(folder, layout, guard)?.as_samples(self.sample))
    }
}

/// One line on what a writer did.
pub fn summary(written: &Written, folder: &Path) -> String {
    let mut line = format!("Wrote {} to {}.", count(written.count(), "case"), shown(folder));
    match written.with_fate(Fate::Present) {
        0 => {}
        1 => line += " 1 was there already.",
        present => line += &format!(" {present} were there already."),
    }
    if let duplicates @ 1.. = written.with_fate(Fate::Duplicate) {
        line += &format!(" Left out {}.", count(duplicates, "duplicate"));
    }
    if written.earlier > 0 {
        line += &format!(" The folder also holds {}.", count(written.earlier, "earlier case"));
    }
    line + "\n"
}

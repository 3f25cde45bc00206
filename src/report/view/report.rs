//! All that is said about a dataset, ready for each format.

use super::table::paragraphs;
use super::{Chart, FEW_ROWS, Table, against, baseline, chart, costs, marks, notes, summary};
use crate::error::{Result, refuse};
use crate::order;
use crate::parallel;
use crate::report::against::Against;
use crate::report::baseline::Baseline;
use crate::report::costs::Growth;
use crate::report::times::{Column, Times};
use crate::report::{Dataset, Summary};
use crate::text::{count, first_few, printable};

/// A terminal has no room for a table with more columns than this.
const MOST_COLUMNS: usize = 8;
/// The slowest cases that a terminal shows, and that a document does.
const FEW_CASES: usize = 5;
pub(super) const MANY_CASES: usize = 20;
/// More solvers than this are counted, not named, at the top of a document.
const MOST_NAMED: usize = 4;

/// A dataset's summary and details, with any comparisons that were asked for.
pub struct Report<'a> {
    pub(super) dataset: &'a Dataset,
    pub(super) summary: &'a Summary,
    pub(super) times: &'a Times<'a>,
    pub(super) against: Option<Against<'a>>,
    /// The old run's totals, and the comparison with it.
    pub(super) baseline: Option<(Summary, Baseline<'a>)>,
    /// The fastest solver against the next, unless another comparison was asked for.
    leaders: Option<Against<'a>>,
}

impl Report<'_> {
    /// Calls `show` with the report on `dataset`: against the solver named `base`, and against a
    /// baseline with its threshold, if those are given.
    pub fn with<T>(
        dataset: &Dataset,
        base: Option<&str>,
        baseline: Option<(&Dataset, f64)>,
        show: impl FnOnce(&Report) -> T,
    ) -> Result<T> {
        let (summary, times) = parallel::both(|| dataset.summary(), || Times::of(dataset));
        let old = baseline.map(|(old, threshold)| (old, Times::of(old), threshold));
        let baseline = old.as_ref().map(|(old, old_times, threshold)| {
            parallel::both(
                || old.summary(),
                || Baseline::of((old, old_times), (dataset, &times), *threshold),
            )
        });
        if baseline.as_ref().is_some_and(|(_, it)| it.changes.is_empty() && !it.has_findings()) {
            refuse!(
                "nothing to compare: no grid is timed with the same solver, other than \
                 `reference`, in both runs"
            );
        }
        let against = base.map(|base| Against::of(&summary, &times, base)).transpose()?;
        // Times from `verify` are too rough to name a winner.
        let has_leaders = against.is_none() && baseline.is_none() && !summary.is_verification();
        let leaders = has_leaders.then(|| Against::of_leaders(&summary, &times)).flatten();
        Ok(show(&Report { dataset, summary: &summary, times: &times, against, baseline, leaders }))
    }
}

impl<'a> Report<'a> {
    /// Whether it reports a failure. With a baseline, only what is new since then counts.
    pub fn has_findings(&self) -> bool {
        match &self.baseline {
            Some((_, baseline)) => baseline.has_findings(),
            None => self.summary.has_findings() || !self.dataset.gaps.is_empty(),
        }
    }

    /// The charts that the results allow, the most telling first.
    pub fn charts(&self) -> Vec<Chart> {
        chart::all(self)
    }

    /// What `report` prints.
    pub fn text(&self) -> String {
        let mut details = Vec::new();
        // A class is marked by its table of programs, which these would push off the screen.
        if self.baseline.is_none() && !marks::is_of_a_class(self.summary) {
            details = self.cost_tables(FEW_CASES);
            details.retain(|table| table.header.len() <= MOST_COLUMNS);
        }
        self.text_with(&details, "")
    }

    /// What `bench` prints. The `remarks` on its grids are whole lines.
    pub fn brief_text(&self, remarks: &str) -> String {
        let remarks = format!("{remarks}Measured on {}.\n", notes::setting(self.summary));
        self.text_with(&[costs::slowest(self, FEW_CASES)], &remarks)
    }

    /// In a terminal the conclusion comes last.
    fn text_with(&self, details: &[Table], remarks: &str) -> String {
        let (tables, mut lines) = match &self.baseline {
            Some((_, own)) => {
                (baseline::tables(own, self.summary, FEW_ROWS), baseline::outliers(own))
            }
            None => (summary::tables(self.summary, FEW_ROWS), marks::remarks(self.summary)),
        };
        lines.extend(self.winner());
        lines.extend(self.notes().iter().map(|note| format!("Note: {note}.")));
        lines.push(self.headline());
        let mut text: String = tables.iter().chain(details).map(Table::to_string).collect();
        text += remarks;
        text += &paragraphs(lines);
        if let Some(own) = &self.against {
            text += &format!("\n{}{}", against::table(own), paragraphs(against::sentences(own)));
        }
        text
    }

    /// The line that says whether anything was found.
    pub(super) fn headline(&self) -> String {
        let totals = match &self.baseline {
            Some((_, own)) => baseline::totals(own),
            None if self.dataset.gaps.is_empty() => summary::totals(self.summary),
            None if self.summary.settings().any(|setting| setting.shard.is_some()) => {
                summary::totals(self.summary) + ", but the shards do not add up"
            }
            None => summary::totals(self.summary) + ", but the run is incomplete",
        };
        format!("{}: {totals}.", count(self.summary.grids(), "grid"))
    }

    /// The sentences that say who won or passed, the most important first.
    pub(super) fn conclusions(&self) -> Vec<String> {
        let mut sentences: Vec<_> =
            self.against.iter().flat_map(against::sentences).rev().collect();
        sentences.extend(self.baseline.iter().flat_map(|(_, own)| baseline::outliers(own)));
        sentences.extend(self.winner());
        sentences.extend(marks::remarks(self.summary));
        sentences
    }

    fn winner(&self) -> Option<String> {
        let leaders = self.leaders.as_ref()?;
        let (fastest, comparison) = leaders.rivals.first()?;
        let verdict = against::verdict(fastest, leaders.base, comparison);
        let start = if self.solver_names().len() > 2 { "The two fastest: " } else { "" };
        Some(format!("{start}{}", printable(&verdict)))
    }

    /// Reasons to doubt the figures, each without its capital and its full stop.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut all = [&self.dataset.gaps[..], &self.dataset.notes].concat();
        all.extend(notes::mixed_settings(self.summary));
        match &self.baseline {
            Some((old, own)) => all.extend(baseline::notes(own, old, self.summary)),
            None => all.extend(notes::spread(self.summary)),
        }
        let is_comparing = self.baseline.is_some() || self.against.is_some();
        if !is_comparing {
            all.extend(notes::partly_timed(self.summary));
        }
        if is_comparing || !self.summary.is_verification() {
            all.extend(notes::start_up(self.times));
        }
        all.iter().map(|note| printable(note).into()).collect()
    }

    /// What was run, when, and on what, as far as that is known.
    pub(super) fn facts(&self) -> Vec<(&'static str, String)> {
        let mut facts = vec![
            ("Solvers", first_few(self.solver_names(), MOST_NAMED)),
            ("Grids", self.grid_counts()),
            ("Started", notes::started(self.summary)),
            ("Measured on", notes::setting(self.summary)),
        ];
        if let Some((old, _)) = &self.baseline {
            let mut parts =
                vec![count(old.grids(), "grid"), notes::started(old), notes::setting(old)];
            parts.retain(|part| !part.is_empty());
            facts.push(("Baseline", parts.join("; ")));
        }
        facts.retain(|(_, value)| !value.is_empty());
        facts
    }

    /// The tables that give the verdict, which a document shows before its charts. None is empty.
    pub(super) fn main_tables(&self, most_findings: usize) -> Vec<Table> {
        let mut tables = Vec::new();
        if let Some((_, own)) = &self.baseline {
            tables.extend(baseline::tables(own, self.summary, most_findings));
        }
        tables.extend(self.against.iter().map(against::table));
        tables.extend(summary::tables(self.summary, most_findings));
        tables.retain(|table| !table.rows.is_empty());
        tables
    }

    /// The tables of where the time goes. None is empty.
    pub(super) fn cost_tables(&self, slowest_cases: usize) -> Vec<Table> {
        let mut tables = Vec::new();
        // With a column for each program of a class, the table would be too wide to read.
        if !marks::is_of_a_class(self.summary) {
            tables.extend(self.summary.problems.keys().map(|&it| costs::families(self, it)));
        }
        tables.extend([costs::growth(self), costs::slowest(self, slowest_cases)]);
        tables.retain(|table| !table.rows.is_empty());
        tables
    }

    pub(super) fn growth(&self) -> impl Iterator<Item = (&Column<'a>, Growth<'a>)> {
        self.times.columns.iter().filter_map(|column| Some((column, column.growth()?)))
    }

    fn solver_names(&self) -> Vec<String> {
        order::distinct(self.summary.under_test().map(|solver| printable(&solver.name).into()))
    }

    /// As `24 island, 24 cheese; 32x32 to 1024x1024`.
    fn grid_counts(&self) -> String {
        let counts = self.summary.problems.iter().map(|(name, grids)| format!("{grids} {name}"));
        let text = Vec::from_iter(counts).join(", ");
        let sizes = || self.dataset.grids.iter().filter_map(|it| Some(it.grid.as_ref().ok()?.size));
        match sizes().min_by_key(|size| size.cells()).zip(sizes().max_by_key(|size| size.cells())) {
            Some((smallest, largest)) if smallest == largest => format!("{text}; {largest}"),
            Some((smallest, largest)) => format!("{text}; {smallest} to {largest}"),
            None => text,
        }
    }
}

//! The solvers of one dataset against each other.

use super::Summary;
use super::ratio::{Comparison, Pair};
use super::series::SCOPES;
use super::statistics::geometric_mean;
use super::times::{Entry, Times};
use crate::error::{Result, refuse};
use crate::order::{self, Order, grouped};
use crate::results::Role;
use crate::text::printable;

/// Other solvers against one, on the grids that both answered rightly and were timed on alike.
pub struct Against<'a> {
    pub base: &'a str,
    /// The solvers that share timed grids with it, the fastest first.
    pub rivals: Vec<(&'a str, Comparison<'a>)>,
    /// The solvers under test that share none.
    pub unmatched: Vec<&'a str>,
}

impl<'a> Against<'a> {
    /// Compares each other solver with the one named `base`.
    pub fn of(summary: &'a Summary, times: &'a Times, base: &str) -> Result<Self> {
        let solvers = summary.solvers().filter(|solver| solver.role != Role::StoredAnswer);
        let mut names = order::distinct(solvers.map(|solver| &*solver.name));
        let Some(base) = names.extract_if(.., |name| *name == base).next() else {
            let names = names.join(", ");
            refuse!("no solver `{}` in the results; choose {}", printable(base), printable(&names));
        };
        let mut against = Self { base, rivals: Vec::new(), unmatched: Vec::new() };
        for name in names {
            match compare(times, name, base) {
                Some(comparison) => against.rivals.push((name, comparison)),
                None if Role::of_name(name) == Role::Solver => against.unmatched.push(name),
                None => {}
            }
        }
        against.rivals.order_by(|(_, a), (_, b)| a.ratio.value().total_cmp(&b.ratio.value()));
        Ok(against)
    }

    /// The fastest solver against the next, among those that never failed and were timed alike on
    /// every grid. The reference solver counts only for want of a second solver under test.
    pub fn of_leaders(summary: &Summary, times: &'a Times) -> Option<Self> {
        let rankings = SCOPES.map(|scope| {
            let mut ranking = Vec::new();
            let alike = times.columns.iter().filter(|column| column.scope == scope);
            for (name, columns) in grouped(alike, |column| column.solver) {
                let entries: Vec<_> = columns.iter().flat_map(|column| &column.entries).collect();
                let has_failed =
                    summary.solvers().any(|own| *own.name == *name && own.failed() > 0);
                if !has_failed && entries.len() == summary.grids() - summary.invalid() {
                    ranking.push((geometric_mean(entries.into_iter().map(Entry::time)), name));
                }
            }
            ranking
        });
        let mut ranking = rankings.into_iter().max_by_key(Vec::len)?;
        if ranking.len() > 2 {
            ranking.retain(|(_, name)| Role::of_name(name) == Role::Solver);
        }
        ranking.order_by(|(a, _), (b, _)| a.total_cmp(b));
        let &[(_, fastest), (_, base)] = ranking.first_chunk()?;
        let rivals = vec![(fastest, compare(times, fastest, base)?)];
        Some(Self { base, rivals, unmatched: Vec::new() })
    }

    /// The rivals under test, or the reference solver if there are none.
    pub fn under_test(&self) -> impl DoubleEndedIterator<Item = &(&'a str, Comparison<'a>)> {
        let is_under_test = |name: &str| Role::of_name(name) == Role::Solver;
        let has_some =
            !self.unmatched.is_empty() || self.rivals.iter().any(|(name, _)| is_under_test(name));
        self.rivals.iter().filter(move |(name, _)| is_under_test(name) || !has_some)
    }
}

fn compare<'a>(times: &'a Times, solver: &str, base: &str) -> Option<Comparison<'a>> {
    let mut pairs = Vec::new();
    for own in times.columns.iter().filter(|column| column.solver == solver) {
        let mut columns = times.columns.iter();
        let wanted = (base, own.problem, own.scope);
        let Some(base) = columns.find(|it| (it.solver, it.problem, it.scope) == wanted) else {
            continue;
        };
        let pair = |entry: &'a Entry| Some(Pair::new(entry, base.entry(entry.grid)?, own.scope));
        pairs.extend(own.entries.iter().filter_map(pair));
    }
    Comparison::of(&pairs)
}

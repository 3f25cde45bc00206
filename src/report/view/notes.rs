//! The sentences around the tables: what was run, and reasons for doubt.

use std::collections::BTreeSet;

use super::summary::pass_rate;
use crate::report::units::percent;
use crate::report::{Gap, Summary};
use crate::results::{Mode, Setting};
use crate::text::{count, printable, shown};

/// Above this spread, a median is not to be published.
const LARGE_SPREAD: f64 = 0.15;

/// Whole sentences that go with the tables of a summary.
pub(super) fn remarks(summary: &Summary) -> Vec<String> {
    pass_rate(summary).into_iter().chain(blank_grids(summary)).collect()
}

fn blank_grids(summary: &Summary) -> Option<String> {
    let mismatches = count(summary.blank_mismatches(), "mismatch");
    (summary.blank_mismatches() > 0).then(|| {
        format!("{mismatches} on {}; the judge very likely has none like it.", summary.doubt)
    })
}

pub(super) fn stored_answers(summary: &Summary) -> Option<String> {
    let without = summary.without_stored_answer();
    let is_news = summary.is_verification() && without > 0;
    is_news.then(|| format!("{} had no stored answer.", count(without, "grid")))
}

/// What to do about times that vary too much from run to run, if some do.
pub fn spread_warning(summary: &Summary) -> Option<String> {
    let spreads = summary.solvers().flat_map(|solver| {
        solver.speeds().filter_map(move |speed| Some((solver, speed.spread()?)))
    });
    let (solver, spread) = spreads.max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    (spread > LARGE_SPREAD).then(|| {
        format!(
            "the times of {} spread by {}. Close other programs, raise --runs and --warmup, or \
             quote only the speed-ups",
            printable(&solver.name),
            percent(spread)
        )
    })
}

pub(super) fn gap(gap: &Gap) -> String {
    match gap {
        Gap::PartialRun { path, found, expected } => {
            format!("{} holds only {found} of the {expected} grids of its batch", shown(path))
        }
        Gap::MissingShard(shard) => format!("shard {}/{} is missing", shard.number, shard.count),
        Gap::DoubledShard(shard, paths) => {
            let names = Vec::from_iter(paths.iter().map(shown)).join(" and ");
            format!("shard {}/{} is doubled: it is in {names}", shard.number, shard.count)
        }
        Gap::WrongTotal { found, expected } => {
            let cause = if found < expected {
                "is unfinished; `verify --resume` completes it"
            } else {
                "is doubled"
            };
            format!("the shards hold {found} grids of {expected}: one {cause}")
        }
        Gap::MixedBatches(batches) => {
            format!("the shards come from {batches} different batches or splits")
        }
    }
}

pub(super) fn processors(summary: &Summary) -> BTreeSet<String> {
    distinct(summary, |setting| setting.processor.clone())
}

/// Each as `bench, floodbench 0.1.0, avx2, 1 thread`.
pub(super) fn methods(summary: &Summary) -> BTreeSet<String> {
    distinct(summary, method)
}

fn method(setting: &Setting) -> String {
    let command = setting.mode.map(|mode| match mode {
        Mode::Quick => "verify --quick".into(),
        Mode::Verify | Mode::Bench => mode.to_string(),
    });
    let parts = [
        command,
        (!setting.version.is_empty()).then(|| format!("floodbench {}", setting.version)),
        (!setting.simd.is_empty()).then(|| setting.simd.clone()),
        setting.threads.map(|threads| count(threads, "thread")),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

/// When the batch began, or the first and the last one. It is empty if that is not known.
pub(super) fn started(summary: &Summary) -> String {
    let times = distinct(summary, |setting| match setting.started.strip_suffix('Z') {
        Some(utc) => format!("{} UTC", utc.replace('T', " ")),
        None => setting.started.clone(),
    });
    match times.first().zip(times.last()) {
        Some((first, last)) if first != last => format!("{first} to {last}"),
        _ => times.into_iter().collect(),
    }
}

/// What the figures were measured on, and how.
pub(super) fn setting(summary: &Summary) -> String {
    Vec::from_iter(processors(summary).into_iter().chain(methods(summary))).join("; ")
}

pub(super) fn mixed_settings(summary: &Summary) -> Option<String> {
    let is_mixed = processors(summary).len() > 1 || methods(summary).len() > 1;
    is_mixed.then(|| format!("the rows were not all measured alike: {}", setting(summary)))
}

fn distinct(summary: &Summary, describe: impl Fn(&Setting) -> String) -> BTreeSet<String> {
    let texts = summary.settings().map(describe).filter(|text| !text.is_empty());
    texts.map(|text| printable(&text).into_owned()).collect()
}

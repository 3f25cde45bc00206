//! Is a new run slower than an old one, or wrong where that was right?
//!
//! A case is a grid and a solver. Its **ratio** is its new median time over its old one, divided by
//! the same ratio of `reference`, which stands for the machine's speed at the time.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::results::GridResults;
use super::statistics::{Sample, geometric_mean};
use super::units::{count, factor, percent, time};
use super::{Results, Table, tables};
use crate::harness::{Record, Scope};

/// The noise assumed of a time that was measured once or twice.
const UNKNOWN_NOISE: f64 = 0.5;
/// `reference` has moved if it differs by more than this.
const NOTABLE_DRIFT: f64 = 1.1;
const ROWS_SHOWN: usize = 15;

pub struct Comparison {
    pub tables: Vec<Table>,
    pub notes: Vec<String>,
    pub pairs: usize,
    pub new_mismatches: usize,
    /// Solvers that are slower as a whole, and single cases that are.
    pub slowdowns: usize,
}

/// Problem, solver and scope.
type Who<'a> = (&'a str, &'a str, Option<Scope>);
type Cases<'a> = BTreeMap<(Who<'a>, &'a str), (&'a GridResults, Sample)>;

struct Pair<'a> {
    grid: &'a GridResults,
    old: &'a Sample,
    new: &'a Sample,
    /// The ratio of `reference` on this grid.
    drift: f64,
}

impl Pair<'_> {
    fn raw(&self) -> f64 {
        self.new.median() / self.old.median()
    }

    fn ratio(&self) -> f64 {
        self.raw() / self.drift
    }

    fn noise(&self) -> f64 {
        self.old.spread().zip(self.new.spread()).map_or(UNKNOWN_NOISE, |(old, new)| old.hypot(new))
    }

    /// Among hundreds of cases some are always disturbed, so one alone must be slower even in its
    /// best run, and by either measure of the drift.
    fn is_slower(&self, overall_drift: f64, allowed: f64) -> bool {
        let at_best =
            self.new.quantile(0.0) / self.old.quantile(0.75) / self.drift.max(overall_drift);
        self.old.count().min(self.new.count()) >= 3 && at_best > 1.0 + allowed.max(self.noise())
    }
}

impl Comparison {
    /// `threshold` is the slowdown that may pass, as a fraction.
    pub fn of(old: &Results, new: &Results, threshold: f64) -> Self {
        let has_hashes =
            [old, new].iter().all(|run| run.grids.iter().any(|grid| !grid.hash.is_empty()));
        let pairing = if has_hashes { Pairing::ByContent } else { Pairing::ByName };
        let (old_cases, new_cases) = (cases(old, pairing), cases(new, pairing));
        let raw = |key| Some(new_cases.get(&key)?.1.median() / old_cases.get(&key)?.1.median());
        let controls = new_cases.keys().filter(|((_, solver, _), _)| *solver == "reference");
        let drift = geometric_mean(controls.filter_map(|&key| raw(key)));
        let mut groups: BTreeMap<Who, Vec<Pair>> = BTreeMap::new();
        for (&key @ (who @ (problem, _, _), identity), (grid, new)) in &new_cases {
            if let Some((_, old)) = old_cases.get(&key) {
                let control = |scope| raw(((problem, "reference", scope), identity));
                let drift = control(who.2).or(control(Some(Scope::Solve))).or(drift).unwrap_or(1.0);
                groups.entry(who).or_default().push(Pair { grid, old, new, drift });
            }
        }

        let columns =
            ["problem", "solver", ">cases", ">new/old", ">drift removed", ">noise", "verdict"];
        let mut summary = Table::new("Against the baseline (geometric means)", columns);
        let (mut slowdowns, mut listed) = (0, Vec::new());
        for (&(problem, solver, _), pairs) in &groups {
            let [raw, ratio] = [Pair::raw, Pair::ratio]
                .map(|of| geometric_mean(pairs.iter().map(of)).unwrap_or(1.0));
            let scatter =
                Sample::of(pairs.iter().map(Pair::ratio)).and_then(|ratios| ratios.spread());
            let typical =
                Sample::of(pairs.iter().map(Pair::noise)).map_or(0.0, |noises| noises.median());
            let noise = typical.max(scatter.unwrap_or(0.0)) / (pairs.len() as f64).sqrt();
            let limit = 1.0 + threshold.max(noise);
            let allowed = threshold + 2.0 * scatter.unwrap_or(0.0);
            let is_slower = |pair: &Pair| pair.is_slower(raw / ratio, allowed);
            let slower_cases = pairs.iter().filter(|pair| is_slower(pair)).count();
            let verdict = match solver {
                "reference" => "control".into(),
                _ if ratio > limit => "SLOWER".into(),
                _ if slower_cases > 0 => format!("SLOWER on {}", count(slower_cases, "case")),
                _ if ratio < 1.0 / limit => "faster".into(),
                _ => "ok".to_owned(),
            };
            summary.add([
                problem,
                solver,
                &pairs.len().to_string(),
                &factor(raw),
                &factor(ratio),
                &percent(noise),
                &verdict,
            ]);
            if solver != "reference" {
                slowdowns += if ratio > limit { 1 } else { slower_cases };
                listed.extend(pairs.iter().map(|pair| (is_slower(pair), solver, pair)));
            }
        }

        let known: HashSet<_> = old.failures.iter().map(|row| pairing.of_row(row)).collect();
        let fresh: Vec<_> =
            new.failures.iter().filter(|row| !known.contains(&pairing.of_row(row))).collect();
        let pairs = listed.len();
        let tables = vec![
            tables::failures("New mismatches", fresh.iter().copied(), ROWS_SHOWN, fresh.len()),
            summary,
            highest_ratios(listed),
            unpaired(&old_cases, &new_cases),
        ];
        Self {
            tables,
            notes: notes(old, new, drift),
            pairs,
            new_mismatches: fresh.len(),
            slowdowns,
        }
    }
}

/// How a grid is recognized in the other run.
#[derive(Clone, Copy, PartialEq)]
enum Pairing {
    ByContent,
    ByName,
}

impl Pairing {
    fn identity<'a>(self, hash: &'a str, file: &'a str) -> &'a str {
        if self == Self::ByContent && !hash.is_empty() { hash } else { file }
    }

    fn of_row(self, row: &Record) -> (&str, &str) {
        (self.identity(&row.grid_hash, &row.file), &row.solver)
    }
}

fn cases(results: &Results, pairing: Pairing) -> Cases<'_> {
    let mut cases = Cases::new();
    for (place, contender) in results.contenders.iter().enumerate() {
        let who = (contender.problem.as_str(), contender.solver.as_str(), contender.scope);
        cases.extend(results.samples(place).map(|(grid, sample)| {
            ((who, pairing.identity(&grid.hash, &grid.file)), (grid, sample))
        }));
    }
    cases
}

fn highest_ratios(mut listed: Vec<(bool, &str, &Pair)>) -> Table {
    listed.sort_by(|a, b| b.0.cmp(&a.0).then(b.2.ratio().total_cmp(&a.2.ratio())));
    let mut table = Table::new(
        "Highest ratios",
        ["file", "solver", ">old", ">new", ">drift removed", "verdict"],
    );
    for &(is_slower, solver, pair) in listed.iter().take(ROWS_SHOWN) {
        let [old, new] = [pair.old, pair.new].map(|sample| time(sample.median()));
        table.add([
            pair.grid.file.as_str(),
            solver,
            &old,
            &new,
            &factor(pair.ratio()),
            if is_slower { "SLOWER" } else { "" },
        ]);
    }
    table.out_of(listed.len())
}

fn unpaired(old: &Cases, new: &Cases) -> Table {
    let (mut table, mut total) =
        (Table::new("Without a partner", ["timed only in", "file", "solver", "scope"]), 0);
    for (side, ours, theirs) in [("the baseline", old, new), ("the new run", new, old)] {
        let alone: Vec<_> = ours.iter().filter(|(key, _)| !theirs.contains_key(key)).collect();
        for (((_, solver, scope), _), (grid, _)) in alone.iter().take(ROWS_SHOWN) {
            table.add([
                side,
                &grid.file,
                solver,
                &scope.map(|scope| scope.to_string()).unwrap_or_default(),
            ]);
        }
        total += alone.len();
    }
    table.out_of(total)
}

fn notes(old: &Results, new: &Results, drift: Option<f64>) -> Vec<String> {
    let mut notes = Vec::new();
    let differ = |old: &BTreeSet<String>, new: &BTreeSet<String>| {
        old != new && !old.is_empty() && !new.is_empty()
    };
    if differ(&old.processors, &new.processors) {
        notes.push(format!(
            "the runs come from different processors. Baseline: {}. New: {}",
            old.setting(),
            new.setting()
        ));
    } else if differ(&old.methods, &new.methods) {
        notes.push(format!(
            "the runs were measured differently. Baseline: {}. New: {}",
            old.setting(),
            new.setting()
        ));
    }
    match drift {
        None => notes.push("the runs share no `reference` rows, so a drift in the machine's speed is not removed".into()),
        Some(drift) if drift.max(1.0 / drift) > NOTABLE_DRIFT => notes.push(format!(
            "`reference` moved: it takes {} as long as in the baseline. That is taken for the machine's drift, and removed",
            factor(drift)
        )),
        Some(_) => {}
    }
    notes
}

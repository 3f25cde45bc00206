//! The numbers, on fixed timings.

mod against;
mod baseline;
mod costs;
mod summary;

use std::sync::Arc;
use std::time::Duration;

use super::Dataset;
use super::times::Times;
use crate::grid::Size;
use crate::input::Origin;
use crate::problems::ProblemName;
use crate::problems::{Outcome, Scope, Timing, Verdict};
use crate::results::{Collector, GridFacts, GridResults, Role, Run};

/// How five quiet runs differ.
const JITTER: [f64; 5] = [1.0, 1.02, 0.98, 1.01, 0.99];

/// A 10×10 Cheese grid of noise.
fn grid(number: usize, runs: Vec<Run>) -> GridResults {
    let facts = GridFacts {
        problem: ProblemName("cheese"),
        size: Size { rows: 10, cols: 10 },
        density: Some(0.5),
        hash: format!("h{number}"),
        origin: Origin { family: "noise".into(), ..Origin::default() },
        answer: String::new(),
    };
    GridResults {
        name: format!("tests/{number}.in"),
        grid: Ok(facts),
        runs,
        setting: Arc::default(),
    }
}

fn facts(results: &mut GridResults) -> &mut GridFacts {
    results.grid.as_mut().unwrap()
}

fn sized(side: usize, mut results: GridResults) -> GridResults {
    facts(&mut results).size = Size { rows: side, cols: side };
    results
}

fn untimed(solver: &str, verdict: Verdict) -> Run {
    Run::new(solver.into(), Role::of_name(solver), Outcome::new(verdict, "the cause"))
}

/// A right answer from a process that waited for a processor for all but `charged_ns`.
fn waiting(solver: &str, wall_ns: f64, charged_ns: f64) -> Run {
    let timing = Timing {
        charged: Some(Duration::from_nanos(charged_ns as u64)),
        scope: Scope::Process,
        wall: Duration::from_nanos(wall_ns as u64),
        cpu: None,
        peak_kib: None,
        repeats: 1,
    };
    Run { timing: Some(timing), ..untimed(solver, Verdict::Ac) }
}

fn timed(solver: &str, nanoseconds: f64) -> Run {
    waiting(solver, nanoseconds, nanoseconds)
}

/// Five interleaved rounds of solvers that take about these nanoseconds.
fn rounds(solvers: &[(&str, f64)]) -> Vec<Run> {
    let mut runs = Vec::new();
    for (jitter, number) in JITTER.into_iter().zip(1..) {
        runs.extend(
            solvers.iter().map(|(name, time)| Run { number, ..timed(name, time * jitter) }),
        );
    }
    runs
}

fn collect<C: Collector>(grids: impl IntoIterator<Item = GridResults>) -> C {
    let mut collector = C::default();
    grids.into_iter().for_each(|results| collector.add(results));
    collector
}

fn dataset(grids: usize, runs_on: impl Fn(usize) -> Vec<Run>) -> Dataset {
    Dataset::of((0..grids).map(|number| grid(number, runs_on(number))).collect())
}

#[track_caller]
fn assert_near(actual: f64, expected: f64) {
    assert!((actual / expected - 1.0).abs() < 0.005, "{actual} is not {expected}");
}

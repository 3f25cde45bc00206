//! The end of `floodbench stress --slowest`: the leaders against the time limit.

use std::time::Duration;

use crate::report::Table;
use crate::report::units::{duration, percent};
use crate::search::{Ranking, Stress, TimedCase};
use crate::text::count;
use anyhow::Result;

use super::counterexample::Session;
use super::{HasFindings, console};

/// Saves the slowest grid. A leader that is over the limit is a finding.
pub fn conclude(session: &Session, stress: &Stress, ranking: &Ranking) -> Result<HasFindings> {
    let worst = &ranking.leaders[0];
    let file = session.case_file("slowest")?;
    let puzzle = worst.case.generate();
    file.save(&puzzle, &puzzle.try_expected()?)?;

    let limit = stress.solver.time_limit(stress.problem).unwrap_or(stress.problem.limits.time);
    let mut table = Table::new("", [">time", ">of the limit", "grid"]);
    for leader in &ranking.leaders {
        table.add(row(leader, limit));
    }
    let family = worst.case.family().name;
    let headline = if worst.is_over_limit {
        format!("TLE: `{family}` takes longer than the limit of {}.", duration(limit))
    } else {
        format!(
            "The slowest grid found is of the family `{family}`: {} of {}.",
            duration(worst.time),
            duration(limit)
        )
    };
    let mut method = format!(
        "{} compared the families at {} (seed {}). The leaders were timed again at {}.",
        count(ranking.cases, "run"),
        ranking.search_size,
        stress.seed,
        worst.case.size()
    );
    method.extend(ranking.rejections.sentence().map(|sentence| format!("\n{sentence}")));
    console::print(format_args!("{headline}\n\n{table}{method}\n{}\n", console::saved(&file)))?;
    Ok(worst.is_over_limit)
}

fn row(leader: &TimedCase, limit: Duration) -> [String; 3] {
    if leader.is_over_limit {
        return ["TLE".into(), "over".into(), leader.case.command()];
    }
    [duration(leader.time), percent(leader.time.div_duration_f64(limit)), leader.case.command()]
}

//! The wording of which solver is faster.

use super::{Table, family_name};
use crate::report::units::{factor, number};
use crate::report::{Against, Ratio, SolverRatio};
use crate::results::Role;
use crate::text::{count, printable};

/// With more rivals than this, only the fastest gets a sentence.
const MOST_SENTENCES: usize = 3;
const MOST_FAMILIES: usize = 5;

/// A table of ratios, and then the sentence that says which is faster. It ends with a line break.
pub fn against(against: &Against) -> String {
    format!("{}{}\n", table(against), sentences(against).join("\n"))
}

pub(super) fn table(against: &Against) -> Table {
    let title = format!("Against {}", printable(&against.base));
    let mut table = Table::new(&title, ["solver", ">grids", ">time", ">95% interval", "verdict"]);
    for solver_ratio in &against.solver_ratios {
        let verdict = match solver_ratio.ratio.is_faster() {
            _ if !solver_ratio.is_clear() => "no clear difference",
            true => "faster",
            false => "slower",
        };
        let ratio = factor(solver_ratio.ratio.value);
        let interval = interval(solver_ratio.ratio).unwrap_or_default();
        table.add([
            &*solver_ratio.solver,
            &solver_ratio.grids.to_string(),
            &ratio,
            &interval,
            verdict,
        ]);
    }
    table.noted("Time: the solver's over that one's, on the grids that both got right.")
}

/// There is at least one, and the one about the fastest rival comes last.
pub(super) fn sentences(against: &Against) -> Vec<String> {
    let base = &against.base;
    let mut sentences = Vec::new();
    if !against.unmatched.is_empty() {
        let names = against.unmatched.join(", ");
        sentences.push(format!("No grid has right answers, timed alike, from {base} and {names}."));
    }
    let mut rivals: Vec<_> = against.solver_ratios.iter().collect();
    if !sentences.is_empty() || rivals.iter().any(|solver_ratio| solver_ratio.role == Role::Solver)
    {
        rivals.retain(|solver_ratio| solver_ratio.role == Role::Solver);
    }
    if rivals.len() > MOST_SENTENCES {
        rivals.truncate(1);
    }
    sentences.extend(rivals.iter().rev().map(|solver_ratio| sentence(solver_ratio, base)));
    if sentences.is_empty() {
        sentences.push(format!("No other solver was timed in the same way as {base}."));
    }
    sentences.iter().map(|sentence| printable(sentence).into_owned()).collect()
}

fn sentence(solver_ratio: &SolverRatio, base: &str) -> String {
    let solver = &*solver_ratio.solver;
    if !solver_ratio.is_clear() {
        let mut text = format!(
            "No clear difference between {solver} and {base}: {solver} takes {} as long ({})",
            factor(solver_ratio.ratio.value),
            evidence(solver_ratio.ratio, solver_ratio.grids)
        );
        if solver_ratio.ratio.interval().is_some_and(|(low, high)| low > 1.0 || high < 1.0) {
            text += ", which is too slight to count or is not borne out by their best runs";
        }
        text.extend(wins(solver_ratio, solver, true).map(|wins| format!("; {wins}")));
        text.extend(wins(solver_ratio, base, false).map(|wins| format!("; {wins}")));
        return text + ".";
    }

    let is_faster = solver_ratio.ratio.is_faster();
    let winner = if is_faster { solver } else { base };
    let loser = if is_faster { base } else { solver };
    let exceptions = match wins(solver_ratio, loser, !is_faster) {
        Some(wins) => format!(", but {wins}"),
        None if solver_ratio.families.len() > 1 => {
            ", and no family clearly reverses the order".into()
        }
        None => String::new(),
    };
    let lead = solver_ratio.ratio.lead();
    let evidence = evidence(lead, solver_ratio.grids);
    format!("{winner} is {} faster than {loser} ({evidence}){exceptions}.", factor(lead.value))
}

fn evidence(ratio: Ratio, grids: usize) -> String {
    match interval(ratio) {
        Some(interval) => format!("95% interval {interval}, on {}", count(grids, "grid")),
        None => "from one run, which cannot tell".into(),
    }
}

fn interval(ratio: Ratio) -> Option<String> {
    ratio.interval().map(|(low, high)| format!("{} to {}", number(low), number(high)))
}

/// As `old is faster on maze (1.21×), rings (1.10×)`, of the exceptions that favour one side.
fn wins(solver_ratio: &SolverRatio, name: &str, is_the_solver: bool) -> Option<String> {
    let is_one_problem =
        solver_ratio.families.iter().all(|each| each.problem == solver_ratio.families[0].problem);
    let mut wins = Vec::new();
    for family in solver_ratio.exceptions() {
        if family.ratio.is_faster() == is_the_solver {
            let problem =
                if is_one_problem { String::new() } else { format!("{} ", family.problem) };
            let lead = factor(family.ratio.lead().value);
            wins.push(format!("{problem}{} ({lead})", family_name(&family.family)));
        }
    }
    if wins.len() > MOST_FAMILIES {
        let more = wins.split_off(MOST_FAMILIES).len();
        wins.push(format!("and {more} more"));
    }
    (!wins.is_empty()).then(|| format!("{name} is faster on {}", wins.join(", ")))
}

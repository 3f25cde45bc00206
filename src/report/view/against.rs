//! The wording of which solver is faster.

use super::{Table, family_and_size, family_name};
use crate::report::against::Against;
use crate::report::ratio::{Comparison, Part, Ratio};
use crate::report::units::{factor, number, time};
use crate::text::{count, first_few, printable};

/// With more rivals than this, only the fastest gets a sentence.
const MOST_SENTENCES: usize = 3;
const MOST_FAMILIES: usize = 5;

pub fn table(against: &Against) -> Table {
    let base = against.base;
    let of_base = format!(">{base}");
    let columns =
        ["solver", ">time", &of_base, ">relative", ">95% interval", "verdict", "worst on"];
    let mut table = Table::new(&format!("Against {base}"), columns);
    for (solver, comparison) in &against.rivals {
        let ratio = comparison.ratio;
        let verdict = match ratio.is_faster() {
            _ if !ratio.is_clear() => "unclear",
            true => "faster",
            false => "slower",
        };
        table.add([
            *solver,
            &time(ratio.own_ns),
            &time(ratio.base_ns),
            &factor(ratio.value()),
            &interval(ratio).unwrap_or_default(),
            verdict,
            &worst(comparison),
        ]);
    }
    let note =
        format!("Time relative to {base}, on the grids that both got right; above 1 is slower.");
    table.without_empty_columns().noted(&note)
}

/// As `solid at 1024x1024 (5.02×)`.
pub fn worst(comparison: &Comparison) -> String {
    let Some(worst) = &comparison.worst else { return String::new() };
    let place = family_and_size(worst);
    format!("{}{place} ({})", problem_of(worst, comparison), factor(worst.ratio.value()))
}

/// Where a solver loses much more than it does overall, if it does anywhere.
pub fn outlier(solver: &str, base: &str, comparison: &Comparison) -> Option<String> {
    let worst = comparison.outlier()?;
    let sentence = format!(
        "On {}{}, {solver} takes {} as long as {base}: {} against {}.",
        problem_of(&worst, comparison),
        family_and_size(&worst),
        factor(worst.ratio.value()),
        time(worst.ratio.own_ns),
        time(worst.ratio.base_ns)
    );
    Some(printable(&sentence).into())
}

/// There is at least one, and the verdict on the fastest rival comes last.
pub fn sentences(against: &Against) -> Vec<String> {
    let base = against.base;
    let mut sentences = Vec::new();
    if !against.unmatched.is_empty() {
        let names = against.unmatched.join(", ");
        sentences.push(format!("No grid has right answers, timed alike, from {base} and {names}."));
    }
    let mut rivals: Vec<_> = against.under_test().collect();
    if rivals.len() > MOST_SENTENCES {
        rivals.truncate(1);
    }
    for (solver, comparison) in rivals.into_iter().rev() {
        sentences.extend(outlier(solver, base, comparison));
        sentences.push(verdict(solver, base, comparison));
    }
    if sentences.is_empty() {
        sentences.push(format!("No other solver was timed in the same way as {base}."));
    }
    sentences.iter().map(|sentence| printable(sentence).into_owned()).collect()
}

pub fn verdict(solver: &str, base: &str, comparison: &Comparison) -> String {
    let ratio = comparison.ratio;
    let evidence = |ratio| match interval(ratio) {
        Some(ends) => format!("95% interval {ends}, on {}", count(comparison.grids, "grid")),
        None => "from one run, which cannot tell".into(),
    };
    if !ratio.is_clear() {
        let mut text = format!(
            "No clear difference between {solver} and {base}: {solver} takes {} as long ({})",
            factor(ratio.value()),
            evidence(ratio)
        );
        if ratio.interval().is_some_and(|(low, high)| low > 1.0 || high < 1.0) {
            text += ", which is too slight to count or is not borne out by their quicker runs";
        }
        text.extend(wins(comparison, solver, true).map(|wins| format!("; {wins}")));
        text.extend(wins(comparison, base, false).map(|wins| format!("; {wins}")));
        return text + ".";
    }
    let (winner, loser) = if ratio.is_faster() { (solver, base) } else { (base, solver) };
    let exceptions =
        wins(comparison, loser, !ratio.is_faster()).map(|wins| format!(", but {wins}"));
    format!(
        "{winner} is {} faster than {loser} ({}){}.",
        factor(ratio.lead().value()),
        evidence(ratio.lead()),
        exceptions.unwrap_or_default()
    )
}

pub fn interval(ratio: Ratio) -> Option<String> {
    ratio.interval().map(|(low, high)| format!("{} to {}", number(low), number(high)))
}

/// As `old is faster on maze (1.21×), rings (1.10×)`, of the exceptions that favour one side.
fn wins(comparison: &Comparison, name: &str, is_the_solver: bool) -> Option<String> {
    let mut wins = Vec::new();
    for part in comparison.exceptions().iter().filter(|it| it.ratio.is_faster() == is_the_solver) {
        let lead = factor(part.ratio.lead().value());
        wins.push(format!("{}{} ({lead})", problem_of(part, comparison), family_name(part.family)));
    }
    (!wins.is_empty()).then(|| format!("{name} is faster on {}", first_few(wins, MOST_FAMILIES)))
}

/// The problem and a space, if the comparison covers several.
fn problem_of(part: &Part, comparison: &Comparison) -> String {
    let is_alone = comparison.by_family.iter().all(|other| other.problem == part.problem);
    if is_alone { String::new() } else { format!("{} ", part.problem) }
}

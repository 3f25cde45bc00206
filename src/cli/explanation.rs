//! What is known about a failure, as one screen of text with the most useful line first.

use crate::judge::{Cause, Outcome};
use crate::picture::side_by_side;
use crate::report::units::duration;
use crate::search::{Diagnosis, Explanation, Failure, Tried};
use crate::text::{count, printable};
use crate::{Solver, Verdict};

const MOST_WARNINGS: usize = 3;
const MOST_STDERR_LINES: usize = 6;
/// If the last step is steeper by this much, the exponent of the smaller grids would mislead.
const STEEPER_END: f64 = 0.5;
const LONGEST_LINE: usize = 160;

impl Explanation {
    /// `provenance` tells how to come by the failure again.
    pub(super) fn text(&self, solver: &dyn Solver, provenance: &[String]) -> String {
        let mut lines = self.causes();
        let warnings = solver.warnings().iter().take(MOST_WARNINGS);
        lines.extend(warnings.map(|warning| format!("The compiler warned: {}", clipped(warning))));
        lines.extend(self.timeout.iter().flat_map(|timeout| self.also_timeout(timeout)));
        // A corner of a huge grid tells nothing about time.
        let is_large_timeout = self.failure.is_timeout() && !self.failure.is_small();
        if !is_large_timeout && !self.has_cause_beside_the_grid() {
            lines.push(format!("\n{}", self.picture()));
        }
        lines.extend(stderr_lines(&self.failure.outcome.evidence.stderr));
        lines.extend(provenance.iter().cloned());
        if let Some(is_minimal) = self.is_minimal {
            let extent = if is_minimal { "" } else { " so far; `shrink` can go on from there" };
            lines.push(format!("Shrunk to {}{extent}.", self.failure.puzzle.grid().size()));
        }
        lines.join("\n") + "\n"
    }

    fn causes(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(again) = &self.contradiction {
            lines.extend(flakiness(&self.failure.outcome, again));
        }
        lines.push(verdict(&self.failure.outcome));
        if let Some(Diagnosis { mistake, grids, wrong }) = &self.diagnosis {
            lines.push(format!("This looks like the known mistake wrong:{}.", mistake.name));
            lines.push(format!("  {}", mistake.explanation));
            lines.push(format!("  It gave that mistake's answers on all {grids} grids tried, {wrong} of them wrong."));
        }
        if self.failure.is_timeout() && self.is_repeatable() {
            lines.extend(self.growth_lines(&self.failure));
        }
        lines.extend(self.below_timeout.map(|tried| {
            match tried.cases {
                0 => {
                    "  No small grid was finished in time, so none was checked for a wrong answer."
                        .into()
                }
                _ => {
                    format!("  A search of small grids found no wrong answer in {}.", cases(tried))
                }
            }
        }));
        lines
    }

    fn also_timeout(&self, timeout: &Failure) -> Vec<String> {
        let mut lines = vec![format!("Also {}", verdict(&timeout.outcome))];
        lines.extend(self.growth_lines(timeout));
        lines
    }

    /// A program that uses a file in place of standard input or output fails on any grid.
    fn has_cause_beside_the_grid(&self) -> bool {
        let cause = &self.failure.outcome.evidence.cause;
        matches!(cause, Some(Cause::ReadsFile(_) | Cause::WritesFile(_)))
    }

    fn growth_lines(&self, timeout: &Failure) -> Vec<String> {
        let size = timeout.puzzle.grid().size();
        let Some(growth) = self.gradual_growth() else {
            let sign = if timeout.is_small() {
                format!("The grid is only {size}")
            } else {
                format!("Grids smaller than {size} take next to no time")
            };
            return vec![
                format!("  {sign}. Look for a loop that never ends, a wait for more input,"),
                "  or a search that visits the same cells again and again.".into(),
            ];
        };
        let mut steps: Vec<_> = growth
            .points
            .iter()
            .map(|point| format!("{} {}", point.size, duration(point.time)))
            .collect();
        steps.extend(growth.cut_off.map(|size| format!("{size} not timed within the budget")));
        steps.push(format!("{size} over the limit"));
        let mut lines = vec![format!("  Time by size: {}.", steps.join(", "))];
        let pace = match (growth.exponent(), growth.least_exponent(timeout)) {
            (Some(exponent), least) if least.is_none_or(|least| least < exponent + STEEPER_END) => {
                format!("like cells^{exponent:.1}")
            }
            (_, Some(least)) if least > 1.0 => format!("at least like cells^{least:.1}"),
            _ => return lines,
        };
        lines.push(format!("  It grows {pace}; a linear solution grows like cells^1."));
        lines
    }

    fn picture(&self) -> String {
        let Failure { puzzle, expected, outcome } = &self.failure;
        side_by_side(
            puzzle,
            expected,
            outcome.evidence.output.as_deref(),
            outcome.evidence.wrong_cells.as_ref(),
        )
    }
}

/// Such as `90 cases of up to 20x20`.
pub fn cases(tried: Tried) -> String {
    let largest = tried.largest.map(|size| format!(" of up to {size}")).unwrap_or_default();
    count(tried.cases, "case") + &largest
}

/// The verdict and its detail.
pub fn verdict(outcome: &Outcome) -> String {
    format!("{}: {}", outcome.verdict, printable(&outcome.detail))
}

fn flakiness(first: &Outcome, again: &Outcome) -> [String; 2] {
    let causes = if first.verdict == Verdict::Tle {
        "a time close to the limit, uninitialised memory, or a file that its runs share"
    } else {
        "uninitialised memory, reading past an array, or a file that its runs share"
    };
    let then = if again.is_like(first) {
        "another wrong answer".into()
    } else {
        again.verdict.to_string()
    };
    [
        format!("The program is flaky: on one grid it got {}, and then {then}.", first.verdict),
        format!("  The likely causes are {causes}."),
    ]
}

/// The first and the last lines, as languages differ in where they name the cause.
fn stderr_lines(stderr: &str) -> Vec<String> {
    let mut lines: Vec<_> =
        stderr.trim().lines().map(|line| format!("  {}", clipped(line))).collect();
    if lines.len() > MOST_STDERR_LINES {
        let kept = MOST_STDERR_LINES / 2;
        lines.splice(kept..lines.len() - kept, ["  [more lines]".to_owned()]);
    }
    if !lines.is_empty() {
        lines.insert(0, "Its standard error:".into());
        lines.push(String::new());
    }
    lines
}

fn clipped(line: &str) -> String {
    console::truncate_str(&printable(&line.replace('\t', "    ")), LONGEST_LINE, "...").into_owned()
}

//! Charts as SVG. Points are pooled, so a chart's size does not grow with the rows.

mod axis;
mod draw;
mod rankings;
mod sweeps;

use self::axis::Axis;
use super::Report;
use crate::files::Kind;
use crate::problems::ProblemName;
use crate::report::TimedSolver;
use crate::report::costs::Profile;
use crate::report::statistics::geometric_mean;

const MARK: &str = "<!-- floodbench chart -->";

/// One chart of a report.
pub struct Chart {
    /// Made of letters, digits and hyphens.
    name: String,
    pub(super) title: String,
    /// What the points cover.
    subtitle: String,
    x: Axis,
    y: Axis,
    lines: Vec<Line>,
}

/// One solver's marks, or those of a ranking, which has no label.
struct Line {
    label: String,
    /// The same for a solver in each chart of its problem.
    colour: usize,
    marks: Vec<Mark>,
}

/// A measurement.
#[derive(Clone, Copy)]
struct Mark {
    /// Where it stands on the axis that is not measured.
    position: f64,
    value: f64,
    /// The ends of the bar that shows its spread.
    low: f64,
    high: f64,
}

/// One problem's part of a report.
struct Subject<'a> {
    report: &'a Report<'a>,
    problem: ProblemName,
    profiles: &'a [Profile<'a>],
    /// The solvers that get a line: as many as there are colours.
    drawn: Vec<&'a Profile<'a>>,
}

impl Chart {
    /// Knows an earlier chart by its mark.
    pub const KIND: Kind =
        Kind { name: "a floodbench chart", recognises: |start| start.starts_with(MARK.as_bytes()) };

    /// A name for its file, such as `island-noise-density.svg`.
    pub fn file_name(&self) -> String {
        format!("{}.svg", self.name)
    }

    /// The whole file. plotters escapes the text in it.
    pub fn svg(&self) -> String {
        let mut svg = format!("{MARK}\n");
        draw::draw(self, &mut svg).expect("drawing into memory succeeds");
        svg
    }
}

impl Mark {
    fn without_spread(value: f64) -> Self {
        Self { position: 0.0, value, low: value, high: value }
    }
}

/// Each kind of chart for all problems, before the next kind.
pub(super) fn all(report: &Report) -> Vec<Chart> {
    let profiles = report.dataset.profiles();
    let by_problem = profiles.chunk_by(|a, b| a.timed.problem == b.timed.problem);
    let subjects: Vec<_> = by_problem.map(|profiles| Subject::new(report, profiles)).collect();

    let mut charts = Vec::new();
    charts.extend(subjects.iter().map(rankings::by_time));
    charts.extend(subjects.iter().map(rankings::by_memory));
    // A line for each of a class's programs would be noise, from one run each.
    if !report.is_of_a_class() {
        charts.extend(subjects.iter().map(rankings::by_family));
        let of_size = || Vec::from_iter(subjects.iter().filter_map(sweeps::of_size));
        let of_families = || {
            let of_parameters = subjects.iter().flat_map(sweeps::of_parameters);
            Vec::from_iter(of_parameters.chain(subjects.iter().flat_map(sweeps::of_size_by_family)))
        };
        let (of_size, of_families) = rayon::join(of_size, of_families);
        charts.extend(of_size.into_iter().chain(of_families));
    }
    charts.retain(|chart| chart.lines.iter().any(|line| line.marks.len() >= 2));
    charts
}

impl<'a> Subject<'a> {
    fn new(report: &'a Report, profiles: &'a [Profile]) -> Self {
        let mut drawn: Vec<_> = profiles.iter().collect();
        if drawn.len() > draw::COLOURS.len() {
            drawn.sort_by(|a, b| typical_time(a).total_cmp(&typical_time(b)));
            drawn.sort_by_key(|profile| std::cmp::Reverse(profile.cases.len()));
            drawn.truncate(draw::COLOURS.len());
        }
        Self { report, problem: profiles[0].timed.problem, profiles, drawn }
    }

    fn label(&self, timed: &TimedSolver) -> String {
        super::costs::label(timed, &self.report.summary)
    }

    /// A line for each solver that is drawn and has marks.
    fn lines(&self, marks_of: impl Fn(&Profile) -> Vec<Mark>) -> Vec<Line> {
        let lines = self.drawn.iter().enumerate().map(|(colour, profile)| Line {
            label: self.label(&profile.timed),
            colour,
            marks: marks_of(profile),
        });
        lines.filter(|line| !line.marks.is_empty()).collect()
    }

    /// Adds that solvers are left out, if some are.
    fn subtitle(&self, text: &str) -> String {
        if self.drawn.len() == self.profiles.len() {
            return text.into();
        }
        format!("{text}; the {} best of {} solvers", self.drawn.len(), self.profiles.len())
    }
}

fn typical_time(profile: &Profile) -> f64 {
    geometric_mean(profile.cases.iter().map(|case| case.times.median())).unwrap_or_default()
}

//! A problem as a value: a name, a format, limits and a reference solver.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use super::{AnswerForm, Fingerprint, Mistake, PROBLEMS, Parts, Puzzle, Solver};
use crate::error::{Result, refuse};
use crate::grid::{Format, Size};
use crate::pool::lock;
use crate::text::printable;

/// A problem on a grid. The built-in ones are in [`PROBLEMS`], and [`Problem::new`] makes others.
pub struct Problem {
    /// What commands and files call it.
    pub name: &'static str,
    /// What its judge allows.
    pub limits: Limits,
    pub(crate) format: Format,
    /// It gives the expected answers.
    pub(crate) reference: &'static dyn Solver,
    pub(crate) parts: Option<&'static Parts>,
    pub(crate) from_file: Option<FromFile>,
}

/// What a problem's judge allows.
#[derive(Debug)]
pub struct Limits {
    /// The number of rows, and of columns.
    pub sides: RangeInclusive<usize>,
    /// The time for one grid.
    pub time: Duration,
    /// The memory for one grid, in MiB.
    pub memory_mib: u64,
}

/// What a problem has if a file describes it.
pub(crate) struct FromFile {
    /// That file, and then the sources of its programs.
    pub inputs: Vec<PathBuf>,
    pub validator: Option<Box<Validator>>,
    /// It covers the file and both programs.
    pub fingerprint: Fingerprint,
}

/// Gives what the validator said, if it rejects a grid.
pub(crate) type Validator = dyn Fn(&Puzzle) -> Result<Option<String>> + Send + Sync;

impl Limits {
    /// These sides, with 2 seconds and 256 MiB.
    pub fn with_sides(sides: RangeInclusive<usize>) -> Self {
        Self { sides, time: Duration::from_secs(2), memory_mib: 256 }
    }

    /// The largest grid that the judge allows.
    pub(crate) fn largest(&self) -> Size {
        let side = *self.sides.end();
        Size { rows: side, cols: side }
    }

    /// Why no grids of this format could keep to these limits, with the setting at fault.
    pub(crate) fn flaw(&self, format: &Format) -> Option<(&'static str, String)> {
        let (&least, &most) = (self.sides.start(), self.sides.end());
        if least > most {
            return Some(("sides", format!("the sides {least}..{most} are the wrong way round")));
        }
        if let Err(cause) = format.size(least, least).and(format.size(most, most)) {
            return Some(("sides", cause));
        }
        let marks: usize = format.marks.iter().map(|mark| mark.count.start()).sum();
        let largest = self.largest();
        (marks > format.inside(largest).cells()).then(|| {
            (
                "marks",
                format!("at least {marks} marks are asked for, but even {largest} has no room"),
            )
        })
    }
}

impl Problem {
    /// A problem of your own, whose expected answers come from `reference`. It is never freed, so
    /// make each one once.
    ///
    /// ```
    /// use floodbench::search::Stress;
    /// use floodbench::{Answer, Format, Limits, Problem, Puzzle};
    ///
    /// let format = Format { empty: &["."], filled: &["*"], ..Format::PLAIN };
    /// let count = |puzzle: &Puzzle| Answer::words(puzzle.grid().filled());
    /// let stars = Problem::new("stars", format, Limits::with_sides(1..=50), count)?;
    ///
    /// let in_a_byte = |puzzle: &Puzzle| Answer::words(puzzle.grid().filled() as u8);
    /// assert!(Stress::new(&in_a_byte, stars).search()?.found.is_some());
    /// # Ok::<(), floodbench::Error>(())
    /// ```
    pub fn new(
        name: &str,
        format: Format,
        limits: Limits,
        reference: impl Solver + 'static,
    ) -> Result<&'static Self> {
        Ok(Box::leak(Box::new(Self::own(name, format, limits, reference)?)))
    }

    pub(crate) fn own(
        name: &str,
        format: Format,
        limits: Limits,
        reference: impl Solver + 'static,
    ) -> Result<Self> {
        Self::check_name(name)?;
        if let Some((_, flaw)) = format.flaw().or_else(|| limits.flaw(&format)) {
            refuse!("{flaw}");
        }
        let name = ProblemName::new(name).0;
        let reference = Box::leak(Box::new(reference));
        Ok(Self { name, limits, format, reference, parts: None, from_file: None })
    }

    /// A name goes into file names, commands and CSVs.
    pub(crate) fn check_name(name: &str) -> Result<()> {
        if Self::named(name).is_ok() {
            refuse!("`{name}` is the name of a built-in problem; choose another");
        }
        let is_allowed = |letter: char| letter.is_alphanumeric() || "_-".contains(letter);
        if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_allowed) {
            let name = printable(name);
            refuse!("`{name}` cannot name a problem: use letters and digits, with - or _ between");
        }
        Ok(())
    }

    /// The built-in problem with this name or number.
    pub fn named(name: &str) -> Result<&'static Self> {
        let is_called = |problem: &&Self| {
            problem.name.eq_ignore_ascii_case(name) || name.parse().ok() == problem.number()
        };
        let Some(problem) = PROBLEMS.iter().copied().find(is_called) else {
            let known: Vec<_> = PROBLEMS.iter().map(|problem| problem.with_number()).collect();
            refuse!(
                "no problem `{}`; choose from {}, or describe your own in a .toml file",
                printable(name),
                known.join(", ")
            );
        };
        Ok(problem)
    }

    /// Its number on Baekjoon Online Judge, if it is built in.
    pub fn number(&self) -> Option<u32> {
        self.parts.map(|parts| parts.number)
    }

    /// The wrong solvers that people plausibly write. Only a built-in problem has any.
    pub fn mistakes(&self) -> &'static [Mistake] {
        self.parts.map_or(&[], |parts| parts.mistakes)
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.parts.is_some()
    }

    /// Its name, and its number in brackets.
    pub(crate) fn with_number(&self) -> String {
        self.number().map_or_else(|| self.name.into(), |number| format!("{self} ({number})"))
    }

    /// The size nearest to this one that its judge allows.
    pub(crate) fn nearest_size(&self, size: Size) -> Size {
        let within = |side: usize| side.clamp(*self.limits.sides.start(), *self.limits.sides.end());
        self.format.fitted(Size { rows: within(size.rows), cols: within(size.cols) })
    }

    /// What chooses it on a command line.
    pub(crate) fn argument(&self) -> String {
        let file = self.from_file.as_ref().map(|from_file| &from_file.inputs[0]);
        file.map_or(self.name.into(), |file| file.to_string_lossy().into())
    }

    /// The user's files behind it.
    pub(crate) fn inputs(&self) -> &[PathBuf] {
        self.from_file.as_ref().map_or(&[], |from_file| &from_file.inputs)
    }

    pub(crate) fn answer_form(&self) -> AnswerForm {
        self.parts.map_or(AnswerForm::Words, |parts| parts.answer_form)
    }

    /// The other built-in problems whose input files look exactly like this built-in one's.
    pub(crate) fn look_alikes(&self) -> impl Iterator<Item = &'static Self> {
        let looks_alike = move |other: &&Self| *other != self && other.format == self.format;
        PROBLEMS.iter().copied().filter(move |_| self.is_built_in()).filter(looks_alike)
    }

    /// Whether a bare grid in its format is taken to pose it.
    pub(crate) fn is_told_by_cells(&self) -> bool {
        PROBLEMS.iter().find(|problem| problem.format == self.format) == Some(&self)
    }

    /// What a grid is called if the statement allows it, but the judge very likely has none like
    /// it. A solver that fails only there is probably accepted.
    pub(crate) fn doubt(&self, is_blank: bool) -> Option<&'static str> {
        self.parts?.doubtful_blank.filter(|_| is_blank)
    }

    /// Identifies all that decides its expected answers, apart from the code of floodbench.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        match &self.from_file {
            Some(from_file) => from_file.fingerprint.clone(),
            None => Fingerprint { text: String::new(), is_complete: self.is_built_in() },
        }
    }
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Problem {}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// A problem as results know it. The built-in ones sort first, in the order of [`PROBLEMS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProblemName(pub &'static str);

impl ProblemName {
    /// Each name is stored once, however many rows have it.
    pub(crate) fn new(name: &str) -> Self {
        static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        if let Some(problem) = PROBLEMS.iter().find(|problem| problem.name == name) {
            return Self(problem.name);
        }
        let mut names = lock(&NAMES);
        let stored = names.get(name).copied().unwrap_or_else(|| String::from(name).leak());
        names.insert(stored);
        Self(stored)
    }

    pub(crate) fn built_in(self) -> Option<&'static Problem> {
        PROBLEMS.get(self.place()).copied()
    }

    fn place(self) -> usize {
        PROBLEMS.iter().take_while(|problem| problem.name != self.0).count()
    }
}

impl Ord for ProblemName {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.place(), self.0).cmp(&(other.place(), other.0))
    }
}

impl PartialOrd for ProblemName {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for ProblemName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

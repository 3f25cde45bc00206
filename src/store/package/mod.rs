//! A problem package in Kattis's format (the version called legacy), which DOMjudge imports too.
//!
//! A package is an output: it is written whole each time, and a user's own cases live in a corpus.

mod earlier;
mod output;
mod sources;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use self::output::Output;
use super::corpus::{Admission, valid};
use super::staged::wrong_answers;
use super::{CorpusWriter, Fate, Layout, layout};
use crate::error::{AtPath, Result, refuse};
use crate::files::Guard;
use crate::grid::Size;
use crate::input::{CaseIndex, Column, Grids, Loaded, Manifest, TestCase};
use crate::pool::{Progress, lock};
use crate::problems::{Mistake, MistakeRunner, PROBLEMS, Parts, Problem, Puzzle};
use crate::text::printable;

/// DOMjudge keeps 128 MiB of the limit for the JVM, and stops judging Java if no heap is left.
const LEAST_MEMORY_MIB: u64 = 256;

/// A problem with its limits, ready to be packaged with any tests.
pub struct Package {
    problem: &'static Problem,
    parts: &'static Parts,
    max_size: Option<Size>,
    time: Duration,
    memory_mib: u64,
}

/// What went into a package, and what did not.
#[derive(Default)]
pub struct Packaged {
    /// The cases that contestants see.
    pub samples: usize,
    /// The cases that they do not.
    pub secret: usize,
    /// Grids left out because they have no filled cell, while the statement promises one.
    pub blank: usize,
    /// Grids left out because another is the same.
    pub duplicates: usize,
    /// Mistakes that pass every test. The wrong submissions that make them are left out.
    pub uncaught: Vec<&'static Mistake>,
    /// The user's files in the earlier package, which stay.
    pub kept: Vec<PathBuf>,
    /// The files of the earlier package that the user had edited, and that were replaced.
    pub replaced: Vec<PathBuf>,
    /// Whether the accepted solution in Python is left out, as too slow for the limits.
    pub lacks_python: bool,
}

impl Package {
    /// A `max_size` takes the place of the judge's largest size.
    pub fn new(problem: &'static Problem, max_size: Option<Size>) -> Result<Self> {
        let Some(parts) = problem.parts else {
            refuse!(
                "only a built-in problem can be packaged, as {problem} has no statement or solutions here"
            );
        };
        let memory_mib = problem.limits.memory_mib.max(LEAST_MEMORY_MIB);
        let package = Self { problem, parts, max_size, time: problem.limits.time, memory_mib };
        if package.samples().next().is_none() {
            refuse!("a limit of {} is too small for the samples of {problem}", package.largest());
        }
        Ok(package)
    }

    /// Sets the limits that are given, in place of the judge's.
    pub fn with_limits(self, time: Option<Duration>, memory_mib: Option<u64>) -> Result<Self> {
        let memory_mib = memory_mib.unwrap_or(self.memory_mib);
        if memory_mib < LEAST_MEMORY_MIB {
            refuse!(
                "a package needs a memory limit of at least {LEAST_MEMORY_MIB} MB, as DOMjudge \
                 keeps 128 MB for the JVM and stops judging Java if no heap is left"
            );
        }
        Ok(Self { time: time.unwrap_or(self.time), memory_mib, ..self })
    }

    /// What people call the problem.
    pub fn title(&self) -> &'static str {
        self.parts.title
    }

    fn largest(&self) -> Size {
        self.max_size.unwrap_or(self.problem.limits.largest())
    }

    /// Writes the package with these tests as a folder, or as a zip if `path` ends in `.zip`.
    pub fn write(
        &self,
        tests: &Grids,
        path: &Path,
        guard: &Guard,
        progress: &dyn Progress,
    ) -> Result<Packaged> {
        let output = Output::open(path, guard)?;
        let packaged = self.write_tests(tests, output.draft(), progress)?;
        let is_caught =
            |mistake: &&Mistake| packaged.uncaught.iter().all(|other| other.name != mistake.name);
        let caught: Vec<_> = self.mistakes().filter(is_caught).collect();
        let cases = Manifest::open(&Layout::Kattis.manifest(output.draft()))?;
        for (name, text) in self.sources(&caught, &cases) {
            let path = output.draft().join(name);
            fs::create_dir_all(path.with_file_name("")).at(&path)?;
            fs::write(&path, text).at(&path)?;
        }

        let tests = cases.entries.iter().map(|case| case.get(Column::GridHash).into());
        let samples = PROBLEMS.iter().flat_map(|&problem| samples_of(problem));
        output.earlier.check_own_cases(&tests.chain(samples.map(|grid| grid.hash())).collect())?;
        let (kept, replaced) = output.finish()?;
        Ok(Packaged { kept, replaced, ..packaged })
    }

    /// The tests, and the problem's own samples unless the tests bring some.
    fn write_tests(
        &self,
        tests: &Grids,
        folder: &Path,
        progress: &dyn Progress,
    ) -> Result<Packaged> {
        let writer = CorpusWriter::for_package(folder, self.max_size)?;
        let uncaught = Mutex::new(Vec::from_iter(self.mistakes()));
        let blank = AtomicUsize::new(0);
        let admit = |case: &Loaded| {
            let case = valid(case)?;
            if case.puzzle.grid().is_blank() {
                blank.fetch_add(1, Relaxed);
                return Ok(Admission::Skip);
            }
            self.check(case)?;
            strike_off_caught(case, &uncaught)?;
            Ok(Admission::by_path(case))
        };
        let mut staged = Vec::new();
        writer.stage_all(tests, progress, admit, &mut staged)?;
        if !staged.iter().any(|case| case.is_sample) {
            for puzzle in self.samples() {
                let case = TestCase::new(CaseIndex { file: 0, case: 0 }, "sample".into(), puzzle);
                strike_off_caught(&case, &uncaught)?;
                staged.push(writer.stage(&case, true)?);
            }
        }

        let written = writer.commit(staged)?;
        let samples =
            written.placements.iter().filter(|case| layout::is_sample(case.input.as_ref())).count();
        if written.count() == samples {
            refuse!(
                "a package needs secret tests, but every grid is a sample or has no filled cell"
            );
        }
        Ok(Packaged {
            samples,
            secret: written.count() - samples,
            blank: blank.into_inner(),
            duplicates: written.with_fate(Fate::Duplicate),
            uncaught: lock(&uncaught).clone(),
            lacks_python: !self.has_time_for_python(),
            ..Packaged::default()
        })
    }

    /// Refuses a test that the validator would reject, or that came with a wrong answer.
    fn check(&self, case: &TestCase) -> Result<()> {
        match case.puzzle.beyond(self.max_size).or(wrong_answers(case)?.pop()) {
            Some(fault) => refuse!("{}: {}", printable(&case.name), printable(&fault)),
            None => Ok(()),
        }
    }

    /// The problem's own samples, as far as they fit.
    fn samples(&self) -> impl Iterator<Item = Puzzle> {
        samples_of(self.problem).filter(|puzzle| puzzle.beyond(self.max_size).is_none())
    }

    /// Those that it has wrong submissions for.
    fn mistakes(&self) -> impl Iterator<Item = &'static Mistake> {
        self.parts
            .mistakes
            .iter()
            .filter(|mistake| self.parts.package.mistakes.contains(&mistake.name))
    }
}

fn samples_of(problem: &'static Problem) -> impl Iterator<Item = Puzzle> {
    let texts = problem.parts.into_iter().flat_map(|parts| parts.package.samples);
    texts.map(move |text| Puzzle::read_as(problem, text.as_bytes()).expect("the samples are valid"))
}

fn strike_off_caught(case: &TestCase, uncaught: &Mutex<Vec<&Mistake>>) -> Result<()> {
    let catches = MistakeRunner::catching(case.puzzle.grid(), case.expected()?);
    let mistakes = lock(uncaught).clone();
    for mistake in mistakes {
        if catches(mistake) {
            lock(uncaught).retain(|other| other.name != mistake.name);
        }
    }
    Ok(())
}

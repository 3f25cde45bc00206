//! Outside programs as solvers.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Once, OnceLock};
use std::time::Duration;

use super::build::{Build, Builder};
use super::fingerprint;
use super::folders::RunFolders;
use super::language::Kind;
use super::location::{Location, file_name};
use super::opened_files::files_opened_by;
use super::output::cause_in_output;
use super::pattern::pattern;
use super::rules::{Trial, doubt_about, with_hidden_crash, with_stray_exit_code};
use super::sanitizers::{self, EarlyBuild};
use super::source::Source;
use super::tool::is_shim;
use super::{
    Cause, Effort, Execution, Fingerprint, Language, Outcome, ProgramLimits, ProgramOptions,
    Solver, Verdict,
};
use crate::error::{Remedy, Result, refuse};
use crate::grid::{Grid, Size};
use crate::problems::{Answer, PROBLEMS, Problem, Puzzle, short_hash};
use crate::process::{Command, Finished, Limits, find_program, split_command};
use crate::text::{shown, spelled};

/// Output may be twice as long as the grid, and this much more, so that debug prints are a `WA`.
const SPARE_OUTPUT_BYTES: u64 = 16 << 20;
/// The JVM's heap is capped by the limit. Its own code and data may take this much more.
const JVM_OWN_MIB: u64 = 96;
/// A system checks a new binary in under a second, so a first run that takes longer hangs.
const LONGEST_FIRST_RUN: Duration = Duration::from_secs(2);
/// Two blocks whose answers differ from each other, and from problem to problem.
const PROBES: [Size; 2] = [Size { rows: 3, cols: 3 }, Size { rows: 7, cols: 10 }];

/// A program that reads a grid on standard input and prints its answer.
///
/// It is measured, but not confined: it can do whatever its user can.
pub struct Program {
    name: String,
    /// With the language that was settled on.
    options: ProgramOptions,
    launch: Launch,
    inputs: Vec<PathBuf>,
    /// The file names that count as the user's own in a stack trace.
    sources: Vec<String>,
    /// The file that it reads in place of standard input. Only a failure asks.
    file_read: OnceLock<Option<String>>,
    first_run: Once,
    sanitized: EarlyBuild,
}

enum Launch {
    /// It runs in the user's folder.
    Command(Command),
    /// It runs in an empty folder.
    Built(Box<Build>, RunFolders),
}

impl Program {
    /// Splits a command line as a shell would. No shell runs it.
    pub fn of_command(line: &str, options: &ProgramOptions) -> Result<Self> {
        Self::of_words(line, split_command(line)?, options)
    }

    /// A program that is started as these words, and that results call `name`.
    pub fn of_words(
        name: impl Into<String>,
        words: Vec<String>,
        options: &ProgramOptions,
    ) -> Result<Self> {
        let Some(first) = words.first() else { refuse!("the command is empty") };
        let mut executable = find_program(first)?;
        let interpreted = Language::of_interpreter(&executable);
        if let Some(run) = interpreted.and_then(|language| language.run)
            && is_shim(&executable)
            && let Some(behind) = run.tool.behind(&executable, &*options.runner)?
        {
            executable = behind;
        }
        let mut command = Command::new(&words);
        // Each run is then spared the search of PATH.
        command.words[0] = (&executable).into();
        let arguments = words[1..].iter().map(PathBuf::from).filter(|path| path.is_file());
        let inputs: Vec<_> = [executable].into_iter().chain(arguments).collect();
        Ok(Self {
            name: name.into(),
            options: options.with_language(options.language.or(interpreted)),
            launch: Launch::Command(command),
            sources: inputs.iter().map(|path| file_name(path)).collect(),
            inputs,
            file_read: OnceLock::new(),
            first_run: Once::new(),
            sanitized: EarlyBuild::default(),
        })
    }

    /// Compiles a source file, once. Several threads may build at a time.
    ///
    /// Only [`DoesNotCompile`](crate::Error::DoesNotCompile) is the source's fault. A missing
    /// toolchain is another error.
    pub fn build(source: &Path, options: &ProgramOptions) -> Result<Self> {
        Self::build_at(&Location::of(source), options)
    }

    pub(super) fn build_at(location: &Location, options: &ProgramOptions) -> Result<Self> {
        let source = Source::read(location)?;
        let Some(language) = options.language.or_else(|| Language::of_source(&location.shown))
        else {
            Language::check_not_foreign(&location.shown)?;
            let message = format!("{}: its ending names no language", shown(&location.shown));
            return Err(Remedy::ChooseLanguage.for_error(message));
        };
        let builder = Builder::new(language, options)?;
        let is_early = options.sanitizes_early && language.kind == Kind::C;
        let early = is_early.then(|| EarlyBuild::start(&source, language, options));
        let program = Self::of_build(builder.build(&source)?, options);
        Ok(Self { sanitized: early.unwrap_or_default(), ..program })
    }

    pub(super) fn of_build(build: Build, options: &ProgramOptions) -> Self {
        let files = [&build.source].into_iter().chain(&build.helpers).map(|file| &file.location);
        Self {
            name: spelled(&build.source.location.shown),
            options: options.with_language(Some(build.language)),
            inputs: files.clone().map(|file| file.on_disk().into()).collect(),
            sources: files.map(Location::file_name).collect(),
            launch: Launch::Built(Box::new(build), RunFolders::default()),
            file_read: OnceLock::new(),
            first_run: Once::new(),
            sanitized: EarlyBuild::default(),
        }
    }

    /// The limits that it runs under on this problem.
    pub fn limits(&self, problem: &Problem) -> ProgramLimits {
        ProgramLimits::new(problem, &self.options)
    }

    /// What its user should know before submitting it, one line each.
    pub fn notices(&self) -> &[String] {
        self.built().map_or(&[], |build| &build.notices)
    }

    /// The name and version of its compiler, if that is not the judge's.
    pub fn other_compiler(&self) -> Option<&str> {
        self.built()?.other_compiler.as_deref()
    }

    fn built(&self) -> Option<&Build> {
        match &self.launch {
            Launch::Command(_) => None,
            Launch::Built(build, _) => Some(build),
        }
    }

    /// Runs it once, and gives the run with the rules that it is held to.
    pub(super) fn start(&self, puzzle: &Puzzle, time: Duration) -> Result<(Finished, Trial<'_>)> {
        // macOS and virus scanners check a new binary at its first start, which must not be charged.
        if self.built().is_some_and(|build| build.binary().is_some()) {
            self.first_run.call_once(|| {
                let _ = self.start_now(&smallest(puzzle.problem()), time.min(LONGEST_FIRST_RUN));
            });
        }
        self.start_now(puzzle, time)
    }

    fn start_now(&self, puzzle: &Puzzle, time: Duration) -> Result<(Finished, Trial<'_>)> {
        let limits = self.limits(puzzle.problem());
        let is_on_jvm = self.built().is_some_and(|build| build.language.kind.runs_on_jvm());
        let own_mib = if is_on_jvm { JVM_OWN_MIB } else { 0 };
        let process_limits = Limits {
            time: limits.time.min(time),
            memory_kib: limits.memory_mib.saturating_add(own_mib).saturating_mul(1024),
            stack_kib: limits.stack_mib().saturating_mul(1024),
            output_bytes: 2 * puzzle.grid().size().cells() as u64 + SPARE_OUTPUT_BYTES,
        };
        let input = puzzle.text();
        let runner = &self.options.runner;
        let mut left_file = None;
        let finished = match &self.launch {
            Launch::Command(command) => runner.run(command, &input, &process_limits)?,
            Launch::Built(build, folders) => {
                let folder = folders.take()?;
                let command = build.command_in(folder.path(), &limits);
                let finished = runner.run(&command, &input, &process_limits)?;
                left_file = folders.give_back(folder);
                build.check_started(&finished)?;
                build.in_users_terms(finished)
            }
        };
        let trial = Trial {
            limits: process_limits,
            memory_limit_mib: limits.memory_mib,
            sources: &self.sources,
            left_file,
        };
        Ok((finished, trial))
    }

    /// Its outcome on a solid block, which tests a guess at the cause of a failure.
    fn probe(&self, problem: &'static Problem, inside: Size) -> Option<Outcome> {
        let block = Puzzle::around(problem, &Grid::from_fn(inside, |_, _| true));
        let expected = block.fast_answer()?;
        Some(self.run(&block, Effort::ONCE).ok()?.judged(&block, &expected))
    }

    fn solves(&self, problem: &'static Problem) -> bool {
        self.probe(problem, PROBES[1]).is_some_and(|outcome| outcome.verdict.is_right())
    }

    /// Whether what it prints depends on its standard input. One that reads a file prints the same
    /// for any grid, which is right for one at most.
    fn reads_input(&self, problem: &'static Problem) -> bool {
        let [Some(first), Some(second)] = PROBES.map(|inside| self.probe(problem, inside)) else {
            // Without probes, the source alone must not accuse it.
            return !problem.is_built_in();
        };
        match (first.verdict.is_right(), second.verdict.is_right()) {
            (false, false) => first.evidence.output != second.evidence.output,
            (first_is_right, second_is_right) => first_is_right && second_is_right,
        }
    }

    /// A missing file is silent in C, and one that exists is silent in every language.
    fn find_file_read(&self) -> Option<String> {
        let Some(build) = self.built() else {
            let sources = self.inputs.iter().filter(|path| Language::of_source(path).is_some());
            let sources = sources.filter_map(|path| Source::read(&Location::of(path)).ok());
            let mut opened = sources.flat_map(|source| files_opened_by(&source.text));
            return opened.find(|name| Path::new(name).is_file());
        };
        let mut opened = files_opened_by(&build.source.text).into_iter();
        match build.binary() {
            // A call within `#ifndef ONLINE_JUDGE` or a comment leaves no name in the binary.
            Some(binary) => {
                let binary = fs::read(binary).ok()?;
                opened.find(|name| memchr::memmem::find(&binary, name.as_bytes()).is_some())
            }
            None => opened.find(|name| Path::new(name).is_absolute() && Path::new(name).is_file()),
        }
    }
}

fn smallest(problem: &'static Problem) -> Puzzle {
    let side = *problem.limits.sides.start();
    let inside = problem.format.inside(Size { rows: side, cols: side });
    Puzzle::around(problem, &Grid::from_fn(inside, |_, _| true))
}

impl Solver for Program {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn run(&self, puzzle: &Puzzle, effort: Effort) -> Result<Execution> {
        let (finished, trial) = self.start(puzzle, effort.time)?;
        Ok(trial.execution(finished))
    }

    fn explain(&self, puzzle: &Puzzle, expected: &Answer, mut outcome: Outcome) -> Outcome {
        // As under a limit on addresses, of which AddressSanitizer reserves terabytes.
        if self.built().is_some_and(|build| build.is_sanitized)
            && pattern!("ReserveShadowMemoryRange|Shadow memory range")
                .is_match(&outcome.evidence.stderr)
        {
            return Outcome::new(Verdict::Skip, "the sanitizer cannot start on this system");
        }
        let problem = puzzle.problem();
        if outcome.verdict == Verdict::Wa {
            let output = outcome.evidence.output.as_deref().unwrap_or_default();
            let cause = cause_in_output(puzzle, expected, output, &|other| self.solves(other));
            let memory_mib = self.limits(problem).memory_mib;
            outcome = with_hidden_crash(outcome.explained_by(cause), &self.sources, memory_mib);
        }
        if outcome.verdict == Verdict::Rte {
            outcome = with_stray_exit_code(outcome, puzzle, expected);
        }
        if outcome.evidence.cause.is_none() && outcome.verdict != Verdict::Pe {
            let find = || self.find_file_read().filter(|_| !self.reads_input(problem));
            let name = self.file_read.get_or_init(find);
            outcome = outcome.explained_by(name.clone().map(|name| Cause::ReadsFile(Some(name))));
        }
        if let Some(doubt) = doubt_about(puzzle) {
            outcome.detail += &format!(" ({doubt})");
        }
        outcome
    }

    fn fingerprint(&self) -> Fingerprint {
        let mut hasher = blake3::Hasher::new();
        hasher.update(self.options.language.map_or("", |language| language.name).as_bytes());
        for problem in PROBLEMS {
            hasher.update(self.limits(problem).to_string().as_bytes());
        }
        let is_complete = match &self.launch {
            Launch::Command(command) => fingerprint::of_command(command, &self.inputs, &mut hasher),
            Launch::Built(build, _) => fingerprint::of_build(build, &mut hasher),
        };
        Fingerprint { text: short_hash(&hasher), is_complete }
    }

    fn time_limit(&self, problem: &Problem) -> Option<Duration> {
        Some(self.limits(problem).time)
    }

    /// The source and its helpers, or the executable and the arguments that are files.
    fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }

    fn warnings(&self) -> &[String] {
        self.built().map_or(&[], |build| &build.warnings)
    }

    /// A C or C++ source with AddressSanitizer and UBSan, under generous limits.
    fn sanitized(&self) -> Result<Option<Box<dyn Solver>>> {
        let Some(build) = self.built().filter(|build| build.language.kind == Kind::C) else {
            return Ok(None);
        };
        let build_now = || sanitizers::build(&build.source, build.language, &self.options);
        let program = self.sanitized.take().unwrap_or_else(build_now)?;
        Ok(program.map(|program| Box::new(program) as _))
    }
}

//! The arguments that choose solvers, and the building of users' programs.

use std::path::PathBuf;
use std::time::Duration;

use crate::error::AtPath;
use crate::input::Grids;
use crate::judge::{Language, Program, ProgramOptions, Submission, Unbuilt};
use crate::order::{self, Order};
use crate::parallel;
use crate::text::{count, parse_duration, portable, printable, shown};
use crate::{BuiltIn, Error, Problem, Solver, process};
use anyhow::{Result, bail, ensure};
use clap::{ArgMatches, FromArgMatches, value_parser};

use super::console;
use super::progress::Bar;

/// 16 TiB, which still fits every system call that takes it in bytes.
const MOST_MIB: u64 = 1 << 24;

#[derive(clap::Args)]
#[command(next_help_heading = "Solvers")]
struct Given {
    /// A built-in solver: fast, reference, naive or wrong:NAME
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    solver: Vec<BuiltIn>,
    /// A command that reads a grid and prints its answer; split as a shell would, run without one
    #[arg(short, long, value_name = "'CMD ARGS'", allow_hyphen_values = true)]
    command: Vec<String>,
    /// A source file to build and run as the judge would, or a class's folder or zip
    #[arg(long, value_name = "SOURCE")]
    program: Vec<PathBuf>,
    /// Labels the commands and source files in their order; give one for each, or none
    #[arg(long, value_name = "LABEL")]
    name: Vec<String>,
    /// One of `floodbench list languages` [default: from a source file's ending]
    #[arg(long, value_name = "NAME", value_parser = Language::named)]
    language: Option<&'static Language>,
    /// A program's time for one grid [default: the judge's, for the problem and the language]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// A program's memory [default: the judge's, for the problem and the language]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(1..=MOST_MIB))]
    memory_limit: Option<u64>,
    /// A program's stack [default: the memory limit]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(1..=MOST_MIB))]
    stack_limit: Option<u64>,
}

/// The solver arguments, with commands and programs in the order in which they were typed.
pub struct SolverArgs {
    given: Given,
    outside: Vec<Outside>,
}

#[derive(Clone)]
enum Outside {
    Command(String),
    Source(PathBuf),
}

/// One program to build or to find, and what results call it.
struct Candidate {
    label: String,
    origin: Origin,
}

enum Origin {
    Command(String),
    Named(Submission),
    InClass(Submission),
}

/// What becomes of a source that does not compile, among several.
#[derive(Clone, Copy)]
pub enum IfUnbuilt {
    /// It gets `CE` on every grid.
    Keep,
    LeaveOut,
}

/// The judge's limits, with this executable as the launcher of programs.
pub fn default_options() -> Result<ProgramOptions, Error> {
    let executable = std::env::current_exe().at("this executable")?;
    Ok(ProgramOptions {
        runner: process::runner_with_launchers(executable),
        ..ProgramOptions::default()
    })
}

impl SolverArgs {
    /// Builds the programs in parallel, and says which limits apply to them on `problem`. Among
    /// several, one that does not compile is still a solver, if `unbuilt` asks for that.
    fn all(
        &self,
        problem: Option<&Problem>,
        unbuilt: IfUnbuilt,
        sanitizes_early: bool,
    ) -> Result<Vec<Box<dyn Solver>>> {
        let mut solvers: Vec<_> =
            self.given.solver.iter().map(|&solver| Box::new(solver) as _).collect();
        if let Some(own) = problem.filter(|problem| !problem.is_built_in()) {
            self.check_built_in(own)?;
        }
        let candidates = self.candidates()?;
        if candidates.is_empty() {
            return Ok(solvers);
        }
        let options = ProgramOptions { sanitizes_early, ..self.options()? };
        let bar = Bar::for_step(&format!("building {}", count(candidates.len(), "program")));
        let prepared =
            parallel::map(candidates.len(), |index| candidates[index].origin.prepare(&options));
        bar.clear();

        let is_alone = matches!(candidates[..], [Candidate { origin: Origin::Named(_), .. }]);
        let can_any_run = prepared.iter().any(Result::is_ok);
        let mut conditions = Vec::new();
        for (Candidate { label, origin }, prepared) in candidates.into_iter().zip(prepared) {
            let error = match prepared {
                Ok(program) => {
                    for notice in program.notices() {
                        console::tell(printable(&format!("{label}: {notice}")));
                    }
                    let limits = problem.map(|problem| program.limits(problem));
                    conditions.extend(limits.map(|limits| format!("Limits: {limits}.")));
                    conditions
                        .extend(program.other_compiler().map(|it| format!("Built with {it}.")));
                    solvers.push(Box::new(program.named(label)));
                    continue;
                }
                Err(error) => error,
            };
            match (origin.stand_in(&error, can_any_run).filter(|_| !is_alone), unbuilt) {
                (None, _) => return Err(error.into()),
                (Some(stand_in), IfUnbuilt::Keep) => solvers.push(Box::new(stand_in.named(label))),
                (Some(_), IfUnbuilt::LeaveOut) => console::tell(format_args!(
                    "{} could not be built, so it is left out.",
                    printable(&label)
                )),
            }
        }
        order::distinct(conditions).into_iter().for_each(console::tell);
        Ok(solvers)
    }

    /// The solvers for some grids. With a program among them, the grids must pose one problem.
    pub fn for_grids(&self, grids: &Grids, unbuilt: IfUnbuilt) -> Result<Vec<Box<dyn Solver>>> {
        let problem =
            if self.has_programs() { grids.only_problem()? } else { grids.chosen_problem() };
        self.all(problem, unbuilt, false)
    }

    fn check_built_in(&self, problem: &Problem) -> Result<()> {
        let reason = self.given.solver.iter().find_map(|solver| solver.declines_all(problem));
        reason.map_or(Ok(()), |reason| bail!(reason))
    }

    pub fn has_programs(&self) -> bool {
        !self.outside.is_empty()
    }

    /// The solver of a command that takes one at most.
    pub fn single(&self, problem: &Problem) -> Result<Option<Box<dyn Solver>>> {
        self.only(problem, false)
    }

    /// Likewise for a search, which will want the sanitized build. A second thread makes that now.
    pub fn single_to_search(&self, problem: &Problem) -> Result<Option<Box<dyn Solver>>> {
        self.only(problem, rayon::current_num_threads() > 1)
    }

    fn only(&self, problem: &Problem, sanitizes_early: bool) -> Result<Option<Box<dyn Solver>>> {
        ensure!(self.given.solver.len() + self.outside.len() <= 1, "give only one solver");
        if let Some(class) = self.given.program.iter().find(|path| Submission::is_class(path)) {
            bail!("{} is a folder or a zip; this command takes one source file", shown(class));
        }
        self.check_built_in(problem)?;
        Ok(self.all(Some(problem), IfUnbuilt::Keep, sanitizes_early)?.pop())
    }

    /// The arguments that would choose the same solvers under the same limits.
    pub fn words(&self) -> Vec<String> {
        let given = &self.given;
        let mut options: Vec<_> =
            given.solver.iter().map(|solver| ("--solver", solver.to_string())).collect();
        options.extend(self.outside.iter().map(|outside| match outside {
            Outside::Command(_) => ("-c", outside.name()),
            Outside::Source(_) => ("--program", outside.name()),
        }));
        options.extend(given.language.map(|language| ("--language", language.name.into())));
        options.extend(
            given.time_limit.map(|time| ("--time-limit", format!("{}s", time.as_secs_f64()))),
        );
        options.extend(given.memory_limit.map(|mib| ("--memory-limit", mib.to_string())));
        options.extend(given.stack_limit.map(|mib| ("--stack-limit", mib.to_string())));
        options.into_iter().flat_map(|(flag, value)| [flag.into(), value]).collect()
    }

    pub fn options(&self) -> Result<ProgramOptions> {
        Ok(ProgramOptions {
            language: self.given.language,
            time_limit: self.given.time_limit,
            memory_limit_mib: self.given.memory_limit,
            stack_limit_mib: self.given.stack_limit,
            ..default_options()?
        })
    }

    /// A class's programs keep their paths as names. The others all have a label, or none has.
    fn candidates(&self) -> Result<Vec<Candidate>> {
        let labels = self.given.name.len();
        let single = self.outside.iter().filter(|outside| !outside.is_class()).count();
        ensure!(
            labels <= single,
            "there are more labels than programs: each --name labels one -c or one source file"
        );
        ensure!(
            labels == 0 || labels == single,
            "there are {single} programs and {}: give each -c and source file a --name, or none",
            count(labels, "label")
        );
        let mut labels = self.given.name.iter().cloned();
        let mut candidates = Vec::new();
        for outside in &self.outside {
            let origin = match outside {
                Outside::Source(class) if outside.is_class() => {
                    for found in Submission::of_class(class)? {
                        candidates.push(Candidate {
                            label: found.name(),
                            origin: Origin::InClass(found),
                        });
                    }
                    continue;
                }
                Outside::Source(path) => Origin::Named(Submission::of_source(path)),
                Outside::Command(line) => Origin::Command(line.clone()),
            };
            candidates
                .push(Candidate { label: labels.next().unwrap_or_else(|| outside.name()), origin });
        }
        Ok(candidates)
    }
}

impl Outside {
    fn name(&self) -> String {
        match self {
            Self::Command(line) => line.clone(),
            Self::Source(path) => portable(path),
        }
    }

    fn is_class(&self) -> bool {
        matches!(self, Self::Source(path) if Submission::is_class(path))
    }
}

impl Origin {
    fn prepare(&self, options: &ProgramOptions) -> Result<Program, Error> {
        match self {
            Self::Command(line) => Program::of_command(line, options),
            Self::Named(source) | Self::InClass(source) => source.build(options),
        }
    }

    /// What takes its place after this error, if the other programs are to go on.
    fn stand_in(&self, error: &Error, can_any_run: bool) -> Option<Unbuilt> {
        match (self, error) {
            (Self::Command(_), _) | (_, Error::Interrupted) => None,
            // A path that was typed may have been mistyped.
            (Self::Named(_), Error::Io { .. }) => None,
            (Self::Named(source) | Self::InClass(source), _) => {
                let is_own_fault = matches!(error, Error::DoesNotCompile { .. });
                (is_own_fault || can_any_run).then(|| source.unbuilt(error))
            }
        }
    }
}

impl FromArgMatches for SolverArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = Given::from_arg_matches(matches)?;
        let positions = |id| matches.indices_of(id).into_iter().flatten();
        let commands =
            positions("command").zip(given.command.iter().cloned().map(Outside::Command));
        let sources = positions("program").zip(given.program.iter().cloned().map(Outside::Source));
        let mut outside: Vec<_> = commands.chain(sources).collect();
        outside.order_by_key(|&(position, _)| position);
        Ok(Self { given, outside: outside.into_iter().map(|(_, outside)| outside).collect() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl clap::Args for SolverArgs {
    fn augment_args(command: clap::Command) -> clap::Command {
        Given::augment_args(command)
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Given::augment_args_for_update(command)
    }
}

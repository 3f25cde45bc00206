//! The arguments that choose solvers, and the building of users' programs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use crate::error::AtPath;
use crate::input::Grids;
use crate::judge::{Language, Program, ProgramOptions, Unbuilt};
use crate::text::{count, parse_duration, portable, printable, shown};
use crate::{BuiltIn, Error, Problem, Solver, process};
use anyhow::{Result, bail, ensure};
use clap::{ArgMatches, FromArgMatches, value_parser};
use rayon::prelude::*;

use super::console;
use super::progress::Bar;
use super::submissions::sources_in_folder;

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
    /// A source file to build and run as the judge would, or a folder of them
    #[arg(long, value_name = "SOURCE")]
    program: Vec<PathBuf>,
    /// Labels the commands and programs, in their order on the command line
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
    fn all(&self, problem: Option<&Problem>, unbuilt: IfUnbuilt) -> Result<Vec<Box<dyn Solver>>> {
        let mut solvers: Vec<_> =
            self.given.solver.iter().map(|&solver| Box::new(solver) as _).collect();
        if let Some(own) = problem.filter(|problem| !problem.is_built_in()) {
            self.check_built_in(own)?;
        }
        let outside = self.with_folders_expanded()?;
        if outside.is_empty() {
            return Ok(solvers);
        }
        let options = self.options()?;
        let is_alone = outside.len() == 1 && self.given.program.iter().all(|path| !path.is_dir());
        let bar = Bar::for_step(&format!("building {}", count(outside.len(), "program")));
        let prepared: Vec<_> =
            outside.par_iter().with_max_len(1).map(|outside| outside.prepare(&options)).collect();
        bar.clear();

        let can_any_run = prepared.iter().any(Result::is_ok);
        let mut limits = BTreeSet::new();
        for (index, (outside, prepared)) in outside.iter().zip(prepared).enumerate() {
            let label = self.given.name.get(index).cloned().unwrap_or_else(|| outside.name());
            match (prepared, outside) {
                (Ok(program), _) => {
                    for notice in program.notices() {
                        console::tell(printable(&format!("{label}: {notice}")));
                    }
                    limits.extend(problem.map(|problem| program.limits(problem).to_string()));
                    solvers.push(Box::new(program.named(label)));
                }
                (Err(error), Outside::Source(path))
                    if !is_alone && self.is_one_row(path, &error, can_any_run) =>
                {
                    match unbuilt {
                        IfUnbuilt::Keep => {
                            solvers.push(Box::new(Unbuilt::new(path, &error).named(label)))
                        }
                        IfUnbuilt::LeaveOut => console::tell(format_args!(
                            "{} could not be built, so it is left out.",
                            printable(&label)
                        )),
                    }
                }
                (Err(error), _) => return Err(error.into()),
            }
        }
        for limits in limits {
            console::tell(format_args!("Limits: {limits}."));
        }
        Ok(solvers)
    }

    /// The solvers for some grids. With a program among them, the grids must pose one problem.
    pub fn for_grids(&self, grids: &Grids, unbuilt: IfUnbuilt) -> Result<Vec<Box<dyn Solver>>> {
        let problem =
            if self.has_programs() { grids.only_problem()? } else { grids.chosen_problem() };
        self.all(problem, unbuilt)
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
        ensure!(self.given.solver.len() + self.outside.len() <= 1, "give only one solver");
        if let Some(folder) = self.given.program.iter().find(|path| path.is_dir()) {
            bail!("{} is a folder; this command takes one source file", shown(folder));
        }
        self.check_built_in(problem)?;
        Ok(self.all(Some(problem), IfUnbuilt::Keep)?.pop())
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

    /// Whether the others go on without a source that gave this error.
    fn is_one_row(&self, source: &PathBuf, error: &Error, can_any_run: bool) -> bool {
        match error {
            Error::DoesNotCompile { .. } => true,
            Error::Interrupted => false,
            // A path that was typed may have been mistyped.
            Error::Io { .. } if self.given.program.contains(source) => false,
            _ => can_any_run,
        }
    }

    fn with_folders_expanded(&self) -> Result<Vec<Outside>> {
        let labels = self.given.name.len();
        ensure!(
            labels <= self.outside.len(),
            "there are more labels than programs: each --name labels one -c or --program"
        );
        let mut expanded = Vec::new();
        for (index, outside) in self.outside.iter().enumerate() {
            match outside {
                Outside::Source(folder) if folder.is_dir() => {
                    ensure!(
                        index >= labels,
                        "--name cannot label the folder {}: it holds many programs",
                        shown(folder)
                    );
                    expanded.extend(sources_in_folder(folder)?.into_iter().map(Outside::Source));
                }
                _ => expanded.push(outside.clone()),
            }
        }
        Ok(expanded)
    }
}

impl Outside {
    fn name(&self) -> String {
        match self {
            Self::Command(line) => line.clone(),
            Self::Source(path) => portable(path),
        }
    }

    fn prepare(&self, options: &ProgramOptions) -> Result<Program, Error> {
        match self {
            Self::Command(line) => Program::of_command(line, options),
            Self::Source(path) => Program::build(path, options),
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
        let by_position: BTreeMap<_, _> = commands.chain(sources).collect();
        Ok(Self { given, outside: by_position.into_values().collect() })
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

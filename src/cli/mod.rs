//! One file for each command: its arguments, its calls into the library, and its printing.

mod add;
mod arguments;
mod as_process;
mod audit;
mod batch_args;
mod bench;
mod console;
mod counterexample;
mod destination;
mod explanation;
mod generate;
#[cfg(target_os = "linux")]
mod huge_pages;
mod list;
mod package;
mod problem_arg;
mod progress;
mod report;
mod show;
mod shrink;
mod signals;
mod slowest;
mod solve;
mod solver_args;
mod stress;
mod validate;
mod verify;

use std::io::ErrorKind;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Arg, CommandFactory, Parser, Subcommand};
#[cfg(target_os = "linux")]
pub use huge_pages::HugePages;

use crate::store::CaseFile;
use crate::text::shown;
use crate::{Error, Remedy, process, simd};

const FOUND_SOMETHING: u8 = 1;
const COULD_NOT: u8 = 2;
const INTERRUPTED: u8 = 130;

#[derive(Parser)]
#[command(
    about = format!("Generate, verify, stress-test and benchmark grids for flood-fill problems: {}, and your own", problem_arg::built_in_problems()),
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  floodbench verify --recipe standard --csv verify.csv
  floodbench stress island --program mine.cpp

Exit codes: 0 nothing found, 1 found something, 2 could not do the job, 130 interrupted"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[arg(long, global = true, env = "FLOODBENCH_SIMD", hide = true)]
    simd: Option<String>,
}

/// Every command takes `--simd`, but only those that people time show it in their help.
fn simd_in_help() -> Arg {
    Arg::new("simd")
        .long("simd")
        .value_name("LEVEL")
        .env("FLOODBENCH_SIMD")
        .help(
            "Use this instruction set instead of the best one: avx512, avx2, sse4.2, sse2 or neon",
        )
        .display_order(900)
}

// Only the chosen command's arguments are built, which a small `solve` notices.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Print the judge's answer to one grid
    #[command(arg = simd_in_help())]
    Solve(solve::Args),
    /// Print one grid, or write a corpus with answers
    Generate(generate::Args),
    /// Put your own grids, posted cases, matrices and images into a corpus, with answers
    Add(add::Args),
    /// Write a problem package for Kattis or DOMjudge
    Package(package::Args),
    /// Check that grids can be read, or that the judge would accept them
    Validate(validate::Args),
    /// Check solvers and stored answers against `reference`, in parallel
    #[command(arg = simd_in_help())]
    Verify(verify::Args),
    /// Time solvers carefully, one measurement at a time
    #[command(arg = simd_in_help())]
    Bench(bench::Args),
    /// Tell which known mistakes a set of grids catches, and which it misses
    Audit(audit::Args),
    /// Search for a grid that breaks a solver, shrink it, and explain it
    Stress(stress::Args),
    /// Make a grid that breaks a solver as small as it can be
    Shrink(shrink::Args),
    /// Draw a solved grid, and mark where a solver gets it wrong
    Show(show::Args),
    /// Summarize CSVs as tables or as a page with charts, and compare them with a baseline
    Report(report::Args),
    /// Describe the problems, families, recipes, solvers and languages, or print a recipe
    List(list::Args),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(floodbench completions bash)")]
    Completions { shell: clap_complete::Shell },
}

/// Whether a job that was done found something: a mismatch, a counterexample, a regression.
type HasFindings = bool;

pub fn main() -> ExitCode {
    if let Some(code) = process::serve_if_launcher() {
        return code;
    }
    match run(Cli::parse()) {
        Ok(false) => ExitCode::SUCCESS,
        Ok(true) => FOUND_SOMETHING.into(),
        Err(error) => explain(&error).into(),
    }
}

/// Says what went wrong, and returns the exit code.
fn explain(error: &anyhow::Error) -> u8 {
    match error.downcast_ref() {
        // The CSV's reader left before the batch was done: no news to it, but no pass either.
        Some(Error::Io { cause, .. }) if cause.kind() == ErrorKind::BrokenPipe => {}
        Some(Error::Interrupted) => {
            console::tell("interrupted");
            return INTERRUPTED;
        }
        Some(Error::Remediable { remedy, .. }) => {
            console::tell(format_args!("error: {error:#}; {}", advice(*remedy)));
        }
        Some(Error::ProblemFailed { input, .. }) => {
            console::tell(format_args!("error: {error:#}"));
            match save_unsolved(input) {
                Ok(file) => console::tell(format_args!(
                    "That grid is saved as {}.",
                    shown(file.grid_path())
                )),
                Err(error) => console::tell(format_args!("error: {error:#}")),
            }
        }
        _ => console::tell(format_args!("error: {error:#}")),
    }
    COULD_NOT
}

fn save_unsolved(input: &[u8]) -> Result<CaseFile> {
    let file = CaseFile::first_free("unsolved")?;
    std::fs::write(file.grid_path(), input)?;
    Ok(file)
}

/// A remedy in the terms of the command line.
fn advice(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::Force => "--force replaces it",
        Remedy::ChooseProblem => "choose it with --problem",
        Remedy::GiveProblemFile => "name its .toml file with --problem",
        Remedy::BuildSource => "to judge it, give it a --program of its own, or name its folder",
        Remedy::ChooseLanguage => "name its language with --language, or run it with -c",
        Remedy::Resume => "`verify --resume` mends it",
        Remedy::StartAfresh => "name another CSV, or leave out --resume to replace this one",
        Remedy::ListSolvers => "`floodbench list solvers` names them all",
    }
}

fn run(cli: Cli) -> Result<HasFindings> {
    if let Some(level) = cli.simd.filter(|level| !level.is_empty()) {
        simd::choose(&level)?;
    }
    match cli.command {
        Command::Solve(args) => args.run(),
        Command::Generate(args) => args.run(),
        Command::Add(args) => args.run(),
        Command::Package(args) => args.run(),
        Command::Validate(args) => args.run(),
        Command::Verify(args) => args.run(),
        Command::Bench(args) => args.run(),
        Command::Audit(args) => args.run(),
        Command::Stress(args) => args.run(),
        Command::Shrink(args) => args.run(),
        Command::Show(args) => args.run(),
        Command::Report(args) => args.run(),
        Command::List(args) => args.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "floodbench", &mut script);
            console::print(String::from_utf8_lossy(&script)).map(|()| false)
        }
    }
}

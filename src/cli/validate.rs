//! `floodbench validate`

use std::path::PathBuf;

use anyhow::Result;
use floodbench::corpus::{Grids, Item};
use floodbench::harness::printable;
use floodbench::problems::check_strictly;
use floodbench::report::units::count;

use super::Found;
use super::arguments::Threads;
use super::console::{self, Bar};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  floodbench validate --strict tests")]
pub struct Args {
    /// Grid files, or folders to search
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Demand the judge's exact format and limits
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Args {
    pub fn run(self) -> Result<Found> {
        self.threads.start()?;
        let grids = Grids::of_paths(&self.paths, None)?;
        let check = |item: &Item| {
            let broken_rule = match item {
                Item::File(file) if self.strict => file.read_with(check_strictly),
                _ => item.load().map(|_| None),
            };
            let fault = broken_rule.unwrap_or_else(|error| Some(error.to_string()));
            Ok(fault.map(|fault| format!("{}: {fault}\n", printable(&item.name()))))
        };
        let mut faults = Vec::new();
        grids.for_each(&Bar::for_batch(), check, |fault| {
            faults.extend(fault);
            Ok(())
        })?;
        let (checked, invalid) = (count(grids.count(), "grid"), faults.len());
        let passed_over = console::passed_over(&grids);
        console::print(format_args!(
            "{}{passed_over}{checked}, {invalid} invalid.\n",
            faults.concat()
        ))?;
        Ok(invalid > 0)
    }
}

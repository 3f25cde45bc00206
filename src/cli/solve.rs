//! `floodbench solve`

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use floodbench::{BuiltIn, Error, Puzzle};

use super::{Found, console};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  floodbench generate island rings --size 9x15 | floodbench solve"
)]
pub struct Args {
    /// The grid [default: standard input]
    file: Option<PathBuf>,
    /// fast, reference, naive or wrong:NAME
    #[arg(long, value_name = "NAME", default_value = "fast")]
    solver: BuiltIn,
}

impl Args {
    pub fn run(self) -> Result<Found> {
        let puzzle = open(self.file.as_deref().unwrap_or(Path::new("-")))?;
        let answer = self.solver.solve(&puzzle)?;
        console::stream(|out| answer.write(puzzle.grid(), out))?;
        Ok(false)
    }
}

/// Reads a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Puzzle, Error> {
    if path != Path::new("-") {
        return Puzzle::open(path);
    }
    Puzzle::read(io::stdin().lock())
        .map_err(|cause| Error::Grid { path: "standard input".into(), cause })
}

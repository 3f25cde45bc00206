//! `floodbench show`

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use floodbench::Size;
use floodbench::files::{protect_inputs, write_whole};
use floodbench::picture::{Scene, Window};

use super::arguments::SolverArgs;
use super::counterexample::{failure_on, verdict};
use super::{Found, console, solve};

/// The most that is drawn as text: the judge's largest Cheese grid.
const MOST_SIDE: usize = 100;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  floodbench show counterexample.in --program mine.cpp
  floodbench generate cheese swiss --size 60x60 | floodbench show - -o melt.gif")]
pub struct Args {
    /// The grid, or `-` for standard input
    file: PathBuf,
    /// A .png, or a .gif that shows the melt hour by hour [default: the terminal]
    #[arg(short, long, value_name = "PICTURE")]
    output: Option<PathBuf>,
    /// The middle of the part shown of a large grid [default: the first wrong cell]
    #[arg(long, value_name = "ROW,COL", value_parser = cell, conflicts_with = "output")]
    at: Option<(usize, usize)>,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Args {
    pub fn run(self) -> Result<Found> {
        let puzzle = solve::open(&self.file)?;
        console::stop_on_ctrl_c()?;
        let (mut failure, mut remark) = (None, String::new());
        if let Some(solver) = self.solver.single(puzzle.problem(), self.output.as_deref())? {
            failure = failure_on(puzzle.clone(), &self.solver.judge()?, &solver)?;
            remark = format!("{solver}: {}\n", failure.as_ref().map_or("AC".into(), verdict));
        }
        let scene = Scene::new(
            &puzzle,
            failure.as_ref().and_then(|failure| failure.outcome.wrong_cells.as_ref()),
        );

        let picture = if let Some(path) = &self.output {
            protect_inputs(path, &[&self.file])?;
            let image = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                Some("png") => scene.png()?,
                Some("gif") => scene.gif()?,
                _ => bail!("{}: the picture's name must end in .png or .gif", path.display()),
            };
            write_whole(path, &image)?;
            format!("Saved as {}\n", path.display())
        } else {
            let screen = ::console::Term::stdout().size_checked();
            let cols = screen
                .map_or(MOST_SIDE, |(_, width)| (usize::from(width) / scene.cell_width()).max(1));
            let middle = self.at.or(scene.first_mark()).unwrap_or_default();
            let window =
                Window::round(middle, Size { rows: MOST_SIDE, cols }, puzzle.grid().size());
            window.caption() + &scene.lines(&window).join("\n") + "\n"
        };
        console::print(format_args!("{picture}{}\n{remark}", scene.legend(self.output.is_some())))?;
        Ok(failure.is_some())
    }
}

fn cell(text: &str) -> Result<(usize, usize)> {
    let (row, col) = text.split_once(',').context("write ROW,COL, such as 120,45")?;
    let (row, col): (usize, usize) = (row.trim().parse()?, col.trim().parse()?);
    ensure!(row > 0 && col > 0, "rows and columns count from 1");
    Ok((row - 1, col - 1))
}

//! `floodbench show`

use std::path::{Path, PathBuf};

use crate::Size;
use crate::files::Guard;
use crate::input::Grids;
use crate::picture::{Medium, PICTURE, Scene, Window};
use crate::text::{printable, shown};
use anyhow::{Context, Result, bail, ensure};

use super::counterexample::failure_on;
use super::explanation::verdict;
use super::problem_arg::{ProblemArg, problem_help};
use super::solver_args::SolverArgs;
use super::{HasFindings, console};

/// The most that is drawn as text.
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
    /// Replace a file that is not a floodbench picture
    #[arg(long, requires = "output")]
    force: bool,
    #[arg(long, help = problem_help("The grid's problem, where its cells do not tell"))]
    problem: Option<ProblemArg>,
    /// The middle of the part shown of a large grid [default: the first wrong cell]
    #[arg(long, value_name = "ROW,COL", value_parser = cell, conflicts_with = "output")]
    at: Option<(usize, usize)>,
    #[command(flatten)]
    solver: SolverArgs,
}

/// A picture that will be saved.
struct ImageFile<'a> {
    path: &'a Path,
    draw: fn(&Scene) -> crate::Result<Vec<u8>>,
    guard: Guard,
}

impl Args {
    pub fn run(self) -> Result<HasFindings> {
        let problem = self.problem.as_ref().map(ProblemArg::open).transpose()?;
        let (puzzle, inputs) = Grids::only_puzzle(&self.file, problem)?;
        let image = self.output.as_deref().map(|path| self.image_file(path, inputs)).transpose()?;
        super::signals::stop_gracefully()?;
        let mut failure = None;
        let mut remark = String::new();
        if let Some(solver) = self.solver.single(puzzle.problem())? {
            if let Some(image) = &image {
                Guard::default().with_inputs(solver.inputs()).check_inputs(image.path)?;
            }
            failure = failure_on(puzzle.clone(), &*solver)?;
            let verdict = failure.as_ref().map_or("AC".into(), |failure| verdict(&failure.outcome));
            remark = format!("{}: {verdict}\n", printable(&solver.name()));
        }

        let wrong_cells =
            failure.as_ref().and_then(|failure| failure.outcome.evidence.wrong_cells.as_ref());
        let scene = Scene::new(&puzzle, wrong_cells);
        let picture = match image {
            Some(image) => image.save(&scene)?,
            None => self.draw_as_text(&scene, puzzle.grid().size()),
        };
        console::print(format_args!("{picture}\n{remark}"))?;
        Ok(failure.is_some())
    }

    /// Checks the picture's name before the work begins.
    fn image_file<'a>(&self, path: &'a Path, inputs: Vec<PathBuf>) -> Result<ImageFile<'a>> {
        let draw: fn(&Scene) -> _ =
            match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                Some("png") => |scene| scene.png(),
                Some("gif") => |scene| scene.gif(),
                _ => bail!("{}: the picture's name must end in .png or .gif", shown(path)),
            };
        let guard = Guard::new(self.force).with_inputs(inputs);
        guard.check(path, &PICTURE)?;
        Ok(ImageFile { path, draw, guard })
    }

    fn draw_as_text(&self, scene: &Scene, size: Size) -> String {
        let cols = match ::console::Term::stdout().size_checked() {
            Some((_, width)) => (usize::from(width) / scene.cell_width()).max(1),
            None => MOST_SIDE,
        };
        let middle = self.at.or(scene.first_wrong_cell()).unwrap_or_default();
        let window = Window::round(middle, Size { rows: MOST_SIDE, cols }, size);
        let lines = scene.lines(&window).join("\n");
        format!("{}{lines}\n{}", window.caption(), scene.legend(Medium::Text))
    }
}

impl ImageFile<'_> {
    /// Returns what to tell the user.
    fn save(&self, scene: &Scene) -> Result<String> {
        self.guard.write(self.path, &PICTURE, &(self.draw)(scene)?)?;
        Ok(format!("Saved as {}\n{}", shown(self.path), scene.legend(Medium::Image)))
    }
}

/// Parses `ROW,COL`, which count from 1, into a cell that counts from 0.
fn cell(text: &str) -> Result<(usize, usize)> {
    let (row, col) = text.split_once(',').context("write ROW,COL, such as 120,45")?;
    let row: usize = row.trim().parse()?;
    let col: usize = col.trim().parse()?;
    ensure!(row > 0 && col > 0, "rows and columns count from 1");
    Ok((row - 1, col - 1))
}

//! What is asked of a text as a whole: its one grid, its labelled answers, or whether it is a grid.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::Reader;
use super::gap::{Gap, Stated, Statements};
use super::label::Rank;
use super::text::{Line, Text};
use crate::error::{AtPath, Error};
use crate::grid::ReadError;
use crate::problems::{PROBLEMS, Problem, Puzzle};
use crate::simd;

/// The answers that a text states under labels, as in `Ans: 3`.
pub fn labelled_answers(text: &str) -> Vec<Stated> {
    let mut gap = Gap::new(PROBLEMS, None, 0);
    for (text, number) in text.split(['\n', '\r']).filter(|line| !line.is_empty()).zip(1..) {
        gap.read(&Line { number, text: text.into() });
    }
    gap.close();
    let Statements { rank, answers, .. } = gap.statements;
    if rank > Rank::Bare { answers } else { Vec::new() }
}

/// Whether a text has a valid header, and a row of one of these problems after it.
pub fn starts_with_grid(text: impl Read, problems: &[&'static Problem]) -> bool {
    matches!(Reader::new(simd::level(), text, problems).heading(), Some(Ok(_)))
}

/// Whether a file has a header and its rows, and no title, note, stated answer or further case.
pub fn holds_only_grid(path: &Path, problems: &[&'static Problem]) -> bool {
    let (Ok(file), Ok(again)) = (File::open(path), File::open(path)) else { return false };
    let Ok(puzzle) = Reader::new(simd::level(), file, problems).only_grid() else { return false };
    let format = &puzzle.problem().format;
    let mut text = Text::new(again);
    text.allow_for(puzzle.grid().size());
    let written = std::iter::from_fn(|| text.take().ok()?).count();
    written == format.header.lines().count() + puzzle.grid().rows() + format.footer.lines().count()
}

impl Puzzle {
    /// Reads one grid of a built-in problem, as a judge or a person would write it. The cells tell
    /// the problem; where several share them, it is the first of those in [`PROBLEMS`].
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        Reader::new(simd::level(), source, PROBLEMS).only_grid()
    }

    /// Like [`Self::read`], for a grid of this problem.
    pub fn read_as(problem: &'static Problem, source: impl Read) -> Result<Self, ReadError> {
        Reader::new(simd::level(), source, &[problem]).only_grid()
    }

    /// [Reads](Self::read) a file.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::read(File::open(path).at(path)?)
            .map_err(|cause| Error::Grid { path: path.into(), cause })
    }
}

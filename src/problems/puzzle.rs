//! A valid grid together with the problem that it poses.

use std::io::{self, Write};

use super::{Answer, Effort, Execution, Outcome, Problem};
use crate::error::{Error, Result, refuse};
use crate::grid::{Grid, Size};
use crate::simd;
use crate::text::count;

/// One input of a problem. Its size and its border are as the problem's format prescribes.
#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    problem: &'static Problem,
    grid: Grid,
    /// The index of each cell's symbol, in reading order. It is empty where the grid tells them.
    symbols: Vec<u8>,
    /// The limit of its corpus, which takes the place of the judge's largest size.
    pub(crate) max_size: Option<Size>,
}

impl Puzzle {
    /// Checks the grid's size and border. Each cell gets the first symbol of its kind.
    pub fn new(problem: &'static Problem, grid: Grid) -> Result<Self> {
        let format = &problem.format;
        let size = format.size(grid.rows(), grid.cols()).map_err(Error::Refused)?;
        if (0..size.rows).any(|row| format.border_breach(size, row, grid.row(row)).is_some()) {
            refuse!("the outermost cells of the grid are not what {problem} prescribes");
        }
        Ok(Self::of_checked(problem, grid, Vec::new()))
    }

    /// Puts the problem's border round `interior`.
    pub(crate) fn around(problem: &'static Problem, interior: &Grid) -> Self {
        Self::of_checked(problem, problem.format.bordered(interior), Vec::new())
    }

    pub(crate) fn of_checked(problem: &'static Problem, grid: Grid, symbols: Vec<u8>) -> Self {
        Self { problem, grid, symbols, max_size: None }
    }

    /// The puzzle whose cell at `(row, col)` has the symbol with the index `symbol(row, col)`.
    pub(crate) fn of_symbols(
        problem: &'static Problem,
        size: Size,
        mut symbol: impl FnMut(usize, usize) -> u8,
    ) -> Self {
        let mut symbols = Vec::with_capacity(size.cells());
        let grid = Grid::from_fn(size, |row, col| {
            symbols.push(symbol(row, col));
            problem.format.is_filled(symbols[symbols.len() - 1])
        });
        if problem.format.letters().is_some() {
            symbols = Vec::new();
        }
        Self::of_checked(problem, grid, symbols)
    }

    /// The same cells, as a grid of another built-in problem.
    pub(crate) fn posing(self, problem: &'static Problem) -> Self {
        Self { problem, ..self }
    }

    /// The problem that the grid poses.
    pub fn problem(&self) -> &'static Problem {
        self.problem
    }

    /// Which cells are filled.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// How a cell is written.
    pub fn symbol(&self, row: usize, col: usize) -> &'static str {
        let index = self.symbol_index(row, col).into();
        self.problem.format.symbols().nth(index).expect("the index is a symbol's")
    }

    pub(crate) fn symbol_index(&self, row: usize, col: usize) -> u8 {
        let first_of_its_kind = || self.problem.format.class(self.grid.get(row, col)).start as u8;
        self.symbols.get(row * self.grid.cols() + col).copied().unwrap_or_else(first_of_its_kind)
    }

    pub(crate) fn has_symbols(&self) -> bool {
        !self.symbols.is_empty()
    }

    pub(crate) fn sum_of_symbols(&self) -> usize {
        self.symbols.iter().copied().map(usize::from).sum()
    }

    /// The puzzle with another `interior`. A cell keeps the symbol of the one at `source(row, col)`
    /// in this puzzle, if both are filled or both are empty.
    pub(crate) fn reshaped(
        &self,
        interior: &Grid,
        source: impl Fn(usize, usize) -> (usize, usize),
    ) -> Self {
        let mut shape = Self::around(self.problem, interior);
        if self.has_symbols() {
            shape = Self::of_symbols(self.problem, shape.grid.size(), |row, col| {
                let (old_row, old_col) = source(row, col);
                let is_same_kind = self.grid.get(old_row, old_col) == shape.grid.get(row, col);
                if is_same_kind {
                    self.symbol_index(old_row, old_col)
                } else {
                    shape.symbol_index(row, col)
                }
            });
        }
        Self { max_size: self.max_size, ..shape }
    }

    /// The cells within the problem's border.
    pub(crate) fn interior(&self) -> Grid {
        let margin = self.problem.format.margin();
        self.grid.crop(margin..self.grid.rows() - margin, margin..self.grid.cols() - margin)
    }

    /// Writes the grid in the judge's exact format.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let format = &self.problem.format;
        out.write_all((format.header_of(self.grid.size()) + "\n").as_bytes())?;
        match format.letters() {
            Some(letters) => letters.write_rows(simd::level(), &self.grid, &self.grid, out)?,
            None => self.write_symbols(out)?,
        }
        if format.footer.is_empty() { Ok(()) } else { writeln!(out, "{}", format.footer) }
    }

    fn write_symbols(&self, out: &mut dyn Write) -> io::Result<()> {
        let format = &self.problem.format;
        let symbols: Vec<_> = format.symbols().collect();
        let mut line = String::new();
        for row in 0..self.grid.rows() {
            line.clear();
            for col in 0..self.grid.cols() {
                line += if col == 0 { "" } else { format.separator };
                line += symbols[usize::from(self.symbol_index(row, col))];
            }
            line.push('\n');
            out.write_all(line.as_bytes())?;
        }
        Ok(())
    }

    /// What [`Self::write`] writes.
    pub fn text(&self) -> Vec<u8> {
        let mut text = Vec::new();
        self.write(&mut text).expect("writing to memory succeeds");
        text
    }

    /// The answer of the `fast` solver, or the [expected](Self::expected) one where there is none.
    pub fn solve(&self) -> Answer {
        self.fast_answer().unwrap_or_else(|| self.expected())
    }

    pub(crate) fn fast_answer(&self) -> Option<Answer> {
        self.problem.parts.map(|parts| (parts.fast)(simd::level(), &self.grid))
    }

    /// The answer of the `reference` solver, which every other answer is judged against.
    ///
    /// # Panics
    /// If the reference solver of your own problem fails. [`Self::try_expected`] does not.
    pub fn expected(&self) -> Answer {
        self.try_expected().unwrap_or_else(|error| panic!("{error}"))
    }

    /// The answer of the `reference` solver, or [how it failed](Error::ProblemFailed).
    pub fn try_expected(&self) -> Result<Answer> {
        Ok(self.run_reference()?.0)
    }

    /// The expected answer, and what it took.
    pub(crate) fn run_reference(&self) -> Result<(Answer, Outcome)> {
        match self.problem.reference.run(self, Effort::ONCE)? {
            Execution { answer: Some(answer), outcome } => Ok((answer, outcome)),
            Execution { outcome, .. } => Err(self.reference_failed(&outcome)),
        }
    }

    pub(crate) fn reference_failed(&self, Outcome { verdict, detail, .. }: &Outcome) -> Error {
        let name = self.problem.reference.name();
        let size = self.grid.size();
        self.error(format!(
            "the reference {name} fails on a grid of {size}, with {verdict}: {detail}"
        ))
    }

    /// An error of the problem's own programs on this grid.
    pub(crate) fn error(&self, message: String) -> Error {
        Error::ProblemFailed { message, input: self.text() }
    }

    /// Identifies the problem and the cells, however the file spelled them.
    pub fn hash(&self) -> String {
        self.hash_as(self.problem)
    }

    /// The hash that these cells have as a grid of `problem`.
    pub(crate) fn hash_as(&self, problem: &Problem) -> String {
        let mut hasher = blake3::Hasher::new();
        hasher.update(problem.name.as_bytes());
        if problem.is_built_in() {
            self.grid.hash_into(&mut hasher);
        } else {
            // Unlike their indices, the symbols stay the same when the problem's file is edited.
            hasher.update(&self.text());
        }
        short_hash(&hasher)
    }

    /// See [`Problem::doubt`].
    pub(crate) fn doubt(&self) -> Option<&'static str> {
        self.problem.doubt(self.grid.is_blank())
    }

    /// Why the judge would never use this grid, if its size or its counts of cells tell.
    pub fn beyond_limits(&self) -> Option<String> {
        self.beyond(self.max_size)
    }

    /// Like [`Self::beyond_limits`], with `max_size` in place of the judge's largest size.
    pub(crate) fn beyond(&self, max_size: Option<Size>) -> Option<String> {
        self.beyond_size(max_size).or_else(|| self.miscount())
    }

    fn beyond_size(&self, max_size: Option<Size>) -> Option<String> {
        let limits = &self.problem.limits;
        let size = self.grid.size();
        let (least, most) = (*limits.sides.start(), *limits.sides.end());
        let largest = max_size.unwrap_or(limits.largest());
        if size.rows.min(size.cols) >= least
            && size.rows <= largest.rows
            && size.cols <= largest.cols
        {
            return None;
        }
        Some(match max_size {
            None => format!("the judge allows sides of {least} to {most}, not {size}"),
            Some(_) => format!("sizes from {least}x{least} to {largest} are allowed, not {size}"),
        })
    }

    fn miscount(&self) -> Option<String> {
        let format = &self.problem.format;
        if self.problem.parts.is_some_and(|parts| parts.needs_filled) && self.grid.is_blank() {
            return Some(format!("the judge needs at least one '{}'", format.filled[0]));
        }
        format.marks.iter().zip(format.first_mark()..).find_map(|(mark, index)| {
            let found = self.symbols.iter().filter(|&&symbol| usize::from(symbol) == index).count();
            let cells = match (*mark.count.start(), *mark.count.end()) {
                (least, most) if least == most => format!("exactly {}", count(most, "cell")),
                (least, most) => format!("{least} to {most} cells"),
            };
            let is_miscounted = !mark.count.contains(&found);
            is_miscounted.then(|| format!("{cells} must be '{}', not {found}", mark.symbol))
        })
    }

    /// Why the problem's own file rules this grid out, if it does: by its marks, or by its validator.
    pub(crate) fn rejection(&self) -> Result<Option<String>> {
        if self.problem.is_built_in() {
            return Ok(None);
        }
        let validator = self.problem.from_file.as_ref().and_then(|file| file.validator.as_ref());
        match (self.miscount(), validator) {
            (None, Some(validator)) => validator(self),
            (miscount, _) => Ok(miscount),
        }
    }

    /// Whether a failure on this grid is likely to be one on the judge too, whatever its size.
    pub(crate) fn is_fair_test(&self) -> Result<bool> {
        Ok(self.doubt().is_none() && self.miscount().is_none() && self.rejection()?.is_none())
    }
}

/// 64 bits of a hash. The leading letter keeps a spreadsheet from reading it as a number.
pub fn short_hash(hasher: &blake3::Hasher) -> String {
    ["h", &hasher.finalize().to_hex()[..16]].concat()
}

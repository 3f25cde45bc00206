//! The ways to make a grid smaller, emptier or plainer.

use std::ops::Range;

use crate::grid::{Format, Grid};
use crate::problems::Puzzle;

pub enum Edit {
    /// Takes out these rows and these columns. Either may be empty.
    Drop(Range<usize>, Range<usize>),
    /// Makes one row of this row and the next, filled where either is; likewise for a column.
    /// That keeps a slanting wall closed where dropping a line would break it.
    Merge(Option<usize>, Option<usize>),
    Clear(Range<usize>, Range<usize>),
    /// Empties the connected piece that holds this cell.
    ClearPiece(usize, usize),
    /// Gives earlier symbols to a block, whose rows and columns count the border too.
    Lower(Range<usize>, Range<usize>, Lowering),
}

/// How a symbol moves towards the first of its kind. A mark always becomes a plain empty cell.
#[derive(Clone, Copy)]
pub enum Lowering {
    ToFirst,
    ByHalf,
    ByOne,
}

impl Lowering {
    fn of(self, symbol: u8, format: &Format) -> u8 {
        let first = format.class(format.is_filled(symbol)).start as u8;
        match self {
            _ if usize::from(symbol) >= format.first_mark() => first,
            Self::ToFirst => first,
            Self::ByHalf => first + (symbol - first) / 2,
            Self::ByOne => symbol.saturating_sub(1).max(first),
        }
    }
}

impl Edit {
    /// The edited puzzle, unless nothing changes or it is no longer of a size that its problem has.
    pub fn apply(&self, puzzle: &Puzzle, interior: &Grid) -> Option<Puzzle> {
        let format = &puzzle.problem().format;
        let margin = format.margin();
        if let Self::Lower(rows, cols, lowering) = self {
            let mut lowered =
                Puzzle::of_symbols(puzzle.problem(), puzzle.grid().size(), |row, col| {
                    let symbol = puzzle.symbol_index(row, col);
                    let is_within = rows.contains(&row) && cols.contains(&col);
                    if is_within { lowering.of(symbol, format) } else { symbol }
                });
            lowered.max_size = puzzle.max_size;
            return Some(lowered).filter(|lowered| lowered != puzzle);
        }
        let edited = self.of_shape(interior, puzzle.problem().limits.sides.start() - 2 * margin)?;
        let (rows, cols) = self.dropped();
        let source = |line: usize, cut: &Range<usize>| {
            if line < cut.start + margin { line } else { line + cut.len() }
        };
        let has_proportions = format.fitted(edited.size()) == edited.size();
        has_proportions
            .then(|| puzzle.reshaped(&edited, |row, col| (source(row, &rows), source(col, &cols))))
    }

    /// The rows and the columns of the interior that go.
    fn dropped(&self) -> (Range<usize>, Range<usize>) {
        let only = |line: &Option<usize>| line.map_or(0..0, |line| line..line + 1);
        match self {
            Self::Drop(rows, cols) => (rows.clone(), cols.clone()),
            Self::Merge(row, col) => (only(row), only(col)),
            _ => (0..0, 0..0),
        }
    }

    /// The edited interior, unless nothing changes or a side would fall below `least`.
    fn of_shape(&self, grid: &Grid, least: usize) -> Option<Grid> {
        match self {
            Self::Lower(..) => None,
            Self::Drop(rows, cols) => without(grid, rows, cols, least),
            Self::Merge(row, col) => {
                let mut edited = grid.clone();
                if let Some(row) = *row {
                    edited.paste(&grid.crop(row..row + 1, 0..grid.cols()), row + 1, 0);
                }
                if let Some(col) = *col {
                    edited.paste(&edited.crop(0..grid.rows(), col..col + 1), 0, col + 1);
                }
                let (rows, cols) = self.dropped();
                without(&edited, &rows, &cols, least)
            }
            Self::Clear(rows, cols) => {
                (!grid.crop(rows.clone(), cols.clone()).is_blank()).then(|| {
                    let mut edited = grid.clone();
                    edited.fill(rows.clone(), cols.clone(), false);
                    edited
                })
            }
            Self::ClearPiece(row, col) => {
                let mut edited = grid.clone();
                clear_piece(&mut edited, *row, *col);
                Some(edited)
            }
        }
    }
}

fn without(grid: &Grid, rows: &Range<usize>, cols: &Range<usize>, least: usize) -> Option<Grid> {
    let kept_rows = kept(rows, grid.rows(), least)?;
    let kept_cols = kept(cols, grid.cols(), least)?;
    let mut rest = Grid::new(grid.rows() - rows.len(), grid.cols() - cols.len());
    for from_rows in &kept_rows {
        for from_cols in &kept_cols {
            // What lay past the cut moves up to its start.
            let top = from_rows.start.min(rows.start);
            let left = from_cols.start.min(cols.start);
            rest.paste(&grid.crop(from_rows.clone(), from_cols.clone()), top, left);
        }
    }
    Some(rest)
}

/// The stretches of a side that lie before and after a cut, unless too little is left.
fn kept(cut: &Range<usize>, side: usize, least: usize) -> Option<Vec<Range<usize>>> {
    let is_allowed = cut.is_empty() || side - cut.len() >= least;
    let stretches = [0..cut.start, cut.end..side].into_iter().filter(|part| !part.is_empty());
    is_allowed.then(|| stretches.collect())
}

pub fn clear_piece(grid: &mut Grid, row: usize, col: usize) {
    let mut pending = vec![(row, col)];
    while let Some((row, col)) = pending.pop() {
        if row < grid.rows() && col < grid.cols() && grid.get(row, col) {
            grid.set(row, col, false);
            let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
            pending.extend([(up, col), (row + 1, col), (row, left), (row, col + 1)]);
        }
    }
}

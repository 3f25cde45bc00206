//! Which edits to try, and in what order.

use std::ops::Range;

use super::edit::{Edit, Lowering, clear_piece};
use crate::grid::{Grid, Size};
use crate::problems::Puzzle;

/// Stages that pair every row with every column are only for grids of up to this many cells.
const MOST_CELLS_FOR_PAIRS: usize = 1200;

#[derive(Clone, Copy)]
pub enum Stage {
    /// Drops bands of about this fraction of a side, the outermost first.
    Bands(usize),
    /// Clears blocks of about this fraction of each side.
    Blocks(usize),
    Pieces,
    Lines,
    Cells,
    Merges,
    /// Drops or merges a row and a column at once, as a diagonal or a square shape needs.
    Pairs,
    /// Lowers the symbols and removes the marks in blocks of about this fraction of each side.
    Symbols(usize),
}

impl Stage {
    pub fn all_for(puzzle: &Puzzle, size: Size) -> Vec<Self> {
        let mut stages = Vec::new();
        for power in 1..=size.rows.max(size.cols).ilog2() {
            stages.push(Self::Bands(1 << power));
            stages.extend((power > 2).then(|| Self::Blocks(1 << (power - 2))));
        }
        stages.extend([Self::Pieces, Self::Lines, Self::Cells, Self::Merges]);
        stages.extend((size.cells() <= MOST_CELLS_FOR_PAIRS).then_some(Self::Pairs));
        if puzzle.has_symbols() {
            let whole = puzzle.grid().size();
            let finest = whole.rows.max(whole.cols).next_power_of_two().ilog2();
            stages.extend((0..=finest).map(|power| Self::Symbols(1 << power)));
        }
        stages
    }

    /// `grid` is the interior of `puzzle`.
    pub fn edits(self, puzzle: &Puzzle, grid: &Grid) -> Vec<Edit> {
        let Size { rows, cols } = grid.size();
        let drops = if puzzle.problem().format.is_square() { drop_together } else { drop_in_turn };
        match self {
            Self::Bands(parts) => drops(bands(rows, parts), bands(cols, parts)),
            Self::Blocks(parts) => {
                blocks(grid.size(), parts).map(|(rows, cols)| Edit::Clear(rows, cols)).collect()
            }
            Self::Symbols(parts) => lower_blocks(puzzle.grid().size(), parts),
            Self::Pieces => clear_pieces(grid),
            Self::Lines => drops(lines(rows), lines(cols)),
            Self::Cells => grid
                .filled_cells()
                .map(|(row, col)| Edit::Clear(row..row + 1, col..col + 1))
                .collect(),
            Self::Merges => {
                let of_rows = (0..rows - 1).map(|row| Edit::Merge(Some(row), None));
                let of_cols = (0..cols - 1).map(|col| Edit::Merge(None, Some(col)));
                of_rows.chain(of_cols).collect()
            }
            Self::Pairs => {
                let drops =
                    pairs(rows, cols).map(|(row, col)| Edit::Drop(row..row + 1, col..col + 1));
                let merges =
                    pairs(rows - 1, cols - 1).map(|(row, col)| Edit::Merge(Some(row), Some(col)));
                drops.chain(merges).collect()
            }
        }
    }
}

/// Drops a band of rows, then one of columns, and so on.
fn drop_in_turn(of_rows: Vec<Range<usize>>, of_cols: Vec<Range<usize>>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for index in 0..of_rows.len().max(of_cols.len()) {
        edits.extend(of_rows.get(index).map(|band| Edit::Drop(band.clone(), 0..0)));
        edits.extend(of_cols.get(index).map(|band| Edit::Drop(0..0, band.clone())));
    }
    edits
}

/// Drops a band of rows with one of columns, which keeps a grid square.
fn drop_together(of_rows: Vec<Range<usize>>, of_cols: Vec<Range<usize>>) -> Vec<Edit> {
    let neighbours = pairs(of_rows.len(), 3).filter_map(|(row, near)| {
        Some((&of_rows[row], of_cols.get((row + near).checked_sub(1)?)?))
    });
    neighbours.map(|(rows, cols)| Edit::Drop(rows.clone(), cols.clone())).collect()
}

fn blocks(size: Size, parts: usize) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    tiles(size.rows, size.rows.div_ceil(parts)).flat_map(move |rows| {
        tiles(size.cols, size.cols.div_ceil(parts)).map(move |cols| (rows.clone(), cols))
    })
}

fn lower_blocks(size: Size, parts: usize) -> Vec<Edit> {
    let lowerings = [Lowering::ToFirst, Lowering::ByHalf, Lowering::ByOne];
    let of_block = |(rows, cols): (Range<usize>, Range<usize>)| {
        lowerings.map(|lowering| Edit::Lower(rows.clone(), cols.clone(), lowering))
    };
    blocks(size, parts).flat_map(of_block).collect()
}

/// One edit for each connected piece.
fn clear_pieces(grid: &Grid) -> Vec<Edit> {
    let mut rest = grid.clone();
    let mut edits = Vec::new();
    for (row, col) in grid.filled_cells() {
        if rest.get(row, col) {
            clear_piece(&mut rest, row, col);
            edits.push(Edit::ClearPiece(row, col));
        }
    }
    edits
}

/// Each line, then each two lines, as two at once keep a checkerboard in step.
fn lines(side: usize) -> Vec<Range<usize>> {
    let singles = (0..side).map(|line| line..line + 1);
    let doubles = (1..side).map(|line| line - 1..line + 1);
    singles.chain(doubles).collect()
}

/// The two outermost bands, the middle one, then all in order. Their width is a power of two, which
/// keeps most patterns in step.
fn bands(side: usize, parts: usize) -> Vec<Range<usize>> {
    let Some(width) = (side / parts).checked_ilog2().map(|power| 1 << power) else {
        return Vec::new();
    };
    let middle = (side - width) / 2;
    let first = [side - width..side, 0..width, middle..middle + width];
    first.into_iter().chain(tiles(side - width, width).skip(1)).collect()
}

fn tiles(side: usize, width: usize) -> impl Iterator<Item = Range<usize>> {
    (0..side).step_by(width).map(move |start| start..side.min(start + width))
}

fn pairs(rows: usize, cols: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}

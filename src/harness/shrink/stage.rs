//! Which edits to try, and in what order.

use std::ops::Range;

use super::edit::{Edit, clear_piece};
use crate::grid::{Grid, Size};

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
}

impl Stage {
    pub fn all_for(size: Size) -> Vec<Self> {
        let mut stages = Vec::new();
        for power in 1..=size.rows.max(size.cols).ilog2() {
            stages.push(Self::Bands(1 << power));
            stages.extend((power > 2).then(|| Self::Blocks(1 << (power - 2))));
        }
        stages.extend([Self::Pieces, Self::Lines, Self::Cells, Self::Merges]);
        stages.extend((size.cells() <= MOST_CELLS_FOR_PAIRS).then_some(Self::Pairs));
        stages
    }

    pub fn edits(self, grid: &Grid) -> Vec<Edit> {
        let Size { rows, cols } = grid.size();
        let drop_each = |of_rows: Vec<Range<usize>>, of_cols: Vec<Range<usize>>| {
            let (mut of_rows, mut of_cols) = (of_rows.into_iter(), of_cols.into_iter());
            let mut edits = Vec::new();
            while of_rows.len() + of_cols.len() > 0 {
                edits.extend(of_rows.next().map(|band| Edit::Drop(band, 0..0)));
                edits.extend(of_cols.next().map(|band| Edit::Drop(0..0, band)));
            }
            edits
        };
        match self {
            Self::Bands(parts) => drop_each(bands(rows, parts), bands(cols, parts)),
            Self::Blocks(parts) => {
                let [rows, cols] =
                    [rows, cols].map(|side| tiles(side, side.div_ceil(parts)).collect::<Vec<_>>());
                pairs(rows.len(), cols.len())
                    .map(|(r, c)| Edit::Clear(rows[r].clone(), cols[c].clone()))
                    .collect()
            }
            Self::Pieces => {
                let mut rest = grid.clone();
                let is_first = |&(row, col): &(usize, usize)| {
                    rest.get(row, col) && {
                        clear_piece(&mut rest, row, col);
                        true
                    }
                };
                grid.filled_cells()
                    .filter(is_first)
                    .map(|(row, col)| Edit::ClearPiece(row, col))
                    .collect()
            }
            Self::Lines => {
                // Two lines at once keep a checkerboard in step.
                let lines = |side: usize| {
                    (1..=2).flat_map(move |n| (n..=side).map(move |end| end - n..end))
                };
                drop_each(lines(rows).collect(), lines(cols).collect())
            }
            Self::Cells => {
                grid.filled_cells().map(|(r, c)| Edit::Clear(r..r + 1, c..c + 1)).collect()
            }
            Self::Merges => {
                let of_rows = (0..rows - 1).map(|row| Edit::Merge(Some(row), None));
                of_rows.chain((0..cols - 1).map(|col| Edit::Merge(None, Some(col)))).collect()
            }
            Self::Pairs => {
                let drops = pairs(rows, cols).map(|(r, c)| Edit::Drop(r..r + 1, c..c + 1));
                drops
                    .chain(pairs(rows - 1, cols - 1).map(|(r, c)| Edit::Merge(Some(r), Some(c))))
                    .collect()
            }
        }
    }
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

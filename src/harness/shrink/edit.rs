//! The ways to make the interior of a grid smaller or emptier.

use std::ops::Range;

use crate::grid::Grid;

pub enum Edit {
    /// Takes out these rows and these columns. Either may be empty.
    Drop(Range<usize>, Range<usize>),
    /// Makes one row of this row and the next, filled where either is; likewise for a column.
    /// That keeps a slanting wall closed where dropping a line would break it.
    Merge(Option<usize>, Option<usize>),
    Clear(Range<usize>, Range<usize>),
    /// Empties the connected piece that holds this cell.
    ClearPiece(usize, usize),
}

impl Edit {
    /// The edited grid, unless nothing changes or a side would fall below `least`.
    pub fn apply(&self, grid: &Grid, least: usize) -> Option<Grid> {
        match self {
            Self::Drop(rows, cols) => without(grid, rows, cols, least),
            Self::Merge(row, col) => {
                let mut edited = grid.clone();
                if let Some(row) = *row {
                    edited.paste(&grid.crop(row..row + 1, 0..grid.cols()), row + 1, 0);
                }
                if let Some(col) = *col {
                    edited.paste(&edited.crop(0..grid.rows(), col..col + 1), 0, col + 1);
                }
                let [rows, cols] = [row, col].map(|line| line.map_or(0..0, |line| line..line + 1));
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
    let keep = |cut: &Range<usize>, side: usize| {
        let is_allowed = cut.is_empty() || side - cut.len() >= least;
        is_allowed.then_some([(0..cut.start, 0), (cut.end..side, cut.start)])
    };
    let (row_parts, col_parts) = (keep(rows, grid.rows())?, keep(cols, grid.cols())?);
    let mut rest = Grid::new(grid.rows() - rows.len(), grid.cols() - cols.len());
    for (rows, top) in row_parts.iter().filter(|part| !part.0.is_empty()) {
        for (cols, left) in col_parts.iter().filter(|part| !part.0.is_empty()) {
            rest.paste(&grid.crop(rows.clone(), cols.clone()), *top, *left);
        }
    }
    Some(rest)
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

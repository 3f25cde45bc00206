//! Island by its definition: block each island in turn, and see which land the border still
//! reaches. O(islands × cells).

use crate::grid::{Grid, Size};

/// The most islands × cells that this solver takes on: a few seconds' work.
const MOST_WORK: usize = 1_000_000_000;

pub fn declines(grid: &Grid) -> Option<String> {
    let most_islands = MOST_WORK / grid.size().cells();
    let too_many = grid.filled() > most_islands && islands(grid).nth(most_islands).is_some();
    too_many.then(|| format!("too much work for naive: islands × cells is over {MOST_WORK}"))
}

pub fn dangerous(grid: &Grid) -> Grid {
    let mut dangerous = Grid::new(grid.rows(), grid.cols());
    for blocker in islands(grid) {
        let mut closed = vec![false; grid.size().cells()];
        for (row, col) in blocker {
            closed[row * grid.cols() + col] = true;
        }
        // The border is all sea and all connected, so one corner stands for it.
        search(grid.size(), (0, 0), &mut closed, |_| {});
        for (row, col) in grid.filled_cells() {
            if !closed[row * grid.cols() + col] {
                dangerous.set(row, col, true);
            }
        }
    }
    dangerous
}

/// The cells of each island.
fn islands(grid: &Grid) -> impl Iterator<Item = Vec<(usize, usize)>> {
    let mut closed = grid.unpack(true, false);
    grid.filled_cells().filter_map(move |cell| {
        let mut island = Vec::new();
        search(grid.size(), cell, &mut closed, |cell| island.push(cell));
        (!island.is_empty()).then_some(island)
    })
}

/// Visits and closes every cell that can be reached from `start` without entering a closed one.
fn search(
    size: Size,
    start: (usize, usize),
    closed: &mut [bool],
    mut visit: impl FnMut((usize, usize)),
) {
    let mut enter = |(row, col): (usize, usize)| {
        row < size.rows
            && col < size.cols
            && !std::mem::replace(&mut closed[row * size.cols + col], true)
    };
    let mut pending = if enter(start) { vec![start] } else { return };
    while let Some((row, col)) = pending.pop() {
        visit((row, col));
        let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        for side in [(up, col), (row + 1, col), (row, left), (row, col + 1)] {
            if enter(side) {
                pending.push(side);
            }
        }
    }
}

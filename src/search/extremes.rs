//! The grids that strain a program's arrays and its stack, whatever mistakes they catch.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem;
use std::sync::Mutex;

use crate::grid::{Grid, Size};
use crate::input::{CaseIndex, TestCase};
use crate::pool::lock;

/// A score is compared from the left. Of two equal ones, the earlier grid wins.
type Record = ([usize; 3], Reverse<CaseIndex>);

const DEPTHS: [(&str, bool); 2] =
    [("the deepest flood of empty cells", false), ("the deepest flood of filled cells", true)];

/// The record for each problem and title. It does not depend on the order in which grids come.
#[derive(Default)]
pub struct Extremes(Mutex<BTreeMap<(&'static str, &'static str), Record>>);

impl Extremes {
    pub fn add(&self, case: &TestCase) {
        let (problem, grid) = (case.puzzle.problem().name, case.puzzle.grid());
        let (Size { rows, cols }, cells, filled) =
            (grid.size(), grid.size().cells(), grid.filled());
        let enter = |title, score| {
            let mut records = lock(&self.0);
            let record = (score, Reverse(case.index));
            let best = records.entry((problem, title)).or_insert(record);
            *best = record.max(*best);
        };
        // An overrun shows best on a full grid, and a mix-up of rows and columns on a thin one.
        enter("the largest", [cells, filled, 0]);
        enter("the widest", [cols, usize::MAX - rows, filled]);
        enter("the tallest", [rows, usize::MAX - cols, filled]);
        for (title, of_filled) in DEPTHS {
            let most_possible = if of_filled { filled } else { cells - filled };
            let deepest = lock(&self.0).get(&(problem, title)).map_or(1, |(score, _)| score[0]);
            if most_possible >= deepest {
                enter(title, [flood_depth(grid, of_filled), 0, 0]);
            }
        }
    }

    /// Each record's grid and title.
    pub fn grids(&self) -> Vec<(CaseIndex, &'static str)> {
        let records = lock(&self.0);
        records.iter().map(|(&(_, title), &(_, Reverse(grid)))| (grid, title)).collect()
    }
}

/// The most calls that a recursive flood fill has open at once, in the filled or the empty cells.
fn flood_depth(grid: &Grid, of_filled: bool) -> usize {
    let cols = grid.cols();
    let mut is_unvisited = grid.unpack(!of_filled, of_filled);
    let mut visit = |cell: &usize| is_unvisited.get_mut(*cell).is_some_and(mem::take);
    let mut path: Vec<u32> = Vec::new();
    let mut deepest = 0;
    for start in 0..grid.size().cells() {
        if visit(&start) {
            path.push(start as u32);
        }
        while let Some(&cell) = path.last() {
            deepest = deepest.max(path.len());
            let cell = cell as usize;
            let col = cell % cols;
            // At an edge this is the cell itself, which has been visited.
            let left = cell - usize::from(col > 0);
            let right = cell + usize::from(col < cols - 1);
            match [left, right, cell.wrapping_sub(cols), cell + cols].into_iter().find(&mut visit) {
                Some(side) => path.push(side as u32),
                None => _ = path.pop(),
            }
        }
    }
    deepest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn depth_is_the_longest_path_of_the_search_and_not_the_size_of_a_region() {
        let comb = Grid::from_fn(Size { rows: 3, cols: 9 }, |row, col| row == 0 || col % 2 == 0);
        assert_eq!((comb.filled(), flood_depth(&comb, true)), (19, 11));
        assert_eq!(flood_depth(&comb, false), 2);
        assert_eq!(flood_depth(&Grid::new(4, 5), false), 20);
    }
}

//! Island in plain floods: flood the safe sea from a corner, and number each island when that sea
//! first touches it. The land that is left without a number is dangerous. O(cells).
//!
//! A flood takes a whole run of cells at a time, so it goes through memory in order.

use std::collections::VecDeque;
use std::ops::Range;

use crate::grid::{Grid, Size};

const SEA: u32 = 0;
const SAFE_SEA: u32 = 1;
const UNNUMBERED: u32 = 2;
const FIRST_ISLAND: u32 = 3;

/// Each cell's label.
pub struct Labels {
    size: Size,
    of_cell: Vec<u32>,
}

impl Labels {
    pub fn of(grid: &Grid) -> Self {
        let mut of_cell = grid.unpack(SEA, UNNUMBERED);
        let floods = Floods {
            labels: &mut of_cell,
            cols: grid.cols(),
            next_island: FIRST_ISLAND,
            sea: Runs::default(),
            land: Runs::default(),
        };
        floods.flood_safe_sea();
        Self { size: grid.size(), of_cell }
    }

    pub fn is_safe(&self, cell: usize) -> bool {
        !matches!(self.of_cell[cell], SEA | UNNUMBERED)
    }

    pub fn dangerous(&self) -> Grid {
        if !self.of_cell.contains(&UNNUMBERED) {
            return Grid::new(self.size.rows, self.size.cols);
        }
        Grid::from_fn(self.size, |row, col| self.of_cell[row * self.size.cols + col] == UNNUMBERED)
    }
}

/// A step off the left or right edge lands on the opposite border, which is safe sea anyway.
/// A step off the top or bottom finds no cell.
struct Floods<'a> {
    labels: &'a mut [u32],
    cols: usize,
    next_island: u32,
    sea: Runs,
    land: Runs,
}

impl Floods<'_> {
    fn flood_safe_sea(mut self) {
        self.reach(0);
        while let Some(run) = self.sea.pop() {
            for cell in run.clone() {
                self.reach(cell.wrapping_sub(self.cols));
                self.reach(cell + self.cols);
            }
            self.pass_crossings(run.start, run.start.wrapping_sub(1));
            self.pass_crossings(run.end - 1, run.end);
        }
    }

    /// The safe sea comes to this cell.
    #[inline(always)]
    fn reach(&mut self, cell: usize) {
        match self.labels.get(cell) {
            Some(&SEA) => self.sea.push_run_at(cell, SAFE_SEA, self.labels),
            Some(&UNNUMBERED) => self.number_island(cell),
            _ => {}
        }
    }

    /// Goes diagonally from the `end` of a run of sea, past the `shore` that ends it, wherever
    /// another island lies on the other side.
    #[inline(always)]
    fn pass_crossings(&mut self, end: usize, shore: usize) {
        if shore >= self.labels.len() {
            return;
        }
        self.reach(shore);
        let cols = self.cols;
        for (side, corner) in [(end - cols, shore - cols), (end + cols, shore + cols)] {
            let [shore, side, beyond] = [shore, side, corner].map(|cell| self.labels[cell]);
            if (side >= FIRST_ISLAND) & (side != shore) & (beyond == SEA) {
                self.sea.push_run_at(corner, SAFE_SEA, self.labels);
            }
        }
    }

    fn number_island(&mut self, first: usize) {
        let (labels, cols, island) = (&mut *self.labels, self.cols, self.next_island);
        self.next_island += 1;
        self.land.push_run_at(first, island, labels);
        while let Some(run) = self.land.pop() {
            for cell in run {
                for side in [cell - cols, cell + cols] {
                    if labels[side] == UNNUMBERED {
                        self.land.push_run_at(side, island, labels);
                    }
                }
            }
        }
    }
}

/// The runs that a flood has labelled, and whose neighbours it has yet to look at.
#[derive(Default)]
struct Runs(VecDeque<Range<u32>>);

impl Runs {
    /// Gives a `new` label to a cell, and to those like it on its left and right.
    #[inline(always)]
    fn push_run_at(&mut self, cell: usize, new: u32, labels: &mut [u32]) {
        let old = std::mem::replace(&mut labels[cell], new);
        let (mut start, mut end) = (cell, cell + 1);
        while labels.get(start.wrapping_sub(1)) == Some(&old) {
            start -= 1;
            labels[start] = new;
        }
        while labels.get(end) == Some(&old) {
            labels[end] = new;
            end += 1;
        }
        self.0.push_back(start as u32..end as u32);
    }

    fn pop(&mut self) -> Option<Range<usize>> {
        self.0.pop_front().map(|run| run.start as usize..run.end as usize)
    }
}

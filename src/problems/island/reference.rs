//! Island in two plain floods: number the islands, then flood the safe sea from a corner and note
//! each island that it touches. O(cells).

use std::collections::VecDeque;

use crate::grid::{Grid, Size};

const SEA: u32 = 0;
const SAFE_SEA: u32 = 1;
const UNNUMBERED: u32 = 2;
const FIRST_ISLAND: u32 = 3;

/// Each cell's label, and which labels are safe.
pub struct Labels {
    size: Size,
    of_cell: Vec<u32>,
    safe: Vec<bool>,
}

impl Labels {
    pub fn of(grid: &Grid) -> Self {
        let mut labels = Self {
            size: grid.size(),
            of_cell: grid.unpack(SEA, UNNUMBERED),
            safe: vec![false; FIRST_ISLAND as usize],
        };
        labels.number_islands();
        labels.flood_safe_sea();
        labels
    }

    pub fn is_safe(&self, cell: usize) -> bool {
        self.safe[self.of_cell[cell] as usize]
    }

    pub fn dangerous(&self) -> Grid {
        let is_island = |label| label >= FIRST_ISLAND as usize;
        let by_label = self.safe.iter().enumerate().map(|(label, safe)| is_island(label) && !safe);
        let is_dangerous: Vec<_> = by_label.collect();
        if !is_dangerous.contains(&true) {
            return Grid::new(self.size.rows, self.size.cols);
        }
        Grid::from_fn(self.size, |row, col| {
            is_dangerous[self.of_cell[row * self.size.cols + col] as usize]
        })
    }

    fn number_islands(&mut self) {
        let labels = &mut self.of_cell[..];
        let cols = self.size.cols;
        let mut pending = VecDeque::new();
        for first in 0..labels.len() {
            if labels[first] != UNNUMBERED {
                continue;
            }
            let island = self.safe.len() as u32;
            self.safe.push(false);
            labels[first] = island;
            pending.push_back(first as u32);
            while let Some(cell) = pending.pop_front() {
                let cell = cell as usize;
                for side in [cell - cols, cell - 1, cell + 1, cell + cols] {
                    if labels[side] == UNNUMBERED {
                        labels[side] = island;
                        pending.push_back(side as u32);
                    }
                }
            }
        }
    }

    /// A step off the left or right edge lands on the opposite border, which is safe sea anyway.
    /// A step off the top or bottom finds no cell.
    fn flood_safe_sea(&mut self) {
        let labels = &mut self.of_cell[..];
        let cols = self.size.cols as isize;
        let steps = [-cols, 1, cols, -1];
        labels[0] = SAFE_SEA;
        let mut pending = VecDeque::from([0u32]);
        while let Some(cell) = pending.pop_front() {
            let cell = cell as usize;
            let label_at = |step| *labels.get(cell.wrapping_add_signed(step)).unwrap_or(&SAFE_SEA);
            let sides = [label_at(-cols), label_at(1), label_at(cols), label_at(-1)];
            for turn in 0..4 {
                let side = sides[turn];
                let next_side = sides[(turn + 1) % 4];
                self.safe[side as usize] = true;
                let step = if side == SEA {
                    steps[turn]
                } else if (side.min(next_side) >= FIRST_ISLAND) & (side != next_side) {
                    steps[turn] + steps[(turn + 1) % 4]
                } else {
                    continue;
                };
                let target = cell.wrapping_add_signed(step);
                if labels[target] == SEA {
                    labels[target] = SAFE_SEA;
                    pending.push_back(target as u32);
                }
            }
        }
        self.safe[SEA as usize] = false;
    }
}

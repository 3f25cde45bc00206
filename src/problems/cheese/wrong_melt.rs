//! One melt with a switch for each way to get the flood or the hour wrong.

use super::Melt;
use crate::grid::Grid;

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    HolesCount,
    HolesStayShut,
    HolesSeep,
    InPlace,
    DiagonalAir,
    NoUpwardAir,
}

/// Whether a cell is cheese, and how many more sides on outside air it needs to join it.
#[derive(Clone, Copy, PartialEq)]
struct Cell(u8);

impl Cell {
    const CHEESE_BIT: u8 = 0x80;
    const AIR: Self = Self(1);

    fn cheese(needs: u8) -> Self {
        Self(Self::CHEESE_BIT | needs)
    }

    fn is_cheese(self) -> bool {
        self.0 & Self::CHEESE_BIT != 0
    }

    fn is_gone(self) -> bool {
        self.0 & !Self::CHEESE_BIT == 0
    }

    /// Counts a side on outside air, and returns whether it was the last one needed.
    fn expose(&mut self) -> bool {
        let was_gone = self.is_gone();
        self.0 -= u8::from(!was_gone);
        !was_gone && self.is_gone()
    }
}

#[derive(Clone)]
pub struct Board {
    fault: Fault,
    cols: usize,
    cells: Vec<Cell>,
    hour: u32,
    /// The cells that have joined the outside in this hour, and have yet to expose their sides.
    front: Vec<u32>,
    /// The cells that join it in the next hour.
    next: Vec<u32>,
}

impl Board {
    /// The grid before the first hour, where `sides` on outside air melt a cell.
    pub fn flooded(grid: &Grid, sides: u8, fault: Fault) -> Self {
        let mut cells = grid.unpack(Cell::AIR, Cell::cheese(sides));
        cells[0].expose();
        let mut board =
            Self { fault, cols: grid.cols(), cells, hour: 0, front: vec![0], next: Vec::new() };
        board.flood();
        board
    }

    pub fn has_holes(&self) -> bool {
        self.cells.contains(&Cell::AIR)
    }

    /// The last hour in which anything melts, with this fault from now on.
    pub fn melt(mut self, fault: Fault) -> Melt {
        self.fault = fault;
        if fault == Fault::HolesCount {
            self.open_all_holes();
        }
        let mut melt = Melt::default();
        while !self.next.is_empty() {
            std::mem::swap(&mut self.front, &mut self.next);
            self.hour += 1;
            if fault == Fault::InPlace {
                self.melt_ahead();
            }
            let melted = self.flood();
            if melted > 0 {
                melt = Melt { hours: self.hour, last_cells: melted };
            }
        }
        melt
    }

    fn open_all_holes(&mut self) {
        for source in 0..self.cells.len() {
            if self.cells[source] == Cell::AIR {
                self.cells[source].expose();
                self.front.push(source as u32);
                self.flood();
            }
        }
    }

    /// Works off the front, and returns how much of it was cheese.
    fn flood(&mut self) -> usize {
        let cols = self.cols as isize;
        let mut melted = 0;
        while let Some(cell) = self.front.pop() {
            let cell = cell as usize;
            let from_cheese = self.cells[cell].is_cheese();
            melted += usize::from(from_cheese);
            for step in [-cols, cols, -1, 1] {
                self.reach(cell, step, from_cheese);
            }
            if self.fault == Fault::DiagonalAir {
                for step in [-cols - 1, -cols + 1, cols - 1, cols + 1] {
                    if self.cells.get(cell.wrapping_add_signed(step)) == Some(&Cell::AIR) {
                        self.reach(cell, step, from_cheese);
                    }
                }
            }
        }
        melted
    }

    #[inline(always)]
    fn reach(&mut self, from: usize, step: isize, from_cheese: bool) {
        let side = from.wrapping_add_signed(step);
        let Some(cell) = self.cells.get_mut(side).filter(|cell| !cell.is_gone()) else { return };
        let is_skipped = match self.fault {
            Fault::HolesStayShut => !cell.is_cheese() && self.hour > 0,
            Fault::NoUpwardAir => !cell.is_cheese() && step == -(self.cols as isize),
            // `melt_ahead` has counted this side.
            Fault::InPlace => cell.is_cheese() && from_cheese && step > 0,
            _ => false,
        };
        if !is_skipped && cell.expose() {
            let waits = cell.is_cheese() || self.fault == Fault::HolesSeep && self.hour > 0;
            let list = if waits { &mut self.next } else { &mut self.front };
            list.push(side as u32);
        }
    }

    /// Adds to the front the cheese that it exposes further on in the same scan.
    fn melt_ahead(&mut self) {
        let mut done = 0;
        while let Some(&cell) = self.front.get(done) {
            for side in [cell as usize + 1, cell as usize + self.cols] {
                if self.cells[side].is_cheese() && self.cells[side].expose() {
                    self.front.push(side as u32);
                }
            }
            done += 1;
        }
    }
}

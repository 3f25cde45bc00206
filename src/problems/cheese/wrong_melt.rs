//! A melt cell by cell, for the mistakes that go by direction.

use super::Melt;
use crate::grid::Grid;

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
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
        let mut board = Self { fault, cols: grid.cols(), cells, front: vec![0], next: Vec::new() };
        board.flood();
        board
    }

    pub fn has_holes(&self) -> bool {
        self.cells.contains(&Cell::AIR)
    }

    pub fn melt(mut self) -> Melt {
        let mut melt = Melt::default();
        while !self.next.is_empty() {
            std::mem::swap(&mut self.front, &mut self.next);
            if self.fault == Fault::InPlace {
                self.melt_ahead();
            }
            melt = Melt { hours: melt.hours + 1, last_cells: self.front.len() };
            self.flood();
        }
        melt
    }

    /// Works off the front. Each fault gets a loop of its own, which is far quicker.
    fn flood(&mut self) {
        match self.fault {
            Fault::InPlace => self.flood_with(Fault::InPlace),
            Fault::DiagonalAir => self.flood_with(Fault::DiagonalAir),
            Fault::NoUpwardAir => self.flood_with(Fault::NoUpwardAir),
        }
    }

    #[inline(always)]
    fn flood_with(&mut self, fault: Fault) {
        let cols = self.cols as isize;
        while let Some(cell) = self.front.pop() {
            let cell = cell as usize;
            // `melt_ahead` has counted a melting cell's lower and right sides.
            let is_counted = fault == Fault::InPlace && self.cells[cell].is_cheese();
            self.reach(cell, -cols, |side| fault != Fault::NoUpwardAir || side.is_cheese());
            self.reach(cell, cols, |side| !(is_counted && side.is_cheese()));
            self.reach(cell, -1, |_| true);
            self.reach(cell, 1, |side| !(is_counted && side.is_cheese()));
            if fault == Fault::DiagonalAir {
                for step in [-cols - 1, -cols + 1, cols - 1, cols + 1] {
                    self.reach(cell, step, |corner| corner == Cell::AIR);
                }
            }
        }
    }

    #[inline(always)]
    fn reach(&mut self, from: usize, step: isize, is_reached: impl Fn(Cell) -> bool) {
        let side = from.wrapping_add_signed(step);
        let Some(cell) = self.cells.get_mut(side) else { return };
        if !cell.is_gone() && is_reached(*cell) && cell.expose() {
            let list = if cell.is_cheese() { &mut self.next } else { &mut self.front };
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

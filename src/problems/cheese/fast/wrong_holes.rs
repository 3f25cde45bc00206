//! The known mistakes in which holes do not fill when they are opened, on the same tiles.

use fearless_simd::{Level, Simd, dispatch};

use super::Melt;
use super::board::{Board, Memory};
use crate::grid::Grid;

#[derive(Clone, Copy, PartialEq)]
pub enum Holes {
    /// They are outside air from the start.
    AreOutside,
    StayShut,
    /// Their cells melt like cheese that needs one side on outside air.
    FillSlowly,
}

/// Goes up to the last hour in which any cheese melts.
pub fn melt(level: Level, cheese: &Grid, sides: u8, fault: Holes) -> Melt {
    dispatch!(level, simd => {
        let mut memory = Memory::default();
        let mut board = Board::new(simd, cheese, &mut memory);
        match fault {
            Holes::AreOutside => open_all_holes(&mut board),
            _ => board.flood(),
        }
        let mut melt = Melt::default();
        let mut hours = 0;
        while !board.awake.is_empty() {
            hours += 1;
            if let last_cells @ 1.. = melt_hour(&mut board, sides, fault) {
                melt = Melt { hours, last_cells };
            }
            board.end_hour();
        }
        melt
    })
}

#[inline(always)]
fn open_all_holes<S: Simd>(board: &mut Board<S>) {
    // The last tile is outside air already.
    for index in 0..board.tiles.count() - 1 {
        let tile = &mut board.tiles[index];
        let holes = tile.holes.load(board.simd);
        tile.inside.store(!holes);
        tile.join(holes, holes);
        board.awake.insert_if(index, true, board.is_awake);
    }
}

/// Returns the number of cells of cheese that melt.
#[inline(always)]
fn melt_hour<S: Simd>(board: &mut Board<S>, sides: u8, fault: Holes) -> usize {
    let Board { simd, tiles, awake, is_awake, .. } = board;
    let mut cells = 0;
    awake.retain(
        #[inline(always)]
        |index| {
            let holes = tiles[index].holes.load(*simd);
            let cheese = tiles[index].inside.load(*simd) & !holes;
            let mut joining = cheese & tiles.exposed(*simd, index, sides);
            cells += joining.count();
            if fault == Holes::FillSlowly {
                joining = joining | holes & tiles.exposed(*simd, index, 1);
            }
            tiles[index].join(joining, holes);
            is_awake[index] = joining.any();
            joining.any()
        },
    );
    cells
}

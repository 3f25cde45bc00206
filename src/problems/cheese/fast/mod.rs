//! Cheese on tiles of 32×32 cells, visiting only the **awake** tiles at the front.
//!
//! Each tile knows which of its cells are `inside`, which of those are `holes`, and which are
//! `joining` the outside. An hour is a few passes, each a short loop over a list of tiles, so that
//! the processor works on several tiles at once:
//!
//! 1. **Melt.** In each awake tile, the cells with enough sides on outside air are joining. A tile
//!    where none is falls asleep.
//! 2. **Spread.** The holes that they touch within the tile are joining too, and leave `holes`
//!    ([`spread`]).
//! 3. **Commit.** The joining cells leave `inside`.
//! 4. **Spill.** Where they touch the inside of the next tile, it wakes. Where they touch a hole
//!    there, the air **enters** that tile, and passes 2 to 4 run again.
//!
//! ```text
//! start      melt       commit     # cheese   o hole   + joining   . outside air
//! .......    .......    .......
//! .#####.    .+###+.    ..###..    The corners have two sides on outside air, and melt.
//! .#oo##.    .#oo##.    .#oo##.    The hole stays shut: air does not flow diagonally.
//! .#####.    .+###+.    ..###..    Next hour its wall melts, and all of it joins at once.
//! .......    .......    .......
//! ```
//!
//! Why it is right: melting reads only `inside`, which it does not write, so all cells melt at once
//! whatever the order of the tiles. A cell can melt only after a neighbour has joined the outside,
//! and then its tile is awake. Each visit follows a change in or next to its tile, so time is linear
//! in the cells at worst, and far less where the front is wide.

mod bits;
mod board;
mod spread;
mod tiles;
mod worklist;
pub mod wrong_holes;

use fearless_simd::{Level, Simd, dispatch};

use super::Melt;
use crate::grid::Grid;
use board::{Board, Memory};

/// The melt in which `sides` on outside air melt a cell.
pub fn melt(level: Level, cheese: &Grid, sides: u8) -> Melt {
    melt_away(level, cheese, sides, true)
}

/// A little quicker than [`melt`], since it counts no cells.
pub fn hours(level: Level, cheese: &Grid, sides: u8) -> u32 {
    melt_away(level, cheese, sides, false).hours
}

fn melt_away(level: Level, cheese: &Grid, sides: u8, counts_cells: bool) -> Melt {
    dispatch!(level, simd => {
        let mut memory = Memory::default();
        let mut board = Board::new(simd, cheese, &mut memory);
        let mut melt = Melt::default();
        loop {
            board.flood();
            let cells = match sides {
                1 => melt_hour(&mut board, 1, counts_cells),
                _ => melt_hour(&mut board, 2, counts_cells),
            };
            if board.awake.is_empty() {
                return melt;
            }
            melt = Melt { hours: melt.hours + 1, last_cells: cells };
            board.end_hour();
        }
    })
}

/// Returns the number of cells that melt, if it counts them.
#[inline(always)]
fn melt_hour<S: Simd>(board: &mut Board<S>, sides: u8, counts_cells: bool) -> usize {
    let Board { simd, tiles, awake, is_awake, spreading, .. } = board;
    let mut cells = 0;
    awake.retain(
        #[inline(always)]
        |index| {
            let exposed = tiles.exposed(*simd, index, sides);
            let tile = &mut tiles[index];
            let melting = tile.inside.load(*simd) & exposed;
            let holes = tile.holes.load(*simd);
            if holes.any() {
                let (joining, may_go_on) = spread::seep(melting, holes);
                tile.join(joining, holes);
                spreading.push_if(index, may_go_on);
            } else {
                tile.joining.store(melting);
            }
            if counts_cells {
                cells += melting.count();
            }
            is_awake[index] = melting.any();
            melting.any()
        },
    );
    cells
}

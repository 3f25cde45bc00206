//! Cheese in one flood that goes on from hour to hour. Each cell counts its sides on outside air:
//! air joins the outside at once with the first, cheese an hour later with the second. O(cells).

use crate::grid::Grid;

#[derive(Clone, Copy)]
enum Cell {
    Air,
    Cheese,
    /// Cheese with one side on outside air.
    Exposed,
    /// Outside air, or cheese that will be next hour.
    Gone,
}

/// Returns the hours, and tells `observe` the hour after which each cell is outside air.
pub fn melt(grid: &Grid, mut observe: impl FnMut(usize, u32)) -> u32 {
    let cols = grid.cols();
    let mut cells = grid.unpack(Cell::Air, Cell::Cheese);
    cells[0] = Cell::Gone;
    let (mut front, mut melting) = (vec![0u32], Vec::new());
    let mut hour = 0;
    loop {
        while let Some(cell) = front.pop() {
            let cell = cell as usize;
            observe(cell, hour);
            // A step off the left or right edge lands on the opposite border, which is all air.
            for side in [cell.wrapping_sub(cols), cell + cols, cell.wrapping_sub(1), cell + 1] {
                let Some(state) = cells.get_mut(side) else { continue };
                match state {
                    Cell::Gone => {}
                    Cell::Cheese => *state = Cell::Exposed,
                    Cell::Exposed => {
                        *state = Cell::Gone;
                        melting.push(side as u32);
                    }
                    Cell::Air => {
                        *state = Cell::Gone;
                        front.push(side as u32);
                    }
                }
            }
        }
        if melting.is_empty() {
            return hour;
        }
        std::mem::swap(&mut front, &mut melting);
        hour += 1;
    }
}

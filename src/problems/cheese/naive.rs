//! Cheese as the statement tells it: every hour, flood the outside air afresh from a corner, then
//! melt. O(cells × hours).

use super::Melt;
use crate::grid::Grid;

/// The most cells × (rows + columns) / 2 that this solver takes on. The second factor bounds the
/// hours, and 2000×2000 comes to 8 billion.
const MOST_WORK: usize = 10_000_000_000;

pub fn declines(grid: &Grid) -> Option<String> {
    let work = grid.size().cells() * (grid.rows() + grid.cols()) / 2;
    (work > MOST_WORK).then(|| {
        format!("too much work for naive: cells × (rows + columns) / 2 is over {MOST_WORK}")
    })
}

pub fn melt<const SIDES: u8>(grid: &Grid) -> Melt {
    let cols = grid.cols();
    let mut is_cheese = grid.unpack(false, true);
    let mut melt = Melt::default();
    loop {
        let left = is_cheese.iter().filter(|&&is_cheese| is_cheese).count();
        if left == 0 {
            return melt;
        }
        let outside = outside_air(&is_cheese, cols);
        for cell in cols..is_cheese.len() - cols {
            let sides = [cell - cols, cell - 1, cell + 1, cell + cols];
            let exposed_sides: u8 = sides.iter().map(|&side| u8::from(outside[side])).sum();
            is_cheese[cell] &= exposed_sides < SIDES;
        }
        melt = Melt { hours: melt.hours + 1, last_cells: left };
    }
}

fn outside_air(is_cheese: &[bool], cols: usize) -> Vec<bool> {
    let mut outside = vec![false; is_cheese.len()];
    outside[0] = true;
    let mut pending = vec![0u32];
    while let Some(cell) = pending.pop() {
        let cell = cell as usize;
        // A step off the left or right edge lands on the opposite border, which is outside anyway.
        for side in [cell.wrapping_sub(cols), cell + cols, cell.wrapping_sub(1), cell + 1] {
            if is_cheese.get(side) == Some(&false) && !outside[side] {
                outside[side] = true;
                pending.push(side as u32);
            }
        }
    }
    outside
}

//! Cheese as the statement tells it: every hour, flood the outside air afresh from a corner, then
//! melt. O(cells × hours).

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

pub fn hours(grid: &Grid) -> u32 {
    let cols = grid.cols();
    let mut is_cheese = grid.unpack(false, true);
    let mut hours = 0;
    while is_cheese.contains(&true) {
        let outside = outside_air(&is_cheese, cols);
        for cell in cols..is_cheese.len() - cols {
            let sides = [cell - cols, cell - 1, cell + 1, cell + cols];
            is_cheese[cell] &= sides.map(|side| u8::from(outside[side])).iter().sum::<u8>() < 2;
        }
        hours += 1;
    }
    hours
}

fn outside_air(is_cheese: &[bool], cols: usize) -> Vec<bool> {
    let mut outside = vec![false; is_cheese.len()];
    outside[0] = true;
    let mut pending = vec![0usize];
    while let Some(cell) = pending.pop() {
        // A step off the left or right edge lands on the opposite border, which is outside anyway.
        for side in [cell.wrapping_sub(cols), cell + cols, cell.wrapping_sub(1), cell + 1] {
            if is_cheese.get(side) == Some(&false) && !outside[side] {
                outside[side] = true;
                pending.push(side);
            }
        }
    }
    outside
}

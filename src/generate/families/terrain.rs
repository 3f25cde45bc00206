//! ```text
//! ...####....##..
//! .########...#..    Land is where a sum of smooth random waves rises above sea level. Each wave
//! ####..####.....    is half as long and half as high as the one before, so coasts are fractal.
//! .#######...###.
//! ```

use super::{Dice, Family, Grid, Param, Sketch};

const SCALE: Param =
    Param::number("scale", "Length of the longest wave", 2..=1024, 64).usually(2..=16);
const SEA_LEVEL: Param =
    Param::number("sea-level", "50 floods half of the land", 0..=100, 48).usually(35..=52);

pub const FAMILY: Family = Family {
    name: "terrain",
    about: "Natural coasts, lakes and islands",
    params: &[SCALE, SEA_LEVEL],
    draw,
};

/// Random heights on a square lattice, joined by straight slopes.
struct Wave {
    length: usize,
    /// Heights are multiples of this, which makes every division below exact.
    unit: i32,
    /// Each lattice column's height at the next lattice row, and its slope on the way there.
    posts: Vec<(i32, i32)>,
}

impl Wave {
    /// Heads for a new lattice row, and adds the change of slope to `slopes`.
    fn bend(&mut self, slopes: &mut [i32], dice: &mut Dice) {
        let shift = self.length.ilog2();
        let mut bend = |post: &mut (i32, i32)| {
            let height = (dice.below(201) as i32 - 100) * self.unit;
            let slope = (height - post.0) >> shift;
            slope - std::mem::replace(post, (height, slope)).1
        };
        let mut left = bend(&mut self.posts[0]);
        for (slopes, post) in slopes.chunks_mut(self.length).zip(&mut self.posts[1..]) {
            let right = bend(post);
            for (slope, offset) in slopes.iter_mut().zip(0..) {
                *slope += left + ((right - left) >> shift) * offset;
            }
            left = right;
        }
    }
}

fn draw(sketch: &mut Sketch) -> Grid {
    let size = sketch.size;
    let longest = 1 << sketch.number(&SCALE).min((size.rows.min(size.cols) / 3).max(2)).ilog2();
    let wave = |length: usize| Wave {
        length,
        unit: (length * longest) as i32,
        posts: vec![(0, 0); size.cols.div_ceil(length) + 1],
    };
    let mut waves: Vec<_> = (1..=longest.ilog2()).map(|power| wave(1 << power)).collect();
    let sea_level = (sketch.number(&SEA_LEVEL) as i32 - 50) * 3 * (longest * longest) as i32;

    let (mut heights, mut slopes) = (vec![0; size.cols], vec![0; size.cols]);
    let mut grid = sketch.empty();
    // The waves start flat, so the first rows are left out.
    for row in 0..longest + size.rows {
        for wave in waves.iter_mut().filter(|wave| row % wave.length == 0) {
            wave.bend(&mut slopes, sketch.dice);
        }
        heights.iter_mut().zip(&slopes).for_each(|(height, slope)| *height += slope);
        let Some(row) = row.checked_sub(longest) else { continue };
        for (word, heights) in grid.row_mut(row).iter_mut().zip(heights.chunks(64)) {
            *word = heights.iter().rfold(0, |bits, &h| bits << 1 | u64::from(h > sea_level));
        }
    }
    grid
}

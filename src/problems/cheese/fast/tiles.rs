//! A grid cut into tiles.

use std::ops::{Index, IndexMut};

use fearless_simd::Simd;

use super::bits::{BLOCKS, Bits, Mask, SIDE};
use crate::grid::Grid;

#[derive(Clone, Copy)]
pub struct Tile {
    /// Every cell that is not outside air.
    pub inside: Mask,
    /// The air among those cells, but for what is joining.
    pub holes: Mask,
    /// The cells that are about to join the outside, or just have.
    pub joining: Mask,
}

impl Tile {
    const OUTSIDE: Self = Self { inside: Mask::NONE, holes: Mask::NONE, joining: Mask::NONE };
    /// Before the first flood, all air is a hole.
    const AIR: Self = Self { inside: Mask::ALL, holes: Mask::ALL, joining: Mask::NONE };

    /// Sets the joining cells, and takes them out of the tile's `holes`.
    #[inline(always)]
    pub fn join<S: Simd>(&mut self, joining: Bits<S>, holes: Bits<S>) {
        self.joining.store(joining);
        self.holes.store(holes & !joining);
    }
}

/// The tiles in reading order, and then one of outside air for all that lies above and below them.
/// A step off the left or right edge lands on the opposite border, which is all air.
pub struct Tiles<'a> {
    tiles: &'a mut [Tile],
    across: usize,
}

impl<'a> Tiles<'a> {
    /// Fills the empty `tiles`. Cells beyond the grid are air.
    #[inline(always)]
    pub fn cut<S: Simd>(simd: S, cheese: &Grid, tiles: &'a mut Vec<Tile>) -> Self {
        let across = cheese.cols().div_ceil(SIDE);
        let stride = cheese.row(0).len();
        tiles.reserve_exact(across * cheese.rows().div_ceil(SIDE) + 1);
        // The even and the odd rows of the two tiles in each column of words.
        let mut band = vec![[[[0; BLOCKS]; 2]; 2]; stride];
        for words in cheese.words().chunks(SIDE * stride) {
            if words.len() < SIDE * stride {
                band.fill(Default::default());
            }
            for (row, words) in (0..SIDE).zip(words.chunks(stride)) {
                for ([left, right], &word) in band.iter_mut().zip(words) {
                    left[row % 2][row / 2] = word as u32;
                    right[row % 2][row / 2] = (word >> SIDE) as u32;
                }
            }
            for rows in &band.as_flattened()[..across] {
                let tile = tiles.push_mut(Tile::AIR);
                tile.holes.store(!Bits::of_rows(simd, rows));
            }
        }
        tiles.push(Tile::OUTSIDE);
        Self { tiles, across }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.tiles.len()
    }

    /// The tiles above, below, left and right.
    #[inline(always)]
    pub fn neighbours(&self, index: usize) -> [usize; 4] {
        let beyond = self.tiles.len() - 1;
        let up = index.wrapping_sub(self.across).min(beyond);
        let down = (index + self.across).min(beyond);
        let left = index.wrapping_sub(1).min(beyond);
        [up, down, left, index + 1]
    }

    #[inline(always)]
    pub fn around(&self, index: usize) -> [&Tile; 4] {
        let [up, down, left, right] = self.neighbours(index);
        [&self[up], &self[down], &self[left], &self[right]]
    }

    /// The cells of a tile that have at least one, or at least two, `sides` on outside air.
    #[inline(always)]
    pub fn exposed<S: Simd>(&self, simd: S, index: usize, sides: u8) -> Bits<S> {
        let [up, down, left, right] = self.around(index);
        let [first, second, third, fourth] = self[index].inside.load(simd).sides([
            up.inside.load(simd),
            down.inside.load(simd),
            left.inside.load(simd),
            right.inside.load(simd),
        ]);
        !match sides {
            1 => first & second & third & fourth,
            _ => first & second & (third | fourth) | (first | second) & (third & fourth),
        }
    }
}

impl Index<usize> for Tiles<'_> {
    type Output = Tile;

    #[inline(always)]
    fn index(&self, index: usize) -> &Tile {
        &self.tiles[index]
    }
}

impl IndexMut<usize> for Tiles<'_> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut Tile {
        &mut self.tiles[index]
    }
}

//! A tile of cells as a vector: one lane for each row, one bit for each column.

use fearless_simd::{prelude::*, u32x16};

use crate::grid::Grid;

pub const WIDTH: usize = 32;
pub const HEIGHT: usize = 16;

pub type Bits<S> = u32x16<S>;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Tile {
    pub air: [u32; HEIGHT],
    pub outside: [u32; HEIGHT],
}

impl Tile {
    pub const OUTSIDE: Self = Self { air: [u32::MAX; HEIGHT], outside: [u32::MAX; HEIGHT] };

    /// The tile with its corner at `(top, left)`. Cells beyond the grid are air.
    pub fn cut(cheese: &Grid, top: usize, left: usize) -> Self {
        let mut air = [u32::MAX; HEIGHT];
        for (lane, row) in air.iter_mut().zip(top..cheese.rows()) {
            *lane = !(cheese.row(row)[left / 64] >> (left % 64)) as u32;
        }
        Self { air, outside: [0; HEIGHT] }
    }

    #[inline(always)]
    pub fn air<S: Simd>(&self, simd: S) -> Bits<S> {
        Bits::load_array_ref(simd, &self.air)
    }

    #[inline(always)]
    pub fn outside<S: Simd>(&self, simd: S) -> Bits<S> {
        Bits::load_array_ref(simd, &self.outside)
    }
}

#[inline(always)]
pub fn any<S: Simd>(bits: Bits<S>) -> bool {
    bits.simd_ne(0).any_true()
}

/// The cells whose upper, lower, left and right neighbour is in `bits` or in the tiles round it.
#[inline(always)]
pub fn sides<S: Simd>(bits: Bits<S>, [up, down, left, right]: [Bits<S>; 4]) -> [Bits<S>; 4] {
    [up.slide::<15>(bits), bits.slide::<1>(down), bits << 1 | left >> 31, bits >> 1 | right << 31]
}

/// The cells that `bits` touches in the tiles above, below, left and right.
#[inline(always)]
pub fn spills<S: Simd>(simd: S, bits: Bits<S>) -> [Bits<S>; 4] {
    let none = Bits::splat(simd, 0);
    [none.slide::<1>(bits), bits.slide::<15>(none), bits << 31, bits >> 31]
}

/// All of `air` that `reached` connects to within the tile. Most holes are done in a step or two;
/// a corridor takes a leap for each bend.
#[inline(always)]
pub fn spread<S: Simd>(simd: S, reached: Bits<S>, air: Bits<S>) -> Bits<S> {
    let mut reached = step(simd, reached, air);
    loop {
        let next = step(simd, reached, air);
        if !any(next ^ reached) {
            return reached;
        }
        reached = leap(simd, next, air);
    }
}

/// Adds the air next to `reached`.
#[inline(always)]
fn step<S: Simd>(simd: S, reached: Bits<S>, air: Bits<S>) -> Bits<S> {
    let [up, down, left, right] = sides(reached, [Bits::splat(simd, 0); 4]);
    reached | (up | down | left | right) & air
}

/// Adds the air in a straight line from `reached`. To the right, a carry does it. The other ways go
/// in strides that double, each with the mask of the cells that have so much air behind them.
#[inline(always)]
fn leap<S: Simd>(simd: S, reached: Bits<S>, air: Bits<S>) -> Bits<S> {
    let none = Bits::splat(simd, 0);
    let [mut left, mut up, mut down] = [(reached, air); 3];
    macro_rules! stride {
        ($way:ident, $shift:expr) => {
            $way = ($way.0 | $shift($way.0) & $way.1, $way.1 & $shift($way.1))
        };
        ($($length:literal)*) => {$(
            stride!(left, |bits: Bits<S>| bits >> $length);
            stride!(up, |bits: Bits<S>| bits.slide::<$length>(none));
            stride!(down, |bits: Bits<S>| none.slide::<{ HEIGHT - $length }>(bits));
        )*};
    }
    stride!(1 2 4 8);
    stride!(left, |bits: Bits<S>| bits >> 16);
    left.0 | up.0 | down.0 | ((air + reached) ^ air) & air
}

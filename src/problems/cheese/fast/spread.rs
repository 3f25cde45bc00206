//! How outside air spreads through the holes of one tile.

use fearless_simd::{prelude::*, u16x16};

use super::bits::{BLOCKS, Bits, LAST, any_in};

/// Takes three steps from `reached`, which is all that most holes need. Returns what is reached
/// then, and whether there may be more.
#[inline(always)]
pub fn seep<S: Simd>(reached: Bits<S>, holes: Bits<S>) -> (Bits<S>, bool) {
    let second = step_to_b_and_c(step_to_a_and_d(reached, holes), holes);
    let third = step_to_a_and_d(second, holes);
    (third, any_in(third.a ^ second.a | third.d ^ second.d))
}

/// Like the squares of a chessboard, `a` and `d` touch only `b` and `c`.
#[inline(always)]
fn step_to_a_and_d<S: Simd>(reached: Bits<S>, holes: Bits<S>) -> Bits<S> {
    let Bits { a, b, c, d } = reached;
    let none = u16x16::splat(a.simd, 0);
    Bits {
        a: a | holes.a & (b | c | b << 1 | none.slide::<LAST>(c)),
        d: d | holes.d & (b | c | c >> 1 | b.slide::<1>(none)),
        ..reached
    }
}

#[inline(always)]
fn step_to_b_and_c<S: Simd>(reached: Bits<S>, holes: Bits<S>) -> Bits<S> {
    let Bits { a, b, c, d } = reached;
    let none = u16x16::splat(a.simd, 0);
    Bits {
        b: b | holes.b & (a | d | a >> 1 | none.slide::<LAST>(d)),
        c: c | holes.c & (a | d | d << 1 | a.slide::<1>(none)),
        ..reached
    }
}

/// Goes through `holes` in straight lines from `reached`, so that a corridor takes a leap for each
/// bend. It lands on every other cell, and leaves those between them to [`seep`].
#[inline(always)]
pub fn leap<S: Simd>(reached: Bits<S>, holes: Bits<S>) -> Bits<S> {
    let open = reached | holes;
    let Bits { a, b, c, d } = reached;
    let [a_up, c_down] = along_cols([a, c], [open.a, open.c]);
    let [b_up, d_down] = along_cols([b, d], [open.b, open.d]);
    let [a_left, b_right] = along_rows([a, b], [open.a, open.b]);
    let [c_left, d_right] = along_rows([c, d], [open.c, open.d]);
    Bits { a: a_up | a_left, b: b_up | b_right, c: c_down | c_left, d: d_down | d_right }
}

/// Goes up through the upper cells of blocks, and down through the lower ones, in strides that
/// double. `*_clear` holds the cells that have a stride's length of open cells behind them.
#[inline(always)]
fn along_cols<S: Simd>([upper, lower]: [u16x16<S>; 2], open: [u16x16<S>; 2]) -> [u16x16<S>; 2] {
    let none = u16x16::splat(upper.simd, 0);
    let mut up = upper | lower & open[0];
    let mut down = lower | upper & open[1];
    let mut up_clear = open[0] & open[1];
    let mut down_clear = up_clear;
    macro_rules! strides {
        ($($lanes:literal)*) => {$(
            up |= up.slide::<$lanes>(none) & up_clear;
            down |= none.slide::<{ BLOCKS - $lanes }>(down) & down_clear;
            if 2 * $lanes < BLOCKS {
                up_clear &= up_clear.slide::<$lanes>(none);
                down_clear &= none.slide::<{ BLOCKS - $lanes }>(down_clear);
            }
        )*};
    }
    strides!(1 2 4 8);
    [up, down]
}

/// Goes left in the same way. To the right, a carry ripples through the open blocks.
#[inline(always)]
fn along_rows<S: Simd>([first, second]: [u16x16<S>; 2], open: [u16x16<S>; 2]) -> [u16x16<S>; 2] {
    let mut left = first | second & open[0];
    let right = second | first & open[1];
    let mut clear = open[0] & open[1];
    let path = clear | right;
    for stride in [1, 2, 4, 8] {
        left |= left >> stride & clear;
        clear &= clear >> stride;
    }
    [left, right | path & !(path + right)]
}

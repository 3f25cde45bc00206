//! A set of cells within a tile, as four vectors: one for each corner of the tile's 2×2 blocks. A
//! vector has a lane for each row of blocks, and a bit for each column of them.
//!
//! ```text
//! a b a b    Two of a cell's neighbours lie in its own block, and so at the same place in two
//! c d c d    other vectors. Only the other two take a shift.
//! a b a b
//! c d c d
//! ```

use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::{prelude::*, u16x16, u32x16};

/// The rows of a tile, and its columns.
pub const SIDE: usize = 32;
pub const BLOCKS: usize = SIDE / 2;
pub const LAST: usize = BLOCKS - 1;
const LAST_BIT: u32 = LAST as u32;

/// A set of cells in memory.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Mask([[u16; BLOCKS]; 4]);

impl Mask {
    pub const NONE: Self = Self([[0; BLOCKS]; 4]);
    pub const ALL: Self = Self([[u16::MAX; BLOCKS]; 4]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Bits<S> {
        let [a, b, c, d] = &self.0;
        Bits {
            a: u16x16::load_array_ref(simd, a),
            b: u16x16::load_array_ref(simd, b),
            c: u16x16::load_array_ref(simd, c),
            d: u16x16::load_array_ref(simd, d),
        }
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, bits: Bits<S>) {
        let [a, b, c, d] = &mut self.0;
        bits.a.store_array(a);
        bits.b.store_array(b);
        bits.c.store_array(c);
        bits.d.store_array(d);
    }

    /// Whether this set touches that of the tile above, below, left and right.
    #[inline(always)]
    pub fn touches<S: Simd>(&self, simd: S, [up, down, left, right]: [&Self; 4]) -> [bool; 4] {
        [
            up.contacts_below(self) != 0,
            self.contacts_below(down) != 0,
            any_in(left.contacts_right(simd, self)),
            any_in(self.contacts_right(simd, right)),
        ]
    }

    /// Whether it [touches](Self::touches) any of them, in fewer steps.
    #[inline(always)]
    pub fn touches_any<S: Simd>(&self, simd: S, [up, down, left, right]: [&Self; 4]) -> bool {
        (up.contacts_below(self) | self.contacts_below(down) != 0)
            | any_in(left.contacts_right(simd, self) | self.contacts_right(simd, right))
    }

    #[inline(always)]
    fn contacts_below(&self, below: &Self) -> u16 {
        let ([.., c, d], [a, b, ..]) = (&self.0, &below.0);
        c[LAST] & a[0] | d[LAST] & b[0]
    }

    #[inline(always)]
    fn contacts_right<S: Simd>(&self, simd: S, right: &Self) -> u16x16<S> {
        let (left, right) = (self.load(simd), right.load(simd));
        left.b >> LAST_BIT & right.a | left.d >> LAST_BIT & right.c
    }
}

/// A set of cells in registers.
#[derive(Clone, Copy)]
pub struct Bits<S: Simd> {
    pub a: u16x16<S>,
    pub b: u16x16<S>,
    pub c: u16x16<S>,
    pub d: u16x16<S>,
}

impl<S: Simd> Bits<S> {
    /// From the even rows and the odd ones, with a bit for each column.
    #[inline(always)]
    pub fn of_rows(simd: S, [even, odd]: &[[u32; BLOCKS]; 2]) -> Self {
        let even = u32x16::load_array_ref(simd, even);
        let odd = u32x16::load_array_ref(simd, odd);
        Self {
            a: even_bits(even),
            b: even_bits(even >> 1),
            c: even_bits(odd),
            d: even_bits(odd >> 1),
        }
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        any_in(self.a | self.b | self.c | self.d)
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        let Self { a, b, c, d } = self;
        (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()).reduce_sum().into()
    }

    /// For each of a cell's four neighbours, the cells where it is in this set, or in the set of the
    /// tile above, below, left or right. The two within the cell's block come first.
    #[inline(always)]
    pub fn sides(self, [up, down, left, right]: [Self; 4]) -> [Self; 4] {
        let Self { a, b, c, d } = self;
        [
            Self { a: b, b: a, c: a, d: b },
            Self { a: c, b: d, c: d, d: c },
            Self {
                a: up.c.slide::<LAST>(c),
                b: up.d.slide::<LAST>(d),
                c: a.slide::<1>(down.a),
                d: b.slide::<1>(down.b),
            },
            Self {
                a: b << 1 | left.b >> LAST_BIT,
                b: a >> 1 | right.a << LAST_BIT,
                c: d << 1 | left.d >> LAST_BIT,
                d: c >> 1 | right.c << LAST_BIT,
            },
        ]
    }
}

#[inline(always)]
pub fn any_in<S: Simd>(cells: u16x16<S>) -> bool {
    cells.simd_eq(0).any_false()
}

/// Packs bits 0, 2, 4 and so on of each lane.
#[inline(always)]
fn even_bits<S: Simd>(rows: u32x16<S>) -> u16x16<S> {
    let mut rows = rows & 0x5555_5555;
    rows = (rows | rows >> 1) & 0x3333_3333;
    rows = (rows | rows >> 2) & 0x0f0f_0f0f;
    rows = (rows | rows >> 4) & 0x00ff_00ff;
    let (low, high) = (rows | rows >> 8).split();
    low.narrow(high)
}

impl<S: Simd> BitAnd for Bits<S> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self { a: self.a & other.a, b: self.b & other.b, c: self.c & other.c, d: self.d & other.d }
    }
}

impl<S: Simd> BitOr for Bits<S> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self { a: self.a | other.a, b: self.b | other.b, c: self.c | other.c, d: self.d | other.d }
    }
}

impl<S: Simd> Not for Bits<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self { a: !self.a, b: !self.b, c: !self.c, d: !self.d }
    }
}

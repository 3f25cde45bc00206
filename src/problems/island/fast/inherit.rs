//! Labels for the runs of one word: a head takes a new one, and any other run the one above its
//! anchor.

use std::hint::select_unpredictable;

use fearless_simd::{mask8x64, prelude::*, u8x64, u64x8};

use super::seam::Seam;
use crate::grid::{count_through, ones};

/// Up to this many runs, a loop over them costs less than vectors do.
const FEW_RUNS: u32 = 8;
/// Vectors label runs in batches, so that the number of rounds is mostly the same, and predicted.
const BATCH: usize = 16;
/// Where the labels for heads start in a [`Pool`].
const FIRST_HEAD: u8 = 128;

/// Room for all the labels that a word can take, so that any byte is a place in it.
pub type Pool = [u32; 256];

/// The labels that the runs of a word choose from.
pub struct Sources<'a> {
    /// The run that comes into the word above, then those that start in it.
    pub above: &'a [u32; 65],
    pub heads: &'a [u32; 64],
}

/// Writes a label for each anchor to the start of `below`, and anything after them.
#[inline(always)]
pub fn inherit<S: Simd>(
    simd: S,
    seam: Seam,
    sources: Sources,
    pool: &mut Pool,
    below: &mut [u32; 64],
) {
    if seam.anchors.count_ones() <= FEW_RUNS {
        one_by_one(seam, sources, below);
    } else {
        in_batches(simd, seam, sources, pool, below);
    }
}

#[inline(always)]
fn one_by_one(seam: Seam, sources: Sources, below: &mut [u32; 64]) {
    let mut heads_taken = 0;
    for (label, col) in below.iter_mut().zip(ones(seam.anchors)) {
        let is_head = seam.changed >> col & 1 == 1;
        let inherited = sources.above[count_through(seam.starts_above, col)];
        *label = select_unpredictable(is_head, sources.heads[heads_taken % 64], inherited);
        heads_taken += usize::from(is_head);
    }
}

/// Works out for all 64 columns where in the pool an anchor there would find its label, and then
/// keeps the columns that are anchors.
#[inline(always)]
fn in_batches<S: Simd>(
    simd: S,
    seam: Seam,
    sources: Sources,
    pool: &mut Pool,
    below: &mut [u32; 64],
) {
    pool[0] = sources.above[0];
    pool[1..=64].copy_from_slice(&sources.above[1..]);
    pool[FIRST_HEAD.into()..][..64].copy_from_slice(sources.heads);
    let as_head = counts_through(simd, seam.heads()) + (FIRST_HEAD - 1);
    let as_heir = counts_through(simd, seam.starts_above);
    let places = mask8x64::from_bitmask(simd, seam.changed).select(as_head, as_heir);

    let mut anchors = seam.anchors;
    for labels in below.chunks_exact_mut(BATCH) {
        for label in labels {
            let place = places.as_array()[anchors.trailing_zeros() as usize % 64];
            *label = pool[usize::from(place)];
            anchors &= anchors.wrapping_sub(1);
        }
        if anchors == 0 {
            break;
        }
    }
}

/// [`count_through`] for every column. Each lane sums up eight of them, starting from the count of
/// the lanes before it.
#[inline(always)]
fn counts_through<S: Simd>(simd: S, bits: u64) -> u8x64<S> {
    let earlier_lanes = u64x8::from_fn(simd, |lane| (1 << (8 * lane)) - 1);
    let flags =
        mask8x64::from_bitmask(simd, bits).select(u8x64::splat(simd, 1), u8x64::splat(simd, 0));
    let mut counts = flags.bitcast::<u64x8<S>>() + (earlier_lanes & bits).count_ones();
    counts += counts << 8;
    counts += counts << 16;
    counts += counts << 32;
    counts.bitcast()
}

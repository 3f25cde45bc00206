//! Labels for the runs of one word: a head takes a new one, and any other run the one above its
//! anchor.

use fearless_simd::{mask8x64, prelude::*, u8x64, u64x8};

use super::seam::Seam;

/// Up to this many heads, labelling them apart costs less than vectors do.
const FEW_HEADS: usize = 6;
/// Runs are labelled in batches, so that the number of rounds is mostly the same, and predicted.
const BATCH: usize = 8;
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
    below: &mut [u32; 65],
) {
    if seam.heads().count_ones() as usize <= FEW_HEADS {
        by_counting(seam, sources, below);
    } else {
        by_vectors(simd, seam, sources, pool, below);
    }
}

/// Gives every run the label above its anchor, and then corrects those of the heads.
#[inline(always)]
fn by_counting(seam: Seam, sources: Sources, below: &mut [u32; 65]) {
    label_each(seam.anchors, below, |anchors| {
        let through_anchor = anchors ^ anchors.wrapping_sub(1);
        sources.above[(seam.starts_above & through_anchor).count_ones() as usize]
    });
    let mut heads = seam.heads();
    if heads == 0 {
        return;
    }
    // Past the last head, this writes just past the last run.
    for &label in &sources.heads[..FEW_HEADS] {
        let before_head = !heads & heads.wrapping_sub(1);
        below[(seam.anchors & before_head).count_ones() as usize] = label;
        heads &= heads.wrapping_sub(1);
    }
}

/// Works out for all 64 columns where in the pool an anchor there would find its label.
#[inline(always)]
fn by_vectors<S: Simd>(
    simd: S,
    seam: Seam,
    sources: Sources,
    pool: &mut Pool,
    below: &mut [u32; 65],
) {
    pool[0] = sources.above[0];
    pool[1..=64].copy_from_slice(&sources.above[1..]);
    pool[FIRST_HEAD.into()..][..64].copy_from_slice(sources.heads);
    let as_head = counts_through(simd, seam.heads()) + (FIRST_HEAD - 1);
    let as_heir = counts_through(simd, seam.starts_above);
    let places = mask8x64::from_bitmask(simd, seam.changed).select(as_head, as_heir);
    label_each(seam.anchors, below, |anchors| {
        pool[usize::from(places.as_array()[anchors.trailing_zeros() as usize % 64])]
    });
}

/// Asks for the label of the lowest of the anchors that are left, until none is.
#[inline(always)]
fn label_each(mut anchors: u64, below: &mut [u32; 65], label_of: impl Fn(u64) -> u32) {
    for labels in below.as_chunks_mut::<BATCH>().0 {
        for label in labels {
            *label = label_of(anchors);
            anchors &= anchors.wrapping_sub(1);
        }
        if anchors == 0 {
            break;
        }
    }
}

/// For every column, the number of set bits there or below. Each lane sums up eight of them,
/// starting from the count of the lanes before it.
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

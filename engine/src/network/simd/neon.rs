//! The arithmetic of [`super::plain`] in NEON: a block is two registers.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{Block, LANES};

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn add(left: Block, right: Block) -> Block {
    let (left, right) = (vectors(left), vectors(right));
    block([vaddq_s16(left[0], right[0]), vaddq_s16(left[1], right[1])])
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn subtract(left: Block, right: Block) -> Block {
    let (left, right) = (vectors(left), vectors(right));
    block([vsubq_s16(left[0], right[0]), vsubq_s16(left[1], right[1])])
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn clamp(lanes: Block, ceiling: i16) -> Block {
    let (zero, ceiling) = (vdupq_n_s16(0), vdupq_n_s16(ceiling));
    block(vectors(lanes).map(|half| vminq_s16(vmaxq_s16(half, zero), ceiling)))
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn scale(lanes: Block, fractions: Block) -> Block {
    let (lanes, fractions) = (vectors(lanes), vectors(fractions));
    block([
        vqrdmulhq_s16(lanes[0], fractions[0]),
        vqrdmulhq_s16(lanes[1], fractions[1]),
    ])
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn accumulate(totals: [i32; LANES], lanes: Block) -> [i32; LANES] {
    let [low, high] = vectors(lanes);
    // SAFETY: both types have the same size, and any bits are a value of either.
    let totals: [int32x4_t; 4] = unsafe { transmute(totals) };
    let sums = [
        vaddw_s16(totals[0], vget_low_s16(low)),
        vaddw_high_s16(totals[1], low),
        vaddw_s16(totals[2], vget_low_s16(high)),
        vaddw_high_s16(totals[3], high),
    ];
    // SAFETY: as above.
    unsafe { transmute(sums) }
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn dot(left: [Block; 2], right: [Block; 2]) -> i32 {
    let (mut low, mut high) = (vdupq_n_s32(0), vdupq_n_s32(0));
    for (left, right) in left.into_iter().zip(right) {
        for (left, right) in vectors(left).into_iter().zip(vectors(right)) {
            low = vmlal_s16(low, vget_low_s16(left), vget_low_s16(right));
            high = vmlal_high_s16(high, left, right);
        }
    }
    vaddvq_s32(vaddq_s32(low, high))
}

#[inline(always)]
fn vectors(block: Block) -> [int16x8_t; 2] {
    // SAFETY: both types have the same size, and any bits are a value of either.
    unsafe { transmute(block) }
}

#[inline(always)]
fn block(vectors: [int16x8_t; 2]) -> Block {
    // SAFETY: as above.
    unsafe { transmute(vectors) }
}

//! The arithmetic of [`super::plain`] in AVX2: a block is one register.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Block, LANES};

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn add(left: Block, right: Block) -> Block {
    block(_mm256_add_epi16(vector(left), vector(right)))
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn subtract(left: Block, right: Block) -> Block {
    block(_mm256_sub_epi16(vector(left), vector(right)))
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn clamp(lanes: Block, ceiling: i16) -> Block {
    let positive = _mm256_max_epi16(vector(lanes), _mm256_setzero_si256());
    block(_mm256_min_epi16(positive, _mm256_set1_epi16(ceiling)))
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn scale(lanes: Block, fractions: Block) -> Block {
    block(_mm256_mulhrs_epi16(vector(lanes), vector(fractions)))
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn accumulate(totals: [i32; LANES], lanes: Block) -> [i32; LANES] {
    let low = _mm256_cvtepi16_epi32(_mm256_castsi256_si128(vector(lanes)));
    let high = _mm256_cvtepi16_epi32(_mm256_extracti128_si256::<1>(vector(lanes)));
    // SAFETY: both types have the same size, and any bits are a value of either.
    let totals: [__m256i; 2] = unsafe { transmute(totals) };
    let sums = [
        _mm256_add_epi32(totals[0], low),
        _mm256_add_epi32(totals[1], high),
    ];
    // SAFETY: as above.
    unsafe { transmute(sums) }
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn dot(left: [Block; 2], right: [Block; 2]) -> i32 {
    let eight = _mm256_add_epi32(
        _mm256_madd_epi16(vector(left[0]), vector(right[0])),
        _mm256_madd_epi16(vector(left[1]), vector(right[1])),
    );
    let four = _mm_add_epi32(
        _mm256_castsi256_si128(eight),
        _mm256_extracti128_si256::<1>(eight),
    );
    let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
}

#[inline(always)]
fn vector(block: Block) -> __m256i {
    // SAFETY: both types have the same size, and any bits are a value of either.
    unsafe { transmute(block) }
}

#[inline(always)]
fn block(vector: __m256i) -> Block {
    // SAFETY: as above.
    unsafe { transmute(vector) }
}

//! The arithmetic lane by lane: its definition, and what runs where no vectors are known.

use std::array::from_fn;

use super::{Block, LANES};

#[inline]
pub(super) fn add(left: Block, right: Block) -> Block {
    from_fn(|lane| left[lane].wrapping_add(right[lane]))
}

#[inline]
pub(super) fn subtract(left: Block, right: Block) -> Block {
    from_fn(|lane| left[lane].wrapping_sub(right[lane]))
}

#[inline]
pub(super) fn clamp(lanes: Block, ceiling: i16) -> Block {
    lanes.map(|lane| lane.max(0).min(ceiling))
}

#[inline]
pub(super) fn scale(lanes: Block, fractions: Block) -> Block {
    from_fn(|lane| ((i32::from(lanes[lane]) * i32::from(fractions[lane]) + (1 << 14)) >> 15) as i16)
}

#[inline]
pub(super) fn accumulate(totals: [i32; LANES], lanes: Block) -> [i32; LANES] {
    from_fn(|lane| totals[lane].wrapping_add(lanes[lane].into()))
}

#[inline]
pub(super) fn dot(left: [Block; 2], right: [Block; 2]) -> i32 {
    let pairs = left.as_flattened().iter().zip(right.as_flattened());
    let products = pairs.map(|(&left, &right)| i32::from(left) * i32::from(right));
    products.fold(0, i32::wrapping_add)
}

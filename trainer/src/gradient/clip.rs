//! The activation of a point's channels, forwards and backwards.

use wuzi_engine::training::CEILING;

#[inline(always)]
pub(super) fn clip<const N: usize>(mut channels: [f32; N]) -> [f32; N] {
    for channel in &mut channels {
        *channel = channel.clamp(0.0, CEILING);
    }
    channels
}

/// The part of a gradient that passes back through clipping `input` to between 0 and `ceiling`.
#[inline(always)]
pub(super) fn through_clip<const N: usize>(
    gradient: &[f32; N],
    input: &[f32; N],
    ceiling: f32,
) -> [f32; N] {
    let mut passed = *gradient;
    for (passed, &input) in passed.iter_mut().zip(input) {
        *passed = if (input > 0.0) & (input < ceiling) {
            *passed
        } else {
            0.0
        };
    }
    passed
}

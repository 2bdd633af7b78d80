//! Weights to play the first games with.

use crate::board::{COLOURS, Lines, Ruleset};
use crate::network::features::grade_feature;
use crate::network::weights::Weights;

/// What a line is worth to a colour, by its most stones in a stretch of five.
const WORTH: [f32; 5] = [0.0, 0.1, 0.5, 1.2, 2.0];
/// How much more the lines of the side to move count.
const INITIATIVE: f32 = 1.3;

/// Weights that only count stones in lines, which is enough to play the first games.
pub fn counting_weights() -> Weights {
    let mut weights = Weights::zero();
    for pattern in &Lines::of(Ruleset::Freestyle).patterns {
        for sight in COLOURS.map(|colour| pattern[colour as usize]) {
            let worth = WORTH[usize::from(sight.stones)] * (1.0 + f32::from(sight.ways)) / 2.0;
            weights.value_lines[grade_feature(0, sight)][0] = worth;
            weights.policy_lines[grade_feature(0, sight)][0] = worth;
            weights.policy_lines[grade_feature(1, sight)][1] = worth;
        }
    }
    // One unit for being ahead and one for being behind.
    let opponent = weights.hidden.len() / 2;
    weights.hidden[0][..2].copy_from_slice(&[INITIATIVE, -INITIATIVE]);
    weights.hidden[opponent][..2].copy_from_slice(&[-1.0, 1.0]);
    weights.output[..2].copy_from_slice(&[0.5, -0.5]);
    weights.emphasis_bias[..2].copy_from_slice(&[2.0 * INITIATIVE, 2.0]);
    weights
}

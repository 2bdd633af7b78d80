//! The ratings of a position's moves, and their gradient.

use wuzi_engine::training::{
    CEILING, CELLS, HIDDEN, Inputs, POLICY, RINGS, SIGNALS, add_scaled, affine, dot,
};

use super::clip::{clip, through_clip};
use super::{POLICY_SHARE, Pass};
use crate::sample::Sample;

/// The channels of a point that take in signals, or those that it sends.
pub(super) type Half = [f32; SIGNALS];

/// What the backward pass needs to know of a candidate.
pub(super) struct Move {
    /// Its first half of channels, before the clip.
    received: Half,
    /// The sum of the signals in each ring.
    rings: [Half; RINGS.len()],
    /// Its rating, then its chance, and at last that chance's error.
    output: f32,
}

impl Pass<'_> {
    /// Returns the policy's part of the hidden layer's gradient.
    #[inline(always)]
    pub(super) fn learn_policy(
        &mut self,
        sample: &Sample,
        hidden: &[f32; HIDDEN],
    ) -> [f32; HIDDEN] {
        let mut to_hidden = [0.0; HIDDEN];
        if sample.policy.is_empty() {
            return to_hidden;
        }
        let weights = self.weights;
        let emphasis = affine(&weights.emphasis_bias, &weights.emphasis, hidden);
        self.send(&sample.inputs);
        self.rate(&sample.inputs, &halves(emphasis));
        soft_max(&mut self.moves);
        for &(index, target) in &sample.policy {
            let chance = &mut self.moves[index].output;
            self.losses.policy -= f64::from(target * chance.max(f32::MIN_POSITIVE).ln());
            *chance -= target;
        }
        self.losses.policies += 1;

        let to_emphasis = self.unrate(&sample.inputs, &halves(emphasis));
        self.unsend(&sample.inputs);
        add_scaled(&mut self.gradient.emphasis_bias, &to_emphasis, 1.0);
        for (unit, to_unit) in to_hidden.iter_mut().enumerate() {
            add_scaled(
                &mut self.gradient.emphasis[unit],
                &to_emphasis,
                hidden[unit],
            );
            *to_unit = dot(&weights.emphasis[unit], &to_emphasis) * POLICY_SHARE;
        }
        to_hidden
    }

    #[inline(always)]
    fn send(&mut self, inputs: &Inputs) {
        self.senders.clear();
        for spot in &inputs.senders {
            let mut sum = [0.0; POLICY];
            for pattern in spot.patterns {
                let rows = &self.rows[usize::from(pattern)];
                add_scaled(&mut sum, &rows.policy[inputs.to_move as usize], 1.0);
            }
            self.senders.push(halves(sum));
            self.signals[cell(spot.cell, 0)] = clip(halves(sum)[1]);
            self.to_signals[cell(spot.cell, 0)] = Half::default();
        }
    }

    #[inline(always)]
    fn rate(&mut self, inputs: &Inputs, emphasis: &[Half; 2]) {
        self.moves.clear();
        let spots = inputs.senders.iter().zip(&self.senders);
        for (candidate, (spot, sums)) in inputs.candidates.iter().zip(spots) {
            let (mut received, mut rings) = (sums[0], [Half::default(); RINGS.len()]);
            for (rows, relation) in self
                .weights
                .policy_relations
                .iter()
                .zip(candidate.relations)
            {
                add_scaled(&mut received, &rows[usize::from(relation)], 1.0);
            }
            for (index, ring) in rings.iter_mut().enumerate() {
                for offset in RINGS[index] {
                    add_scaled(ring, &self.signals[cell(spot.cell, offset)], 1.0);
                }
                add_scaled(
                    &mut received,
                    &multiply(*ring, &self.weights.kernel[index]),
                    1.0,
                );
            }
            self.moves.push(Move {
                received,
                rings,
                output: dot(&clip(received), &emphasis[0]) + dot(&clip(sums[1]), &emphasis[1]),
            });
        }
    }

    /// Returns the gradient of the emphasis.
    #[inline(always)]
    fn unrate(&mut self, inputs: &Inputs, emphasis: &[Half; 2]) -> [f32; POLICY] {
        let mut to_emphasis = [Half::default(); 2];
        let spots = inputs.senders.iter().zip(&self.moves);
        for (candidate, (spot, rated)) in inputs.candidates.iter().zip(spots) {
            let (own, error) = (cell(spot.cell, 0), rated.output);
            add_scaled(&mut to_emphasis[0], &clip(rated.received), error);
            add_scaled(&mut to_emphasis[1], &self.signals[own], error);
            add_scaled(&mut self.to_signals[own], &emphasis[1], error);
            let to_received = through_clip(&emphasis[0], &rated.received, CEILING);
            let to_relations = self.gradient.policy_relations.iter_mut();
            for (rows, relation) in to_relations.zip(candidate.relations) {
                add_scaled(&mut rows[usize::from(relation)], &to_received, error);
            }
            for pattern in spot.patterns {
                let to_rows = &mut self.to_rows[usize::from(pattern)];
                let (to_halves, _) = to_rows.policy[inputs.to_move as usize].as_chunks_mut();
                add_scaled(&mut to_halves[0], &to_received, error);
            }
            for (index, ring) in rated.rings.iter().enumerate() {
                add_scaled(
                    &mut self.gradient.kernel[index],
                    &multiply(to_received, ring),
                    error,
                );
                let to_ring = multiply(to_received, &self.weights.kernel[index]);
                for offset in RINGS[index] {
                    add_scaled(
                        &mut self.to_signals[cell(spot.cell, offset)],
                        &to_ring,
                        error,
                    );
                }
            }
        }
        let mut joined = [0.0; POLICY];
        joined.copy_from_slice(to_emphasis.as_flattened());
        joined
    }

    #[inline(always)]
    fn unsend(&mut self, inputs: &Inputs) {
        for (spot, sums) in inputs.senders.iter().zip(&self.senders) {
            let to_sum = through_clip(&self.to_signals[cell(spot.cell, 0)], &sums[1], CEILING);
            for pattern in spot.patterns {
                let to_rows = &mut self.to_rows[usize::from(pattern)];
                let (to_halves, _) = to_rows.policy[inputs.to_move as usize].as_chunks_mut();
                add_scaled(&mut to_halves[1], &to_sum, 1.0);
            }
            self.signals[cell(spot.cell, 0)] = Half::default();
        }
    }
}

#[inline(always)]
fn cell(from: u16, offset: i32) -> usize {
    (i32::from(from) + offset) as usize % CELLS
}

#[inline(always)]
fn halves(channels: [f32; POLICY]) -> [Half; 2] {
    let (halves, _) = channels.as_chunks();
    [halves[0], halves[1]]
}

#[inline(always)]
fn multiply(mut left: Half, right: &Half) -> Half {
    for (left, right) in left.iter_mut().zip(right) {
        *left *= right;
    }
    left
}

/// Turns the moves' ratings into chances.
#[inline(always)]
fn soft_max(moves: &mut [Move]) {
    /// Keeps chances clear of subnormal numbers, which are slow.
    const WIDEST_GAP: f32 = 25.0;
    let highest = moves
        .iter()
        .fold(f32::MIN, |highest, rated| highest.max(rated.output));
    let mut total = 0.0;
    for rated in moves.iter_mut() {
        rated.output = (rated.output - highest).max(-WIDEST_GAP).exp();
        total += rated.output;
    }
    moves.iter_mut().for_each(|rated| rated.output /= total);
}

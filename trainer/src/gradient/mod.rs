//! The network in floating point, forwards and backwards.
//!
//! A name such as `to_hidden` is the gradient of the loss with respect to `hidden`.

mod clip;
mod policy;
mod pool;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::AddAssign;

use wuzi_engine::training::{
    CELLS, HIDDEN, Instructions, POLICY, POOLING, Pattern, VALUE, Weights, add_scaled, affine, dot,
    patterns,
};

use crate::sample::Sample;
use clip::through_clip;
use policy::Half;
use pool::Channels;

/// How much the policy's errors count in the layers that it shares with the value.
const POLICY_SHARE: f32 = 0.1;

/// The gradient of the losses on `batch`, and those losses.
pub(crate) fn gradient(weights: &Weights, batch: &[Sample]) -> (Weights, Losses) {
    let mut samples: Vec<&Sample> = batch.iter().collect();
    samples.sort_by_key(|sample| sample.inputs.rule);
    let mut pass = Pass::new(weights);
    for samples in samples.chunk_by(|one, other| one.inputs.rule == other.inputs.rule) {
        let patterns = patterns(samples[0].inputs.rule);
        Instructions::best().run(
            #[inline(always)]
            |_| {
                pass.sum_rows(patterns);
                for sample in samples {
                    pass.learn(sample);
                }
                pass.share_out_rows(patterns);
            },
        );
    }
    (pass.gradient, pass.losses)
}

/// Cross-entropies, summed over samples.
#[derive(Clone, Copy, Default)]
pub(crate) struct Losses {
    value: f64,
    pub(crate) values: u64,
    policy: f64,
    policies: u64,
}

impl AddAssign for Losses {
    fn add_assign(&mut self, other: Self) {
        self.value += other.value;
        self.values += other.values;
        self.policy += other.policy;
        self.policies += other.policies;
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.value / self.values as f64;
        let policy = self.policy / self.policies as f64;
        write!(out, "value loss {value:.4}, policy loss {policy:.4}")
    }
}

/// The rows of one pattern by colour, or their gradient.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Rows {
    value: Channels,
    policy: [[f32; POLICY]; 2],
}

/// The work on one batch.
struct Pass<'a> {
    weights: &'a Weights,
    gradient: Weights,
    losses: Losses,
    /// By pattern, under the rule of the current sample.
    rows: Vec<Rows>,
    to_rows: Vec<Rows>,
    /// The unclipped channels of the current sample's points.
    points: Vec<Channels>,
    /// The unclipped policy channels of its senders.
    senders: Vec<[Half; 2]>,
    /// By cell; all zero between two samples.
    signals: Box<[Half; CELLS]>,
    /// By cell; meaningless where there is no sender.
    to_signals: Box<[Half; CELLS]>,
    moves: Vec<policy::Move>,
}

impl<'a> Pass<'a> {
    fn new(weights: &'a Weights) -> Self {
        Self {
            weights,
            gradient: Weights::zero(),
            losses: Losses::default(),
            rows: Vec::new(),
            to_rows: Vec::new(),
            points: Vec::new(),
            senders: Vec::new(),
            signals: Box::new([Half::default(); CELLS]),
            to_signals: Box::new([Half::default(); CELLS]),
            moves: Vec::new(),
        }
    }

    #[inline(always)]
    fn learn(&mut self, sample: &Sample) {
        let (weights, context) = (self.weights, sample.inputs.context);
        // Between black's channels first and the mover's first, in either direction.
        let mover = sample.inputs.to_move as usize;
        let turn = |channels: Channels| [channels[mover], channels[1 - mover]];
        let inputs = turn(self.pool(&sample.inputs));
        let inputs = inputs.as_flattened();
        let mut hidden = affine(&weights.hidden_bias[context], &weights.hidden, inputs);
        for unit in &mut hidden {
            *unit = unit.max(0.0);
        }
        let log_odds = dot(&hidden, &weights.output);
        let error = 1.0 / (1.0 + (-log_odds).exp()) - sample.value;
        self.losses.value += f64::from(
            log_odds.max(0.0) - log_odds * sample.value + (-log_odds.abs()).exp().ln_1p(),
        );
        self.losses.values += 1;

        add_scaled(&mut self.gradient.output, &hidden, error);
        let mut to_hidden: [f32; HIDDEN] = self.learn_policy(sample, &hidden);
        add_scaled(&mut to_hidden, &weights.output, error);
        let to_hidden = through_clip(&to_hidden, &hidden, f32::INFINITY);
        add_scaled(&mut self.gradient.hidden_bias[context], &to_hidden, 1.0);
        let mut to_totals = [[0.0; VALUE]; 2];
        for (input, to_total) in to_totals.as_flattened_mut().iter_mut().enumerate() {
            add_scaled(&mut self.gradient.hidden[input], &to_hidden, inputs[input]);
            *to_total = dot(&weights.hidden[input], &to_hidden) * POOLING;
        }
        self.unpool(&sample.inputs, &turn(to_totals));
    }

    /// Makes each pattern's rows from those of its features.
    #[inline(always)]
    fn sum_rows(&mut self, patterns: &[Pattern]) {
        self.rows.clear();
        for pattern in patterns {
            let (mut rows, counts) = (Rows::default(), f32::from(pattern.has_stones));
            for (side, features) in pattern.features.iter().enumerate() {
                for feature in features.iter().copied().map(usize::from) {
                    let value = &self.weights.value_lines[feature];
                    add_scaled(&mut rows.value[side], value, counts);
                    let policy = &self.weights.policy_lines[feature];
                    add_scaled(&mut rows.policy[side], policy, 1.0);
                }
            }
            self.rows.push(rows);
        }
        self.to_rows.clear();
        self.to_rows.resize(patterns.len(), Rows::default());
    }

    /// Hands each pattern's gradient on to the features that it is the sum of.
    #[inline(always)]
    fn share_out_rows(&mut self, patterns: &[Pattern]) {
        for (pattern, to_rows) in patterns.iter().zip(&self.to_rows) {
            let counts = f32::from(pattern.has_stones);
            for (side, features) in pattern.features.iter().enumerate() {
                for feature in features.iter().copied().map(usize::from) {
                    let value = &mut self.gradient.value_lines[feature];
                    add_scaled(value, &to_rows.value[side], counts);
                    let policy = &mut self.gradient.policy_lines[feature];
                    add_scaled(policy, &to_rows.policy[side], 1.0);
                }
            }
        }
    }
}

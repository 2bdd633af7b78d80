//! The learnt evaluation: who stands better (the value) and which moves deserve a look (the policy).
//!
//! Each empty point adds up a row of weights for each of its four lines and clips the sum. The
//! value is a small layer over the total of all points, which a move changes in at most 41 of them.
//! For the policy a point also hears 16 neighbours, and its channels are weighed by what the value's
//! layer finds urgent.

mod accumulator;
mod evaluator;
pub(crate) mod features;
pub(crate) mod floats;
mod policy;
pub(crate) mod simd;
pub(crate) mod weights;

use std::sync::{Arc, LazyLock, OnceLock};

use wuzi_rules::Colour;

use accumulator::CHANNELS;
pub(crate) use evaluator::Evaluator;
use features::{RELATIONS, RINGS, has_stones, line_features};
pub(crate) use policy::BIT;
use weights::{CEILING, POLICY, SIGNALS, VALUE, Weights};

use crate::board::{COLOURS, Lines, Ruleset, Sight};

/// The integer that stands for 1 in a point's channels.
const ONE: f32 = 128.0;
/// The integer that stands for the [`CEILING`].
const CLIP: i16 = (CEILING * ONE) as i16;

/// Weights in the form that the search reads.
pub(crate) struct Network {
    weights: Weights,
    value_bias: Row<CHANNELS>,
    kernel: [Row<SIGNALS>; RINGS.len()],
    relations: [[Row<SIGNALS>; RELATIONS]; 2],
    tables: [OnceLock<Tables>; Ruleset::COUNT],
}

/// Channels as integers, aligned for vector loads.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Row<const N: usize>([i16; N]);

/// A row for each pattern of one ruleset.
struct Tables {
    value: Vec<Row<CHANNELS>>,
    /// By the colour to move.
    policy: [Vec<PolicyRow>; 2],
}

/// One cache line.
#[repr(align(64))]
struct PolicyRow([i16; POLICY]);

impl Network {
    /// The network that ships with the engine.
    pub(crate) fn built_in() -> Arc<Self> {
        static NETWORK: LazyLock<Arc<Network>> =
            LazyLock::new(|| Arc::new(Network::new(Weights::built_in())));
        Arc::clone(&NETWORK)
    }

    pub(crate) fn new(weights: Weights) -> Self {
        Self {
            value_bias: value_row([weights.value_bias; 2]),
            kernel: weights.kernel.map(policy::quantise_kernel),
            relations: weights
                .policy_relations
                .map(|rows| rows.map(|row| Row(row.map(quantise)))),
            tables: Default::default(),
            weights,
        }
    }

    /// Builds now what the first search under `ruleset` would have to.
    pub(crate) fn prepare(&self, ruleset: Ruleset) {
        self.tables(ruleset);
    }

    #[inline(always)]
    fn tables(&self, ruleset: Ruleset) -> &Tables {
        self.tables[ruleset as usize].get_or_init(|| Tables::new(&self.weights, ruleset))
    }
}

impl Tables {
    fn new(weights: &Weights, ruleset: Ruleset) -> Self {
        let patterns = &Lines::of(ruleset).patterns;
        let value = |&pattern: &[Sight; 2]| {
            if has_stones(pattern) {
                COLOURS.map(|viewer| line_row(&weights.value_lines, ruleset, pattern, viewer))
            } else {
                [[0.0; VALUE]; 2]
            }
        };
        let policy = |viewer| {
            let row = |&pattern| line_row(&weights.policy_lines, ruleset, pattern, viewer);
            let rows = patterns.iter().map(row);
            rows.map(|row| PolicyRow(row.map(quantise))).collect()
        };
        Self {
            value: patterns.iter().map(value).map(value_row).collect(),
            policy: COLOURS.map(policy),
        }
    }
}

fn value_row(sides: [[f32; VALUE]; 2]) -> Row<CHANNELS> {
    Row(std::array::from_fn(|lane| {
        quantise(sides.as_flattened()[lane])
    }))
}

/// The sum of the rows that a pattern selects.
fn line_row<const N: usize>(
    rows: &[[f32; N]],
    ruleset: Ruleset,
    pattern: [Sight; 2],
    viewer: Colour,
) -> [f32; N] {
    let mut sum = [0.0; N];
    line_features(ruleset, pattern, viewer)
        .for_each(|feature| floats::add_scaled(&mut sum, &rows[feature], 1.0));
    sum
}

fn quantise(weight: f32) -> i16 {
    (weight * ONE + 0.5_f32.copysign(weight)) as i16
}

//! The network's learnt numbers, and their file: little-endian floats in the order of the fields.

use super::features::{CONTEXTS, FEATURES, RELATIONS, RINGS};

/// Channels of a point's value features, from one colour's side.
pub const VALUE: usize = 24;
/// Units of the layer that sees the whole board.
pub const HIDDEN: usize = 32;
/// Channels that a point sends to its neighbours.
pub const SIGNALS: usize = 16;
/// Channels of a point's policy features: as many that take in signals, and then its own signals.
pub const POLICY: usize = 2 * SIGNALS;
/// The most that a point's channel can be.
pub const CEILING: f32 = 6.0;
/// The most that a weight of the kernel can be, either way, so that its sum fits in 16 bits.
pub const KERNEL_LIMIT: f32 = 2.0;
/// What a point's channel counts for in the sum over the board.
pub const POOLING: f32 = 0.125;

/// All that the trainer learns.
#[derive(Clone, PartialEq)]
pub struct Weights {
    /// By feature of a line.
    pub value_lines: Vec<[f32; VALUE]>,
    /// What a point's channels start from.
    pub value_bias: [f32; VALUE],
    /// From the mover's channels and then the opponent's.
    pub hidden: [[f32; HIDDEN]; 2 * VALUE],
    /// By the kind of game.
    pub hidden_bias: [[f32; HIDDEN]; CONTEXTS],
    /// From the hidden layer to the log-odds of winning.
    pub output: [f32; HIDDEN],
    /// By feature of a line.
    pub policy_lines: Vec<[f32; POLICY]>,
    /// What the signals from each ring of neighbours count for.
    pub kernel: [[f32; SIGNALS]; RINGS.len()],
    /// For the last stone and the one before it.
    pub policy_relations: [[[f32; SIGNALS]; RELATIONS]; 2],
    /// From the hidden layer to what each policy channel is worth in this position.
    pub emphasis: [[f32; POLICY]; HIDDEN],
    /// What each policy channel is worth in any position.
    pub emphasis_bias: [f32; POLICY],
}

impl Weights {
    /// The weights that ship with the engine.
    pub fn built_in() -> Self {
        Self::from_bytes(include_bytes!("../../weights.bin"))
            .expect("the built-in weights fit the network")
    }

    /// Every weight at zero.
    pub fn zero() -> Self {
        Self {
            value_lines: vec![[0.0; VALUE]; FEATURES],
            value_bias: [0.0; VALUE],
            hidden: [[0.0; HIDDEN]; 2 * VALUE],
            hidden_bias: [[0.0; HIDDEN]; CONTEXTS],
            output: [0.0; HIDDEN],
            policy_lines: vec![[0.0; POLICY]; FEATURES],
            kernel: [[0.0; SIGNALS]; RINGS.len()],
            policy_relations: [[[0.0; SIGNALS]; RELATIONS]; 2],
            emphasis: [[0.0; POLICY]; HIDDEN],
            emphasis_bias: [0.0; POLICY],
        }
    }

    /// `None` if the file is for a network of another shape.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut weights = Self::zero();
        let (numbers, rest) = bytes.as_chunks();
        let mut numbers = numbers.iter();
        for weight in weights.tensors().into_iter().flatten() {
            *weight = f32::from_le_bytes(*numbers.next()?);
        }
        (numbers.next().is_none() && rest.is_empty()).then_some(weights)
    }

    /// The contents of a weights file.
    pub fn into_bytes(mut self) -> Vec<u8> {
        let weights = self.tensors().into_iter().flatten();
        weights.flat_map(|weight| weight.to_le_bytes()).collect()
    }

    /// Each field as a flat list.
    pub fn tensors(&mut self) -> [&mut [f32]; 10] {
        [
            self.value_lines.as_flattened_mut(),
            &mut self.value_bias,
            self.hidden.as_flattened_mut(),
            self.hidden_bias.as_flattened_mut(),
            &mut self.output,
            self.policy_lines.as_flattened_mut(),
            self.kernel.as_flattened_mut(),
            self.policy_relations.as_flattened_mut().as_flattened_mut(),
            self.emphasis.as_flattened_mut(),
            &mut self.emphasis_bias,
        ]
    }
}

//! The AdamW optimiser.

use wuzi_engine::training::{KERNEL_LIMIT, Weights};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MOMENTUM: f32 = 0.995;
/// Also damps the steps of features so rare that their gradient is mostly noise.
const EPSILON: f32 = 0.02;
const WEIGHT_DECAY: f32 = 0.02;
/// Added to a running mean, it keeps one of zeros clear of subnormal numbers, which are slow.
const TINY: f32 = 1e-15;

pub(crate) struct Adam {
    mean: Weights,
    variance: Weights,
    steps: i32,
}

impl Adam {
    pub(crate) fn new() -> Self {
        Self {
            mean: Weights::zero(),
            variance: Weights::zero(),
            steps: 0,
        }
    }

    /// Moves `weights` against `gradient`, which is a sum over a batch.
    pub(crate) fn step(&mut self, weights: &mut Weights, mut gradient: Weights, rate: f32) {
        self.steps += 1;
        let mean_scale = 1.0 / (1.0 - MOMENTUM.powi(self.steps));
        let variance_scale = 1.0 / (1.0 - VARIANCE_MOMENTUM.powi(self.steps));
        let moments = self.mean.tensors().into_iter().zip(self.variance.tensors());
        for ((weights, slopes), (means, variances)) in weights
            .tensors()
            .into_iter()
            .zip(gradient.tensors())
            .zip(moments)
        {
            for ((weight, &slope), (mean, variance)) in weights
                .iter_mut()
                .zip(&*slopes)
                .zip(means.iter_mut().zip(variances))
            {
                *mean += (slope - *mean) * (1.0 - MOMENTUM) + TINY;
                *variance += (slope * slope - *variance) * (1.0 - VARIANCE_MOMENTUM) + TINY;
                let step = *mean * mean_scale / ((*variance * variance_scale).sqrt() + EPSILON);
                *weight -= rate * (step + WEIGHT_DECAY * *weight);
            }
        }
        for weight in weights.kernel.as_flattened_mut() {
            *weight = weight.clamp(-KERNEL_LIMIT, KERNEL_LIMIT);
        }
    }
}

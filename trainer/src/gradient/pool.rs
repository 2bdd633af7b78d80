//! From the points to the totals over the board, and back.

use wuzi_engine::training::{CEILING, Inputs, POOLING, VALUE, add_scaled};

use super::Pass;
use super::clip::{clip, through_clip};

/// From black's side and from white's.
pub(super) type Channels = [[f32; VALUE]; 2];

impl Pass<'_> {
    /// The hidden layer's inputs. A point with no stone in sight would add nothing to them.
    #[inline(always)]
    pub(super) fn pool(&mut self, inputs: &Inputs) -> Channels {
        let (bias, mut totals) = (self.weights.value_bias, Channels::default());
        self.points.clear();
        for patterns in &inputs.points {
            let mut sums = [bias; 2];
            for (side, (sum, total)) in sums.iter_mut().zip(&mut totals).enumerate() {
                for &pattern in patterns {
                    add_scaled(sum, &self.rows[usize::from(pattern)].value[side], 1.0);
                }
                add_scaled(total, &clip(*sum), POOLING);
            }
            self.points.push(sums);
        }
        for total in &mut totals {
            add_scaled(total, &clip(bias), -POOLING * inputs.points.len() as f32);
        }
        totals
    }

    #[inline(always)]
    pub(super) fn unpool(&mut self, inputs: &Inputs, to_totals: &Channels) {
        let mut to_bias = [0.0; VALUE];
        for to_total in to_totals {
            let to_bare = through_clip(to_total, &self.weights.value_bias, CEILING);
            add_scaled(&mut to_bias, &to_bare, -(inputs.points.len() as f32));
        }
        for (patterns, sums) in inputs.points.iter().zip(&self.points) {
            for (side, (sum, to_total)) in sums.iter().zip(to_totals).enumerate() {
                let to_sum = through_clip(to_total, sum, CEILING);
                add_scaled(&mut to_bias, &to_sum, 1.0);
                for &pattern in patterns {
                    let to_row = &mut self.to_rows[usize::from(pattern)].value[side];
                    add_scaled(to_row, &to_sum, 1.0);
                }
            }
        }
        add_scaled(&mut self.gradient.value_bias, &to_bias, 1.0);
    }
}

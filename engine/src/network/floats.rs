//! Arithmetic on short arrays of floats, in an order that the compiler can vectorise as it stands.

/// Adds `factor` times `row` to `sum`.
#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], row: &[f32; N], factor: f32) {
    let mut result = *sum;
    for lane in 0..N {
        result[lane] += row[lane] * factor;
    }
    *sum = result;
}

/// `bias` plus each of `rows` times its input.
#[inline(always)]
pub fn affine<const N: usize>(bias: &[f32; N], rows: &[[f32; N]], inputs: &[f32]) -> [f32; N] {
    // Two sums, so that an addition need not wait for the one before.
    let (mut even, mut odd) = (*bias, [0.0; N]);
    for (rows, inputs) in rows.chunks_exact(2).zip(inputs.chunks_exact(2)) {
        add_scaled(&mut even, &rows[0], inputs[0]);
        add_scaled(&mut odd, &rows[1], inputs[1]);
    }
    add_scaled(&mut even, &odd, 1.0);
    even
}

/// The dot product, summed in an order that vector instructions can follow.
#[inline(always)]
pub fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    const LANES: usize = 8;
    let mut sums = [0.0; LANES];
    for (left, right) in left.chunks_exact(LANES).zip(right.chunks_exact(LANES)) {
        for lane in 0..LANES {
            sums[lane] += left[lane] * right[lane];
        }
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}

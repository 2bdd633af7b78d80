//! Arithmetic on 16-bit channels, and the choice of vector instructions at run time.
//!
//! Left to vectorise the same loops, the compiler halves the speed of the search.
#![allow(
    unsafe_code,
    reason = "the search spends half of its time in the network"
)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "aarch64")]
mod neon;
mod plain;

/// The lanes that are worked on together. Every array here holds a whole number of these.
const LANES: usize = 16;
type Block = [i16; LANES];

/// An instruction set that this processor has. The results are the same with all of them.
#[derive(Clone, Copy, Debug)]
pub struct Instructions(Set);

#[derive(Clone, Copy, Debug)]
enum Set {
    Plain,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    /// The blocks of AVX2, with twice the registers and with wider vectors for floats.
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
}

/// Calls the function of this name that is written for the instruction set.
macro_rules! dispatch {
    ($instructions:ident.$function:ident($($argument:expr),*)) => {
        match $instructions.0 {
            Set::Plain => plain::$function($($argument),*),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: a set is only made by `available`, after a check of the processor.
            Set::Avx2 | Set::Avx512 => unsafe { avx2::$function($($argument),*) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: as above.
            Set::Neon => unsafe { neon::$function($($argument),*) },
        }
    };
}

impl Instructions {
    /// The fastest one.
    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self(Set::Plain))
    }

    /// All of them, slowest first.
    pub(crate) fn available() -> Vec<Self> {
        let sets = [
            (Set::Plain, true),
            #[cfg(target_arch = "x86_64")]
            (
                Set::Avx2,
                is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1"),
            ),
            #[cfg(target_arch = "x86_64")]
            (
                Set::Avx512,
                is_x86_feature_detected!("avx512bw")
                    && is_x86_feature_detected!("avx512vl")
                    && is_x86_feature_detected!("bmi1"),
            ),
            #[cfg(target_arch = "aarch64")]
            (Set::Neon, std::arch::is_aarch64_feature_detected!("neon")),
        ];
        let present = sets.into_iter().filter(|&(_, is_present)| is_present);
        present.map(|(set, _)| Self(set)).collect()
    }

    /// Runs `work` compiled for these instructions, and hands them to it as a constant, so that the
    /// choice is made once and not in each sum.
    ///
    /// Only code that is inlined into `work` gains, hence `#[inline(always)]` on all that it calls.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce(Self) -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1")]
        fn with_avx2<R>(work: impl FnOnce(Instructions) -> R) -> R {
            work(Instructions(Set::Avx2))
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx512bw,avx512vl,bmi1")]
        fn with_avx512<R>(work: impl FnOnce(Instructions) -> R) -> R {
            work(Instructions(Set::Avx512))
        }
        match self.0 {
            Set::Plain => work(Self(Set::Plain)),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: a set is only made by `available`, after a check of the processor.
            Set::Avx2 => unsafe { with_avx2(work) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Set::Avx512 => unsafe { with_avx512(work) },
            #[cfg(target_arch = "aarch64")]
            Set::Neon => work(Self(Set::Neon)),
        }
    }

    /// Wraps round on overflow.
    #[inline(always)]
    pub(crate) fn add<const N: usize>(self, mut left: [i16; N], right: &[i16; N]) -> [i16; N] {
        for (left, &right) in blocks_mut(&mut left).iter_mut().zip(blocks(right)) {
            *left = dispatch!(self.add(*left, right));
        }
        left
    }

    /// Wraps round on overflow.
    #[inline(always)]
    pub(crate) fn subtract<const N: usize>(self, mut left: [i16; N], right: &[i16; N]) -> [i16; N] {
        for (left, &right) in blocks_mut(&mut left).iter_mut().zip(blocks(right)) {
            *left = dispatch!(self.subtract(*left, right));
        }
        left
    }

    /// Brings each lane to between 0 and `ceiling`.
    #[inline(always)]
    pub(crate) fn clamp<const N: usize>(self, mut lanes: [i16; N], ceiling: i16) -> [i16; N] {
        for block in blocks_mut(&mut lanes) {
            *block = dispatch!(self.clamp(*block, ceiling));
        }
        lanes
    }

    /// Each lane times a fraction of 2¹⁵, rounded. No fraction may be `i16::MIN`.
    #[inline(always)]
    pub(crate) fn scale(self, lanes: Block, fractions: &Block) -> Block {
        dispatch!(self.scale(lanes, *fractions))
    }

    /// Adds 16-bit lanes to 32-bit ones.
    #[inline(always)]
    pub(crate) fn accumulate<const N: usize>(self, totals: &mut [i32; N], lanes: [i16; N]) {
        for (totals, &block) in blocks_mut(totals).iter_mut().zip(blocks(&lanes)) {
            *totals = dispatch!(self.accumulate(*totals, block));
        }
    }

    #[inline(always)]
    pub(crate) fn dot(self, left: &[i16; 2 * LANES], right: &[i16; 2 * LANES]) -> i32 {
        let (left, right) = (blocks(left), blocks(right));
        dispatch!(self.dot([left[0], left[1]], [right[0], right[1]]))
    }
}

#[inline(always)]
fn blocks<T, const N: usize>(lanes: &[T; N]) -> &[[T; LANES]] {
    const { assert!(N.is_multiple_of(LANES)) };
    lanes.as_chunks().0
}

#[inline(always)]
fn blocks_mut<T, const N: usize>(lanes: &mut [T; N]) -> &mut [[T; LANES]] {
    const { assert!(N.is_multiple_of(LANES)) };
    lanes.as_chunks_mut().0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scramble::scramble;

    #[test]
    fn every_instruction_set_gives_the_results_of_the_plain_code() {
        let results = |simd: Instructions, seed: u64| {
            let [left, right]: [[i16; 2 * LANES]; 2] = [0, 1].map(|side| {
                let seed = scramble(2 * seed + side);
                std::array::from_fn(|lane| (scramble(seed ^ lane as u64) as i16).max(-i16::MAX))
            });
            let mut totals = right.map(|lane| 1_000 * i32::from(lane));
            simd.accumulate(&mut totals, left);
            (
                [simd.add(left, &right), simd.subtract(left, &right)],
                simd.clamp(left, 20_000),
                simd.scale(blocks(&left)[0], &blocks(&right)[0]),
                (totals, simd.dot(&left, &right)),
            )
        };
        for instructions in Instructions::available() {
            for seed in 0..1_000 {
                let vectorised = instructions.run(|simd| results(simd, seed));
                let plain = results(Instructions(Set::Plain), seed);
                assert_eq!(vectorised, plain, "{instructions:?}");
            }
        }
    }
}

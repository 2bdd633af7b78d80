//! The total of all points' value channels, kept up to date along the line that is being searched.

use super::simd::Instructions;
use super::weights::VALUE;
use super::{CLIP, Row};
use crate::board::{Board, Change, DIRECTIONS};

/// From black's side and then from white's.
pub(super) const CHANNELS: usize = 2 * VALUE;
type Channels = [i16; CHANNELS];

/// Follows a board only when asked, since many positions are left without a look.
#[derive(Default)]
pub(super) struct Accumulator {
    /// By ply.
    totals: Vec<Total>,
}

/// The sum of all empty points' channels in the position with this hash.
#[derive(Clone, Copy)]
struct Total {
    channels: [i32; CHANNELS],
    hash: u64,
}

impl Total {
    const UNKNOWN: Self = Self {
        channels: [0; CHANNELS],
        hash: 0,
    };
}

impl Accumulator {
    /// The total of `board`, from the latest one on the way to it that is still right.
    #[inline(always)]
    pub(super) fn total(&mut self, board: &Board, points: Points) -> &[i32; CHANNELS] {
        let (now, simd) = (board.ply(), points.simd);
        if self.totals.len() <= now {
            self.totals.resize(now + 1, Total::UNKNOWN);
        }
        let known = (0..=now).rfind(|&ply| self.totals[ply].hash == board.hash_at(ply));
        let mut total = known.map_or(Total::UNKNOWN, |ply| self.totals[ply]);
        if let Some(known) = known {
            for ply in known..now {
                let difference = points.difference(board.changes_from(ply));
                simd.accumulate(&mut total.channels, difference);
                total.hash = board.hash_at(ply + 1);
                self.totals[ply + 1] = total;
            }
        } else {
            for cell in board.empty().iter() {
                simd.accumulate(&mut total.channels, points.channels(board.patterns(cell)));
            }
            total.hash = board.hash();
            self.totals[now] = total;
        }
        &self.totals[now].channels
    }
}

/// The network's first layer, which looks at one point at a time.
#[derive(Clone, Copy)]
pub(super) struct Points<'a> {
    pub(super) simd: Instructions,
    /// By pattern.
    pub(super) rows: &'a [Row<CHANNELS>],
    pub(super) bias: &'a Channels,
}

impl Points<'_> {
    /// What a point adds to the total: nothing if no stone is in its sight.
    #[inline(always)]
    fn channels(&self, patterns: [u16; DIRECTIONS]) -> Channels {
        let simd = self.simd;
        simd.subtract(
            simd.clamp(self.sum(patterns), CLIP),
            &simd.clamp(*self.bias, CLIP),
        )
    }

    /// What a move adds to the total. Forty-one clipped channels fit in 16 bits.
    #[inline(always)]
    fn difference(&self, changes: &[Change]) -> Channels {
        let simd = self.simd;
        let taken = self.channels(changes[0].before.patterns);
        let mut difference = simd.subtract([0; CHANNELS], &taken);
        for change in &changes[1..] {
            let before = self.sum(change.before.patterns);
            let without = simd.subtract(before, self.row(change.former_pattern()));
            let after = simd.add(without, self.row(change.pattern));
            let gain = simd.subtract(simd.clamp(after, CLIP), &simd.clamp(before, CLIP));
            difference = simd.add(difference, &gain);
        }
        difference
    }

    #[inline(always)]
    fn sum(&self, patterns: [u16; DIRECTIONS]) -> Channels {
        let mut sum = *self.bias;
        for pattern in patterns {
            sum = self.simd.add(sum, self.row(pattern));
        }
        sum
    }

    #[inline(always)]
    fn row(&self, pattern: u16) -> &Channels {
        &self.rows[usize::from(pattern)].0
    }
}

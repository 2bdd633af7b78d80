//! The ratings of moves. Here points meet: each tells those round it what it sees along its lines.

use super::features::{RINGS, relation};
use super::simd::Instructions;
use super::weights::{KERNEL_LIMIT, POLICY, SIGNALS};
use super::{CLIP, Network, ONE, Row};
use crate::board::{Board, CELLS, Cell, CellSet};

/// The policy's unit: a move rated one `BIT` higher is twice as likely to be the best.
pub(crate) const BIT: i32 = 64;
/// A sum over channels is this many bits finer than the rating made from it.
const RATING_SHIFT: u32 = 9;
const EMPHASIS_SCALE: f32 = std::f32::consts::LOG2_E * (BIT << RATING_SHIFT) as f32 / ONE;

/// The kernel's weights as fractions of their limit.
pub(super) fn quantise_kernel(weights: [f32; SIGNALS]) -> Row<SIGNALS> {
    Row(weights.map(|weight| ((weight / KERNEL_LIMIT).clamp(-1.0, 1.0) * 32_767.0) as i16))
}

/// Room for the channels of one position's points, by cell.
pub(super) struct Policy {
    /// The first half of each point's channels, which takes in the signals of its neighbours.
    receivers: Box<[Row<SIGNALS>; CELLS]>,
    /// The second half, clipped. All zero between two positions.
    signals: Box<[Row<SIGNALS>; CELLS]>,
}

impl Policy {
    pub(super) fn new() -> Self {
        Self {
            receivers: Box::new([Row([0; SIGNALS]); CELLS]),
            signals: Box::new([Row([0; SIGNALS]); CELLS]),
        }
    }

    /// Calls `rated` with each of `moves` and its rating, given what each channel is worth.
    ///
    /// Only the empty points near a stone, and the moves themselves, send signals.
    #[inline(always)]
    pub(super) fn rate(
        &mut self,
        (simd, network): (Instructions, &Network),
        board: &Board,
        moves: &CellSet,
        worth: [f32; POLICY],
        mut rated: impl FnMut(Cell, i32),
    ) {
        let mut emphasis = [0; POLICY];
        for (integer, weight) in emphasis.iter_mut().zip(worth) {
            *integer = (weight * EMPHASIS_SCALE) as i16;
        }
        let senders = board.nearby().intersection(&moves.surroundings());
        let senders = senders.union(moves);
        let rows = &network.tables(board.ruleset()).policy[board.to_move() as usize][..];
        for cell in senders.iter() {
            let mut sum = [0; POLICY];
            for pattern in board.patterns(cell) {
                sum = simd.add(sum, &rows[usize::from(pattern)].0);
            }
            let (halves, _) = sum.as_chunks();
            self.receivers[cell.index()].0 = halves[0];
            self.signals[cell.index()].0 = simd.clamp(halves[1], CLIP);
        }

        let [last, before] = board.recent();
        for cell in moves.iter() {
            let mut sum = self.receivers[cell.index()].0;
            sum = simd.add(sum, &network.relations[0][relation(cell, last)].0);
            sum = simd.add(sum, &network.relations[1][relation(cell, before)].0);
            sum = simd.add(sum, &self.heard(simd, cell, network));
            let mut channels = [0; POLICY];
            channels[..SIGNALS].copy_from_slice(&simd.clamp(sum, CLIP));
            channels[SIGNALS..].copy_from_slice(&self.signals[cell.index()].0);
            rated(cell, simd.dot(&channels, &emphasis) >> RATING_SHIFT);
        }

        for cell in senders.iter() {
            self.signals[cell.index()].0 = [0; SIGNALS];
        }
    }

    /// The weighted sum of the signals round a point.
    #[inline(always)]
    fn heard(&self, simd: Instructions, cell: Cell, network: &Network) -> [i16; SIGNALS] {
        let mut heard = [0; SIGNALS];
        for (ring, weights) in RINGS.iter().zip(&network.kernel) {
            let mut sum = [0; SIGNALS];
            for &offset in ring {
                sum = simd.add(sum, &self.signals[cell.offset(offset).index()].0);
            }
            heard = simd.add(heard, &simd.scale(sum, &weights.0));
        }
        // The weights were fractions of their limit.
        const { assert!(KERNEL_LIMIT == 2.0) };
        simd.add(heard, &heard)
    }
}

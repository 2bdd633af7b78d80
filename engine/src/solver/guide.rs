//! The network's advice to the proof-number search: which threats to try first.

use crate::board::{Board, Cell, CellSet};
use crate::network::{BIT, Evaluator, Network};

/// The most bits that the network's doubts count for, since it can be wrong.
const GREATEST_DOUBT: f32 = 8.0;
/// The surprise of a move that the network is never asked about.
const UNRATED: f32 = 24.0;

pub(super) struct Guide(Evaluator);

impl Guide {
    pub(super) fn new() -> Self {
        Self(Evaluator::new(Network::built_in()))
    }

    /// Minus the logarithm of the mover's chance of winning, in bits.
    pub(super) fn doubt(&mut self, board: &Board) -> f32 {
        (1.0 + (-self.0.value(board)).exp())
            .log2()
            .min(GREATEST_DOUBT)
    }

    /// The likeliest `count` of `moves`, each with minus the logarithm of its chance to be the best.
    pub(super) fn likeliest(
        &mut self,
        board: &Board,
        moves: &CellSet,
        count: usize,
    ) -> Vec<(Cell, f32)> {
        let usual = board.defences().unwrap_or_else(|| board.nearby());
        let mut rated = Vec::new();
        self.0.instructions().run(
            #[inline(always)]
            |simd| {
                self.0.rate(simd, board, &usual, |cell, rating| {
                    rated.push((cell, rating as f32 / BIT as f32));
                });
            },
        );
        let best = rated
            .iter()
            .fold(f32::MIN, |best, &(_, bits)| best.max(bits));
        let total: f32 = rated.iter().map(|&(_, bits)| (bits - best).exp2()).sum();
        let certainty = best + total.log2();
        rated.retain(|&(cell, _)| moves.contains(cell));
        rated
            .iter_mut()
            .for_each(|(_, bits)| *bits = (certainty - *bits).min(UNRATED));
        rated.sort_unstable_by(|one, other| one.1.total_cmp(&other.1));
        let others = moves.iter().filter(|&cell| !usual.contains(cell));
        let others = others.map(|cell| (cell, UNRATED));
        rated.into_iter().chain(others).take(count).collect()
    }
}

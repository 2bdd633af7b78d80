//! The moves of a position, likeliest first, each with how much of a surprise it would be.

use super::history::History;
use crate::board::{Board, CELLS, Cell, CellSet};
use crate::network::simd::Instructions;
use crate::network::{BIT, Evaluator};

/// Rated moves that have not been tried yet.
#[derive(Default)]
pub(super) struct Moves {
    /// A rating times [`CELLS`] plus a cell's index, so that one comparison orders both.
    keys: Vec<i32>,
    /// The rating of a move that is certain to be the best.
    certainty: i32,
    hint: Option<Cell>,
    stage: Stage,
}

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Hint,
    Unrated,
    Rated,
}

impl Moves {
    /// Starts on a position. The `hint` comes first, and often spares the rating of the others.
    pub(super) fn begin(&mut self, hint: Option<Cell>) {
        (self.hint, self.stage) = (hint, Stage::Hint);
    }

    /// The next of `points`, or of all that are near a stone, and its surprise: minus the logarithm
    /// of its chance to be the best, in [`BIT`]s. Forbidden points are not left out.
    pub(super) fn next(
        &mut self,
        board: &Board,
        points: Option<&CellSet>,
        evaluator: &mut Evaluator,
        history: &History,
    ) -> Option<(Cell, i32)> {
        match (self.stage, self.hint) {
            (Stage::Hint, Some(hint)) => {
                self.stage = Stage::Unrated;
                return Some((hint, 0));
            }
            (Stage::Hint | Stage::Unrated, _) => self.rate(board, points, evaluator, history),
            (Stage::Rated, _) => {}
        }
        let hint = self.hint;
        std::iter::from_fn(|| self.take_likeliest(evaluator.instructions()))
            .find(|&(cell, _)| Some(cell) != hint)
    }

    /// All that [`Self::next`] would give, without a hint or a history.
    pub(super) fn in_order(
        board: &Board,
        points: Option<&CellSet>,
        evaluator: &mut Evaluator,
    ) -> impl Iterator<Item = (Cell, i32)> + use<> {
        let mut moves = Self::default();
        moves.rate(board, points, evaluator, &History::new());
        let instructions = evaluator.instructions();
        std::iter::from_fn(move || moves.take_likeliest(instructions))
    }

    fn rate(
        &mut self,
        board: &Board,
        points: Option<&CellSet>,
        evaluator: &mut Evaluator,
        history: &History,
    ) {
        self.stage = Stage::Rated;
        self.keys.clear();
        evaluator.instructions().run(
            #[inline(always)]
            |simd| {
                let points = match points {
                    Some(points) => *points,
                    None => board.nearby(),
                };
                evaluator.rate(
                    simd,
                    board,
                    &points,
                    #[inline(always)]
                    |cell, rating| {
                        let rating = rating + history.bonus(board.to_move(), cell);
                        self.keys.push(rating * CELLS as i32 + cell.index() as i32);
                    },
                );
                self.certainty = soft_maximum(&self.keys);
            },
        );
    }

    fn take_likeliest(&mut self, instructions: Instructions) -> Option<(Cell, i32)> {
        let key = instructions.run(
            #[inline(always)]
            |_| {
                let key = self.keys.iter().fold(i32::MIN, |best, &key| best.max(key));
                for other in &mut self.keys {
                    *other = if *other == key { i32::MIN } else { *other };
                }
                key
            },
        );
        (key != i32::MIN).then(|| (Cell::from_index(key as usize), self.certainty - rating(key)))
    }
}

#[inline(always)]
fn rating(key: i32) -> i32 {
    key >> CELLS.ilog2()
}

/// The logarithm of the sum of the ratings' powers, each to within a tenth of a bit.
#[inline(always)]
fn soft_maximum(keys: &[i32]) -> i32 {
    // The bits of a float are close to a fixed-point logarithm of it.
    const PER_RATING: i32 = (1 << (f32::MANTISSA_DIGITS - 1)) / BIT;
    const PRECISION: i32 = 12 * BIT;
    let one = 1.0_f32.to_bits() as i32;
    let floor = rating(keys.iter().fold(i32::MIN, |best, &key| best.max(key))) - PRECISION;
    let power = |key: i32| f32::from_bits((one + (rating(key) - floor).max(0) * PER_RATING) as u32);
    // Adding 2²³ leaves a float's integer part in its low bits, where vectors can sum it.
    const SHIFTER: f32 = (1 << (f32::MANTISSA_DIGITS - 1)) as f32;
    let sum: u32 = keys
        .iter()
        .map(|&key| (power(key) + SHIFTER).to_bits() - SHIFTER.to_bits())
        .sum();
    floor + ((sum.max(1) as f32).to_bits() as i32 - one) / PER_RATING
}

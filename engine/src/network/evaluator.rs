//! The layer that sees the whole board, from which the value and the policy both follow.

use std::sync::Arc;

use super::accumulator::{Accumulator, Points};
use super::features::context;
use super::floats::{affine, dot};
use super::policy::Policy;
use super::simd::Instructions;
use super::weights::{HIDDEN, POOLING, VALUE};
use super::{Network, ONE};
use crate::board::{Board, Cell, CellSet};

/// Runs the network on a board, redoing only what the moves since the last call have changed.
pub(crate) struct Evaluator {
    network: Arc<Network>,
    instructions: Instructions,
    accumulator: Accumulator,
    policy: Policy,
    /// The hidden layer, and the hash of the position that it is for.
    hidden: ([f32; HIDDEN], u64),
}

impl Evaluator {
    pub(crate) fn new(network: Arc<Network>) -> Self {
        Self {
            network,
            instructions: Instructions::best(),
            accumulator: Accumulator::default(),
            policy: Policy::new(),
            hidden: ([0.0; HIDDEN], 0),
        }
    }

    pub(crate) fn network(&self) -> &Arc<Network> {
        &self.network
    }

    pub(crate) fn instructions(&self) -> Instructions {
        self.instructions
    }

    /// The log-odds that the side to move wins.
    pub(crate) fn value(&mut self, board: &Board) -> f32 {
        dot(&self.hidden(board), &self.network.weights.output)
    }

    /// Calls `rated` with each of `moves` and its rating. Only differences of ratings have meaning.
    #[inline(always)]
    pub(crate) fn rate(
        &mut self,
        simd: Instructions,
        board: &Board,
        moves: &CellSet,
        rated: impl FnMut(Cell, i32),
    ) {
        let hidden = self.hidden(board);
        let weights = &self.network.weights;
        let worth = affine(&weights.emphasis_bias, &weights.emphasis, &hidden);
        self.policy
            .rate((simd, &self.network), board, moves, worth, rated);
    }

    fn hidden(&mut self, board: &Board) -> [f32; HIDDEN] {
        if self.hidden.1 != board.hash() {
            let units = self.instructions.run(
                #[inline(always)]
                |simd| self.fresh_hidden(simd, board),
            );
            self.hidden = (units, board.hash());
        }
        self.hidden.0
    }

    #[inline(always)]
    fn fresh_hidden(&mut self, simd: Instructions, board: &Board) -> [f32; HIDDEN] {
        let points = Points {
            simd,
            rows: &self.network.tables(board.ruleset()).value,
            bias: &self.network.value_bias.0,
        };
        let (sides, _) = self.accumulator.total(board, points).as_chunks::<VALUE>();
        let mover = board.to_move() as usize;
        let mut inputs = [[0.0; VALUE]; 2];
        for (inputs, side) in inputs.iter_mut().zip([&sides[mover], &sides[1 - mover]]) {
            for (input, &total) in inputs.iter_mut().zip(side) {
                *input = total as f32 * (POOLING / ONE);
            }
        }
        let weights = &self.network.weights;
        let bias = &weights.hidden_bias[context(board.ruleset(), board.to_move())];
        let mut units = affine(bias, &weights.hidden, inputs.as_flattened());
        for unit in &mut units {
            *unit = unit.max(0.0);
        }
        units
    }
}

#[cfg(test)]
mod tests {
    use wuzi_rules::Point;

    use super::*;
    use crate::board::Position;
    use crate::board::tests::crowded_games;

    /// The value, and the rating of every empty point.
    fn opinion(evaluator: &mut Evaluator, board: &Board) -> (f32, Vec<i32>) {
        let mut ratings = Vec::new();
        evaluator.instructions.run(
            #[inline(always)]
            |simd| evaluator.rate(simd, board, board.empty(), |_, rating| ratings.push(rating)),
        );
        (evaluator.value(board), ratings)
    }

    fn fresh_opinion(position: &Position) -> (f32, Vec<i32>) {
        let mut board = Board::new();
        board.load(position);
        let mut evaluator = Evaluator::new(Network::built_in());
        evaluator.instructions = Instructions::available()[0];
        opinion(&mut evaluator, &board)
    }

    #[test]
    fn every_instruction_set_follows_moves_to_the_opinion_of_a_fresh_look_in_plain_code() {
        for instructions in Instructions::available() {
            let (mut board, mut evaluator) = (Board::new(), Evaluator::new(Network::built_in()));
            evaluator.instructions = instructions;
            for game in crowded_games(1, 11) {
                let start = Position::from(&game);
                board.load(&start);
                evaluator.value(&board);
                for step in [7, 5] {
                    let mut position = start.clone();
                    for cell in board
                        .empty()
                        .iter()
                        .step_by(step)
                        .take(3)
                        .collect::<Vec<_>>()
                    {
                        board.play(cell);
                        position.play(cell.point().unwrap());
                    }
                    let followed = opinion(&mut evaluator, &board);
                    assert_eq!(followed, fresh_opinion(&position), "{instructions:?}");
                    while board.ply() > 0 {
                        board.undo();
                    }
                }
            }
        }
    }

    #[test]
    fn a_turned_board_has_the_same_value() {
        for (size, every) in [(11, 1), (26, 40)] {
            for game in crowded_games(1, size).into_iter().step_by(every) {
                let mut position = Position::from(&game);
                let (value, _) = fresh_opinion(&position);
                for (point, _) in &mut position.stones {
                    *point = Point::new(point.row(), size - 1 - point.column()).unwrap();
                }
                assert_eq!(fresh_opinion(&position).0, value);
            }
        }
    }
}

//! What a move does, in the terms that a beginner is taught.

use wuzi_rules::Point;

use super::Judge;
use crate::board::{Board, Threat};
use crate::{Engine, Position};

/// The most pressing thing that a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It wins.
    Five,
    /// It stops the opponent's five.
    BlocksFour,
    /// It makes an open four, or two fours.
    OpenFour,
    /// It makes a four and an open three.
    FourThree,
    /// It makes a four.
    Four,
    /// It answers the opponent's open three.
    BlocksThree,
    /// It makes two open threes.
    DoubleThree,
    /// It makes an open three.
    Three,
    /// It takes a point on which the opponent would threaten.
    Prevents,
    /// None of these.
    Builds,
}

impl Purpose {
    /// Of a legal move, for a hint in a game.
    pub fn in_game(engine: &mut Engine, position: &Position, at: Point) -> Self {
        Self::of(engine.searcher.inspect(position), at)
    }

    /// Of a legal move, for a hint in a puzzle.
    pub fn in_puzzle(judge: &mut Judge, position: &Position, at: Point) -> Self {
        Self::of(judge.solver.inspect(position), at)
    }

    fn of(board: &Board, at: Point) -> Self {
        let (mover, opponent) = (board.to_move(), board.to_move().other());
        let theirs = board.threat(at.into(), opponent);
        let faces_three = board
            .points_with(opponent, Threat::OpenFour)
            .next()
            .is_some();
        match board.threat(at.into(), mover) {
            Threat::Five => Self::Five,
            _ if board.faces_four() => Self::BlocksFour,
            Threat::OpenFour => Self::OpenFour,
            Threat::FourThree => Self::FourThree,
            Threat::Four | Threat::FourPlus => Self::Four,
            _ if faces_three && theirs >= Threat::Four => Self::BlocksThree,
            Threat::DoubleThree => Self::DoubleThree,
            Threat::Three => Self::Three,
            _ if theirs >= Threat::Three => Self::Prevents,
            _ => Self::Builds,
        }
    }
}

#[cfg(test)]
mod tests {
    use wuzi_rules::{Colour, Rule, Size};

    use super::Purpose::*;
    use super::*;

    #[test]
    fn the_most_pressing_thing_is_named() {
        let mut judge = Judge::default();
        for (black, white, purpose) in [
            ("d8 e8 f8 g8", "h4 h5 h6 h7", Five),
            ("e8 f8 g8", "h4 h5 h6 h7", BlocksFour),
            ("e8 f8 g8", "", OpenFour),
            ("e8 f8 g8 h9 h10", "d8", FourThree),
            ("e8 f8 g8", "d8", Four),
            ("f8 g8", "h5 h6 h7", BlocksThree),
            ("f8 g8 h9 h10", "", DoubleThree),
            ("f8 g8", "", Three),
            ("", "h6 h7", Prevents),
            ("g8", "", Builds),
        ] {
            let [black, white] = [black, white]
                .map(|list| Vec::from_iter(list.split_whitespace().map(|at| at.parse().unwrap())));
            let position = Position::new(
                Rule::Freestyle,
                Size::default(),
                &black,
                &white,
                Colour::Black,
            );
            assert_eq!(
                Purpose::in_puzzle(&mut judge, &position.unwrap(), "h8".parse().unwrap()),
                purpose
            );
        }
    }
}

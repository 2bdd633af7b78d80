//! Stones that are put on the board at once, as in a problem.

use serde::{Deserialize, Serialize};

use crate::{Board, Colour, Point, Size};

/// A position that was not played, so the numbers of stones need not fit each other.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema, ts_rs::TS))]
#[non_exhaustive]
pub struct Setup {
    /// Black's stones.
    pub black: Vec<Point>,
    /// White's stones.
    pub white: Vec<Point>,
    /// Whose turn it is.
    pub to_move: Colour,
}

/// Why no game can start from a set-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A stone lies beyond the edge.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// A point is named twice.
    #[error("there are two stones on {0}")]
    Taken(Point),
    /// A side has its five.
    #[error("{0} has won already, with a line through {1}")]
    Won(Colour, Point),
    /// No point is free.
    #[error("the board is full")]
    Full,
}

impl Setup {
    /// These stones, with `to_move` to play.
    pub fn new(black: Vec<Point>, white: Vec<Point>, to_move: Colour) -> Self {
        Self {
            black,
            white,
            to_move,
        }
    }

    /// The stones of `board`.
    pub fn of(board: &Board, to_move: Colour) -> Self {
        let [black, white] = Colour::ALL.map(|colour| {
            let points = board.size().points();
            points.filter(|&point| board.holds(point, colour)).collect()
        });
        Self::new(black, white, to_move)
    }

    /// Black's stones, and then white's.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Colour)> {
        let black = self.black.iter().map(|&point| (point, Colour::Black));
        black.chain(self.white.iter().map(|&point| (point, Colour::White)))
    }

    /// The stones on a board, unless one is off it or on another.
    pub fn board(&self, size: Size) -> Result<Board, SetupError> {
        let mut board = Board::new(size);
        for (point, colour) in self.stones() {
            if !size.contains(point) {
                return Err(SetupError::OffBoard(point));
            }
            if board.get(point).is_some() {
                return Err(SetupError::Taken(point));
            }
            board.set(point, Some(colour));
        }
        Ok(board)
    }
}

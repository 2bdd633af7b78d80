//! A position to think about, wherever it came from.

use wuzi_rules::{Colour, Game, Point, Rule, Setup, Size};

use super::Ruleset;

/// Stones on a board and the colour to move. Unlike a game, it need not be reachable by play.
#[derive(Clone, Debug)]
pub struct Position {
    pub(crate) ruleset: Ruleset,
    pub(crate) size: Size,
    /// On distinct points of the board, oldest first.
    pub(crate) stones: Vec<(Point, Colour)>,
    pub(crate) to_move: Colour,
}

/// Why some stones make no position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// A stone lies beyond the edge.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// A point is named twice.
    #[error("there are two stones on {0}")]
    Taken(Point),
    /// The game is over.
    #[error("{0} has won already, with a line through {1}")]
    Won(Colour, Point),
}

impl Position {
    /// A position from lists of stones, whose numbers need not fit each other.
    ///
    /// # Errors
    /// If a stone is off the board or on another, or a side has won already.
    pub fn new(
        rule: Rule,
        size: Size,
        black: &[Point],
        white: &[Point],
        to_move: Colour,
    ) -> Result<Self, PositionError> {
        let mut board = wuzi_rules::Board::new(size);
        let mut stones = Vec::new();
        for (points, colour) in [(black, Colour::Black), (white, Colour::White)] {
            for &point in points {
                if !size.contains(point) {
                    return Err(PositionError::OffBoard(point));
                }
                if board.get(point).is_some() {
                    return Err(PositionError::Taken(point));
                }
                board.set(point, Some(colour));
                stones.push((point, colour));
            }
        }
        let wins = |&&(point, colour): &&(Point, Colour)| {
            rule.winning_line(&board, point, colour).is_some()
        };
        if let Some(&(point, colour)) = stones.iter().find(wins) {
            return Err(PositionError::Won(colour, point));
        }
        Ok(Self {
            ruleset: rule.into(),
            size,
            stones,
            to_move,
        })
    }

    pub(crate) fn empty(ruleset: Ruleset, size: Size) -> Self {
        Self {
            ruleset,
            size,
            stones: Vec::new(),
            to_move: Colour::Black,
        }
    }

    /// Adds a stone of the colour to move.
    pub(crate) fn play(&mut self, point: Point) {
        self.stones.push((point, self.to_move));
        self.to_move = self.to_move.other();
    }

    pub(crate) fn after(&self, point: Point) -> Self {
        let mut next = self.clone();
        next.play(point);
        next
    }

    pub(crate) fn after_a_pass(&self) -> Self {
        Self {
            to_move: self.to_move.other(),
            ..self.clone()
        }
    }

    pub(crate) fn is_free(&self, point: Point) -> bool {
        self.size.contains(point) && self.stones.iter().all(|&(taken, _)| taken != point)
    }
}

impl From<&Game> for Position {
    fn from(game: &Game) -> Self {
        let points = game.moves().iter().filter_map(|played| played.point());
        let played = points.filter_map(|point| Some((point, game.board().get(point)?)));
        let set_up = game.setup().into_iter().flat_map(Setup::stones);
        Self {
            ruleset: game.variant().rule().into(),
            size: game.variant().size(),
            stones: set_up.chain(played).collect(),
            to_move: game.to_place(),
        }
    }
}

//! A position to think about, wherever it came from.

use wuzi_rules::{Colour, Game, Point, Rule, Setup, SetupError, Size};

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
    ) -> Result<Self, SetupError> {
        let setup = Setup::new(black.to_vec(), white.to_vec(), to_move);
        let (board, stones) = (setup.board(size)?, Vec::from_iter(setup.stones()));
        let wins = |&&(point, colour): &&(Point, Colour)| {
            rule.winning_line(&board, point, colour).is_some()
        };
        if let Some(&(point, colour)) = stones.iter().find(wins) {
            return Err(SetupError::Won(colour, point));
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

//! Puzzles: those that are built in, how one is made from a game, and how a move in one is judged.
//!
//! This module serves `wuzi-server` and `wuzi-train`, and may change in any release.

mod compose;
mod judge;
mod purpose;

use std::fmt;
use std::str::FromStr;

use wuzi_rules::{Colour, Opening, Point, Size, Variant};

pub use self::judge::{Fault, Judge, Ruling};
pub use self::purpose::Purpose;
use crate::Position;

/// A position from a game, and what the side to move is asked to do in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Its rule and board.
    pub variant: Variant,
    /// What is asked.
    pub kind: Kind,
    /// The solver's moves in the known solution, the last one included.
    pub moves: u8,
    /// How hard it is guessed to be, before anyone has tried it.
    pub rating: u16,
    /// The game so far, black first.
    pub stones: Vec<Point>,
}

/// What a puzzle asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    /// A win by fours.
    Fours,
    /// A win by fours whose last one black may not block.
    Trap,
    /// A win by threats, where there is none by fours.
    Threes,
    /// The only move after which the opponent has no win by fours.
    Defence,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Fours, Self::Trap, Self::Threes, Self::Defence];

    /// Its name in a file of puzzles.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fours => "fours",
            Self::Trap => "trap",
            Self::Threes => "threes",
            Self::Defence => "defence",
        }
    }
}

impl Puzzle {
    /// Those that `wuzi-train puzzles` mined from the engine's own games.
    pub fn built_in() -> impl Iterator<Item = Self> {
        let lines = include_str!("../../puzzles.txt").lines();
        lines.map(|line| line.parse().expect("a test reads every built-in puzzle"))
    }

    /// The colour that is to move.
    pub fn solver(&self) -> Colour {
        Colour::ALL[self.stones.len() % 2]
    }

    /// The most moves that a solver may take.
    pub fn most_moves(&self) -> u8 {
        match self.kind {
            Kind::Defence => 1,
            _ => self.moves.saturating_mul(2).saturating_add(6),
        }
    }

    /// The position once both sides have played `line`, whose moves must be legal.
    pub fn position_after(&self, line: &[Point]) -> Position {
        let mut position = Position::empty(self.variant.rule().into(), self.variant.size());
        for &point in self.stones.iter().chain(line) {
            position.play(point);
        }
        position
    }
}

/// One line, as in `renju 15 trap 4 1450 hhigif`, with two letters for each stone. The server stores
/// players' own puzzles so, which fixes the format.
impl fmt::Display for Puzzle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rule, size) = (self.variant.rule(), self.variant.size().get());
        let (kind, moves, rating) = (self.kind.name(), self.moves, self.rating);
        let lines = self.stones.iter().flat_map(|at| [at.column(), at.row()]);
        let stones = String::from_iter(lines.map(|line| char::from(b'a' + line)));
        write!(out, "{rule} {size} {kind} {moves} {rating} {stones}")
    }
}

/// A line of text is no puzzle.
#[derive(Debug, thiserror::Error)]
#[error("expected a rule, a size, a kind, a number of moves, a rating and stones")]
pub struct NoPuzzle;

impl FromStr for Puzzle {
    type Err = NoPuzzle;

    fn from_str(line: &str) -> Result<Self, NoPuzzle> {
        parse(line).ok_or(NoPuzzle)
    }
}

fn parse(line: &str) -> Option<Puzzle> {
    let [rule, size, kind, moves, rating, stones] = Vec::from_iter(line.split(' '))[..] else {
        return None;
    };
    let size = Size::new(size.parse().ok()?).ok()?;
    let stone = |letters: &[u8]| {
        let line = |index: usize| letters.get(index)?.checked_sub(b'a');
        Point::new(line(0)?, line(1)?).filter(|&point| size.contains(point))
    };
    Some(Puzzle {
        variant: Variant::new(rule.parse().ok()?, size, Opening::None).ok()?,
        kind: Kind::ALL.into_iter().find(|known| known.name() == kind)?,
        moves: moves.parse().ok()?,
        rating: rating.parse().ok()?,
        stones: stones
            .as_bytes()
            .chunks(2)
            .map(stone)
            .collect::<Option<_>>()?,
    })
}

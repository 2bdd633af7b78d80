//! The board as a manager tells it: stones that are the engine's own or its opponent's.

use wuzi_rules::{Colour, Point, Size};

use super::{Refusal, wire};
use crate::board::{Position, Ruleset};

/// Whose a stone is. The protocol never names colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Own,
    Opponent,
}

pub(super) struct Stones {
    pub(super) size: Size,
    /// Oldest first, as far as the manager has told.
    placed: Vec<(Point, Owner)>,
}

impl Stones {
    pub(super) fn new(size: Size) -> Self {
        Self {
            size,
            placed: Vec::new(),
        }
    }

    /// The stones of `position`, for an engine that has the colour `own`.
    pub(super) fn of(position: &Position, own: Colour) -> Self {
        let owned = |&(point, colour)| match colour == own {
            true => (point, Owner::Own),
            false => (point, Owner::Opponent),
        };
        Self {
            size: position.size,
            placed: position.stones.iter().map(owned).collect(),
        }
    }

    /// Adds a stone on the point that `text` names.
    pub(super) fn add(&mut self, text: &str, owner: Owner) -> Result<Point, Refusal> {
        let point = wire::read_point(text, self.size)?;
        if self.placed.iter().any(|&(stone, _)| stone == point) {
            return Err(Refusal::Taken(text.to_owned()));
        }
        self.placed.push((point, owner));
        Ok(point)
    }

    pub(super) fn take_back(&mut self, text: &str) -> Result<(), Refusal> {
        let point = wire::read_point(text, self.size)?;
        let index = self.placed.iter().position(|&(stone, _)| stone == point);
        self.placed
            .remove(index.ok_or_else(|| Refusal::NoStone(text.to_owned()))?);
        Ok(())
    }

    /// Replaces the stones with those of `lines`, or changes nothing if one is wrong.
    pub(super) fn set(&mut self, lines: &[String]) -> Result<(), Refusal> {
        let mut stones = Self::new(self.size);
        for line in lines {
            let fields = line
                .rsplit_once(',')
                .filter(|(point, _)| point.contains(','));
            match fields.map(|(point, owner)| (point, owner.trim())) {
                Some((point, "1")) => stones.add(point, Owner::Own)?,
                Some((point, "2")) => stones.add(point, Owner::Opponent)?,
                _ => return Err(Refusal::malformed("x,y,1 or x,y,2", line)),
            };
        }
        *self = stones;
        Ok(())
    }

    /// With the engine to move.
    pub(super) fn position(&self, ruleset: Ruleset) -> Position {
        // Colours matter in Renju alone, and there the stones come in order.
        let own = match self.placed.first() {
            Some((_, Owner::Opponent)) => Colour::White,
            _ => Colour::Black,
        };
        let coloured = |&(point, owner)| match owner {
            Owner::Own => (point, own),
            Owner::Opponent => (point, own.other()),
        };
        Position {
            ruleset,
            size: self.size,
            stones: self.placed.iter().map(coloured).collect(),
            to_move: own,
        }
    }
}

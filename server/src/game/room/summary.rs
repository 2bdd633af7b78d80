//! A finished game in a few figures, by which it is filed and rated.

use wuzi_rules::Rule;

use super::{Ending, Room};
use crate::ids::PlayerId;

/// The players in the two seats.
pub(crate) type Players = [Option<PlayerId>; 2];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    pub(crate) rule: Rule,
    /// By its terms.
    pub(crate) rated: bool,
    /// Both have acted. Or else it changes no rating: new accounts could hand out points by resigning at once.
    pub(crate) was_played: bool,
    pub(crate) players: Players,
    pub(crate) invited: Option<PlayerId>,
    pub(crate) ai_level: Option<u8>,
    /// Such a game says nothing of a player's strength.
    pub(crate) is_from_position: bool,
    pub(crate) is_in_tournament: bool,
    /// By seat: 2 for a win, 1 for a draw. None if the game was aborted.
    pub(crate) half_points: Option<[u8; 2]>,
}

impl Summary {
    /// Whether both seats were taken.
    pub(crate) fn began(&self) -> bool {
        self.players.iter().flatten().count() + usize::from(self.ai_level.is_some()) == 2
    }

    /// Those whose ratings the game changes.
    pub(crate) fn rated_players(&self) -> Option<[PlayerId; 2]> {
        let counts = self.rated && self.was_played && self.half_points.is_some();
        match self.players {
            [Some(first), Some(second)] if counts => Some([first, second]),
            _ => None,
        }
    }
}

impl Room {
    /// None while the game runs.
    pub(crate) fn ending(&self) -> Option<Ending> {
        self.state.ending
    }

    /// The game, if it ends so.
    pub(crate) fn summary(&self, ending: Ending) -> Summary {
        Summary {
            rule: self.settings().rule,
            rated: self.settings().rated,
            was_played: self.both_have_acted(),
            players: self.players(),
            invited: self.terms().invited,
            ai_level: self.ai().map(|(_, level)| level.get()),
            is_from_position: self.game().setup().is_some(),
            is_in_tournament: self.is_in_tournament(),
            half_points: ending.half_points(),
        }
    }
}

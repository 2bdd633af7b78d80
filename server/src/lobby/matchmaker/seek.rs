//! One player's wish for a game.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use wuzi_protocol::{SeatView, Settings};

use crate::ids::{NodeId, PlayerId};
use crate::time::Timestamp;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::lobby) struct Seek {
    pub(in crate::lobby) id: SeekId,
    /// Rises whenever the seek is open anew. An offer names a version, so that one which comes
    /// after its withdrawal is refused.
    pub(super) version: u32,
    pub(in crate::lobby) seeker: Seeker,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::lobby) struct Seeker {
    pub(in crate::lobby) player: PlayerId,
    pub(in crate::lobby) shown_as: SeatView,
    pub(in crate::lobby) settings: Settings,
    /// Whether it would also play at another seeker's clock. Never in a rated game.
    pub(in crate::lobby) any_clock: bool,
    pub(in crate::lobby) accepts_bots: bool,
    /// How many more of the player's recent games they began than not.
    pub(in crate::lobby) first_moves: i32,
    pub(in crate::lobby) since: Timestamp,
}

impl Seeker {
    pub(super) fn is_bot(&self) -> bool {
        self.shown_as.bot
    }

    /// Zero for everyone in a casual game, where ratings play no part.
    pub(super) fn rating(&self) -> i32 {
        let rating = self.shown_as.rating.filter(|_| self.settings.rated);
        rating.map_or(0, |rating| rating.value)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(in crate::lobby) struct SeekId {
    /// The node of the seeker's connection.
    pub(super) node: NodeId,
    pub(super) number: u64,
}

impl fmt::Display for SeekId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.node, self.number)
    }
}

impl FromStr for SeekId {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (node, number) = text.split_once('-').unwrap_or_default();
        Ok(Self {
            node: NodeId(node.parse()?),
            number: number.parse()?,
        })
    }
}

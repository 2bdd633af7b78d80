//! Who plays: guests and accounts, their names and their ratings.

pub(crate) mod guest_name;
mod rating;
pub(crate) mod session;

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::str::FromStr;

use uuid::Uuid;
use wuzi_protocol::Player;

pub(crate) use self::rating::Rating;

/// Public and lasting. A guest who registers keeps it, and with it their games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct PlayerId(Uuid);

impl PlayerId {
    pub(crate) fn random() -> Self {
        Self(Uuid::new_v4())
    }
}

impl From<Uuid> for PlayerId {
    fn from(uuid: Uuid) -> Self {
        Self(uuid)
    }
}

impl From<PlayerId> for Uuid {
    fn from(id: PlayerId) -> Self {
        id.0
    }
}

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for PlayerId {
    type Err = uuid::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

/// A player, with all that decides what their connections may do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Identity {
    pub(crate) id: PlayerId,
    pub(crate) label: Label,
    pub(crate) bot: bool,
    pub(crate) muted: bool,
    pub(crate) banned: bool,
    /// Those whom this player neither hears nor is paired with.
    pub(crate) blocked: HashSet<PlayerId>,
}

impl Identity {
    pub(crate) fn new_guest() -> Self {
        let label = Label {
            kind: Kind::Guest,
            name: guest_name::random(),
        };
        Self {
            id: PlayerId::random(),
            label,
            bot: false,
            muted: false,
            banned: false,
            blocked: HashSet::new(),
        }
    }

    pub(crate) fn is_account(&self) -> bool {
        self.label.kind == Kind::Account
    }

    /// Whether they are banned, or have closed their account.
    pub(crate) fn is_barred(&self) -> bool {
        self.banned || self.label.kind == Kind::Closed
    }

    /// Whether they are two players, of whom neither blocks the other.
    pub(crate) fn may_meet(&self, other: &Self) -> bool {
        self.id != other.id
            && !self.blocked.contains(&other.id)
            && !other.blocked.contains(&self.id)
    }

    pub(crate) fn view(&self) -> Player {
        let player = Player::builder()
            .id(self.id.to_string())
            .name(self.label.name.clone());
        player.account(self.is_account()).bot(self.bot).build()
    }
}

/// How a player is shown.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Label {
    pub(crate) kind: Kind,
    /// Empty once the account is closed.
    pub(crate) name: String,
}

pub(crate) type Labels = HashMap<PlayerId, Label>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Guest,
    Account,
    /// Deleted by its owner or closed by the operator. Its games stay.
    Closed,
}

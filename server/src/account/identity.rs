//! A player, as the rest of the server knows them.

use std::collections::{HashMap, HashSet};

use wuzi_protocol::Player;

use super::guest_name;
use crate::ids::PlayerId;
use crate::time::Timestamp;

/// A player, with all that decides what their connections may do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Identity {
    pub(crate) id: PlayerId,
    pub(crate) label: Label,
    pub(crate) bot: bool,
    /// The end of time for a mute for good, and its beginning for none.
    pub(crate) muted_until: Timestamp,
    pub(crate) banned: bool,
    /// Those whom this player neither hears nor, outside a tournament, is paired with.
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
            muted_until: Timestamp::default(),
            banned: false,
            blocked: HashSet::new(),
        }
    }

    pub(crate) fn is_account(&self) -> bool {
        self.label.kind == Kind::Account
    }

    pub(crate) fn is_muted(&self, now: Timestamp) -> bool {
        now < self.muted_until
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

//! What a feature asks of a room, on whichever node that lives. Like a letter, it may be lost.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wuzi_protocol::RoomId;

use super::{Games, Input};
use crate::cluster::Letter;
use crate::ids::{NodeId, PlayerId};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Errand {
    /// The player is out of the tournament, and loses.
    Forfeit(PlayerId),
    /// Calls the players of a tournament game who have not come yet.
    Summon,
    /// Stores the chat with the report of this number.
    KeepChat(i64),
}

#[derive(Serialize, Deserialize)]
pub(super) struct ErrandLetter {
    room: RoomId,
    errand: Errand,
    /// The node that has the room, where that is known.
    host: Option<NodeId>,
}

impl Letter for ErrandLetter {
    const TOPIC: &str = "errand";
}

impl Games {
    pub(crate) fn send_errand(
        self: &Arc<Self>,
        room: RoomId,
        host: Option<NodeId>,
        errand: Errand,
    ) {
        let letter = ErrandLetter { room, errand, host };
        self.cluster.send(None, &letter);
        self.run_errand(letter);
    }

    pub(super) fn run_errand(self: &Arc<Self>, ErrandLetter { room, errand, host }: ErrandLetter) {
        let is_own = host.map_or_else(
            || self.cluster.is_responsible_for(room.as_str()),
            |host| host == self.db.node(),
        );
        if is_own && !matches!(errand, Errand::KeepChat(_)) {
            self.send_soon(&room, Input::Errand(errand));
        } else {
            self.post(&room, Input::Errand(errand));
        }
    }
}

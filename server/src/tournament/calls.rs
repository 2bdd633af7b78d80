//! Calls players to their boards, on whichever node they are connected.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use wuzi_protocol::{Paired, RoomId, ServerMessage};

use super::Tournaments;
use crate::cluster::Letter;
use crate::game::Errand;
use crate::ids::{NodeId, PlayerId, TournamentId};

/// Whoever has not come by then gets a notification.
const TIME_TO_COME: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
pub(super) struct Call {
    tournament: TournamentId,
    room: RoomId,
    players: [PlayerId; 2],
    host: Option<NodeId>,
}

impl Letter for Call {
    const TOPIC: &str = "paired";
}

impl Tournaments {
    pub(super) fn call_to_board(
        self: &Arc<Self>,
        tournament: TournamentId,
        room: RoomId,
        players: [PlayerId; 2],
        host: Option<NodeId>,
    ) {
        let (call, games) = (
            Call {
                tournament,
                room,
                players,
                host,
            },
            self.games.clone(),
        );
        self.cluster.send(None, &call);
        self.pass_on(&call);
        tokio::spawn(async move {
            tokio::time::sleep(TIME_TO_COME).await;
            games.send_errand(call.room, host, Errand::Summon);
        });
    }

    /// A bot is led into the room, so that it need know nothing of tournaments. A person must come,
    /// since being there is what wins against a no-show.
    pub(super) fn pass_on(&self, call: &Call) {
        let paired = Paired::builder()
            .tournament(call.tournament.to_string())
            .room(call.room.clone());
        let message = ServerMessage::Paired(paired.build());
        for peer in call
            .players
            .iter()
            .flat_map(|&player| self.online.peers(player))
        {
            peer.send(&message);
            if peer.is_bot() {
                self.games.lead_to(peer, &call.room, call.host);
            }
        }
    }
}

//! Passes on to rooms what happens to their players elsewhere.

use std::sync::Arc;

use super::Input;
use crate::account::{Identity, Kind, Peer};
use crate::game::{Games, Seated, logs};

impl Games {
    /// Tells of a new name, a ban or a closed account.
    pub(in crate::game) fn follow_player(self: &Arc<Self>, identity: &Identity) {
        let (player, label, is_barred) =
            (identity.id, identity.label.clone(), identity.is_barred());
        let relabel = move || Input::Relabel(player, label.clone());
        if identity.label.kind == Kind::Closed {
            // Any room may hold the name, in a seat or in the chat.
            self.directory.post_to_all(&relabel);
        }
        for room in self
            .online
            .peers(player)
            .iter()
            .flat_map(|peer| peer.rooms())
        {
            self.post(&room, relabel());
        }
        let games = self.clone();
        tokio::spawn(async move {
            // After a failure, a barred player's game is still called off when it is joined or loaded.
            let unfinished = games.db.read(move |sql| logs::unfinished_of(sql, player));
            for room in unfinished.await.unwrap_or_default() {
                games.post(&room, relabel());
                if is_barred {
                    games.post(&room, Input::Barred(player));
                }
            }
        });
    }

    pub(in crate::game) fn leave_all_rooms(self: &Arc<Self>, peer: &Peer) {
        for room in peer.leave_all() {
            self.post(&room, Input::Leave(peer.id));
        }
    }

    /// Those that a player who takes a seat has made on this node.
    pub(in crate::game) fn withdraw_rematch_offers(
        self: &Arc<Self>,
        &Seated { player, .. }: &Seated,
    ) {
        for room in self
            .online
            .peers(player)
            .iter()
            .flat_map(|peer| peer.finished_rooms())
        {
            self.post(&room, Input::SatElsewhere(player));
        }
    }
}

//! Who is connected.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use parking_lot::Mutex;
use wuzi_protocol::Refusal;

use super::{Closing, Frame, Peer};
use crate::app::App;
use crate::host::Input;
use crate::limits::Limits;
use crate::player::{Identity, Kind, PlayerId};
use crate::store::sessions::SessionId;
use crate::store::{self, players, rooms, sessions};

#[derive(Default)]
pub(crate) struct Online {
    by_player: Mutex<HashMap<PlayerId, Vec<Arc<Peer>>>>,
}

impl Online {
    /// Makes a player's connections and rooms reflect what the store now says of the player:
    /// a new name, a block, a ban, a session that has ended.
    pub(crate) async fn refresh(app: &App, player: PlayerId) -> store::Result<()> {
        // Taken first, so that a connection of a session that is newer than the read is spared.
        let peers = app.online.peers(player);
        let read = app.store.read(move |sql| {
            Ok((
                players::find(sql, player)?,
                sessions::of_player(sql, player)?,
                rooms::of_player(sql, player)?,
            ))
        });
        let (identity, sessions, unfinished) = read.await?;
        let label = identity.as_ref().map(|identity| identity.label.clone());
        if identity.as_ref().is_some_and(Identity::is_barred) {
            for room in &unfinished {
                app.rooms.notify(room, Input::Barred(player)).await;
            }
        }
        let identity = identity.filter(|identity| !identity.banned).map(Arc::new);
        let mut rooms = BTreeSet::from_iter(unfinished);
        for peer in peers {
            rooms.extend(peer.rooms());
            match &identity {
                Some(identity) if sessions.contains(&peer.session) => {
                    peer.set_identity(identity.clone())
                }
                _ => peer.close(Closing::LoggedOut),
            }
        }
        match label {
            Some(label) if label.kind == Kind::Closed => app.rooms.erase(player, &label),
            Some(label) => {
                for room in rooms {
                    app.rooms
                        .notify(&room, Input::Relabel(player, label.clone()))
                        .await;
                }
            }
            None => {}
        }
        Ok(())
    }

    pub(crate) fn peers(&self, player: PlayerId) -> Vec<Arc<Peer>> {
        self.by_player
            .lock()
            .get(&player)
            .cloned()
            .unwrap_or_default()
    }

    /// The connection that an [`crate::store::seeks::Origin`] on this node names, if it is still open.
    pub(crate) fn peer(&self, player: PlayerId, connection: i64) -> Option<Arc<Peer>> {
        self.by_player
            .lock()
            .get(&player)?
            .iter()
            .find(|peer| peer.id.0 == connection)
            .cloned()
    }

    pub(crate) fn player_ids(&self) -> HashSet<PlayerId> {
        self.by_player.lock().keys().copied().collect()
    }

    /// The sessions of the connections that were greeted before `time`.
    pub(crate) fn sessions_since_before(&self, time: i64) -> Vec<SessionId> {
        let by_player = self.by_player.lock();
        let lasting = by_player
            .values()
            .flatten()
            .filter(|peer| peer.greeted_at < time);
        lasting.map(|peer| peer.session).collect()
    }

    pub(crate) fn close_all(&self, closing: Closing) {
        self.by_player
            .lock()
            .values()
            .flatten()
            .for_each(|peer| peer.close(closing));
    }

    pub(crate) fn players(&self) -> usize {
        self.by_player.lock().len()
    }

    pub(crate) fn connections(&self) -> usize {
        self.by_player.lock().values().map(Vec::len).sum()
    }

    /// Counts, welcomes and adds under one lock, so that a burst cannot pass the limit and nothing
    /// reaches the client before its `welcome`.
    pub(super) fn admit(
        &self,
        peer: &Arc<Peer>,
        welcome: &Frame,
        limits: &Limits,
    ) -> Result<(), Refusal> {
        let mut by_player = self.by_player.lock();
        limits.check_own_connections(by_player.get(&peer.player).map_or(0, Vec::len))?;
        peer.send_frame(welcome);
        by_player.entry(peer.player).or_default().push(peer.clone());
        Ok(())
    }

    pub(super) fn remove(&self, peer: &Peer) {
        let mut by_player = self.by_player.lock();
        let Some(peers) = by_player.get_mut(&peer.player) else {
            return;
        };
        peers.retain(|other| other.id != peer.id);
        if peers.is_empty() {
            by_player.remove(&peer.player);
        }
    }
}

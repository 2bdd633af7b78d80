//! The connections that are subscribed to a room.

use std::collections::HashMap;
use std::sync::Arc;

use wuzi_protocol::{RoomId, ServerMessage};
use wuzi_rules::Seat;

use crate::account::Peer;
use crate::ids::{ConnectionId, PlayerId};
use crate::net::{Closing, Frame, fan_out};

pub(super) struct Audience {
    room: RoomId,
    /// Apart from the spectators, so that players hear everything first.
    players: Vec<PlayerConnection>,
    spectators: HashMap<ConnectionId, Arc<Peer>>,
}

struct PlayerConnection {
    peer: Arc<Peer>,
    seat: Seat,
    /// False from a `step_away` until its next `watch` or action.
    is_looking: bool,
}

impl PlayerConnection {
    fn new(peer: Arc<Peer>, seat: Seat) -> Self {
        Self {
            peer,
            seat,
            is_looking: true,
        }
    }
}

impl Audience {
    pub(super) fn new(room: RoomId) -> Self {
        Self {
            room,
            players: Vec::new(),
            spectators: HashMap::new(),
        }
    }

    /// Tells whether the connection is new here. One that has closed is not added.
    pub(super) fn add(&mut self, peer: &Arc<Peer>, seat: Option<Seat>) -> bool {
        if let Some(own) = self.players.iter_mut().find(|own| own.peer.id == peer.id) {
            own.is_looking = true;
        }
        if self.contains(peer.id) || !peer.enter(&self.room) {
            return false;
        }
        match seat {
            Some(seat) => self.players.push(PlayerConnection::new(peer.clone(), seat)),
            None => drop(self.spectators.insert(peer.id, peer.clone())),
        }
        true
    }

    /// Tells whether the connection had a seat; None if it was not here.
    pub(super) fn remove(&mut self, id: ConnectionId) -> Option<bool> {
        let player = self.players.extract_if(.., |own| own.peer.id == id).next();
        let seated = player.is_some();
        player
            .map(|own| own.peer)
            .or_else(|| self.spectators.remove(&id))?
            .leave(&self.room);
        Some(seated)
    }

    /// Moves the connections with which a player was watching to the seat that they have taken.
    pub(super) fn seat(&mut self, player: PlayerId, seat: Seat) {
        let own = self.spectators.extract_if(|_, peer| peer.player == player);
        self.players
            .extend(own.map(|(_, peer)| PlayerConnection::new(peer, seat)));
    }

    pub(super) fn step_away(&mut self, is_meant: impl Fn(&Peer) -> bool) {
        for own in self.players.iter_mut().filter(|own| is_meant(&own.peer)) {
            own.is_looking = false;
        }
    }

    pub(super) fn contains(&self, id: ConnectionId) -> bool {
        self.players().any(|peer| peer.id == id) || self.spectators.contains_key(&id)
    }

    pub(super) fn has_player(&self, player: PlayerId, must_be_looking: bool) -> bool {
        let mut own = self.players.iter().filter(|own| own.peer.player == player);
        own.any(|own| own.is_looking || !must_be_looking)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.players.is_empty() && self.spectators.is_empty()
    }

    pub(super) fn spectator_count(&self) -> u32 {
        self.spectators.len() as u32
    }

    pub(super) fn spectators(&self) -> impl Iterator<Item = &Arc<Peer>> {
        self.spectators.values()
    }

    pub(super) fn players(&self) -> impl Iterator<Item = &Arc<Peer>> {
        self.players.iter().map(|own| &own.peer)
    }

    /// Each connection with its seat, the players first.
    pub(super) fn everyone(&self) -> impl Iterator<Item = (&Arc<Peer>, Option<Seat>)> {
        let players = self.players.iter().map(|own| (&own.peer, Some(own.seat)));
        players.chain(self.spectators.values().map(|peer| (peer, None)))
    }

    pub(super) fn broadcast(&self, message: &ServerMessage) {
        let frame = Frame::new(message);
        self.players()
            .for_each(|peer| peer.outbox().push_now(frame.clone()));
        fan_out(&frame, self.spectators().map(|peer| peer.outbox()));
    }
}

/// A room leaves memory with an audience only after a fault. They must not go on waiting for it.
impl Drop for Audience {
    fn drop(&mut self) {
        self.everyone()
            .for_each(|(peer, _)| peer.close(Closing::ComeBack));
    }
}

//! Connections that come and go, and what the room and its audience learn of that.

use std::sync::Arc;
use std::time::{Duration, Instant};

use wuzi_protocol::{Presence, Refusal, ServerMessage, Status};
use wuzi_rules::Seat;

use super::{Host, Input};
use crate::account::Peer;
use crate::game::limits::FINISHED_ROOMS_PER_CONNECTION;
use crate::game::room::News;
use crate::ids::ConnectionId;

/// Spectators come and go in crowds, so their number is told at most this often.
const HEADCOUNT_DELAY: Duration = Duration::from_secs(2);

impl Host {
    pub(super) fn watch(&mut self, peer: &Arc<Peer>) -> Result<(), Refusal> {
        let (seat, now) = (self.room.seat_of(peer.player), Instant::now());
        if seat.is_none() && !self.audience.contains(peer.id) {
            self.games.limits.check_subscriptions(peer)?;
        }
        let has_returned = self.admit(peer, now);
        // The snapshot comes first, so that no client hears of a room that it does not know.
        self.send_view(peer, seat, self.view());
        self.send_chat_log(peer, seat);
        if !self.plan.0.is_empty() {
            self.send_plan(peer);
        }
        if has_returned {
            self.announce_attendance(now);
        }
        Ok(())
    }

    /// Whoever acts in a room hears its answers, even without a `watch`.
    pub(super) fn subscribe(&mut self, peer: &Arc<Peer>) {
        let now = Instant::now();
        if self.admit(peer, now) {
            self.announce_attendance(now);
        }
    }

    pub(super) fn unsubscribe(&mut self, peer: ConnectionId) {
        let now = Instant::now();
        match self.audience.remove(peer) {
            Some(true) => self.update_attendance(now),
            Some(false) => self.count_spectators_soon(now),
            None => {}
        }
    }

    /// A phone keeps its socket while its owner sends the link, so being subscribed does not
    /// prove that a player is there to begin.
    pub(super) fn step_away(&mut self, is_meant: impl Fn(&Peer) -> bool) {
        self.audience.step_away(is_meant);
        if self.room.is_yet_to_meet() {
            self.update_attendance(Instant::now());
        }
    }

    /// Tells the room which players are here.
    pub(super) fn take_attendance(&mut self, now: Instant) -> News {
        let must_be_looking = self.room.is_yet_to_meet();
        let [first, second] = Seat::BOTH.map(|seat| {
            let player = self.room.player(seat);
            let present = player.is_some_and(|id| self.audience.has_player(id, must_be_looking));
            self.room.set_present(seat, present, now)
        });
        first.max(second)
    }

    pub(super) fn announce_attendance(&mut self, now: Instant) {
        self.headcount_due = None;
        let attendance = self.room.attendance(self.audience.spectator_count(), now);
        let presence = Presence::builder()
            .room(self.id.clone())
            .attendance(attendance)
            .build();
        self.audience.broadcast(&ServerMessage::Presence(presence));
        self.update_listing();
    }

    /// A subscriber keeps a room in memory, so each stays in only a few that are finished.
    pub(super) fn count_as_finished(&self, peer: &Peer) {
        if let Some(oldest) = peer.add_finished_room(&self.id, FINISHED_ROOMS_PER_CONNECTION) {
            self.games.post(&oldest, Input::Leave(peer.id));
        }
    }

    /// Tells whether a player is back. The connection itself is sent nothing, since it awaits the
    /// answer to its own message.
    fn admit(&mut self, peer: &Arc<Peer>, now: Instant) -> bool {
        let seat = self.room.seat_of(peer.player);
        let is_new = self.audience.add(peer, seat);
        if is_new && self.room.status() == Status::Ended {
            self.count_as_finished(peer);
        }
        if is_new && seat.is_none() {
            self.count_spectators_soon(now);
        }
        let news = self.take_attendance(now);
        if news == News::WholeRoom {
            self.broadcast_view_except(Some(peer.id));
        }
        news != News::Nothing
    }

    fn update_attendance(&mut self, now: Instant) {
        let news = self.take_attendance(now);
        if news == News::WholeRoom {
            self.broadcast_view();
        }
        if news != News::Nothing {
            self.announce_attendance(now);
        }
    }

    fn count_spectators_soon(&mut self, now: Instant) {
        self.headcount_due.get_or_insert(now + HEADCOUNT_DELAY);
    }
}

//! The way of an event: to the disk, into the room, out to the audience. Always in that order.

use std::time::Instant;

use wuzi_protocol::{Ended, Moved, Refusal, ServerMessage, Status};
use wuzi_rules::Action;

use super::load::no_such_room;
use super::{Host, span};
use crate::db::DbError;
use crate::game::Seated;
use crate::game::logs::Seating;
use crate::game::room::{Event, Room, log};
use crate::ids::ConnectionId;

impl Host {
    /// On `Err` nothing has changed, except that the room is paused.
    pub(super) async fn commit(&mut self, events: &[Event]) -> Result<(), Refusal> {
        let mut log = self.log.take().ok_or_else(no_such_room)?;
        let bytes = log::encode(events);
        let stored = match events.last() {
            Some(Event::Ended { ending, .. }) => {
                Box::pin(log.finish(&bytes, self.room.summary(*ending))).await
            }
            Some(Event::Met | Event::Seated { .. }) => {
                let seating = self.seating_after(events);
                Box::pin(log.append_seating(&bytes, seating))
                    .await
                    .map(|()| None)
            }
            _ => log.append(&bytes).await.map(|()| None),
        };
        self.log = Some(log);
        self.rating_changes = stored.map_err(|error| self.pause_for(error))?;
        events.iter().for_each(|event| self.publish(event));
        Ok(())
    }

    /// Ends the game if its time ran out before `now`.
    pub(super) async fn end_if_overdue(&mut self, now: Instant) -> Result<(), Refusal> {
        // The time may have passed only because this process was frozen.
        self.follow_health();
        match self.room.overdue(now) {
            Some(event) => Box::pin(self.commit(&[event])).await,
            None => Ok(()),
        }
    }

    fn seating_after(&self, events: &[Event]) -> Seating {
        let mut room = self.room.clone();
        events
            .iter()
            .for_each(|event| apply(&mut room, event, Instant::now()));
        Seating::of(&room)
    }

    fn announce_seats(&self, told: &[ConnectionId]) {
        for player in self.room.players().into_iter().flatten() {
            let told = told.to_vec();
            self.games.seated.announce(&Seated { player, told });
        }
    }

    fn pause_for(&mut self, error: DbError) -> Refusal {
        let was_running = !self.room.is_paused() && self.room.status() == Status::Playing;
        self.room.pause();
        if was_running {
            self.broadcast_view();
        }
        error.into()
    }

    fn publish(&mut self, event: &Event) {
        let (turn, colour, now) = (
            self.room.turn(),
            self.room.game().to_place(),
            Instant::now(),
        );
        apply(&mut self.room, event, now);
        match (event, turn) {
            (
                &Event::Acted {
                    action: Action::Play(at),
                    ..
                },
                Some(seat),
            ) => {
                let moved = Moved::builder().room(self.id.clone()).seq(self.room.seq());
                let moved = moved
                    .seat(seat)
                    .colour(colour)
                    .at(at)
                    .prompt(self.room.prompt(now));
                self.games.metrics.moves.inc();
                match &self.listing {
                    Some(listing) => listing.add_move(at),
                    None => self.update_listing(),
                }
                self.audience
                    .broadcast(&ServerMessage::Moved(moved.build()));
                // The wait for an absent player starts with their turn.
                if self.room.is_anyone_away()
                    && !self.room.terms().patient
                    && self.room.turn().is_some()
                {
                    self.announce_attendance(now);
                }
            }
            (&Event::Seated { seat, occupant }, _) => {
                if let Some(player) = occupant.player() {
                    self.audience.seat(player, seat);
                }
                self.take_attendance(now);
                self.announce_seats(&Vec::from_iter(self.audience.players().map(|peer| peer.id)));
                self.broadcast_view();
            }
            (Event::Postponed, _) => {}
            (Event::Met, _) if self.room.is_on_clock() => {
                // A page stays in all its rooms, so being in this one tells it nothing of its seek.
                self.announce_seats(&[]);
                self.broadcast_view();
            }
            (Event::Ended { .. }, _) => self.announce_end(now),
            _ => self.broadcast_view(),
        }
    }

    fn announce_end(&mut self, now: Instant) {
        debug_assert_eq!(self.room.status(), Status::Ended);
        (self.log, self.ai, self.listing) = (None, None, None);
        let Some(mut result) = self.room.result() else {
            return;
        };
        tracing::debug!(parent: &span(&self.id), reason = ?result.reason, "ended");
        result.rating_changes = self.rating_changes;
        let ended = Ended::builder().room(self.id.clone()).seq(self.room.seq());
        let ended = ended
            .maybe_clocks(self.room.clocks(now))
            .result(result)
            .score(self.room.score());
        self.audience
            .broadcast(&ServerMessage::Ended(ended.build()));
        if self.is_closed_to_strangers() {
            self.witnesses = self.audience.spectators().map(|peer| peer.player).collect();
        }
        self.open_spectators_chat();
        for (peer, _) in self.audience.everyone() {
            self.count_as_finished(peer);
        }
    }
}

/// If memory and log could ever disagree, the panic has the room loaded again from its log.
fn apply(room: &mut Room, event: &Event, now: Instant) {
    room.apply(event, now)
        .expect("a room can apply what it has decided");
}

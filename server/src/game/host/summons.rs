//! Calls a player who is not looking back to their game.

use std::time::Instant;

use wuzi_protocol::Status;
use wuzi_rules::Seat;

use super::Host;
use crate::game::room::Event;
use crate::game::{Occasion, Summons};

impl Host {
    /// For events that have just been applied.
    pub(super) fn summon_for(&self, events: &[Event]) {
        let is_asynchronous = self.room.is_asynchronous();
        match events.last() {
            Some(&Event::Seated { seat, .. }) => self.summon(Some(seat.other()), Occasion::Arrived),
            Some(&Event::Offered(_, seat)) => self.summon(Some(seat.other()), Occasion::Offered),
            Some(Event::Acted { .. } | Event::TookBack { .. }) if is_asynchronous => {
                self.summon(self.room.turn(), Occasion::YourTurn);
            }
            Some(Event::Ended { .. }) if is_asynchronous && self.room.both_have_acted() => {
                for seat in Seat::BOTH {
                    self.summon(Some(seat), Occasion::Ended);
                }
            }
            _ => {}
        }
    }

    pub(super) fn summon_latecomers(&self) {
        for seat in Seat::BOTH {
            if self.room.status() == Status::Playing && !self.room.has_acted(seat) {
                self.summon(Some(seat), Occasion::Paired);
            }
        }
    }

    pub(super) fn summon(&self, seat: Option<Seat>, occasion: Occasion) {
        let Some((seat, player)) = seat.and_then(|seat| Some((seat, self.room.player(seat)?)))
        else {
            return;
        };
        let opponent = self
            .room
            .player(seat.other())
            .filter(|&other| other != player);
        let Some(opponent) = opponent.filter(|_| !self.audience.has_player(player, true)) else {
            return;
        };
        let deadline = self
            .room
            .deadline()
            .filter(|_| self.room.status() == Status::Playing);
        self.games.summoned.announce(&Summons {
            player,
            occasion,
            room: self.id.clone(),
            opponent: self
                .labels
                .get(&opponent)
                .map(|label| label.name.clone())
                .unwrap_or_default(),
            matters_for: deadline.map(|at| at.saturating_duration_since(Instant::now())),
        });
    }
}

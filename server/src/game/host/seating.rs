//! Taking the free seat of a room, and starting a game that has waited for its players.

use std::sync::Arc;
use std::time::Instant;

use wuzi_protocol::{ErrorCode, Refusal};

use super::Host;
use crate::account::{Labels, Peer, players};
use crate::game::logs;
use crate::game::opening::occupant;
use crate::ids::PlayerId;

impl Host {
    pub(super) async fn join(&mut self, peer: &Arc<Peer>) -> Result<(), Refusal> {
        // Before any read, for which the moves of a running game would wait.
        let seat = self.room.free_seat_for(peer.player)?;
        let (guest, bot, settings) = (peer.identity(), peer.is_bot(), self.room.settings());
        let host_id = self.room.player(seat.other()).ok_or_else(cannot_meet)?;
        let standing = self.games.db.read(move |sql| {
            let mut labels = Labels::new();
            let occupant = occupant(sql, guest.id, bot, settings, &mut labels)?;
            let unfinished = logs::unfinished_of(sql, guest.id)?.len();
            let host = players::find(sql, host_id)?;
            Ok((occupant, labels, unfinished, host))
        });
        let (occupant, labels, unfinished, host) = standing.await?;
        let Some(host) = host.filter(|host| !host.is_barred()) else {
            self.call_off_for(host_id).await?;
            return Err(Refusal::new(ErrorCode::GameOver, "the game was called off"));
        };
        self.games
            .limits
            .check_may_sit(peer, settings, unfinished)?;
        if !host.may_meet(&peer.identity()) {
            return Err(cannot_meet());
        }
        self.excuse_busy_players().await?;
        self.labels.extend(labels);
        let is_new = self.audience.add(peer, None);
        let seated = self.commit(&self.room.seating(seat, occupant)).await;
        if seated.is_err() && is_new {
            self.audience.remove(peer.id);
        }
        seated
    }

    /// Starts a postponed game whose players are both here.
    pub(super) async fn meet(&mut self) -> Result<(), Refusal> {
        // Two who have both moved mean to play it, whatever else they play.
        if !self.room.both_have_acted() {
            self.excuse_busy_players().await?;
        }
        match self.room.meeting() {
            Some(met) => self.commit(&[met]).await,
            None => Ok(()),
        }
    }

    /// A person's page stays in all their rooms, but they can mind only one clock. So one who has
    /// a timed game elsewhere does not count as here to begin another.
    async fn excuse_busy_players(&mut self) -> Result<(), Refusal> {
        if self.room.settings().clock.is_none() {
            return Ok(());
        }
        for player in self.room.players().into_iter().flatten() {
            let games = self.games.db.read(move |sql| logs::on_clock(sql, player));
            if !games.await?.is_empty() {
                self.step_away(|peer| peer.player == player && !peer.is_bot());
            }
        }
        Ok(())
    }

    pub(super) async fn call_off_for(&mut self, barred: PlayerId) -> Result<(), Refusal> {
        match self.room.calling_off(barred, Instant::now()) {
            Some(ending) => self.commit(&[ending]).await,
            None => Ok(()),
        }
    }
}

pub(crate) fn cannot_meet() -> Refusal {
    Refusal::new(ErrorCode::NotAllowed, "you cannot play against that player")
}

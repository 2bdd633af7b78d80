//! The next game of the same two players.

use wuzi_protocol::{ErrorCode, Refusal, Rematched, RoomId, ServerMessage};
use wuzi_rules::Seat;

use super::{Host, cannot_meet};
use crate::account::Peer;
use crate::game::room::{Event, Occupant};
use crate::game::{NewGame, Participant, logs};
use crate::net::{Frame, fan_out};

impl Host {
    /// Offers of a rematch last only while their player is here, so no read is needed.
    pub(super) fn ensure_may_meet_again(&self, peer: &Peer) -> Result<(), Refusal> {
        let own = peer.identity();
        let mut opponents = self
            .audience
            .players()
            .filter(|other| other.player != own.id);
        if opponents.any(|other| !other.identity().may_meet(&own)) {
            return Err(cannot_meet());
        }
        Ok(())
    }

    /// Notes the timed games that a player has as they offer a rematch.
    pub(super) async fn prepare_rematch_offer(&mut self, maker: Seat) -> Result<(), Refusal> {
        self.games_at_rematch_offer = self.timed_games_of(maker).await?;
        Ok(())
    }

    pub(super) fn withdraw_rematch(&mut self, maker: Seat) {
        if self.room.withdraw_rematch(maker) {
            self.broadcast_view();
        }
    }

    /// `ending` calls off the game that a pair at one screen restarts.
    pub(super) async fn rematch(&mut self, ending: Option<Event>) -> Result<(), Refusal> {
        self.ensure_offer_stands().await?;
        let games = self.games.clone();
        for player in self.room.players().into_iter().flatten() {
            let unfinished = games
                .db
                .read(move |sql| logs::unfinished_of(sql, player))
                .await?;
            games
                .limits
                .check_unfinished_rooms(unfinished.len().saturating_sub(ending.iter().len()))?;
        }
        let _place = match (self.room.ai(), self.audience.players().next()) {
            (Some(_), Some(peer)) => Some(games.limits.admit_ai_game(peer)?),
            _ => None,
        };
        if let Some(ending) = ending {
            self.commit(&[ending]).await?;
        }
        let Some(next) = self.next_room() else {
            return Ok(());
        };
        let id = next.id.clone();
        let stored = games.store(next, None).await?;
        self.continue_in(id);
        stored.start();
        Ok(())
    }

    /// A seat that its maker has taken on another node is noticed only now.
    async fn ensure_offer_stands(&mut self) -> Result<(), Refusal> {
        let Some(maker) = self.room.rematch_offerer() else {
            return Ok(());
        };
        let games = self.timed_games_of(maker).await?;
        if games
            .iter()
            .all(|id| self.games_at_rematch_offer.contains(id))
        {
            return Ok(());
        }
        self.withdraw_rematch(maker);
        let message = "your opponent has gone on to another game";
        Err(Refusal::new(ErrorCode::NoOffer, message))
    }

    async fn timed_games_of(&self, seat: Seat) -> Result<Vec<RoomId>, Refusal> {
        let Some(player) = self.room.player(seat) else {
            return Ok(Vec::new());
        };
        let games = self.games.db.read(move |sql| logs::on_clock(sql, player));
        Ok(games.await?)
    }

    fn next_room(&self) -> Option<NewGame> {
        let [first, second] = Seat::BOTH.map(|seat| self.same_participant(seat));
        let terms = self.room.terms();
        let mut next = NewGame::new(terms.settings, Seat::Second, first?, second);
        next.rematch_of = Some(self.id.clone());
        next.setup = self.room.game().setup().cloned();
        next.terms.listed = terms.listed;
        next.terms.patient = terms.patient;
        next.terms.half_points = self.room.half_points();
        next.terms.half_points.reverse();
        Some(next)
    }

    fn same_participant(&self, seat: Seat) -> Option<Participant> {
        Some(match self.room.occupant(seat)? {
            Occupant::Ai(level) => Participant::Ai(level),
            Occupant::Player { id, bot, .. } => {
                let own = self.audience.players().filter(|peer| peer.player == id);
                Participant::Player {
                    id,
                    bot,
                    connections: own.cloned().collect(),
                }
            }
        })
    }

    fn continue_in(&mut self, next: RoomId) {
        self.room.continue_in(next.clone());
        let rematched = Rematched::builder().room(self.id.clone()).next(next);
        let everyone = self.audience.everyone().map(|(peer, _)| peer);
        fan_out(
            &Frame::new(&ServerMessage::Rematched(rematched.build())),
            everyone
                .filter(|peer| self.is_insider(peer.player))
                .map(|peer| peer.outbox()),
        );
    }
}

//! The next game of the same two players.

use wuzi_protocol::{ErrorCode, Refusal, Rematched, RoomId, ServerMessage};
use wuzi_rules::Seat;

use super::founding::{NewRoom, Plan, store_here};
use super::seating::{Sitter, cannot_meet};
use super::{Host, Input};
use crate::app::App;
use crate::connection::{Frame, Peer, fan_out};
use crate::player::PlayerId;
use crate::room::{Event, Occupant};
use crate::store::{games, rooms};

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
        let app = self.app.clone();
        for player in self.room.players().into_iter().flatten() {
            let unfinished = app
                .store
                .read(move |sql| rooms::of_player(sql, player))
                .await?;
            app.limits
                .check_unfinished_rooms(unfinished.len().saturating_sub(ending.iter().len()))?;
        }
        let _place = match (self.room.ai(), self.audience.players().next()) {
            (Some(_), Some(peer)) => Some(app.limits.admit_ai_game(peer.player, peer.address)?),
            _ => None,
        };
        if let Some(ending) = ending {
            self.commit(&[ending]).await?;
        }
        let Some(next) = self.next_room() else {
            return Ok(());
        };
        let id = self.id.clone();
        // Several nodes can have a finished room in memory, and only one may open its rematch.
        let stored = store_here(&app, move |sql| {
            Ok(games::rematch_of(sql, &id)?.map_or(Plan::Open(next), Plan::Instead))
        });
        match stored.await? {
            Plan::Open(stored) => {
                self.continue_in(stored.id.clone());
                stored.start();
            }
            Plan::Instead(next) => self.continue_in(next),
        }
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
        let games = self.app.store.read(move |sql| rooms::on_clock(sql, player));
        Ok(games.await?)
    }

    fn next_room(&self) -> Option<NewRoom> {
        let [first, second] = Seat::BOTH.map(|seat| self.sitter_again(seat));
        let terms = self.room.terms();
        let mut next = NewRoom::new(terms.settings, Seat::Second, first?, second);
        next.rematch_of = Some(self.id.clone());
        next.terms.listed = terms.listed;
        next.terms.patient = terms.patient;
        next.terms.half_points = self.room.half_points();
        next.terms.half_points.reverse();
        Some(next)
    }

    fn sitter_again(&self, seat: Seat) -> Option<Sitter> {
        Some(match self.room.occupant(seat)? {
            Occupant::Ai(level) => Sitter::Ai(level),
            Occupant::Player { id, bot, .. } => {
                let own = self.audience.players().filter(|peer| peer.player == id);
                Sitter::Player {
                    id,
                    bot,
                    connections: own.map(|peer| peer.origin(&self.app)).collect(),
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
            everyone.filter(|peer| self.is_insider(peer.player)),
        );
    }
}

/// Withdraws the rematches that a player who takes a seat has on offer on this node.
pub(super) fn withdraw_offers_of(app: &App, player: PlayerId) {
    for peer in app.online.peers(player) {
        for room in peer.finished_rooms() {
            app.rooms.post(&room, Input::SatElsewhere(player));
        }
    }
}

//! Taking a seat: who may, and what the room records of them.

use std::sync::Arc;
use std::time::Instant;

use wuzi_engine::Level;
use wuzi_protocol::{ErrorCode, Refusal, SeatView, Settings};
use wuzi_rules::Seat;

use super::Host;
use crate::app::App;
use crate::connection::Peer;
use crate::player::{Kind, Labels, PlayerId};
use crate::room::Occupant;
use crate::store::seeks::Origin;
use crate::store::{self, Sql, players, ratings, rooms};

/// Someone about to take a seat.
#[derive(Clone)]
pub(crate) enum Sitter {
    /// `connections` are those that the room subscribes.
    Player {
        id: PlayerId,
        bot: bool,
        connections: Vec<Origin>,
    },
    Ai(Level),
}

impl Sitter {
    pub(super) fn player(&self) -> Option<PlayerId> {
        match self {
            Self::Player { id, .. } => Some(*id),
            Self::Ai(_) => None,
        }
    }
}

impl Host {
    pub(super) async fn join(&mut self, peer: &Arc<Peer>) -> Result<(), Refusal> {
        // Before any read, for which the moves of a running game would wait.
        let seat = self.room.free_seat_for(peer.player)?;
        let (guest, bot, settings) = (peer.identity(), peer.is_bot(), self.room.settings());
        let host_id = self.room.player(seat.other()).ok_or_else(cannot_meet)?;
        let standing = self.app.store.read(move |sql| {
            let mut labels = Labels::new();
            let occupant = occupant(sql, guest.id, bot, settings, &mut labels)?;
            let unfinished = rooms::of_player(sql, guest.id)?.len();
            let host = players::find(sql, host_id)?;
            Ok((occupant, labels, unfinished, host))
        });
        let (occupant, labels, unfinished, host) = standing.await?;
        let Some(host) = host.filter(|host| !host.is_barred()) else {
            self.call_off_for(host_id).await?;
            return Err(Refusal::new(ErrorCode::GameOver, "the game was called off"));
        };
        ensure_may_sit(&self.app, settings, peer, unfinished)?;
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
            let games = self.app.store.read(move |sql| rooms::on_clock(sql, player));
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

pub(crate) fn ensure_may_sit(
    app: &App,
    settings: Settings,
    peer: &Peer,
    unfinished_rooms: usize,
) -> Result<(), Refusal> {
    let identity = peer.identity();
    let refuse = |why| Err(Refusal::new(ErrorCode::NotAllowed, why));
    if settings.rated && !identity.is_account() {
        return refuse("rated games need an account");
    }
    // Its rating would stand among those of people.
    if settings.rated && peer.is_bot() && !identity.bot {
        return refuse("a bot's rated games need a token from /api/me/bot-token");
    }
    app.limits.check_unfinished_rooms(unfinished_rooms)
}

pub(crate) fn cannot_meet() -> Refusal {
    Refusal::new(ErrorCode::NotAllowed, "you cannot play against that player")
}

/// A player with their rating as it is now. Their name is added to `labels`.
pub(super) fn occupant(
    sql: &mut dyn Sql,
    id: PlayerId,
    bot: bool,
    settings: Settings,
    labels: &mut Labels,
) -> store::Result<Occupant> {
    labels.extend(players::labels(sql, [id])?);
    let is_account = labels
        .get(&id)
        .is_some_and(|label| label.kind == Kind::Account);
    let rating = is_account
        .then(|| ratings::find(sql, id, settings.rule))
        .transpose()?;
    Ok(Occupant::Player {
        id,
        bot,
        rating: rating.map(|rating| rating.shown()),
    })
}

/// How a player would be shown in a game with these settings.
pub(crate) fn seat_view(
    sql: &mut dyn Sql,
    id: PlayerId,
    bot: bool,
    settings: Settings,
) -> store::Result<SeatView> {
    let mut labels = Labels::new();
    Ok(occupant(sql, id, bot, settings, &mut labels)?.view(&labels))
}

pub(crate) fn draw_lots() -> Seat {
    if rand::random() {
        Seat::First
    } else {
        Seat::Second
    }
}

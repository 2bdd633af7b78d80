//! The bot's side of the conversation with the server: finding games, and keeping up with them.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};
use wuzi_client::Client;
use wuzi_protocol::{
    Answer, Challenged, ClientMessage, Decline, ErrorCode, GameResult, InRoom, Objection,
    OfferKind, Reason, Refusal, RoomId, RoomView, Seek, ServerMessage, Status,
};

use super::game::{Game, Thought};
use super::{Options, is_passing};
use crate::cli::operator::printable;

/// In seconds. The engine is told of no deadline in a slow game, so it must be out of reach.
const SHORTEST_SLOW_TURN: u32 = 60 * 60;

/// How long to wait after the server could not do something just now.
const RETRY: Duration = Duration::from_secs(2);

/// It looks for a game only while it has none that moves, but plays every game that it finds itself in.
pub(super) struct Bot {
    options: Arc<Options>,
    games: HashMap<RoomId, Game>,
    thoughts: JoinSet<Thought>,
    finished: u64,
    /// Rooms that it has asked to join or watch, and not yet heard of.
    awaited: BTreeSet<RoomId>,
    is_seeking: bool,
    retry_at: Option<Instant>,
    unsent: Vec<ClientMessage>,
}

impl Bot {
    pub(super) fn new(options: Arc<Options>) -> Self {
        Self {
            options,
            games: HashMap::new(),
            thoughts: JoinSet::new(),
            finished: 0,
            awaited: BTreeSet::new(),
            is_seeking: false,
            retry_at: None,
            unsent: Vec::new(),
        }
    }

    /// Runs until enough games are played, or the connection fails.
    pub(super) async fn play(&mut self, client: &mut Client) -> anyhow::Result<()> {
        let welcome = client.welcome();
        tell(&format!("connected as {}", welcome.player.name));
        (self.awaited, self.is_seeking) = (welcome.rooms.iter().cloned().collect(), false);
        self.catch_up();
        while !(self.is_idle() && self.has_played_enough()) {
            self.seek_if_idle();
            for message in std::mem::take(&mut self.unsent) {
                client.send(&message).await?;
            }
            let retry = sleep_until(self.retry_at.unwrap_or_else(Instant::now));
            let stalls = self.games.values().filter_map(Game::stalls_at);
            let next_stall = stalls.filter(|&at| at > Instant::now()).min();
            let stall = sleep_until(next_stall.unwrap_or_else(Instant::now));
            tokio::select! {
                message = client.receive() => self.receive(message?)?,
                Some(thought) = self.thoughts.join_next() => {
                    // An error is a thought that was called off.
                    if let Ok(thought) = thought
                        && let Some(game) = self.games.get_mut(&thought.room)
                    {
                        self.unsent.extend(game.conclude(thought));
                    }
                }
                () = retry, if self.retry_at.is_some() => self.catch_up(),
                () = stall, if next_stall.is_some() => self.games.values_mut().for_each(Game::rest_if_stalled),
            }
        }
        Ok(())
    }

    fn is_idle(&self) -> bool {
        self.awaited.is_empty() && self.games.values().all(Game::is_stalled)
    }

    fn has_played_enough(&self) -> bool {
        self.options.games.is_some_and(|most| self.finished >= most)
    }

    fn catch_up(&mut self) {
        self.retry_at = None;
        self.awaited.extend(self.games.keys().cloned());
        let watch = |room| ClientMessage::Watch(InRoom::from(room));
        self.unsent.extend(self.awaited.iter().map(watch));
    }

    fn seek_if_idle(&mut self) {
        if self.is_idle() && !self.is_seeking && !self.options.no_seek && self.retry_at.is_none() {
            let seek = Seek::builder().settings(self.options.settings());
            let seek = seek.ai(!self.options.no_ai).build();
            self.unsent.push(ClientMessage::Seek(seek));
            self.is_seeking = true;
        }
    }

    fn receive(&mut self, message: ServerMessage) -> Result<(), Refusal> {
        match message {
            ServerMessage::Room(view) => self.enter(*view),
            ServerMessage::Moved(moved) => {
                if let Some(game) = self.games.get_mut(&moved.room) {
                    game.follow(moved);
                    self.unsent
                        .extend(game.act(&self.options, &mut self.thoughts));
                }
            }
            // It stays in the room, for an offer of a rematch.
            ServerMessage::Ended(ended) => self.forget(&ended.room, Some(&ended.result)),
            ServerMessage::Offered(offer) => self.answer(offer.room, offer.what),
            ServerMessage::Challenged(challenge) => self.consider(&challenge),
            ServerMessage::SeekEnded => self.seek_later(),
            ServerMessage::Error(refusal) => return self.put_up_with(refusal),
            _ => {}
        }
        Ok(())
    }

    fn enter(&mut self, view: RoomView) {
        let room = view.room.clone();
        let is_playable = view.status == Status::Playing && !view.both;
        let Some(seat) = view.you.filter(|_| is_playable) else {
            return self.leave(&room, view.result.as_ref());
        };
        self.awaited.remove(&room);
        for offer in view.offers.iter().filter(|offer| offer.seat != seat) {
            self.answer(room.clone(), offer.what);
        }
        let game = self.games.entry(room).or_insert_with(|| {
            let opponent = view.seats[seat.other().index()].as_ref();
            let name = opponent.map_or("", |opponent| &opponent.name);
            tell(&format!("{}: playing {name}", view.room));
            // Taking a seat has ended the seek.
            self.is_seeking = false;
            Game::new(view.clone(), seat)
        });
        game.replace_view(view);
        self.unsent
            .extend(game.act(&self.options, &mut self.thoughts));
    }

    fn leave(&mut self, room: &RoomId, result: Option<&GameResult>) {
        self.unsent.push(ClientMessage::Unwatch(room.into()));
        self.forget(room, result);
    }

    fn forget(&mut self, room: &RoomId, result: Option<&GameResult>) {
        self.awaited.remove(room);
        if let Some((game, result)) = self.games.remove(room).zip(result) {
            let outcome = match result.winner {
                Some(winner) if winner == game.seat => "won",
                Some(_) => "lost",
                None if result.reason == Reason::Aborted => "aborted",
                None => "drawn",
            };
            tell(&format!("{room}: {outcome}"));
            self.finished += u64::from(result.reason != Reason::Aborted);
        }
    }

    fn answer(&mut self, room: RoomId, what: OfferKind) {
        let accept = match what {
            OfferKind::Takeback => true,
            OfferKind::Rematch => self.is_idle(),
            _ => false,
        };
        let answer = Answer::builder()
            .room(room)
            .what(what)
            .accept(accept)
            .build();
        self.unsent.push(ClientMessage::Answer(answer));
    }

    fn consider(&mut self, Challenged { room, settings, .. }: &Challenged) {
        let why = if (settings.rule, settings.size) != (self.options.rule, self.options.size) {
            Objection::Variant
        } else if settings.rated && !self.options.rated {
            Objection::Rated
        } else if settings
            .per_move
            .is_some_and(|seconds| seconds < SHORTEST_SLOW_TURN)
        {
            Objection::Clock
        } else if !self.is_idle() {
            Objection::Busy
        } else {
            self.awaited.insert(room.clone());
            return self.unsent.push(ClientMessage::Join(room.into()));
        };
        let decline = Decline::builder().room(room.clone()).why(why).build();
        self.unsent.push(ClientMessage::Decline(decline));
    }

    fn seek_later(&mut self) {
        (self.is_seeking, self.retry_at) = (false, Some(Instant::now() + RETRY));
    }

    /// Fails if the server will never take the bot's seek.
    fn put_up_with(&mut self, refusal: Refusal) -> Result<(), Refusal> {
        match &refusal.room {
            None if is_passing(refusal.code) => self.seek_later(),
            None => return Err(refusal),
            Some(_) if is_passing(refusal.code) => self.retry_at = Some(Instant::now() + RETRY),
            Some(room) if refusal.code == ErrorCode::NoSuchRoom => self.leave(room, None),
            // The game has moved on, as the next message will tell; or the challenge is off.
            Some(room) => drop(self.awaited.remove(room)),
        }
        Ok(())
    }
}

/// The bot plays on even if nobody reads.
fn tell(line: &str) {
    let _ = writeln!(io::stdout(), "{}", printable(line));
}

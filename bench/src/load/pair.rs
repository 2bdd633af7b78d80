//! Two clients that meet by matchmaking, play their scripts, and check every answer.

use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use futures::FutureExt;
use tokio::task::coop::unconstrained;
use wuzi_client::Client;
use wuzi_client::protocol::{
    ClientMessage, Hello, InRoom, Play, Reason, RoomId, RoomView, Seek, ServerMessage, Settings,
    Status, TimeControl,
};
use wuzi_rules::{Move, Point, Seat};

use super::client;
use super::script::{self, GAME_LENGTH};

/// A client that hears nothing but pings for this long has been forgotten.
pub(super) const PATIENCE: Duration = Duration::from_secs(60);

pub(super) struct Pair {
    clients: [Client; 2],
    place: Place,
}

/// How far a pair has come. It outlives the connections.
pub(super) struct Place {
    number: usize,
    settings: Settings,
    /// Usually one. Several are played in step, which spares the clients most of their reads.
    games: Vec<Running>,
    games_begun: usize,
    game_length: usize,
    ply: usize,
}

struct Running {
    room: RoomId,
    /// Which of the two clients has the first seat.
    first: usize,
    /// The last `seq` that each client has heard.
    heard: [u64; 2],
}

impl Pair {
    /// Connects two new guests. Pairs with different numbers never meet each other.
    pub(super) async fn connect(urls: [&str; 2], number: usize) -> anyhow::Result<Self> {
        let [one, other] = urls.map(client::guest);
        let clients = tokio::try_join!(one, other)?.into();
        Ok(Self::new(clients, number, own_settings(number)))
    }

    pub(super) fn new(clients: [Client; 2], number: usize, settings: Settings) -> Self {
        let place = Place {
            number,
            settings,
            games: Vec::new(),
            games_begun: 0,
            game_length: GAME_LENGTH,
            ply: 0,
        };
        Self { clients, place }
    }

    pub(super) fn number(&self) -> usize {
        self.place.number
    }

    pub(super) fn place(&self) -> &Place {
        &self.place
    }

    /// Seeks until the pair has this many new games.
    pub(super) async fn begin(&mut self, games: usize) -> anyhow::Result<()> {
        let seek = Seek::builder().settings(self.place.settings).ai(false);
        let seek = ClientMessage::Seek(seek.build());
        for old in self.place.games.drain(..) {
            for client in &mut self.clients {
                let unwatch = ClientMessage::Unwatch(InRoom::from(&old.room));
                client.send(&unwatch).await?;
            }
        }
        for _ in 0..games {
            let [one, other] = &mut self.clients;
            one.send(&seek).await?;
            other.send(&seek).await?;
            let (one, other) = tokio::try_join!(next_room(one), next_room(other))?;
            ensure!(
                one.room == other.room
                    && one.status == Status::Playing
                    && one.you.is_some_and(|seat| other.you == Some(seat.other())),
                "two seekers did not meet: {one:?} and {other:?}"
            );
            self.place.games.push(Running {
                room: one.room,
                first: usize::from(one.you == Some(Seat::Second)),
                heard: [one.seq, other.seq],
            });
        }
        self.place.games_begun += 1;
        self.place.ply = 0;
        Ok(())
    }

    /// Makes the next move in each game, and tells when the first game's opponent had it.
    pub(super) async fn play(&mut self) -> anyhow::Result<Instant> {
        let (ply, at) = (self.place.ply, self.place.next_move());
        for game in &self.place.games {
            let play = Play::builder().room(game.room.clone()).at(at);
            let mover = &mut self.clients[(game.first + ply) % 2];
            mover.send(&ClientMessage::Play(play.build())).await?;
        }
        let mover = (self.place.games[0].first + ply) % 2;
        self.hear(1 - mover).await?;
        let delivered = Instant::now();
        self.hear(mover).await?;
        self.place.ply += 1;
        Ok(delivered)
    }

    /// As [`Self::play`], and after a game's last move the pair seeks again.
    pub(super) async fn play_on(&mut self) -> anyhow::Result<Instant> {
        let delivered = self.play().await?;
        if self.place.ply == self.place.game_length {
            self.begin(self.place.games.len()).await?;
        }
        Ok(delivered)
    }

    /// Plays this many games of `length` moves side by side, from the seek to the end.
    pub(super) async fn play_through(&mut self, games: usize, length: usize) -> anyhow::Result<()> {
        self.place.game_length = length;
        self.begin(games).await?;
        for _ in 0..length {
            self.play().await?;
        }
        Ok(())
    }

    /// Sits idle for a while, with both clients listening and so pinging.
    pub(super) async fn idle(&mut self, time: Duration) -> anyhow::Result<()> {
        let (place, [one, other]) = (&self.place, &mut self.clients);
        let listen = async |client: &mut Client| -> anyhow::Result<()> {
            loop {
                place.ensure_unchanged(next_news(client).await?)?;
            }
        };
        let listening = async { tokio::try_join!(listen(one), listen(other)).map(drop) };
        let listened = tokio::time::timeout(time, listening).await;
        listened.unwrap_or(Ok(()))
    }

    /// Sends and answers the pings that are due, for a pair that is idle.
    pub(super) fn keep_alive(&mut self) -> anyhow::Result<()> {
        for client in &mut self.clients {
            while let Some(message) = unconstrained(next_news(client)).now_or_never() {
                self.place.ensure_unchanged(message?)?;
            }
        }
        Ok(())
    }

    /// Closes the sockets, and keeps what it takes to come back.
    pub(super) fn disconnect(self) -> ([Hello; 2], Place) {
        let hello = |client: Client| Hello::builder().maybe_token(client.welcome().token.clone());
        (self.clients.map(|client| hello(client).build()), self.place)
    }

    /// Takes up the game with new connections, and checks that nothing of it was lost.
    pub(super) async fn resume(mut clients: [Client; 2], place: Place) -> anyhow::Result<Self> {
        let room = place.room();
        for client in &mut clients {
            ensure!(
                client.welcome().rooms.contains(room),
                "the welcome forgot the game in {room}"
            );
            client.send(&ClientMessage::Watch(room.into())).await?;
        }
        for client in &mut clients {
            let view = next_room(client).await?;
            ensure!(
                place.agrees_with(&view),
                "a game came back changed: {view:?}"
            );
        }
        Ok(Self { clients, place })
    }

    /// Reads what one client must be told of the move that was just sent.
    async fn hear(&mut self, client: usize) -> anyhow::Result<()> {
        let place = &mut self.place;
        let (at, seat) = (place.next_move(), Seat::BOTH[place.ply % 2]);
        let (is_last, script) = (place.ply + 1 == place.game_length, place.script());
        let mut awaited = place.games.len() * (1 + usize::from(is_last));
        while awaited > 0 {
            let message = next(&mut self.clients[client]).await?;
            let (room, seq) = match &message {
                ServerMessage::Room(view) if place.agrees_with(view) => continue,
                ServerMessage::Moved(moved) if moved.at == at && moved.seat == seat => {
                    (&moved.room, moved.seq)
                }
                ServerMessage::Ended(ended)
                    if is_last
                        && ended.result.winner == Some(seat)
                        && ended.result.reason == Reason::Five
                        && script::winning_line(script).eq(ended.result.line.iter().copied()) =>
                {
                    (&ended.room, ended.seq)
                }
                _ => bail!("expected the move {at}, and got {message:?}"),
            };
            let game = place.games.iter_mut().find(|game| game.room == *room);
            let heard = &mut game.context("news came of another room")?.heard[client];
            *heard += 1;
            ensure!(seq == *heard, "expected seq {heard}, and got {message:?}");
            awaited -= 1;
        }
        Ok(())
    }
}

impl Place {
    pub(super) fn room(&self) -> &RoomId {
        &self.games[0].room
    }

    pub(super) fn ply(&self) -> usize {
        self.ply
    }

    pub(super) fn script(&self) -> &'static [Point] {
        script::nth(self.number + self.games_begun, self.game_length)
    }

    /// The server may send a fresh view at any time, as it does when a player returns.
    pub(super) fn agrees_with(&self, view: &RoomView) -> bool {
        let played = self.script()[..self.ply].iter().copied().map(Move::Place);
        view.status == Status::Playing
            && view.you.is_some()
            && played.eq(view.moves.iter().copied())
    }

    fn ensure_unchanged(&self, news: ServerMessage) -> anyhow::Result<()> {
        match news {
            ServerMessage::Room(view) if self.agrees_with(&view) => Ok(()),
            other => bail!("an idle player was sent {other:?}"),
        }
    }

    pub(super) fn next_move(&self) -> Move {
        Move::Place(self.script()[self.ply])
    }
}

/// A timed game that no other number asks for, so that the lobby pairs the two who expect it.
pub(super) fn own_settings(number: usize) -> Settings {
    let clock = TimeControl::new(3600 + number as u32, 3);
    Settings::builder().clock(clock).build()
}

/// The next message that bears on a game.
pub(super) async fn next(client: &mut Client) -> anyhow::Result<ServerMessage> {
    tokio::time::timeout(PATIENCE, next_news(client))
        .await
        .context("the server did not answer")?
}

pub(super) async fn next_room(client: &mut Client) -> anyhow::Result<RoomView> {
    match next(client).await? {
        ServerMessage::Room(view) => Ok(*view),
        other => bail!("expected a room, and got {other:?}"),
    }
}

/// As [`next`], however long it takes.
pub(super) async fn next_news(client: &mut Client) -> anyhow::Result<ServerMessage> {
    loop {
        match client.receive().await? {
            ServerMessage::Seeking(_) | ServerMessage::Presence(_) | ServerMessage::ChatLog(_) => {}
            ServerMessage::Error(refusal) => bail!("refused: {refusal}"),
            message => return Ok(message),
        }
    }
}

//! A client that keeps track of its rooms, and writes every confirmation into the ledger.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use wuzi_client::{Client, Error, Timings};
use wuzi_protocol::{
    ClientMessage, ErrorCode, Hello, RoomId, RoomView, ServerMessage, Status, Token, Welcome,
};

use crate::ledger::{Identity, Ledger};

/// Nothing that the players send deserves one of these, unless the site has forgotten something.
const UNDESERVED: [ErrorCode; 5] = [
    ErrorCode::NoSuchRoom,
    ErrorCode::NotSeated,
    ErrorCode::NotStarted,
    ErrorCode::BadMessage,
    ErrorCode::BadSettings,
];

pub(crate) struct Connection {
    client: Client,
    ledger: Arc<Ledger>,
    views: HashMap<RoomId, RoomView>,
    /// The `seq` that each room was known to have reached when this connection asked for it.
    floors: HashMap<RoomId, u64>,
}

impl Connection {
    pub(crate) async fn open(
        url: &str,
        token: Option<Token>,
        timings: Timings,
        ledger: &Arc<Ledger>,
    ) -> Result<Self, Error> {
        let hello = Hello::builder().maybe_token(token).build();
        let client = Client::connect_with(url, hello, timings).await?;
        let Welcome { player, token, .. } = client.welcome().clone();
        if let Some(token) = token {
            ledger.lock().players.entry(player.id).or_insert(Identity {
                token,
                account: player.account.then_some(player.name),
                seeks: Vec::new(),
            });
        }
        Ok(Self {
            client,
            ledger: ledger.clone(),
            views: HashMap::new(),
            floors: HashMap::new(),
        })
    }

    pub(crate) fn welcome(&self) -> &Welcome {
        self.client.welcome()
    }

    pub(crate) fn view(&self, room: &RoomId) -> Option<&RoomView> {
        self.views.get(room)
    }

    pub(crate) fn round_trip(&self) -> Duration {
        self.client.round_trip()
    }

    pub(crate) fn set_timings(&mut self, timings: Timings) {
        self.client.set_timings(timings);
    }

    pub(crate) async fn send(&mut self, message: &ClientMessage) -> Result<(), Error> {
        if let ClientMessage::Watch(watch) = message {
            let floor = self.ledger.lock().seq_of(&watch.room);
            self.floors.entry(watch.room.clone()).or_insert(floor);
        }
        self.client.send(message).await
    }

    /// The next message, and the room whose state it confirms. Cancel safe.
    pub(crate) async fn receive(&mut self) -> Result<(ServerMessage, Option<RoomId>), Error> {
        let message = self.client.receive().await?;
        let confirmed = self.follow(&message).unwrap_or_else(|complaint| {
            self.ledger.complain(complaint);
            None
        });
        if let Some(view) = confirmed.as_ref().and_then(|room| self.views.get(room)) {
            self.ledger.lock().note(view, Instant::now());
        }
        Ok((message, confirmed))
    }

    fn follow(&mut self, message: &ServerMessage) -> Result<Option<RoomId>, String> {
        let room = match message {
            ServerMessage::Room(view) => {
                let known = self.views.insert(view.room.clone(), (**view).clone());
                let floor = (known.map(|known| known.seq)).max(self.floors.remove(&view.room));
                if let Some(floor) = floor.filter(|&floor| view.seq < floor) {
                    let back = format!("went back from seq {floor} to {}", view.seq);
                    self.ledger.complain(format!("{}: {back}", view.room));
                }
                &view.room
            }
            ServerMessage::Moved(moved) => {
                let view = self.advance(&moved.room, moved.seq)?;
                view.moves.push(moved.at);
                view.prompt = moved.prompt.clone();
                &moved.room
            }
            ServerMessage::Ended(ended) => {
                let view = self.advance(&ended.room, ended.seq)?;
                (view.status, view.result) = (Status::Ended, Some(ended.result.clone()));
                (view.prompt.turn, view.prompt.clocks) = (None, ended.clocks);
                &ended.room
            }
            ServerMessage::Error(refusal) if UNDESERVED.contains(&refusal.code) => {
                return Err(format!("refused without cause: {refusal:?}"));
            }
            _ => return Ok(None),
        };
        Ok(Some(room.clone()))
    }

    /// An event must come once, and right after the one before it.
    fn advance(&mut self, room: &RoomId, seq: u64) -> Result<&mut RoomView, String> {
        match self.views.get_mut(room) {
            Some(view) if view.seq + 1 == seq => {
                view.seq = seq;
                Ok(view)
            }
            Some(view) => Err(format!("{room}: seq {seq} came after {}", view.seq)),
            None => Err(format!("{room}: seq {seq} came before any `room`")),
        }
    }
}

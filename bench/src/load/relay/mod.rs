//! The floor: a server that sends Wuzi's frames to the same sockets, with no rules and no disk.
//!
//! It trusts its clients, and knows that a game of the benchmark ends with its 40th move.

mod frames;

use std::collections::HashMap;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use futures::{SinkExt, StreamExt};
use parking_lot::Mutex;
use serde::Deserialize;
use tokio::net::{TcpSocket, TcpStream};
use tokio::sync::mpsc;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Bytes, Message, Utf8Bytes};
use wuzi_client::protocol::Settings;
use wuzi_rules::Point;

use super::script::GAME_LENGTH;
use super::server::ANY_PORT;

// These four are as in Wuzi.
const BACKLOG: u32 = 16_384;
const READ_BUFFER: usize = 512;
const WRITE_BATCH: usize = 4 * 1024;
const PING_INTERVAL: Duration = Duration::from_secs(10);

type Outbox = mpsc::UnboundedSender<Utf8Bytes>;

#[derive(Default)]
struct Relay {
    seekers: Mutex<HashMap<Settings, Outbox>>,
    rooms: Mutex<HashMap<String, Arc<Mutex<Room>>>>,
}

struct Room {
    settings: Settings,
    moves: Vec<Point>,
    /// The two players, then the spectators.
    audience: Vec<Outbox>,
}

/// Any message of a client, read in one pass and without a copy.
#[derive(Deserialize)]
struct Request<'a> {
    r#type: &'a str,
    #[serde(default)]
    room: &'a str,
    at: Option<Point>,
    settings: Option<Settings>,
}

pub(super) fn main() -> ExitCode {
    let Err(error) = listen();
    eprintln!("relay: {error:#}");
    ExitCode::FAILURE
}

#[tokio::main]
async fn listen() -> anyhow::Result<std::convert::Infallible> {
    let socket = TcpSocket::new_v4()?;
    socket.bind(ANY_PORT.parse()?)?;
    let listener = socket.listen(BACKLOG)?;
    println!("listening on http://{}", listener.local_addr()?);
    let relay = Arc::new(Relay::default());
    loop {
        let (stream, _) = listener.accept().await?;
        tokio::spawn(serve(relay.clone(), stream));
    }
}

async fn serve(relay: Arc<Relay>, stream: TcpStream) -> anyhow::Result<()> {
    stream.set_nodelay(true)?;
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(WRITE_BATCH);
    let handshake = tokio_tungstenite::accept_async_with_config(stream, Some(config));
    let mut socket = Box::pin(handshake).await?;
    let (outbox, mut queue) = mpsc::unbounded_channel();
    let mut pings = tokio::time::interval(PING_INTERVAL);
    loop {
        tokio::select! {
            biased;
            Some(frame) = queue.recv() => {
                socket.feed(Message::Text(frame)).await?;
                if queue.is_empty() {
                    socket.flush().await?;
                }
            }
            frame = socket.next() => match frame.transpose()? {
                Some(Message::Text(text)) => relay.answer(&serde_json::from_str(&text)?, &outbox)?,
                Some(_) => {}
                None => return Ok(()),
            },
            _ = pings.tick() => socket.send(Message::Ping(Bytes::new())).await?,
        }
    }
}

impl Relay {
    fn answer(&self, request: &Request<'_>, outbox: &Outbox) -> anyhow::Result<()> {
        match request.r#type {
            "hello" => outbox.send(frames::welcome())?,
            "ping" => outbox.send(frames::PONG)?,
            "seek" => self.seek(request.settings.unwrap_or_default(), outbox)?,
            "play" => self.play(request.room, request.at.context("no point")?)?,
            "watch" => {
                let room = self.room(request.room)?;
                let mut room = room.lock();
                room.audience.push(outbox.clone());
                outbox.send(frames::room(request.room, &room, None))?;
            }
            "unwatch" => {}
            other => bail!("the relay does not know {other}"),
        }
        Ok(())
    }

    fn seek(&self, settings: Settings, outbox: &Outbox) -> anyhow::Result<()> {
        outbox.send(frames::SEEKING)?;
        let mut seekers = self.seekers.lock();
        let Some(opponent) = seekers.remove(&settings) else {
            seekers.insert(settings, outbox.clone());
            return Ok(());
        };
        drop(seekers);
        let id = format!("{:012x}", rand::random::<u64>() >> 16);
        let room = Arc::new(Mutex::new(Room {
            settings,
            moves: Vec::new(),
            audience: vec![opponent, outbox.clone()],
        }));
        self.rooms.lock().insert(id.clone(), room.clone());
        let room = room.lock();
        for (seat, player) in room.audience.iter().enumerate() {
            player.send(frames::room(&id, &room, Some(seat)))?;
        }
        Ok(())
    }

    fn play(&self, id: &str, at: Point) -> anyhow::Result<()> {
        let room = self.room(id)?;
        let mut room = room.lock();
        room.moves.push(at);
        room.broadcast(&frames::moved(id, &room, at));
        if room.moves.len() == GAME_LENGTH {
            room.broadcast(&frames::ended(id, &room));
            self.rooms.lock().remove(id);
        }
        Ok(())
    }

    fn room(&self, id: &str) -> anyhow::Result<Arc<Mutex<Room>>> {
        self.rooms.lock().get(id).cloned().context("no such room")
    }
}

impl Room {
    fn broadcast(&self, frame: &Utf8Bytes) {
        for outbox in &self.audience {
            let _ = outbox.send(frame.clone());
        }
    }
}

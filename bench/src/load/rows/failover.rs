//! How long a game stands still when its node, one of three, is killed or frozen.
//!
//! One player is connected to that node, and the other was redirected to it. Both notice a dead
//! socket as the page does, and come back by another node.

use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use futures::{SinkExt, StreamExt};
use rustix::process::Signal;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::connect_async;
use tokio_tungstenite::tungstenite::Message;
use wuzi_client::protocol::{ClientMessage, Hello, Play, RoomId, ServerMessage, Status};
use wuzi_client::{Client, Timings};
use wuzi_testbed::Postgres;

use crate::load::crowd::Crowd;
use crate::load::pair::{PATIENCE, Place, next_room};
use crate::load::report::{Report, Target};
use crate::load::server::{Kind, Server};
use crate::load::spread::Spread;
use crate::load::{Bench, site};

/// The second target is the lease of five seconds, and three more.
const FAULTS: [(&str, Signal, Target); 2] = [
    ("`kill -9` of a node", Signal::KILL, Target::AtMost(2.0)),
    ("a node's freezing", Signal::STOP, Target::AtMost(8.0)),
];

/// A player's wait after a lost connection or a refusal.
const RETRY: Duration = Duration::from_millis(200);
/// The page's timeouts in a running game, on a quick network.
const OPENING_TIMEOUT: Duration = Duration::from_secs(1);
const PING_TIMEOUT: Duration = Duration::from_secs(2);

pub(super) async fn measure(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    let Some(postgres) = site::postgres(Postgres::options(), report)? else {
        return Ok(());
    };
    for (fault, signal, target) in FAULTS {
        let taken = Kind::with_database(bench).map(|kind| (kind, Spread::default()));
        let mut taken = Vec::from_iter(taken);
        for _ in 0..bench.scale.repeats {
            for (kind, seconds) in &mut taken {
                let nodes = site::nodes(bench, *kind, &postgres, 3).await?;
                seconds.add(standstill(bench, &nodes, signal).await?.as_secs_f64());
            }
        }
        let work = format!("from {fault} until its game moves");
        let line = report.line(&work, &taken[0].1, "s");
        if let Some((baseline, theirs)) = taken.get(1) {
            line.beside(baseline, theirs);
        }
        line.target(target);
    }
    Ok(())
}

/// From the signal until both players have heard the next move.
async fn standstill(bench: &Bench, nodes: &[Server], signal: Signal) -> anyhow::Result<Duration> {
    // The nodes get to know each other, and the fault comes at any phase of their timers.
    sleep(bench.scale.pace.mul_f64(2.0 + rand::random::<f64>())).await;
    let mut crowd = Crowd::seat(&site::urls(nodes), 1).await?;
    let ([one, other], place) = crowd.pairs.remove(0).disconnect();
    let host = host_of(place.room(), nodes).await?;
    let [victim, second, third] = [0, 1, 2].map(|step| &nodes[(host + step) % nodes.len()]);
    let mut players = [
        Player::enter(one, &victim.url, &third.url, &place).await?,
        Player::enter(other, &second.url, &second.url, &place).await?,
    ];

    victim.process.signal(signal)?;
    let struck = Instant::now();
    let [one, other] = players.each_mut().map(Player::play_next_move);
    let moved = timeout(PATIENCE, async { tokio::try_join!(one, other) }).await;
    moved.context("the game never moved again")??;
    Ok(struck.elapsed())
}

/// Asks on a bare socket, since the client library hides `redirect`.
async fn host_of(room: &RoomId, nodes: &[Server]) -> anyhow::Result<usize> {
    let socket_of = |node: &Server| format!("{}/ws", node.url.replacen("http", "ws", 1));
    let (mut socket, _) = connect_async(socket_of(&nodes[0])).await?;
    let hello = ClientMessage::Hello(Hello::builder().build());
    for message in [hello, ClientMessage::Watch(room.into())] {
        let text = serde_json::to_string(&message)?;
        socket.send(Message::text(text)).await?;
    }
    while let Some(frame) = socket.next().await {
        let Message::Text(text) = frame? else {
            continue;
        };
        match serde_json::from_str(&text)? {
            ServerMessage::Room(_) => return Ok(0),
            ServerMessage::Redirect(to) => {
                let host = nodes.iter().position(|node| socket_of(node) == to.url);
                return host.with_context(|| format!("no node is at {}", to.url));
            }
            ServerMessage::Error(refusal) => bail!("refused: {refusal}"),
            _ => {}
        }
    }
    bail!("the node closed the connection")
}

/// `url` names a node that lives, so only a redirect needs the short timeout for opening.
async fn connect(url: &str, hello: &Hello) -> anyhow::Result<Client> {
    let mut client = Client::connect(url, hello.clone()).await?;
    let mut timings = Timings::default();
    (timings.opening_timeout, timings.ping_timeout) = (OPENING_TIMEOUT, PING_TIMEOUT);
    client.set_timings(timings);
    Ok(client)
}

struct Player<'a> {
    client: Client,
    hello: Hello,
    /// Where the player connects if the socket to the site fails.
    fallback_url: &'a str,
    /// The game as it stood before the fault.
    place: &'a Place,
    is_mover: bool,
}

impl<'a> Player<'a> {
    async fn enter(
        hello: Hello,
        url: &str,
        fallback_url: &'a str,
        place: &'a Place,
    ) -> anyhow::Result<Self> {
        let mut client = connect(url, &hello).await?;
        let watch = ClientMessage::Watch(place.room().into());
        client.send(&watch).await?;
        let view = next_room(&mut client).await?;
        Ok(Self {
            client,
            hello,
            fallback_url,
            place,
            is_mover: view.prompt.turn == view.you,
        })
    }

    /// Returns once the move is confirmed. The mover sends it whenever the room is shown without it.
    async fn play_next_move(&mut self) -> anyhow::Result<()> {
        let (room, at) = (self.place.room(), self.place.next_move());
        let play = ClientMessage::Play(Play::builder().room(room.clone()).at(at).build());
        let watch = ClientMessage::Watch(room.into());
        let mut request = self.is_mover.then_some(&play);
        loop {
            match self.exchange(request.take()).await {
                Ok(ServerMessage::Moved(moved)) if moved.at == at => return Ok(()),
                Ok(ServerMessage::Room(view)) if self.place.agrees_with(&view) => {
                    request = self.is_mover.then_some(&play);
                }
                Ok(ServerMessage::Room(view)) => {
                    let has_moved = view.moves.get(self.place.ply()..) == Some(&[at]);
                    ensure!(
                        has_moved && view.status == Status::Playing,
                        "the game came back changed: {view:?}"
                    );
                    return Ok(());
                }
                Ok(ServerMessage::Error(_)) => {
                    sleep(RETRY).await;
                    request = Some(&watch);
                }
                Ok(_) => {}
                Err(_) => {
                    sleep(RETRY).await;
                    self.client = connect(self.fallback_url, &self.hello).await?;
                    request = Some(&watch);
                }
            }
        }
    }

    async fn exchange(&mut self, request: Option<&ClientMessage>) -> anyhow::Result<ServerMessage> {
        if let Some(request) = request {
            self.client.send(request).await?;
        }
        Ok(self.client.receive().await?)
    }
}

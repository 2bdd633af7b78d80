//! A large arena and a large Swiss: how soon a round starts, and the moves beside as many ordinary games.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use futures::future::try_join_all;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::{sleep, sleep_until};
use wuzi_client::Client;
use wuzi_client::protocol::{
    ClientMessage, Hello, Play, Seek, ServerMessage, Settings, TimeControl,
};
use wuzi_rules::{Move, Seat};

use crate::load::crowd::WAVE;
use crate::load::latency::Latencies;
use crate::load::pair::next_news;
use crate::load::report::{Report, Target};
use crate::load::script::{self, GAME_LENGTH};
use crate::load::server::{Kind, http};
use crate::load::spread::{Spread, grouped};
use crate::load::{Bench, client};

/// How many look at the standings in the time of one move.
const LOOKS_PER_MOVE: u32 = 20;

/// What the players of one run share.
struct Run {
    /// Or else a tournament pairs them.
    seeks: bool,
    pace: Duration,
    window: parking_lot::Mutex<Option<Range<Instant>>>,
    latencies: Latencies,
    /// Each player tells here when their first game is there.
    seated: mpsc::UnboundedSender<()>,
}

pub(super) async fn measure(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    let games = bench.scale.games;
    for (system, name, players) in [
        ("arena", "an arena", games),
        ("swiss", "a Swiss", games / 4),
    ] {
        let [mut start, mut p99, mut ordinary] = <[Spread; 3]>::default();
        for _ in 0..bench.scale.repeats {
            let (seconds, latencies) = run(bench, Some(system), players).await?;
            start.add(seconds);
            p99.add(latencies.p99());
            ordinary.add(run(bench, None, players).await?.1.p99());
        }
        let name = format!("{name} of {}", grouped(players));
        report.line(
            &format!("from the start of {name} until all are at their boards"),
            &start,
            "s",
        );
        let line = report.line(&format!("p99 in {name}"), &p99, "ms");
        line.beside("ordinary games", &ordinary)
            .target(Target::Times(1.3));
    }
    Ok(())
}

/// Tells how many seconds it took to seat everyone.
async fn run(
    bench: &Bench,
    system: Option<&str>,
    players: usize,
) -> anyhow::Result<(f64, Latencies)> {
    let (server, scale) = (Kind::Wuzi.start(bench).await?, bench.scale);
    let mut clients = Vec::new();
    while clients.len() < players {
        let wave = (0..WAVE.min(players - clients.len())).map(|_| client::guest(&server.url));
        clients.extend(try_join_all(wave).await?);
    }
    let tokens = Vec::from_iter(
        clients
            .iter()
            .filter_map(|client| client.welcome().token.clone()),
    );
    let (seated, mut arrivals) = mpsc::unbounded_channel();
    let shared = Arc::new(Run {
        seeks: system.is_none(),
        pace: scale.pace,
        window: None.into(),
        latencies: Latencies::default(),
        seated,
    });
    let mut tasks: JoinSet<_> = clients
        .into_iter()
        .map(|client| shared.clone().play(client))
        .collect();
    let (mut began, mut path) = (Instant::now(), None);
    if let Some(system) = system {
        let Hello { token, .. } = client::register(&server.url, "Organiser".to_owned()).await?;
        let (url, organiser) = (
            format!("{}/api/tournaments", server.url),
            token.context("no token came")?,
        );
        let terms = json!({"name": "Cup", "system": system, "settings": settings(), "wait": 600});
        let made = spawn_blocking(move || {
            let agent = http();
            let post = |url: &str, token: &str, body: String| {
                agent
                    .post(url)
                    .header("authorization", format!("Bearer {token}"))
                    .send(body)
            };
            let made: Value = serde_json::from_reader(
                post(&url, organiser.expose(), terms.to_string())?
                    .body_mut()
                    .as_reader(),
            )?;
            let url = format!("{url}/{}", made["id"].as_str().context("no id came")?);
            for token in tokens {
                post(&format!("{url}/join"), token.expose(), String::new())?;
            }
            let began = Instant::now();
            post(&format!("{url}/start"), organiser.expose(), String::new())?;
            anyhow::Ok((began, Some(url)))
        });
        (began, path) = made.await??;
    }
    for _ in 0..players {
        tokio::select! {
            _ = arrivals.recv() => {}
            Some(failed) = tasks.join_next() => failed??,
        }
    }
    let (seconds, from) = (
        began.elapsed().as_secs_f64(),
        Instant::now() + 3 * scale.pace,
    );
    let end = from + scale.window;
    *shared.window.lock() = Some(from..end);
    let looking = spawn_blocking(move || {
        let agent = http();
        while let Some(url) = path.as_ref().filter(|_| Instant::now() < end) {
            agent.get(url).call()?.body_mut().read_to_vec()?;
            std::thread::sleep(scale.pace / LOOKS_PER_MOVE);
        }
        anyhow::Ok(())
    });
    sleep_until(end.into()).await;
    looking.await??;
    if let Some(failed) = tasks.try_join_next() {
        failed??;
    }
    Ok((seconds, shared.latencies.clone()))
}

fn settings() -> Settings {
    Settings::builder().clock(TimeControl::new(3600, 3)).build()
}

impl Run {
    /// One game after another. The first is resigned at a random move, so that games end at all times.
    async fn play(self: Arc<Self>, mut client: Client) -> anyhow::Result<()> {
        let mut length = rand::random_range(..GAME_LENGTH);
        loop {
            if self.seeks {
                let seek = Seek::builder().settings(settings()).ai(false);
                client.send(&ClientMessage::Seek(seek.build())).await?;
            }
            let (room, seat, mut ply) = loop {
                match next_news(&mut client).await? {
                    ServerMessage::Paired(paired) => {
                        client
                            .send(&ClientMessage::Watch((&paired.room).into()))
                            .await?
                    }
                    // The opponent may have resigned already.
                    ServerMessage::Room(view) if view.result.is_some() && length < GAME_LENGTH => {
                        self.seated.send(())?;
                        length = GAME_LENGTH;
                    }
                    ServerMessage::Room(view) if view.result.is_none() => {
                        break (view.room, view.you, view.moves.len());
                    }
                    _ => {}
                }
            };
            if length < GAME_LENGTH {
                self.seated.send(())?;
            }
            let mut due = None;
            loop {
                if ply < GAME_LENGTH && seat == Some(Seat::BOTH[ply % 2]) && due.is_none() {
                    let thought = if ply == 0 {
                        self.pace.mul_f64(rand::random())
                    } else {
                        self.pace
                    };
                    due = Some(Instant::now() + thought);
                    sleep(thought).await;
                    let play = Play::builder()
                        .room(room.clone())
                        .at(Move::Place(script::nth(0, GAME_LENGTH)[ply]));
                    let resigns = seat == Some(Seat::First) && ply >= length;
                    client
                        .send(&if resigns {
                            ClientMessage::Resign((&room).into())
                        } else {
                            ClientMessage::Play(play.build())
                        })
                        .await?;
                }
                match next_news(&mut client).await? {
                    ServerMessage::Moved(_) => {
                        ply += 1;
                        self.note(due.take());
                    }
                    ServerMessage::Ended(_) => break,
                    ServerMessage::Room(_) => {}
                    other => bail!("a player was sent {other:?}"),
                }
            }
            client.send(&ClientMessage::Unwatch((&room).into())).await?;
            length = GAME_LENGTH;
        }
    }

    /// For the confirmation of one's own move.
    fn note(&self, due: Option<Instant>) {
        if let Some(due) = due.filter(|due| {
            self.window
                .lock()
                .as_ref()
                .is_some_and(|window| window.contains(due))
        }) {
            self.latencies.record(due.elapsed());
        }
    }
}

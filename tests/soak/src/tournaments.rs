//! One quick Swiss after another, all through the faults: no round may be paired twice, no game may be
//! missing, and no result may count twice.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Value, json};
use tokio::runtime::Handle;
use tokio::time::timeout;
use wuzi_client::Client;
use wuzi_protocol::{
    ClientMessage, Hello, RoomId, ServerMessage, Token, Tournament, TournamentEnd,
};

use crate::site::Site;

/// An odd number, for byes. The first is the organiser too.
const NAMES: [&str; 7] = [
    "ant",
    "bee",
    "cicada",
    "dragonfly",
    "earwig",
    "firefly",
    "gnat",
];
const ROUNDS: u32 = 3;
const TRY: Duration = Duration::from_secs(3);
const PATIENCE: Duration = Duration::from_secs(90);

pub(crate) struct Tournaments {
    is_over: Arc<AtomicBool>,
    running: JoinHandle<Result<Vec<Tournament>>>,
}

struct Club {
    urls: Vec<String>,
    tokens: Vec<Token>,
    runtime: Handle,
}

impl Tournaments {
    pub(crate) fn begin(site: &Site) -> Result<Self> {
        let club = Club {
            urls: site.nodes.iter().map(|node| node.url()).collect(),
            tokens: NAMES
                .iter()
                .map(|name| site.register(name))
                .collect::<Result<_>>()?,
            runtime: Handle::current(),
        };
        let is_over = Arc::new(AtomicBool::new(false));
        let must_stop = is_over.clone();
        let running = thread::spawn(move || {
            let mut held = vec![club.hold_one()?];
            while !must_stop.load(Ordering::Relaxed) {
                held.push(club.hold_one()?);
            }
            Ok(held)
        });
        Ok(Self { is_over, running })
    }

    pub(crate) fn audit(self, site: &Site) -> Result<Vec<String>> {
        self.is_over.store(true, Ordering::Relaxed);
        let held = self
            .running
            .join()
            .map_err(|_| anyhow!("the club panicked"))??;
        let mut findings = Vec::from_iter(
            held.iter()
                .filter_map(|one| Some(format!("{}: {}", one.summary.id, fault(one)?))),
        );
        for name in NAMES {
            let own = held
                .iter()
                .flat_map(|one| &one.games)
                .filter(|game| game.players.iter().any(|one| one == name));
            let paired = BTreeSet::from_iter(own.filter_map(|game| game.room.clone()));
            let played = BTreeSet::from_iter(site.history(name)?.into_iter().map(|game| game.room));
            findings.extend(
                paired
                    .symmetric_difference(&played)
                    .map(|room| format!("{room}: paired or played, but not both")),
            );
        }
        println!(
            "  {} tournaments of {ROUNDS} rounds were played",
            held.len()
        );
        Ok(findings)
    }
}

/// The second seat wins every game, since the first resigns.
fn fault(tournament: &Tournament) -> Option<&'static str> {
    let seats = tournament
        .games
        .iter()
        .flat_map(|game| game.numbers.iter().map(|&number| (game.round, number)));
    let seats = Vec::from_iter(seats);
    let is_as_played =
        |scores: &Option<Vec<f64>>| matches!(scores.as_deref(), Some([0.0, 1.0] | [1.0]));
    let points: f64 = tournament.standings.iter().map(|one| one.points).sum();
    if tournament.end != Some(TournamentEnd::Completed) {
        Some("it ended early")
    } else if [seats.len(), HashSet::<_>::from_iter(&seats).len()]
        != [NAMES.len() * ROUNDS as usize; 2]
    {
        Some("someone was not paired exactly once in a round")
    } else if !tournament
        .games
        .iter()
        .all(|game| is_as_played(&game.scores))
    {
        Some("a score is not its game's")
    } else {
        (points != tournament.games.len() as f64).then_some("the points do not add up")
    }
}

impl Club {
    fn hold_one(&self) -> Result<Tournament> {
        let terms =
            json!({"name": "Soak", "system": "swiss", "rounds": ROUNDS, "pause": 0, "wait": 3600});
        let made: Value = serde_json::from_str(&self.post("/api/tournaments", 0, &terms)?)?;
        let path = format!(
            "/api/tournaments/{}",
            made["id"].as_str().context("no id came")?
        );
        for player in 0..NAMES.len() {
            self.post(&format!("{path}/join"), player, &json!({}))?;
        }
        self.post(&format!("{path}/start"), 0, &json!({}))?;
        let deadline = Instant::now() + 2 * PATIENCE;
        loop {
            let view = self.persist(|url| {
                Ok(agent()
                    .get(format!("{url}{path}"))
                    .call()?
                    .body_mut()
                    .read_to_string()?)
            })?;
            let view: Tournament = serde_json::from_str(&view)?;
            if view.end.is_some() {
                return Ok(view);
            }
            ensure!(Instant::now() < deadline, "a tournament is stuck: {view:?}");
            for game in view.games.iter().filter(|game| game.scores.is_none()) {
                let (room, token) = (
                    game.room.as_ref().context("no room")?,
                    &self.tokens[game.numbers[0] as usize - 1],
                );
                self.persist(|url| {
                    self.runtime
                        .block_on(async { timeout(TRY, resign(url, token, room)).await? })
                })?;
            }
            thread::sleep(Duration::from_millis(50));
        }
    }

    fn post(&self, path: &str, player: usize, body: &Value) -> Result<String> {
        let bearer = format!("Bearer {}", self.tokens[player].expose());
        self.persist(|url| {
            let request = agent()
                .post(format!("{url}{path}"))
                .header("authorization", &bearer);
            Ok(request
                .send(body.to_string())?
                .body_mut()
                .read_to_string()?)
        })
    }

    /// Tries one node after another, until one does it.
    fn persist<T>(&self, attempt: impl Fn(&str) -> Result<T>) -> Result<T> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match attempt(&self.urls[rand::random_range(..self.urls.len())]) {
                Err(_) if Instant::now() < deadline => thread::sleep(Duration::from_millis(50)),
                outcome => return outcome,
            }
        }
    }
}

async fn resign(url: &str, token: &Token, room: &RoomId) -> Result<()> {
    let mut client = Client::connect(url, Hello::builder().token(token.clone()).build()).await?;
    client.send(&ClientMessage::Watch(room.into())).await?;
    loop {
        match client.receive().await? {
            ServerMessage::Room(view) if view.result.is_some() => return Ok(()),
            ServerMessage::Room(_) => client.send(&ClientMessage::Resign(room.into())).await?,
            ServerMessage::Ended(_) => return Ok(()),
            ServerMessage::Error(refusal) => bail!(refusal),
            _ => {}
        }
    }
}

fn agent() -> ureq::Agent {
    let config = ureq::Agent::config_builder().proxy(None);
    config.timeout_global(Some(TRY)).build().new_agent()
}

//! Slow games that are begun before each fault and then left alone: every flag must fall, once
//! and not early.

use std::collections::HashMap;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tokio::runtime::Handle;
use tokio::time::timeout;
use wuzi_client::Client;
use wuzi_protocol::{
    ClientMessage, Create, Hello, PastGame, Play, Reason, RoomId, Rule, Seat, ServerMessage,
    Settings, Token,
};

use crate::site::Site;

const NAMES: [&str; 2] = ["tortoise", "snail"];
/// Seconds for a turn: some end in an outage, and some after their room has left memory.
const PACES: [u32; 4] = [4, 6, 9, 13];
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct SlowGames {
    tokens: [Token; 2],
    /// The deadline that each game's last move was confirmed with.
    due_at: HashMap<RoomId, i64>,
}

impl SlowGames {
    pub(crate) fn new(site: &Site) -> Result<Self> {
        let tokens = [site.register(NAMES[0])?, site.register(NAMES[1])?];
        Ok(Self {
            tokens,
            due_at: HashMap::new(),
        })
    }

    pub(crate) fn begin_some(&mut self, url: &str) -> Result<()> {
        let begun = Handle::current()
            .block_on(async { timeout(PATIENCE, self.play_two_moves_each(url)).await });
        begun?.context("cannot begin slow games")
    }

    async fn play_two_moves_each(&mut self, url: &str) -> Result<()> {
        let [first, second] = self
            .tokens
            .clone()
            .map(|token| Hello::builder().token(token).build());
        let mut clients = [
            Client::connect(url, first).await?,
            Client::connect(url, second).await?,
        ];
        for pace in PACES {
            let settings = Settings::builder().per_move(pace).rated(true).build();
            let create = Create::builder()
                .settings(settings)
                .seat(Seat::BOTH[0])
                .build();
            let room = ask(
                &mut clients[0],
                ClientMessage::Create(create),
                |answer| match answer {
                    ServerMessage::Room(view) if view.seq == 0 => Some(view.room),
                    _ => None,
                },
            )
            .await?;
            let joined = |answer| {
                matches!(answer, ServerMessage::Room(view) if view.room == room).then_some(())
            };
            ask(&mut clients[1], ClientMessage::Join((&room).into()), joined).await?;
            for (client, at) in clients.iter_mut().zip(["h8", "h9"]) {
                let at = at.parse()?;
                let play = ClientMessage::Play(Play::builder().room(room.clone()).at(at).build());
                let due_at = ask(client, play, |answer| match answer {
                    ServerMessage::Moved(moved) if moved.room == room && moved.at == at => {
                        moved.prompt.due_at
                    }
                    _ => None,
                });
                self.due_at.insert(room.clone(), due_at.await?);
            }
        }
        Ok(())
    }

    /// Reads only the history, which wakes no room.
    pub(crate) fn audit(&self, site: &Site) -> Result<Vec<String>> {
        let deadline = Instant::now() + PATIENCE;
        let mut history = site.history(NAMES[0])?;
        while history.len() < self.due_at.len() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(500));
            history = site.history(NAMES[0])?;
        }
        let mut findings = Vec::from_iter(self.due_at.iter().filter_map(|(room, &due_at)| {
            let ends = Vec::from_iter(history.iter().filter(|game| game.room == *room));
            Some(format!("{room}: {}", fault(&ends, due_at)?))
        }));
        let (rated, begun) = (
            site.ratings(NAMES[0])?[&Rule::Freestyle].games,
            self.due_at.len(),
        );
        if rated != begun as u64 {
            findings.push(format!("{begun} slow games were rated {rated} times"));
        }
        println!("  {begun} slow games were left to their flags");
        Ok(findings)
    }
}

fn fault(ends: &[&PastGame], due_at: i64) -> Option<String> {
    match ends {
        [end] if end.result.reason != Reason::Timeout => {
            Some(format!("a slow game ended by {:?}", end.result.reason))
        }
        [end] if end.ended_at < due_at => {
            Some(format!("a flag fell {} ms early", due_at - end.ended_at))
        }
        [_] => None,
        _ => Some(format!("a flag fell {} times", ends.len())),
    }
}

async fn ask<T>(
    client: &mut Client,
    message: ClientMessage,
    pick: impl Fn(ServerMessage) -> Option<T>,
) -> Result<T> {
    client.send(&message).await?;
    loop {
        match client.receive().await? {
            ServerMessage::Error(refusal) => bail!(refusal),
            answer => {
                if let Some(picked) = pick(answer) {
                    return Ok(picked);
                }
            }
        }
    }
}

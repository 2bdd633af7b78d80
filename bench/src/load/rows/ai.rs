//! Many games against the strongest AI on short clocks, and what they do to games between people.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use parking_lot::Mutex;
use tokio::task::JoinSet;
use wuzi_client::protocol::{
    ClientMessage, Create, Play, Reason, ServerMessage, Settings, TimeControl,
};
use wuzi_engine::{Engine, Level};
use wuzi_rules::{Action, Game, Move, Variant};

use crate::load::aside::Aside;
use crate::load::pair::next_room;
use crate::load::report::{Report, Target};
use crate::load::server::Kind;
use crate::load::spread::{Spread, grouped};
use crate::load::{Bench, client};

const CLOCK: TimeControl = TimeControl::new(5, 0);
/// So fast that the AI never gets a rest.
const THINKING: Duration = Duration::from_millis(50);

/// The AI's opponents. They play as level 2 does, which costs next to nothing.
struct Challengers {
    url: String,
    engine: Mutex<Engine>,
    games: AtomicUsize,
    won_on_time: AtomicUsize,
}

pub(super) async fn measure(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    let (scale, between_people) = (&bench.scale, bench.scale.games / 4);
    let server = Kind::Wuzi.start(bench).await?;
    let mut crowd = server.seat(between_people).await?;
    let undisturbed = server.host(&mut crowd, scale).await?.latencies.p99();

    let challengers = Arc::new(Challengers {
        url: server.url.clone(),
        engine: Mutex::new(Engine::new(1 << 16)),
        games: AtomicUsize::new(0),
        won_on_time: AtomicUsize::new(0),
    });
    let (aside, mut playing) = (Aside::start()?, JoinSet::new());
    for _ in 0..scale.ai_games {
        playing.spawn_on(challengers.clone().keep_playing(), &aside.runtime);
    }
    let mut p99 = Spread::default();
    for _ in 0..scale.repeats {
        p99.add(server.host(&mut crowd, scale).await?.latencies.p99());
    }
    if let Some(failed) = playing.try_join_next() {
        failed??;
    }

    let (at_once, ended) = (scale.ai_games, challengers.games.load(Ordering::Relaxed));
    let work = format!(
        "the AI's losses on time in {} games, {at_once} at once",
        grouped(ended)
    );
    report
        .count(&work, challengers.won_on_time.load(Ordering::Relaxed))
        .target(Target::AtMost(0.0));
    let work = format!("p99 in {between_people} games between people meanwhile");
    report
        .line(&work, &p99, "ms")
        .beside("no AI games", &undisturbed.into());
    Ok(())
}

impl Challengers {
    async fn keep_playing(self: Arc<Self>) -> anyhow::Result<Infallible> {
        loop {
            let lost_on_time = self.play().await?;
            self.games.fetch_add(1, Ordering::Relaxed);
            self.won_on_time
                .fetch_add(lost_on_time.into(), Ordering::Relaxed);
        }
    }

    /// Plays one game as a new guest, and tells whether the AI lost it on time.
    async fn play(&self) -> anyhow::Result<bool> {
        let mut client = client::guest(&self.url).await?;
        let create = Create::builder()
            .settings(Settings::builder().clock(CLOCK).build())
            .ai(Level::MAX.get());
        client.send(&ClientMessage::Create(create.build())).await?;
        let view = next_room(&mut client).await?;
        let mut game = Game::from_moves(Variant::default(), &view.moves)?;
        loop {
            if game.turn() == view.you {
                tokio::time::sleep(THINKING).await;
                let play = Play::builder()
                    .room(view.room.clone())
                    .at(self.choose(&game)?);
                client.send(&ClientMessage::Play(play.build())).await?;
            }
            loop {
                match client.receive().await? {
                    ServerMessage::Moved(moved) => break game.apply(&Action::Play(moved.at))?,
                    ServerMessage::Ended(ended) => {
                        let (winner, reason) = (ended.result.winner, ended.result.reason);
                        ensure!(
                            reason != Reason::Aborted,
                            "the AI never made its first move"
                        );
                        return Ok(reason == Reason::Timeout && winner == view.you);
                    }
                    ServerMessage::Error(refusal) => bail!("refused: {refusal}"),
                    _ => {}
                }
            }
        }
    }

    fn choose(&self, game: &Game) -> anyhow::Result<Move> {
        let level = Level::new(2).context("there is no level 2")?;
        match self
            .engine
            .lock()
            .act(game, level, Instant::now(), rand::random())
        {
            Some(Action::Play(at)) => Ok(at),
            other => bail!("the engine chose {other:?}"),
        }
    }
}

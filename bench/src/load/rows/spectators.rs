//! One room before a crowd: when the last spectator has a move, and what the players notice.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use futures::{StreamExt, TryStreamExt, stream};
use tokio::sync::mpsc;
use tokio::time::sleep;
use wuzi_client::Client;
use wuzi_client::protocol::{ClientMessage, RoomId, ServerMessage};
use wuzi_rules::{Move, Point};

use crate::load::aside::Aside;
use crate::load::crowd::{OPENING_MOVES, WAVE};
use crate::load::latency::Latencies;
use crate::load::pair::{next, next_room};
use crate::load::report::{Report, Target};
use crate::load::server::Kind;
use crate::load::spread::{Spread, grouped};
use crate::load::{Bench, client};

/// Moves before the crowd comes, and again in front of it.
const MOVES: usize = 15;

/// Medians in milliseconds.
#[derive(Default)]
struct Figures {
    players_alone: Spread,
    players: Spread,
    /// A move in another room, made while the spectators are being served.
    next_door: Spread,
    last_spectator: Spread,
}

/// Tells, for each move, when the last of the spectators had it.
struct Stands {
    spectators: usize,
    deliveries: AtomicUsize,
    all_served: mpsc::UnboundedSender<anyhow::Result<Instant>>,
}

pub(super) async fn measure(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    let mut taken = [Kind::Wuzi, Kind::Relay].map(|kind| (kind, Figures::default()));
    for _ in 0..bench.scale.repeats {
        for (kind, figures) in &mut taken {
            perform(bench, *kind, figures).await?;
        }
    }

    let ([(_, wuzi), (relay, floor)], crowd) = (taken, grouped(bench.scale.players));
    let work = format!("a move reaches the last of {crowd} spectators");
    report
        .line(&work, &wuzi.last_spectator, "ms")
        .beside(relay, &floor.last_spectator)
        .target(Target::Times(1.3));
    report
        .line("that move reaches the opponent", &wuzi.players, "ms")
        .beside("no spectators", &wuzi.players_alone)
        .target(Target::Times(2.0));
    report
        .line("a move in another room meanwhile", &wuzi.next_door, "ms")
        .beside(relay, &floor.next_door);
    Ok(())
}

async fn perform(bench: &Bench, kind: Kind, figures: &mut Figures) -> anyhow::Result<()> {
    let server = kind.start(bench).await?;
    let mut crowd = server.seat(2).await?;
    let [stage, next_door] = &mut crowd.pairs[..] else {
        bail!("two pairs were to be seated");
    };
    let pause = bench.scale.pace / 8;

    let alone = Latencies::default();
    for _ in 0..MOVES {
        sleep(pause).await;
        let due = Instant::now();
        alone.record(stage.play().await? - due);
    }

    let (all_served, mut served) = mpsc::unbounded_channel();
    let stands = Stands {
        spectators: bench.scale.players,
        deliveries: AtomicUsize::new(0),
        all_served,
    };
    let (room, script) = (stage.place().room().clone(), stage.place().script());
    let aside = Aside::start()?;
    let filling = aside
        .runtime
        .spawn(stands.fill(server.url.clone(), room, script));
    while !filling.is_finished() {
        sleep(Duration::from_millis(100)).await;
        stage.keep_alive().and(next_door.keep_alive())?;
    }
    filling.await??;
    // Wuzi tells everyone the new number of spectators within two seconds.
    sleep(5 * bench.scale.pace / 2).await;

    let [players, others, last] = <[Latencies; 3]>::default();
    for _ in 0..MOVES {
        sleep(pause).await;
        let due = Instant::now();
        players.record(stage.play().await? - due);
        let due_next_door = Instant::now();
        others.record(next_door.play().await? - due_next_door);
        last.record(served.recv().await.context("the spectators left")?? - due);
    }
    figures.players_alone.add(alone.median());
    figures.players.add(players.median());
    figures.next_door.add(others.median());
    figures.last_spectator.add(last.median());
    Ok(())
}

impl Stands {
    async fn fill(self, url: String, room: RoomId, script: &'static [Point]) -> anyhow::Result<()> {
        let stands = Arc::new(self);
        let admit = |_| async {
            let mut client = client::guest(&url).await?;
            client.send(&ClientMessage::Watch((&room).into())).await?;
            next_room(&mut client).await?;
            let stands = stands.clone();
            tokio::spawn(async move {
                if let Err(fault) = stands.watch(client, script).await {
                    let _ = stands.all_served.send(Err(fault));
                }
            });
            Ok(())
        };
        let arrivals = stream::iter(0..stands.spectators).map(admit);
        arrivals.buffer_unordered(WAVE).try_collect().await
    }

    async fn watch(&self, mut client: Client, script: &[Point]) -> anyhow::Result<()> {
        for &point in &script[OPENING_MOVES + MOVES..] {
            match next(&mut client).await? {
                ServerMessage::Moved(moved) if moved.at == Move::Place(point) => {}
                other => bail!("a spectator expected {point}, and got {other:?}"),
            }
            let deliveries = self.deliveries.fetch_add(1, Ordering::Relaxed) + 1;
            if deliveries.is_multiple_of(self.spectators) {
                self.all_served.send(Ok(Instant::now())).ok();
            }
        }
        Ok(())
    }
}

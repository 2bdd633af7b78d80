//! The server is killed in mid-game and started again, and every client comes back at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use tokio::task::JoinSet;
use wuzi_client::Client;
use wuzi_client::protocol::Hello;

use crate::load::pair::Pair;
use crate::load::report::{Report, Target};
use crate::load::server::{Database, Kind};
use crate::load::spread::{Spread, grouped};
use crate::load::{Bench, client};

/// A client that fails this often has been refused for good.
const ATTEMPTS: usize = 10;
const RETRY: Duration = Duration::from_millis(500);

pub(super) async fn measure(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    let (mut seconds, mut lost) = (Spread::default(), 0);
    let retries = Arc::new(AtomicUsize::new(0));
    for _ in 0..bench.scale.repeats {
        let database = Database::new(bench)?;
        let server = Kind::Wuzi.start_on(bench, database.path()).await?;
        let crowd = server.seat(bench.scale.crowded_games()).await?;
        server.process.kill().await?;
        let waiting = Vec::from_iter(crowd.pairs.into_iter().map(Pair::disconnect));

        let started = Instant::now();
        let server = Kind::Wuzi.start_on(bench, database.path()).await?;
        let mut returning = JoinSet::new();
        for ([one, other], place) in waiting {
            let come_back = |hello| come_back(server.url.clone(), hello, retries.clone());
            let (one, other) = (come_back(one), come_back(other));
            returning.spawn(async move {
                match tokio::join!(one, other) {
                    (Some(one), Some(other)) => Pair::resume([one, other], place).await.map(Some),
                    _ => Ok(None),
                }
            });
        }
        let pairs = returning.join_all().await;
        seconds.add(started.elapsed().as_secs_f64());

        let mut playing = JoinSet::new();
        for pair in pairs {
            match pair? {
                Some(mut pair) => {
                    drop(playing.spawn(async move { pair.play().await.map(|_| pair) }))
                }
                None => lost += 1,
            }
        }
        for played in playing.join_all().await {
            played?;
        }
    }

    let clients = grouped(bench.scale.players);
    let work = format!("from `kill -9` until {clients} clients are back in their games");
    report.line(&work, &seconds, "s");
    report.count("their failed attempts", retries.load(Ordering::Relaxed));
    report
        .count("their games with a player refused for good", lost)
        .target(Target::AtMost(0.0));
    Ok(())
}

async fn come_back(url: String, hello: Hello, retries: Arc<AtomicUsize>) -> Option<Client> {
    for _ in 0..ATTEMPTS {
        if let Ok(client) = client::connect(&url, hello.clone()).await {
            return Some(client);
        }
        retries.fetch_add(1, Ordering::Relaxed);
        tokio::time::sleep(RETRY).await;
    }
    None
}

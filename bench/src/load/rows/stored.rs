//! A database full of finished games: whether pages or the server's start are slower for it.

use std::time::Instant;

use anyhow::ensure;
use serde_json::Value;
use wuzi_client::protocol::RoomId;

use super::SCALES;
use crate::load::latency::Latencies;
use crate::load::report::{Report, Target};
use crate::load::server::{Database, Kind, Server, http};
use crate::load::spread::{Spread, grouped};
use crate::load::stock::REGULAR;
use crate::load::{Bench, stock};

/// A route, and a place in its answer that must be filled.
struct Page {
    name: &'static str,
    path: String,
    filled: &'static str,
}

pub(super) async fn measure(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    let large = stock::database(bench, bench.scale.stored_games).await?;
    pages(bench, &large, report).await?;
    start_up(bench, &large, report).await
}

async fn pages(bench: &Bench, large: &Database, report: &mut Report) -> anyhow::Result<()> {
    let (many, few) = (bench.scale.stored_games, bench.scale.stored_games / 100);
    let small = stock::database(bench, few).await?;
    let servers = [
        Kind::Wuzi.start_on(bench, large.path()).await?,
        Kind::Wuzi.start_on(bench, small.path()).await?,
    ];
    let page = |name, path, filled| Page { name, path, filled };
    let player = format!("players/{REGULAR}");
    for page in [
        page("a profile", player.clone(), "/ratings/freestyle/rating"),
        page(
            "a rating graph",
            format!("{player}/ratings/freestyle"),
            "/points/9",
        ),
        page(
            "a page of history",
            format!("{player}/games"),
            "/games/9/moves/39",
        ),
        page(
            "a leaderboard",
            "leaderboards/freestyle".to_owned(),
            "/leaders/3",
        ),
    ] {
        let mut taken = <[Spread; 2]>::default();
        for _ in 0..bench.scale.repeats {
            let medians = page.median_millis(&servers, bench.scale.games / 10)?;
            (taken.iter_mut().zip(medians)).for_each(|(taken, median)| taken.add(median));
        }
        let work = format!("{}, {} games stored", page.name, grouped(many));
        report
            .line(&work, &taken[0], "ms")
            .beside(format!("{} stored", grouped(few)), &taken[1])
            .target(SCALES);
    }
    Ok(())
}

impl Page {
    /// Asks the two servers in turn.
    fn median_millis(&self, servers: &[Server; 2], requests: usize) -> anyhow::Result<[f64; 2]> {
        let (http, latencies) = (http(), <[Latencies; 2]>::default());
        for _ in 0..requests {
            for (server, latencies) in servers.iter().zip(&latencies) {
                let (url, started) = (format!("{}/api/{}", server.url, self.path), Instant::now());
                let body = http.get(&url).call()?.body_mut().read_to_vec()?;
                latencies.record(started.elapsed());
                let answer: Value = serde_json::from_slice(&body)?;
                ensure!(answer.pointer(self.filled).is_some(), "{url} gave {answer}");
            }
        }
        Ok(latencies.map(|latencies| latencies.median()))
    }
}

async fn start_up(bench: &Bench, large: &Database, report: &mut Report) -> anyhow::Result<()> {
    let (empty, running) = (Database::new(bench)?, bench.scale.crowded_games());
    let mut taken = Vec::new();
    for database in [large, &empty] {
        let server = Kind::Wuzi.start_on(bench, database.path()).await?;
        let crowd = server.seat(running).await?;
        let newest = crowd.pairs[running - 1].place().room().clone();
        taken.push((database, newest, Spread::default()));
        server.process.kill().await?;
    }
    for _ in 0..bench.scale.repeats {
        for (database, room, taken) in &mut taken {
            taken.add(millis_until_ready(bench, database, room).await?);
        }
    }
    let (stored, running) = (grouped(bench.scale.stored_games), grouped(running));
    let work = format!("start with {running} running games and {stored} stored");
    report
        .line(&work, &taken[0].2, "ms")
        .beside("none stored", &taken[1].2)
        .target(Target::Times(2.0));
    Ok(())
}

/// From the start of the process until it shows a game that was running when it was killed.
async fn millis_until_ready(
    bench: &Bench,
    database: &Database,
    room: &RoomId,
) -> anyhow::Result<f64> {
    let started = Instant::now();
    let server = Kind::Wuzi.start_on(bench, database.path()).await?;
    let mut answer = http()
        .get(format!("{}/api/rooms/{room}", server.url))
        .call()?;
    let millis = started.elapsed().as_secs_f64() * 1e3;
    let view: Value = serde_json::from_reader(answer.body_mut().as_reader())?;
    ensure!(
        view["status"] == "playing",
        "a running game came back as {view}"
    );
    server.process.kill().await?;
    Ok(millis)
}

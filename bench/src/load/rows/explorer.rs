//! The explorer: whether a query is slower for more games, or a move for the building of its index.

use std::time::Instant;

use anyhow::{Context, ensure};
use rand::prelude::*;
use rusqlite::Connection;
use serde_json::{Value, json};

use super::SCALES;
use crate::load::latency::Latencies;
use crate::load::report::Report;
use crate::load::server::{Database, Kind, Server, http, wuzi};
use crate::load::spread::{Spread, grouped};
use crate::load::{Bench, stock};

const GROWTH: usize = 100;
const MOVES: usize = 20;
/// A query is of the position after so many moves of some game.
const DEPTHS: std::ops::Range<usize> = 0..6;

pub(super) async fn measure(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    queries(bench, report).await?;
    indexing(bench, report).await
}

async fn queries(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    let (few, mut rng) = (bench.scale.stored_games / GROWTH, StdRng::seed_from_u64(1));
    let games = Vec::from_iter((0..few).map(|_| random_game(&mut rng)));
    let (small, large) = (with_collection(bench, &games).await?, Database::new(bench)?);
    enlarge(&small, &large)?;
    let servers = [
        Kind::Wuzi.start_on(bench, large.path()).await?,
        Kind::Wuzi.start_on(bench, small.path()).await?,
    ];
    let (http, mut taken) = (http(), <[Spread; 2]>::default());
    for _ in 0..bench.scale.repeats {
        let latencies = <[Latencies; 2]>::default();
        for game in games.sample(&mut rng, bench.scale.games / 4) {
            let position = position_after(&game[..rng.random_range(DEPTHS)]);
            for (server, latencies) in servers.iter().zip(&latencies) {
                let (url, started) = (
                    format!("{}/api/explorer?collection=all", server.url),
                    Instant::now(),
                );
                let body = http.post(&url).send(&position)?.body_mut().read_to_vec()?;
                latencies.record(started.elapsed());
                let answer: Value = serde_json::from_slice(&body)?;
                ensure!(answer["games"][0].is_object(), "{position} gave {answer}");
            }
        }
        (taken.iter_mut().zip(latencies))
            .for_each(|(taken, latencies)| taken.add(latencies.median()));
    }
    report
        .line(
            &format!("a query of the explorer, {} games", grouped(few * GROWTH)),
            &taken[0],
            "ms",
        )
        .beside(format!("{} games", grouped(few)), &taken[1])
        .target(SCALES);
    Ok(())
}

/// From the centre, on points near it where no row of five fits.
fn random_game(rng: &mut StdRng) -> Vec<String> {
    let mut points = Vec::new();
    for column in ['e', 'g', 'h', 'i', 'k'] {
        points.extend([5, 7, 8, 9, 11].map(|row| format!("{column}{row}")));
    }
    let centre = points.remove(points.len() / 2);
    points.shuffle(rng);
    [centre].into_iter().chain(points).take(MOVES).collect()
}

fn position_after(moves: &[String]) -> String {
    let [black, white] = [0, 1].map(|first| Vec::from_iter(moves.iter().skip(first).step_by(2)));
    let to_move = ["black", "white"][moves.len() % 2];
    json!({"black": black, "white": white, "to_move": to_move}).to_string()
}

async fn with_collection(bench: &Bench, games: &[Vec<String>]) -> anyhow::Result<Database> {
    let database = Database::new(bench)?;
    Kind::Wuzi
        .start_on(bench, database.path())
        .await?
        .process
        .stop()
        .await?;
    let file = database.path().with_file_name("games.txt");
    std::fs::write(
        &file,
        String::from_iter(games.iter().map(|game| game.concat() + "\n")),
    )?;
    let mut import = wuzi(bench)?;
    import
        .args(["collection", "add", "all"])
        .arg(file)
        .arg("--database")
        .arg(database.path());
    let output = import.output().await?;
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(database)
}

/// Copies every row of the collection to other positions, which lie between the real ones.
fn enlarge(small: &Database, large: &Database) -> anyhow::Result<()> {
    let target = large
        .path()
        .to_str()
        .context("a path that is not UTF-8")?
        .to_owned();
    Connection::open(small.path())?.execute("VACUUM INTO ?1", [target])?;
    Ok(Connection::open(large.path())?.execute_batch(&format!(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -2000000;
         CREATE TEMP TABLE copies AS WITH RECURSIVE counter (copy) AS
             (SELECT 1 UNION ALL SELECT copy + 1 FROM counter WHERE copy + 1 < {GROWTH}) SELECT copy FROM counter;
         INSERT INTO explorer_moves
             SELECT source, position + copy, point, games, black, white, draws, latest, previous
             FROM explorer_moves CROSS JOIN copies;
         INSERT INTO collection_games
             SELECT collection, number + copy * (SELECT games FROM collections), record
             FROM copies CROSS JOIN collection_games;
         PRAGMA journal_mode = WAL"
    ))?)
}

async fn indexing(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    let (scale, games) = (&bench.scale, bench.scale.games / 4);
    let database = stock::database(bench, scale.stored_games / 10).await?;
    let (mut medians, mut p99s) = (<[Spread; 2]>::default(), <[Spread; 2]>::default());
    for _ in 0..scale.repeats {
        for (index, has_backlog) in [true, false].into_iter().enumerate() {
            set_backlog(&database, has_backlog)?;
            let server = Kind::Wuzi.start_on(bench, database.path()).await?;
            let latencies = play(bench, server, games).await?;
            medians[index].add(latencies.median());
            p99s[index].add(latencies.p99());
            let count = "SELECT count(*) FROM finished_games WHERE game = 1";
            let left: i64 =
                Connection::open(database.path())?.query_row(count, [], |row| row.get(0))?;
            ensure!(left == 0, "nothing was indexed");
        }
    }
    for (figure, taken) in [("median", medians), ("p99", p99s)] {
        report
            .line(
                &format!("{figure} of a move in {games} games, while the index is built"),
                &taken[0],
                "ms",
            )
            .beside("once it is", &taken[1])
            .target(SCALES);
    }
    Ok(())
}

async fn play(bench: &Bench, server: Server, games: usize) -> anyhow::Result<Latencies> {
    let mut crowd = server.seat(games).await?;
    let stretch = server.host(&mut crowd, &bench.scale).await?;
    server.process.kill().await?;
    Ok(stretch.latencies)
}

/// Queues every stored game, as an upgrade does, or none.
fn set_backlog(database: &Database, is_full: bool) -> anyhow::Result<()> {
    let sql = Connection::open(database.path())?;
    sql.execute("DELETE FROM finished_games", [])?;
    let queue = "INSERT INTO finished_games SELECT 'explorer', number FROM games WHERE ?1";
    Ok(sql.execute(queue, [is_full]).map(drop)?)
}

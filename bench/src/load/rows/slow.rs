//! Slow games wait in the database: whether the server is larger for them, or slower to start.

use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use rusqlite::Connection;
use serde_json::Value;
use tokio::time::{sleep, timeout};
use wuzi_client::protocol::{ClientMessage, Create, RoomId, ServerMessage, Settings};

use crate::load::client::guest;
use crate::load::pair::PATIENCE;
use crate::load::report::{Report, Target};
use crate::load::server::{Database, Kind, http};
use crate::load::spread::{Spread, grouped};
use crate::load::{Bench, stock};

const WITHIN: Target = Target::Times(1.2);

pub(super) async fn measure(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    let games = bench.scale.stored_games / 10;
    let (full, room) = database_of_slow_games(bench, games).await?;
    let empty = Database::new(bench)?;
    Kind::Wuzi
        .start_on(bench, empty.path())
        .await?
        .process
        .stop()
        .await?;

    let [mut millis, mut megabytes] = <[[Spread; 2]; 2]>::default();
    for _ in 0..bench.scale.repeats {
        for (index, database) in [&full, &empty].into_iter().enumerate() {
            let started = Instant::now();
            let server = Kind::Wuzi.start_on(bench, database.path()).await?;
            http().get(format!("{}/readyz", server.url)).call()?;
            millis[index].add(started.elapsed().as_secs_f64() * 1e3);
            // Long enough for the server to have looked for games that are due.
            sleep(bench.scale.window).await;
            megabytes[index].add(server.process.resident_bytes()? / 1e6);
            if index == 0 {
                let mut answer = http()
                    .get(format!("{}/api/rooms/{room}", server.url))
                    .call()?;
                let view: Value = serde_json::from_reader(answer.body_mut().as_reader())?;
                ensure!(view["due_at"].is_i64(), "a slow game came back as {view}");
            }
            server.process.kill().await?;
        }
    }
    for (work, [with, without], unit) in [("start", millis, "ms"), ("memory", megabytes, "MB")] {
        report
            .line(
                &format!("{work} with {} slow games waiting", grouped(games)),
                &with,
                unit,
            )
            .beside("none", &without)
            .target(WITHIN);
    }
    Ok(())
}

/// One real game that has left memory, and copies of its row. The room is one of the copies.
async fn database_of_slow_games(bench: &Bench, games: usize) -> anyhow::Result<(Database, RoomId)> {
    let database = Database::new(bench)?;
    let server = Kind::Wuzi.start_on(bench, database.path()).await?;
    let (mut host, mut friend) = (guest(&server.url).await?, guest(&server.url).await?);
    let settings = Settings::builder().per_move(86_400).build();
    host.send(&ClientMessage::Create(
        Create::builder().settings(settings).build(),
    ))
    .await?;
    let ServerMessage::Room(view) = host.receive().await? else {
        anyhow::bail!("no slow game was opened");
    };
    friend
        .send(&ClientMessage::Join((&view.room).into()))
        .await?;
    friend.receive().await?;
    drop((host, friend));
    let sql = Connection::open(database.path())?;
    let has_left = async {
        while sql.query_row("SELECT idle_since IS NULL FROM rooms", [], |row| row.get(0))? {
            sleep(Duration::from_millis(100)).await;
        }
        anyhow::Ok(())
    };
    timeout(PATIENCE, has_left)
        .await
        .context("a slow game stays in memory")??;
    server.process.stop().await?;

    stock::prepare_copies(&sql, games)?;
    // A room's id has no 0 and no 1.
    let scattered = "printf('%012x', copy * 679891637639 & 0xffffffffffff)";
    let id = format!("replace(replace({scattered}, '0', 'y'), '1', 'z')");
    let changes = [
        ("id", id.as_str()),
        ("first_player", "randomblob(16)"),
        ("second_player", "randomblob(16)"),
        ("due", "due + copy"),
        ("wake_at", "wake_at + copy"),
    ];
    stock::copy(
        &sql,
        "rooms",
        "true",
        &changes.map(|(column, value)| (column, value.to_owned())),
    )
    .context("cannot multiply the game")?;
    sql.execute_batch("PRAGMA journal_mode = WAL")?;
    let last: String = sql.query_row(
        "SELECT id FROM rooms ORDER BY due DESC LIMIT 1",
        [],
        |row| row.get(0),
    )?;
    Ok((database, last.as_str().into()))
}

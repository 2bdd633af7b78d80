//! Fills a database: a few accounts play real rated games, and SQL multiplies their rows.

use std::path::Path;

use anyhow::Context;
use rusqlite::Connection;

use super::Bench;
use super::client::new_account;
use super::pair::{Pair, own_settings};
use super::script::GAME_LENGTH;
use super::server::{Database, Kind};

/// An account whose games grow in step with the database: it has played one in every 20.
pub(super) const REGULAR: &str = "regular0";

const PAIRS: usize = 2;
const GAMES_OF_A_PAIR: usize = 10;
const REAL_GAMES: usize = PAIRS * GAMES_OF_A_PAIR;
/// One copy in so many is played by the real accounts; each of the others has new accounts.
const REGULARS_TURN: usize = 10;

/// A database with this many finished games.
pub(super) async fn database(bench: &Bench, games: usize) -> anyhow::Result<Database> {
    let database = Database::new(bench)?;
    let server = Kind::Wuzi.start_on(bench, database.path()).await?;
    for number in 0..PAIRS {
        let one = new_account(&server.url, format!("regular{}", 2 * number)).await?;
        let other = new_account(&server.url, format!("regular{}", 2 * number + 1)).await?;
        let mut settings = own_settings(number);
        settings.rated = true;
        let mut pair = Pair::new([one, other], number, settings);
        pair.play_through(GAMES_OF_A_PAIR, GAME_LENGTH).await?;
    }
    server.process.stop().await?;
    multiply(&database.path(), games / REAL_GAMES).context("cannot multiply the games")?;
    Ok(database)
}

/// Makes the table `copies`, which [`copy`] reads, and turns off all that slows a bulk insert.
pub(super) fn prepare_copies(sql: &Connection, copies: usize) -> rusqlite::Result<()> {
    sql.execute_batch(&format!(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000;
         PRAGMA foreign_keys = OFF;
         CREATE TEMP TABLE copies AS
             WITH RECURSIVE counter (copy) AS
                 (SELECT 1 UNION ALL SELECT copy + 1 FROM counter WHERE copy + 1 < {copies})
             SELECT copy, copy % {REGULARS_TURN} != 0 AS has_own_players FROM counter;"
    ))
}

fn multiply(path: &Path, copies: usize) -> anyhow::Result<()> {
    let sql = Connection::open(path)?;
    prepare_copies(&sql, copies)?;
    // Multiplying by an odd number scatters the keys, as real ones are, and keeps them distinct.
    let player = |column: &str| {
        let scattered = "printf('%08x', copy * 2654435761 & 0xffffffff)";
        format!("iif(has_own_players, unhex({scattered} || substr(hex({column}), 9)), {column})")
    };
    let name = |column: &str| format!("{column} || '-' || copy");
    let game = |column: &str| format!("{column} + copy * {REAL_GAMES}");
    let room = format!(
        "printf('%012x', ({}) * 679891637639 & 0xffffffffffff)",
        game("number")
    );
    let rating = "rating + abs(random()) % 1000 - 500".to_owned();

    let (new_players, all) = ("has_own_players", "true");
    copy(
        &sql,
        "players",
        new_players,
        &[("id", player("id")), ("name", name("name"))],
    )?;
    let names = ["name_key", "small_skeleton", "typed_skeleton"].map(|key| (key, name(key)));
    let accounts = [&[("player", player("player"))], &names[..]].concat();
    copy(&sql, "accounts", new_players, &accounts)?;
    copy(
        &sql,
        "ratings",
        new_players,
        &[("player", player("player")), ("rating", rating)],
    )?;
    copy(
        &sql,
        "games",
        all,
        &[("number", game("number")), ("id", room)],
    )?;
    copy(
        &sql,
        "results",
        all,
        &[("player", player("player")), ("game", game("game"))],
    )?;
    Ok(sql.execute_batch("PRAGMA journal_mode = WAL")?)
}

/// Adds the table's rows once more for each copy that meets `condition`, with some columns changed.
pub(super) fn copy(
    sql: &Connection,
    table: &str,
    condition: &str,
    changes: &[(&str, String)],
) -> rusqlite::Result<()> {
    let mut columns = sql.prepare("SELECT name FROM pragma_table_info(?1)")?;
    let values = columns.query_map([table], |row| {
        let column: String = row.get(0)?;
        let change = changes.iter().find(|(changed, _)| *changed == column);
        Ok(change.map_or(column, |(_, value)| value.clone()))
    })?;
    let values = values.collect::<Result<Vec<_>, _>>()?.join(", ");
    sql.execute_batch(&format!(
        "INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN {table} WHERE {condition}"
    ))
}

//! What the players of a slow or patient game have said, since they are seldom there together;
//! and the chat of any game that a report names.

use std::time::Duration;

use wuzi_protocol::{KeptLine, RoomId};

use crate::db::{Result, Sql, params};
use crate::ids::PlayerId;
use crate::time::{Timestamp, days};

pub(super) const KEPT_FOR: Duration = days(90);
const LINES_PER_ROOM: i64 = 200;
const ROWS_PER_WRITE: i64 = 50;

pub(super) fn add(sql: &mut dyn Sql, room: &RoomId, player: PlayerId, text: &str) -> Result<()> {
    let insert = "INSERT INTO chat_lines (room, player, said_at, text) VALUES (?1, ?2, ?3, ?4)";
    sql.execute(insert, params![room, player, sql.now(), text])?;
    let trim = "DELETE FROM chat_lines WHERE room = ?1 AND report IS NULL AND id <=
                (SELECT id FROM chat_lines WHERE room = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)";
    sql.execute(trim, params![room, LINES_PER_ROOM]).map(drop)
}

/// Their last lines in that room, oldest first. A report keeps the spectators' lines too.
pub(super) fn of_seats(
    sql: &mut dyn Sql,
    room: &RoomId,
    [first, second]: [Option<PlayerId>; 2],
    most: usize,
) -> Result<Vec<(PlayerId, String)>> {
    let select = "SELECT player, text FROM chat_lines WHERE room = ?1 AND player IN (?2, ?3)
                  ORDER BY id DESC LIMIT ?4";
    let mut lines = sql.all(select, params![room, first, second, most as i64])?;
    lines.reverse();
    Ok(lines)
}

pub(super) fn of_player(sql: &mut dyn Sql, player: PlayerId) -> Result<Vec<KeptLine>> {
    let select = "SELECT room, said_at, text FROM chat_lines WHERE player = ?1 ORDER BY id";
    let line = |(room, said_at, text)| {
        KeptLine::builder()
            .room(room)
            .said_at(said_at)
            .text(text)
            .build()
    };
    Ok(sql
        .all(select, params![player])?
        .into_iter()
        .map(line)
        .collect())
}

pub(super) fn erase(sql: &mut dyn Sql, player: PlayerId) -> Result<()> {
    sql.execute("DELETE FROM chat_lines WHERE player = ?1", params![player])
        .map(drop)
}

/// Keeps a room's lines until that report is dismissed.
pub(crate) fn attach_to_report(sql: &mut dyn Sql, room: &RoomId, report: i64) -> Result<()> {
    let update = "UPDATE chat_lines SET report = ?2 WHERE room = ?1";
    sql.execute(update, params![room, report]).map(drop)
}

/// Stores lines that were only in memory, unless an earlier report has them.
pub(super) fn add_for_report(
    sql: &mut dyn Sql,
    room: &RoomId,
    report: i64,
    lines: &[(PlayerId, String)],
) -> Result<()> {
    let known = reported(sql, room)?;
    let insert = "INSERT INTO chat_lines (room, player, said_at, text, report)
                  SELECT ?1, players.id, ?3, ?4, reports.id FROM players, reports
                  WHERE players.id = ?2 AND kind != 'closed' AND reports.id = ?5";
    for (player, text) in lines.iter().filter(|line| !known.contains(line)) {
        sql.execute(insert, params![room, *player, sql.now(), &**text, report])?;
    }
    Ok(())
}

/// The lines of a room that any report carries, oldest first.
pub(crate) fn reported(sql: &mut dyn Sql, room: &RoomId) -> Result<Vec<(PlayerId, String)>> {
    let select =
        "SELECT player, text FROM chat_lines WHERE room = ?1 AND report IS NOT NULL ORDER BY id";
    sql.all(select, params![room])
}

/// Tells how many it removed.
pub(super) fn remove_some(sql: &mut dyn Sql, before: Timestamp) -> Result<usize> {
    let delete = "DELETE FROM chat_lines WHERE id IN
                  (SELECT id FROM chat_lines WHERE said_at < ?1 AND report IS NULL LIMIT ?2)";
    sql.execute(delete, params![before, ROWS_PER_WRITE])
}

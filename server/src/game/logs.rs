//! The table of unfinished rooms, and the right to add to one's log.

use std::time::Duration;

use wuzi_protocol::RoomId;

use super::archive;
use super::room::{Players, Room, Summary};
use crate::db::journal::{self, Entry};
use crate::db::{Db, DbError, Lock, Result, Sql, params, schedule};
use crate::ids::{NodeId, PlayerId};
use crate::time::Timestamp;

/// The kind of the alarm that each idle room has.
pub(super) const IDLE_ALARM: &str = "idle_room";

/// The right to append to one room's log. The room's host holds the only one.
pub(super) struct RoomLog {
    db: Db,
    id: RoomId,
    /// All that is on disk.
    bytes: Vec<u8>,
}

/// Who sits in a room.
#[derive(Clone, Copy, Default)]
pub(super) struct Seating {
    players: Players,
    /// Whether the game ties them to a clock.
    on_clock: bool,
    /// Who has yet to answer the challenge.
    invited: Option<PlayerId>,
}

impl Seating {
    pub(super) fn of(room: &Room) -> Self {
        Self {
            players: room.players(),
            on_clock: room.is_on_clock(),
            invited: room.terms().invited.filter(|_| room.is_open_challenge()),
        }
    }
}

impl RoomLog {
    /// The log of a room that this node has just inserted for itself.
    pub(super) fn own(db: &Db, id: RoomId, bytes: Vec<u8>) -> Self {
        db.open_logs().insert(id.clone());
        let db = db.clone();
        Self { db, id, bytes }
    }

    /// Takes ownership of an unfinished room, and only then reads its log. None if it has ended
    /// or another node has it. For an idle room it also tells how much longer that would have
    /// been kept.
    pub(super) async fn claim(db: &Db, id: &RoomId) -> Result<Option<(Self, Option<Duration>)>> {
        let (node, room) = (db.node(), id.clone());
        // Its last host ended without giving it up, so the journal knows more than its row.
        let is_behind = db.open_logs().contains(id);
        let claimed = db.write([Lock::room(id)], move |sql| {
            if is_behind {
                journal::fold_all(sql, node)?;
            }
            let update = "UPDATE rooms SET owner = ?2, idle_since = NULL
                          WHERE id = ?1 AND (owner IS NULL OR owner = ?2) RETURNING log";
            let Some(log) = sql.first(update, params![&room, node])? else {
                return Ok(None);
            };
            let due_at = schedule::clear(sql, IDLE_ALARM, room.as_str())?;
            Ok(Some((log, due_at.map(|at| at.since(sql.now())))))
        });
        Ok(claimed
            .await?
            .map(|(log, left)| (Self::own(db, id.clone(), log), left)))
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) async fn append(&mut self, bytes: &[u8]) -> Result<()> {
        let entry = Entry {
            room: self.id.clone(),
            offset: self.bytes.len(),
            bytes: bytes.to_vec(),
        };
        self.db.append(entry).await?;
        self.bytes.extend(bytes);
        Ok(())
    }

    /// Appends, and in the same commit notes who now sits in the room and does `more`.
    pub(super) async fn append_with<T: Send + 'static>(
        &mut self,
        bytes: &[u8],
        Seating {
            players,
            on_clock,
            invited,
        }: Seating,
        more: impl Fn(&mut dyn Sql) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let update = "UPDATE rooms SET log = ?3, first_player = ?4, second_player = ?5, on_clock = ?6, invited = ?7
                      WHERE id = ?1 AND owner = ?2";
        self.rewrite(bytes, [], move |sql, row| {
            let params = params![
                &row.id,
                row.owner,
                row.log.clone(),
                players[0],
                players[1],
                on_clock,
                invited
            ];
            row.ensure_changed(sql.execute(update, params)?)?;
            more(sql)
        })
        .await
    }

    /// Appends the last events, and in the same commit files the game and changes the ratings.
    pub(super) async fn finish(
        &mut self,
        bytes: &[u8],
        summary: Summary,
    ) -> Result<Option<[i32; 2]>> {
        let locks = summary
            .rated_players()
            .into_iter()
            .flatten()
            .map(Lock::player);
        let filed = self.rewrite(bytes, locks, move |sql, row| {
            row.delete(sql)?;
            archive::insert(sql, &row.id, row.owner, row.log.clone(), &summary)
        });
        let rating_changes = filed.await?;
        self.db.open_logs().remove(&self.id);
        Ok(rating_changes)
    }

    /// Gives the room up until somebody asks for it, or `kept_for` has passed. A slow game has
    /// none, since its turn has a deadline of its own.
    pub(super) async fn release(self, kept_for: Option<Duration>) -> Result<()> {
        let update =
            "UPDATE rooms SET log = ?3, owner = NULL, idle_since = ?4 WHERE id = ?1 AND owner = ?2";
        self.give_up(move |sql, row| {
            let now = sql.now();
            row.ensure_changed(
                sql.execute(update, params![&row.id, row.owner, row.log.clone(), now])?,
            )?;
            kept_for.map_or(Ok(()), |time| {
                schedule::set(sql, IDLE_ALARM, row.id.as_str(), now + time)
            })
        })
        .await
    }

    /// Forgets a room whose game never began.
    pub(super) async fn discard(self) -> Result<()> {
        self.give_up(|sql, row| row.delete(sql)).await
    }

    async fn give_up(
        mut self,
        work: impl Fn(&mut dyn Sql, &Row) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        self.rewrite(&[], [], work).await?;
        self.db.open_logs().remove(&self.id);
        Ok(())
    }

    /// Hands `work` the room's row as it should be, with `bytes` appended to its log.
    async fn rewrite<T: Send + 'static>(
        &mut self,
        bytes: &[u8],
        locks: impl IntoIterator<Item = Lock>,
        work: impl Fn(&mut dyn Sql, &Row) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let row = Row {
            id: self.id.clone(),
            owner: self.db.node(),
            log: [&self.bytes, bytes].concat(),
        };
        let locks = Vec::from_iter(locks.into_iter().chain([Lock::room(&self.id)]));
        let value = self.db.write(locks, move |sql| work(sql, &row)).await?;
        self.bytes.extend(bytes);
        Ok(value)
    }
}

struct Row {
    id: RoomId,
    owner: NodeId,
    log: Vec<u8>,
}

impl Row {
    fn delete(&self, sql: &mut dyn Sql) -> Result<()> {
        let delete = "DELETE FROM rooms WHERE id = ?1 AND owner = ?2";
        self.ensure_changed(sql.execute(delete, params![&self.id, self.owner])?)
    }

    fn ensure_changed(&self, rows: usize) -> Result<()> {
        if rows == 0 {
            return Err(DbError::Failed(format!(
                "room {} is no longer this server's",
                self.id
            )));
        }
        Ok(())
    }
}

/// False, and nothing stored, if there is or was a room with this id.
pub(super) fn insert(
    sql: &mut dyn Sql,
    id: &RoomId,
    owner: NodeId,
    Seating {
        players,
        on_clock,
        invited,
    }: Seating,
    log: Vec<u8>,
) -> Result<bool> {
    let insert = "INSERT INTO rooms (id, owner, first_player, second_player, on_clock, opened_at, log, invited)
                  SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8 WHERE NOT EXISTS (SELECT 1 FROM games WHERE id = ?1)
                  ON CONFLICT DO NOTHING";
    let params = params![
        id,
        owner,
        players[0],
        players[1],
        on_clock,
        sql.now(),
        log,
        invited
    ];
    Ok(sql.execute(insert, params)? > 0)
}

/// Whether a room was ever opened with this id.
pub(crate) fn exists(sql: &mut dyn Sql, id: &RoomId) -> Result<bool> {
    // In this order, a room that moves to the archive between the two reads is still found.
    Ok(owner(sql, id)?.is_some() || archive::host_of(sql, id)?.is_some())
}

/// The outer None is for no such unfinished room.
pub(super) fn owner(sql: &mut dyn Sql, id: &RoomId) -> Result<Option<Option<NodeId>>> {
    sql.first("SELECT owner FROM rooms WHERE id = ?1", params![id])
}

/// The whole log of an unfinished room that another node has.
pub(super) fn peek(sql: &mut dyn Sql, id: &RoomId) -> Result<Option<Vec<u8>>> {
    // Entries move from the journal to the room's row, so read in this order none is missed.
    let entries = journal::entries_of(sql, id)?;
    let log = sql.first("SELECT log FROM rooms WHERE id = ?1", params![id])?;
    Ok(log.map(|log| journal::extended(log, entries)))
}

/// The player's unfinished rooms, newest first.
pub(crate) fn unfinished_of(sql: &mut dyn Sql, player: PlayerId) -> Result<Vec<RoomId>> {
    sql.all("SELECT id FROM rooms WHERE first_player = ?1 OR second_player = ?1 ORDER BY opened_at DESC", params![player])
}

/// How many challenges await the answer of `invited`, and how many of them are from `sender`.
pub(crate) fn challenges_awaiting(
    sql: &mut dyn Sql,
    invited: PlayerId,
    sender: PlayerId,
) -> Result<(u32, u32)> {
    let select = "SELECT count(*), count(CASE WHEN ?2 IN (first_player, second_player) THEN 1 END)
                  FROM rooms WHERE invited = ?1";
    sql.one(select, params![invited, sender])
}

/// The games that tie the player to a clock.
pub(super) fn on_clock(sql: &mut dyn Sql, player: PlayerId) -> Result<Vec<RoomId>> {
    let select =
        "SELECT id FROM rooms WHERE (first_player = ?1 OR second_player = ?1) AND on_clock = 1";
    sql.all(select, params![player])
}

/// The log of a room that is out of memory because nothing is due in it.
pub(super) fn idle_log(sql: &mut dyn Sql, id: &RoomId) -> Result<Option<Vec<u8>>> {
    sql.first(
        "SELECT log FROM rooms WHERE id = ?1 AND owner IS NULL AND idle_since IS NOT NULL",
        params![id],
    )
}

pub(super) fn owned_by(sql: &mut dyn Sql, node: NodeId) -> Result<Vec<RoomId>> {
    sql.all("SELECT id FROM rooms WHERE owner = ?1", params![node])
}

/// Rooms that were in play when their server stopped.
pub(super) fn orphans(sql: &mut dyn Sql) -> Result<Vec<RoomId>> {
    sql.all(
        "SELECT id FROM rooms WHERE owner IS NULL AND idle_since IS NULL",
        params![],
    )
}

/// The player's unfinished games in which another person has the other seat: whether each is on
/// a clock, when it opened, and its id.
pub(crate) fn running_between_people(
    sql: &mut dyn Sql,
    player: PlayerId,
) -> Result<Vec<(bool, Timestamp, RoomId)>> {
    let select =
        "SELECT on_clock, opened_at, id FROM rooms WHERE (first_player = ?1 OR second_player = ?1)
                  AND first_player <> second_player";
    sql.all(select, params![player])
}

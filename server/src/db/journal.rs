//! The journal: where a move becomes durable.
//!
//! A commit adds one row at the end, whatever the number of rooms in it, which is the cheapest
//! write that a database offers. Entries are later *folded* (compacted) into their rooms' own
//! rows. Each names the offset at which it belongs, so folding one twice does nothing.
//!
//! Of the table `rooms` it knows only `id`, `owner` and `log`, and it never looks inside a log.

use std::collections::{HashMap, HashSet};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use wuzi_protocol::RoomId;

use super::{DbError, Result, Sql, params};
use crate::ids::NodeId;

/// What a row costs beyond its entries, so that empty ones are cleared away too.
const ROW_OVERHEAD: usize = 16;
/// Rows that one step of folding reads.
const FOLD_ROWS: i64 = 32;

/// The rooms that may have entries in this node's journal which their own rows lack.
#[derive(Default)]
pub(crate) struct OpenLogs(Mutex<HashSet<RoomId>>);

impl OpenLogs {
    pub(crate) fn insert(&self, room: RoomId) {
        self.0.lock().insert(room);
    }

    pub(crate) fn remove(&self, room: &RoomId) {
        self.0.lock().remove(room);
    }

    pub(crate) fn contains(&self, room: &RoomId) -> bool {
        self.0.lock().contains(room)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.lock().len()
    }
}

/// Bytes that one room adds to its log.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) room: RoomId,
    pub(crate) offset: usize,
    pub(crate) bytes: Vec<u8>,
}

impl Entry {
    /// An entry of no room, which only takes space until it is folded.
    pub(super) fn filler(size: usize) -> Self {
        Self {
            room: "".into(),
            offset: 0,
            bytes: vec![0; size],
        }
    }
}

pub(super) fn encode<'a>(mut entries: impl Iterator<Item = &'a Entry>) -> Result<Vec<u8>> {
    entries
        .try_fold(Vec::new(), |row, entry| postcard::to_extend(entry, row))
        .map_err(|error| DbError::Failed(error.to_string()))
}

/// Adds a batch's row and tells its size. Fails if the node has been retired.
pub(super) fn insert(
    sql: &mut dyn Sql,
    node: NodeId,
    batch: i64,
    entries: Vec<u8>,
) -> Result<usize> {
    let size = entries.len() + ROW_OVERHEAD;
    sql.execute(
        "INSERT INTO journal (node, batch, entries) VALUES (?1, ?2, ?3)",
        params![node, batch, entries],
    )?;
    Ok(size)
}

/// Tells whether a batch in doubt was stored. If not, takes its place, so that it never can be.
pub(super) fn settle(sql: &mut dyn Sql, node: NodeId, batch: i64) -> Result<bool> {
    let entries: Option<Vec<u8>> = sql.one(
        "INSERT INTO journal (node, batch) VALUES (?1, ?2)
         ON CONFLICT (node, batch) DO UPDATE SET entries = journal.entries
         RETURNING entries",
        params![node, batch],
    )?;
    Ok(entries.is_some())
}

/// Folds and removes about `goal` bytes of the rows before batch `before`, and tells how many
/// bytes that was; None if there were no more such rows.
pub(super) fn fold_oldest(
    sql: &mut dyn Sql,
    node: NodeId,
    open_logs: &OpenLogs,
    before: i64,
    goal: usize,
) -> Result<Option<usize>> {
    let mut removed = 0;
    while removed < goal {
        let rows: Vec<Row> = sql.all(
            "SELECT batch, entries FROM journal WHERE node = ?1 AND batch < ?2 ORDER BY batch LIMIT ?3",
            params![node, before, FOLD_ROWS],
        )?;
        let Some(&(last, _)) = rows.last() else {
            return Ok(None);
        };
        removed += rows
            .iter()
            .map(|(_, row)| row.as_ref().map_or(0, Vec::len) + ROW_OVERHEAD)
            .sum::<usize>();
        let mut entries = decode(&rows)?;
        entries.retain(|entry| open_logs.contains(&entry.room));
        fold(sql, node, entries)?;
        sql.execute(
            "DELETE FROM journal WHERE node = ?1 AND batch <= ?2",
            params![node, last],
        )?;
    }
    Ok(Some(removed))
}

/// Brings the rows of all the node's rooms up to date. The newest journal row stays, since it
/// may be the proof of the running commit.
pub(crate) fn fold_all(sql: &mut dyn Sql, node: NodeId) -> Result<()> {
    let rows: Vec<Row> = sql.all(
        "SELECT batch, entries FROM journal WHERE node = ?1 ORDER BY batch",
        params![node],
    )?;
    fold(sql, node, decode(&rows)?)?;
    let newest = rows.last().map_or(0, |(batch, _)| *batch);
    sql.execute(
        "DELETE FROM journal WHERE node = ?1 AND batch < ?2",
        params![node, newest],
    )
    .map(drop)
}

/// One room's entries in its owner's journal. For PostgreSQL alone, where the owner can be another.
pub(crate) fn entries_of(sql: &mut dyn Sql, room: &RoomId) -> Result<Vec<Entry>> {
    let rows: Vec<Row> = sql.all(
        "SELECT batch, entries FROM journal
         WHERE node = (SELECT owner FROM rooms WHERE id = ?1) AND position(?2 IN entries) > 0 ORDER BY batch",
        params![room, room.as_str().as_bytes().to_vec()],
    )?;
    let mut entries = decode(&rows)?;
    entries.retain(|entry| entry.room == *room);
    Ok(entries)
}

/// A log with those of its entries that it still lacks.
pub(crate) fn extended(mut log: Vec<u8>, entries: Vec<Entry>) -> Vec<u8> {
    for entry in entries {
        if entry.offset == log.len() {
            log.extend(entry.bytes);
        }
    }
    log
}

type Row = (i64, Option<Vec<u8>>);

fn decode(rows: &[Row]) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for mut row in rows.iter().filter_map(|(_, row)| row.as_deref()) {
        while !row.is_empty() {
            let entry;
            (entry, row) = postcard::take_from_bytes(row)
                .map_err(|_| DbError::Malformed("a journal row cannot be read"))?;
            entries.push(entry);
        }
    }
    Ok(entries)
}

fn fold(sql: &mut dyn Sql, node: NodeId, entries: Vec<Entry>) -> Result<()> {
    let mut by_room: HashMap<RoomId, Vec<Entry>> = HashMap::new();
    for entry in entries {
        by_room.entry(entry.room.clone()).or_default().push(entry);
    }
    for (room, entries) in by_room {
        // A room that has ended or was given up wrote its whole log then.
        let select = "SELECT log FROM rooms WHERE id = ?1 AND owner = ?2";
        if let Some(log) = sql.first(select, params![&room, node])? {
            sql.execute(
                "UPDATE rooms SET log = ?2 WHERE id = ?1",
                params![&room, extended(log, entries)],
            )?;
        }
    }
    Ok(())
}

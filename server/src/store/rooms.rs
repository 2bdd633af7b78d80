//! The logs of unfinished rooms. The store does not look inside them.

use tokio::sync::oneshot;
use wuzi_protocol::RoomId;

use super::games::{self, Summary};
use super::journal::{self, Entry};
use super::seeks::{self, Origin};
use super::writer::Job;
use super::{DAY, NodeId, Result, Sql, Store, StoreError, now, params};
use crate::player::PlayerId;

/// The right to append to one room's log. The room's task holds the only one.
pub(crate) struct RoomLog {
    store: Store,
    id: RoomId,
    /// All that is on disk.
    bytes: Vec<u8>,
    /// What the room was last released with.
    kept_until: Option<i64>,
}

/// Who sits in a room.
#[derive(Clone, Copy, Default)]
pub(crate) struct Seating {
    pub(crate) players: Players,
    /// Whether the game ties them to a clock.
    pub(crate) on_clock: bool,
}

/// The players in the two seats.
pub(crate) type Players = [Option<PlayerId>; 2];

impl RoomLog {
    /// The log of a room that this node has just inserted for itself.
    pub(crate) fn own(store: &Store, id: RoomId, bytes: Vec<u8>) -> Self {
        store.0.journalled.lock().insert(id.to_string());
        Self {
            store: store.clone(),
            id,
            bytes,
            kept_until: None,
        }
    }

    /// Takes ownership of an unfinished room, and only then reads its log. None if it has ended
    /// or another node has it.
    pub(crate) async fn claim(store: &Store, id: &RoomId) -> Result<Option<Self>> {
        let (node, room) = (store.node(), id.clone());
        // Its last task ended without giving it up, so the journal knows more than its row.
        let is_behind = store.0.journalled.lock().contains(id.as_str());
        let claimed = store.write(move |sql| {
            if is_behind {
                journal::fold_all(sql, node)?;
            }
            // After a crash the stored time is out of date, since moves do not update it.
            sql.first(
                "UPDATE rooms SET owner = ?2, idle_since = NULL,
                     kept_until = CASE WHEN idle_since IS NOT NULL THEN kept_until END
                 WHERE id = ?1 AND (owner IS NULL OR owner = ?2) RETURNING log, kept_until",
                params![&room, node],
            )
        });
        Ok(claimed.await?.map(|(bytes, kept_until)| Self {
            kept_until,
            ..Self::own(store, id.clone(), bytes)
        }))
    }

    pub(crate) fn kept_until(&self) -> Option<i64> {
        self.kept_until
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) async fn append(&mut self, bytes: &[u8]) -> Result<()> {
        let entry = Entry {
            room: self.id.to_string(),
            offset: self.bytes.len(),
            bytes: bytes.to_vec(),
        };
        let (reply, outcome) = oneshot::channel();
        self.store
            .submit(Job::Append(entry, reply), outcome)
            .await?;
        self.bytes.extend(bytes);
        Ok(())
    }

    /// Appends, and in the same commit notes who now sits in the room and ends their seeks.
    /// `present` are the connections that will hear of it from the room.
    pub(crate) async fn append_seating(
        &mut self,
        bytes: &[u8],
        Seating { players, on_clock }: Seating,
        present: Vec<Origin>,
    ) -> Result<()> {
        let update =
            "UPDATE rooms SET log = ?2, first_player = ?3, second_player = ?4, on_clock = ?5
                      WHERE id = ?1";
        self.rewrite(bytes, move |sql, id, log| {
            sql.execute(update, params![id, log, players[0], players[1], on_clock])?;
            players
                .into_iter()
                .flatten()
                .try_for_each(|player| seeks::end(sql, player, &present))
        })
        .await
    }

    /// Appends the last events, and in the same commit files the game and changes the ratings.
    pub(crate) async fn finish(
        &mut self,
        bytes: &[u8],
        summary: Summary,
    ) -> Result<Option<[i32; 2]>> {
        let node = self.store.node();
        self.give_up(bytes, move |sql, id, log| {
            delete(sql, id)?;
            games::insert(sql, id, node, log, &summary)
        })
        .await
    }

    /// Gives the room up until somebody asks for it, or it expires: in a day, or at `kept_until`.
    pub(crate) async fn release(mut self, kept_until: Option<i64>) -> Result<()> {
        let update = "UPDATE rooms SET log = ?2, owner = NULL, idle_since = ?3, kept_until = ?4
                      WHERE id = ?1";
        self.give_up(&[], move |sql, id, log| {
            sql.execute(update, params![id, log, now(), kept_until])
        })
        .await
        .map(drop)
    }

    /// Forgets a room whose game never began.
    pub(crate) async fn discard(mut self) -> Result<()> {
        self.give_up(&[], |sql, id, _| delete(sql, id)).await
    }

    /// A last [`Self::rewrite`], after which the room's entries in the journal are of no more use.
    async fn give_up<T: Send + 'static>(
        &mut self,
        bytes: &[u8],
        work: impl FnOnce(&mut dyn Sql, &RoomId, Vec<u8>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let value = self.rewrite(bytes, work).await?;
        self.store.0.journalled.lock().remove(self.id.as_str());
        Ok(value)
    }

    /// Hands `work` the whole log with `bytes` appended, provided that the room is still ours.
    async fn rewrite<T: Send + 'static>(
        &mut self,
        bytes: &[u8],
        work: impl FnOnce(&mut dyn Sql, &RoomId, Vec<u8>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (node, id, log) = (
            self.store.node(),
            self.id.clone(),
            [&self.bytes, bytes].concat(),
        );
        let fenced = move |sql: &mut dyn Sql| match sql
            .first::<Option<NodeId>>("SELECT owner FROM rooms WHERE id = ?1", params![&id])?
        {
            Some(Some(owner)) if owner == node => work(sql, &id, log),
            _ => Err(StoreError::Failed(format!(
                "room {id} is no longer this server's"
            ))),
        };
        let value = self.store.write(fenced).await?;
        self.bytes.extend(bytes);
        Ok(value)
    }
}

pub(crate) fn insert(
    sql: &mut dyn Sql,
    id: &RoomId,
    owner: NodeId,
    Seating { players, on_clock }: Seating,
    log: Vec<u8>,
) -> Result<()> {
    let insert =
        "INSERT INTO rooms (id, owner, first_player, second_player, on_clock, opened_at, log)
                  VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)";
    sql.execute(
        insert,
        params![id, owner, players[0], players[1], on_clock, now(), log],
    )
    .map(drop)
}

fn delete(sql: &mut dyn Sql, id: &RoomId) -> Result<()> {
    sql.execute("DELETE FROM rooms WHERE id = ?1", params![id])
        .map(drop)
}

pub(crate) enum Owner {
    Nobody,
    /// Only a node of a cluster has a URL.
    Node {
        id: NodeId,
        url: Option<String>,
    },
}

/// None if there is no such unfinished room.
pub(crate) fn owner(sql: &mut dyn Sql, id: &RoomId) -> Result<Option<Owner>> {
    let select =
        "SELECT owner, url FROM rooms LEFT JOIN nodes ON nodes.id = owner WHERE rooms.id = ?1";
    let row: Option<(Option<NodeId>, _)> = sql.first(select, params![id])?;
    Ok(row.map(|(node, url)| node.map_or(Owner::Nobody, |id| Owner::Node { id, url })))
}

/// The whole log of an unfinished room that another node has.
pub(crate) fn peek(sql: &mut dyn Sql, id: &RoomId) -> Result<Option<Vec<u8>>> {
    // Entries move from the journal to the room's row, so read in this order none is missed.
    let entries = journal::entries_of(sql, id)?;
    let log = sql.first("SELECT log FROM rooms WHERE id = ?1", params![id])?;
    Ok(log.map(|log| journal::extended(log, entries)))
}

/// The player's unfinished rooms, newest first.
pub(crate) fn of_player(sql: &mut dyn Sql, player: PlayerId) -> Result<Vec<RoomId>> {
    sql.all("SELECT id FROM rooms WHERE first_player = ?1 OR second_player = ?1 ORDER BY opened_at DESC", params![player])
}

/// The games that tie the player to a clock.
pub(crate) fn on_clock(sql: &mut dyn Sql, player: PlayerId) -> Result<Vec<RoomId>> {
    let select =
        "SELECT id FROM rooms WHERE (first_player = ?1 OR second_player = ?1) AND on_clock = 1";
    sql.all(select, params![player])
}

/// The log of a room that is out of memory because nothing is due in it.
pub(crate) fn idle_log(sql: &mut dyn Sql, id: &RoomId) -> Result<Option<Vec<u8>>> {
    sql.first(
        "SELECT log FROM rooms WHERE id = ?1 AND owner IS NULL AND idle_since IS NOT NULL",
        params![id],
    )
}

pub(crate) fn owned_by(sql: &mut dyn Sql, node: NodeId) -> Result<Vec<RoomId>> {
    sql.all("SELECT id FROM rooms WHERE owner = ?1", params![node])
}

/// Rooms that were in play when their server stopped.
pub(crate) fn orphans(sql: &mut dyn Sql) -> Result<Vec<RoomId>> {
    sql.all(
        "SELECT id FROM rooms WHERE owner IS NULL AND idle_since IS NULL",
        params![],
    )
}

/// Idle rooms that have waited as long as they may.
pub(crate) fn expired(sql: &mut dyn Sql, now: i64) -> Result<Vec<RoomId>> {
    sql.all(
        "SELECT id FROM rooms WHERE owner IS NULL AND idle_since IS NOT NULL
         AND coalesce(kept_until, idle_since + ?2) < ?1",
        params![now, DAY],
    )
}

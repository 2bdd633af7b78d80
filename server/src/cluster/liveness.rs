//! How nodes see, in PostgreSQL, whether another one is alive.
//!
//! A node holds an advisory lock for as long as its session lasts. If its process dies, the lock
//! is free at once. A node that is frozen or cut off closes nothing, so each also renews a lease.

use std::time::Duration;

use crate::db::nodes::{self, LEASE};
use crate::db::postgres::{NOW, PgSession};
use crate::db::{Result, Sql, params};
use crate::ids::NodeId;

/// A node that has not renewed its lease for this long is unlikely to answer.
const SILENCE: Duration = Duration::from_millis(1500);
/// The key of the lock of a row in `nodes`. The table's own number keeps sites in one database apart.
const KEY: &str = "CAST(CAST(tableoid AS BIGINT) % 2147483647 AS INTEGER), CAST(id AS INTEGER)";

/// Another node, as the database sees it.
pub(super) struct Sighting {
    pub(super) id: NodeId,
    pub(super) url: String,
    pub(super) has_lapsed: bool,
    pub(super) is_silent: bool,
    pub(super) has_lost_lock: bool,
}

/// The lock is a shared one, so that a new session can take it before the old one has ended.
pub(super) async fn take_lock(session: &PgSession, node: NodeId) -> Result<()> {
    let lock = format!("SELECT pg_advisory_lock_shared({KEY}) FROM nodes WHERE id = ?1");
    session.execute(&lock, params![node]).await.map(drop)
}

/// For a session that has the lock. False if the node has been retired, which is for ever.
pub(super) async fn renew(session: &PgSession, node: NodeId) -> Result<bool> {
    let renew = format!("UPDATE nodes SET leased_until = {NOW} + ?2, holds_lock = 1 WHERE id = ?1");
    Ok(session.execute(&renew, params![node, LEASE]).await? == 1)
}

/// All nodes but `own`, oldest first.
pub(super) async fn others(session: &PgSession, own: NodeId) -> Result<Vec<Sighting>> {
    let select = format!(
        "SELECT id, url, leased_until < {NOW}, leased_until < {NOW} + ?2, {}
         FROM nodes WHERE id <> ?1 ORDER BY id",
        has_lost_lock()
    );
    let rows = session.all(&select, params![own, LEASE - SILENCE]).await?;
    let sighting = |(id, url, has_lapsed, is_silent, has_lost_lock)| Sighting {
        id,
        url,
        has_lapsed,
        is_silent,
        has_lost_lock,
    };
    Ok(rows.into_iter().map(sighting).collect())
}

/// Retires a node if it is still without its lease or its lock, and tells whether it did.
pub(crate) fn retire_if_dead(sql: &mut dyn Sql, node: NodeId) -> Result<bool> {
    // Skipped while the node has a commit under way, or another node is retiring it.
    let select = format!(
        "SELECT leased_until < {NOW} OR {} FROM nodes WHERE id = ?1 FOR UPDATE SKIP LOCKED",
        has_lost_lock()
    );
    sql.transaction(&[], |sql| {
        let is_dead = sql.first(&select, params![node])? == Some(true);
        if is_dead {
            nodes::retire(sql, node)?;
        }
        Ok(is_dead)
    })
}

/// The WebSocket of a node, if it is worth sending a client there.
pub(crate) fn url_if_answering(sql: &mut dyn Sql, node: NodeId) -> Result<Option<String>> {
    let select = format!(
        "SELECT CASE WHEN leased_until >= {NOW} + ?2 AND NOT {} THEN url END FROM nodes WHERE id = ?1",
        has_lost_lock()
    );
    Ok(sql
        .first(&select, params![node, LEASE - SILENCE])?
        .flatten())
}

/// Whether a node can be given a room. If so, it is not retired before this transaction ends.
pub(crate) fn hold_if_answering(sql: &mut dyn Sql, node: NodeId) -> Result<bool> {
    let select = format!(
        "SELECT leased_until >= {NOW} + ?2 FROM nodes WHERE id = ?1 FOR KEY SHARE SKIP LOCKED"
    );
    Ok(sql.first(&select, params![node, LEASE - SILENCE])? == Some(true))
}

/// A condition on a row of `nodes`. It gives the lock back at once, so as to hide nothing from
/// others who look.
fn has_lost_lock() -> String {
    format!(
        "(CASE WHEN holds_lock = 0 THEN false
               WHEN pg_try_advisory_lock({KEY}) THEN pg_advisory_unlock({KEY}) ELSE false END)"
    )
}

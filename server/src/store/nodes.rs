//! The runs of a server. A run owns the rooms that it has in memory, and only an owner appends.
//!
//! All about leases is for PostgreSQL alone, and goes by its clock.

use std::time::Duration;

use super::{Result, Scope, Sql, journal, params};
use crate::player::PlayerId;

/// Names one run of one server, and is never used again.
pub(crate) type NodeId = i64;

/// How long after its last renewal a node's rooms may be taken.
pub(crate) const LEASE: Duration = Duration::from_secs(5);
const LEASE_MS: i64 = LEASE.as_millis() as i64;
const NOW: &str = "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)";

/// Retires every earlier run and enters a new one. The lock on the database's file is what
/// proves that the others are dead.
pub(super) fn succeed_all(sql: &mut dyn Sql) -> Result<NodeId> {
    retire_all(sql)?;
    sql.one("INSERT INTO nodes DEFAULT VALUES RETURNING id", params![])
}

pub(super) fn retire_all(sql: &mut dyn Sql) -> Result<()> {
    sql.all("SELECT id FROM nodes", params![])?
        .into_iter()
        .try_for_each(|node| retire(sql, node))
}

/// Enters a run beside the others, with a lease.
pub(super) fn join(sql: &mut dyn Sql, url: &str) -> Result<NodeId> {
    sql.one(
        &format!("INSERT INTO nodes (url, lease_until) VALUES (?1, {NOW} + ?2) RETURNING id"),
        params![url, LEASE_MS],
    )
}

/// False if the node has been retired, which is for ever.
pub(crate) fn renew(sql: &mut dyn Sql, node: NodeId) -> Result<bool> {
    let renew = format!("UPDATE nodes SET lease_until = {NOW} + ?2 WHERE id = ?1");
    Ok(sql.execute(&renew, params![node, LEASE_MS])? == 1)
}

/// Whether a node has renewed so lately that it is likely to answer. A lease outlasts a death.
pub(crate) fn is_responsive(sql: &mut dyn Sql, node: NodeId) -> Result<bool> {
    const LATELY_MS: i64 = 1500;
    let select = format!("SELECT id FROM nodes WHERE id = ?1 AND lease_until > {NOW} + ?2");
    Ok(sql
        .first::<NodeId>(&select, params![node, LEASE_MS - LATELY_MS])?
        .is_some())
}

/// Retires the nodes whose leases have lapsed, and tells which they were.
pub(crate) fn retire_lapsed(sql: &mut dyn Sql) -> Result<Vec<NodeId>> {
    let lapsed = format!("SELECT id FROM nodes WHERE lease_until < {NOW}");
    if sql.first::<NodeId>(&lapsed, params![])?.is_none() {
        return Ok(Vec::new());
    }
    sql.transaction(|sql| {
        // An append holds a share of its node's row until it commits, so once this lock is had
        // the journal is complete, and stays so.
        let nodes = sql.all(&format!("{lapsed} FOR UPDATE SKIP LOCKED"), params![])?;
        nodes
            .iter()
            .try_for_each(|&node| retire(sql, node))
            .map(|()| nodes)
    })
}

/// Leaves each of the node's rooms whole in its own row, for anyone to claim. The node can
/// append nothing afterwards, and its seeks go with it.
pub(super) fn retire(sql: &mut dyn Sql, node: NodeId) -> Result<()> {
    journal::fold_all(sql, node)?;
    sql.execute(
        "UPDATE rooms SET owner = NULL WHERE owner = ?1",
        params![node],
    )?;
    sql.execute("DELETE FROM journal WHERE node = ?1", params![node])?;
    sql.execute("DELETE FROM nodes WHERE id = ?1", params![node])
        .map(drop)
}

/// Tells the other nodes how this one is doing.
pub(crate) fn post_bulletin(sql: &mut dyn Sql, node: NodeId, bulletin: String) -> Result<()> {
    sql.execute(
        "UPDATE nodes SET bulletin = ?2 WHERE id = ?1",
        params![node, bulletin],
    )
    .map(drop)
}

/// Each node whose lease holds, oldest first, with its URL and its bulletin.
pub(crate) fn alive(sql: &mut dyn Sql) -> Result<Vec<(NodeId, String, Option<String>)>> {
    sql.all(
        &format!("SELECT id, url, bulletin FROM nodes WHERE lease_until >= {NOW} ORDER BY id"),
        params![],
    )
}

/// Notes who has come to a node, with the tag of their address,
/// and who has gone. Doing so twice changes nothing.
pub(crate) fn note_visitors(
    sql: &mut dyn Sql,
    node: NodeId,
    came: &[(PlayerId, Option<u32>)],
    went: &[PlayerId],
) -> Result<()> {
    if came.is_empty() && went.is_empty() {
        return Ok(());
    }
    sql.transaction_in(Scope::Node, |sql| {
        for &(player, address_tag) in came {
            let insert = "INSERT INTO visitors (player, node, address_tag) VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING";
            sql.execute(insert, params![player, node, address_tag])?;
        }
        for &player in went {
            let delete = "DELETE FROM visitors WHERE player = ?1 AND node = ?2";
            sql.execute(delete, params![player, node])?;
        }
        Ok(())
    })
}

/// Who is connected to a node of a cluster from an address with this tag.
pub(crate) fn visitors_from(sql: &mut dyn Sql, address_tag: u32) -> Result<Vec<PlayerId>> {
    sql.all(
        "SELECT player FROM visitors WHERE address_tag = ?1",
        params![address_tag],
    )
}

/// A player with connections to several nodes counts once.
pub(crate) fn count_visitors(sql: &mut dyn Sql) -> Result<u32> {
    sql.one("SELECT count(DISTINCT player) FROM visitors", params![])
}

/// The nodes of a cluster to which the player is connected.
pub(crate) fn visited_by(sql: &mut dyn Sql, player: PlayerId) -> Result<Vec<NodeId>> {
    sql.all(
        "SELECT node FROM visitors WHERE player = ?1",
        params![player],
    )
}

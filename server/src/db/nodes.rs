//! The runs of a server. A run owns the rooms that it has in memory, and only an owner appends.
//!
//! Every commit refers to its run's row, so deleting that row fences the run for good.

use std::time::Duration;

use super::postgres::NOW;
use super::{DbError, MIGRATIONS, Result, Sql, journal, params};
use crate::ids::NodeId;

/// How long after its last renewal a node's rooms may be taken. Only a cluster has leases.
pub(crate) const LEASE: Duration = Duration::from_secs(5);

/// Retires every earlier run and enters a new one. The lock on the database's file is what
/// proves that the others are dead.
pub(super) fn succeed_all(sql: &mut dyn Sql) -> Result<NodeId> {
    retire_all(sql)?;
    sql.one("INSERT INTO nodes DEFAULT VALUES RETURNING id", params![])
}

pub(super) fn retire_all(sql: &mut dyn Sql) -> Result<()> {
    let nodes: Vec<NodeId> = sql.all("SELECT id FROM nodes", params![])?;
    nodes.into_iter().try_for_each(|node| retire(sql, node))
}

/// Enters a run beside the others, with a lease.
pub(super) fn join(sql: &mut dyn Sql, url: &str) -> Result<NodeId> {
    let insert = format!(
        "INSERT INTO nodes (url, leased_until, format)
         SELECT ?1, {NOW} + ?2, ?3 FROM wuzi_oldest_writer WHERE format <= ?3 RETURNING id"
    );
    let joined = sql.first(&insert, params![url, LEASE, MIGRATIONS.len() as i64])?;
    joined.ok_or_else(|| {
        DbError::Failed("a newer version of Wuzi has taken over; upgrade this node".to_owned())
    })
}

/// Leaves each of the node's rooms whole in its own row, for anyone to claim. The node can
/// append nothing afterwards.
pub(crate) fn retire(sql: &mut dyn Sql, node: NodeId) -> Result<()> {
    sql.lock_node(node)?;
    journal::fold_all(sql, node)?;
    for statement in [
        "UPDATE rooms SET owner = NULL WHERE owner = ?1",
        "DELETE FROM journal WHERE node = ?1",
        "DELETE FROM nodes WHERE id = ?1",
    ] {
        sql.execute(statement, params![node])?;
    }
    Ok(())
}

/// Whether the node may still write.
pub(crate) fn exists(sql: &mut dyn Sql, node: NodeId) -> Result<bool> {
    let found: Option<NodeId> = sql.first("SELECT id FROM nodes WHERE id = ?1", params![node])?;
    Ok(found.is_some())
}

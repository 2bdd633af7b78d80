//! Changes to a player that open connections must learn of: a ban, a new name, an ended session.
//!
//! Each is stored once for every node, with the change itself, and deleted once that node has
//! applied it. So none is missed, whoever made it and whatever their clock says.

use crate::db::{Result, Sql, params};
use crate::ids::{NodeId, PlayerId};

/// A write that discards them locks each of their players.
const CHANGES_AT_ONCE: i64 = 50;

/// For a caller that has the player's lock. It replaces their earlier changes, so that a flood of
/// one player's cannot hold up the ban of another.
pub(super) fn note(sql: &mut dyn Sql, player: PlayerId) -> Result<()> {
    let delete = "DELETE FROM player_changes WHERE player = ?1 AND node IN (SELECT id FROM nodes)";
    sql.execute(delete, params![player])?;
    let insert = "INSERT INTO player_changes (node, player) SELECT id, ?1 FROM nodes";
    sql.execute(insert, params![player]).map(drop)
}

/// The oldest few: the number of each, and whom it concerns.
pub(super) fn pending(sql: &mut dyn Sql, node: NodeId) -> Result<Vec<(i64, PlayerId)>> {
    let select = "SELECT id, player FROM player_changes WHERE node = ?1 ORDER BY id LIMIT ?2";
    sql.all(select, params![node, CHANGES_AT_ONCE])
}

/// One by one, since a change with a lower number may commit later than one with a higher.
pub(super) fn discard(sql: &mut dyn Sql, changes: &[(i64, PlayerId)]) -> Result<()> {
    let delete = "DELETE FROM player_changes WHERE id = ?1";
    changes
        .iter()
        .try_for_each(|&(id, _)| sql.execute(delete, params![id]).map(drop))
}

pub(super) fn discard_those_of_retired_nodes(sql: &mut dyn Sql) -> Result<()> {
    let delete = "DELETE FROM player_changes WHERE node NOT IN (SELECT id FROM nodes)";
    sql.execute(delete, params![]).map(drop)
}

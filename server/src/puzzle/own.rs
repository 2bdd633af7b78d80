//! The table of players' own puzzles.

use std::sync::Arc;

use super::catalogue::Entry;
use crate::db::{DbError, Result, Sql, Value, params};
use crate::ids::PlayerId;

/// Past this, those of the oldest games go.
const MOST: u32 = 200;

pub(super) fn find(sql: &mut dyn Sql, player: PlayerId, id: &str) -> Result<Option<Arc<Entry>>> {
    Ok(select(sql, "AND puzzle = ?2", params![player, id])?.pop())
}

pub(super) fn all(sql: &mut dyn Sql, player: PlayerId) -> Result<Vec<Arc<Entry>>> {
    select(sql, "", params![player])
}

pub(super) fn untried(sql: &mut dyn Sql, player: PlayerId) -> Result<Vec<Arc<Entry>>> {
    let condition = "AND NOT EXISTS (SELECT 1 FROM puzzle_attempts WHERE player = ?1 AND puzzle = own_puzzles.puzzle)";
    select(sql, condition, params![player])
}

/// Each comes with the number of its game.
pub(super) fn add(sql: &mut dyn Sql, player: PlayerId, found: &[(i64, Entry)]) -> Result<()> {
    let insert =
        "INSERT INTO own_puzzles (player, puzzle, game, room, line) VALUES (?1, ?2, ?3, ?4, ?5)
                  ON CONFLICT DO NOTHING";
    for (game, Entry { id, puzzle, room }) in found {
        sql.execute(
            insert,
            params![player, &**id, *game, room.as_ref(), puzzle.to_string()],
        )?;
    }
    let newest_to_go =
        "SELECT game FROM own_puzzles WHERE player = ?1 ORDER BY game DESC LIMIT 1 OFFSET ?2";
    if let Some(game) = sql.first::<i64>(newest_to_go, params![player, MOST])? {
        for delete in [
            "DELETE FROM puzzle_attempts WHERE player = ?1 AND puzzle IN
             (SELECT puzzle FROM own_puzzles WHERE player = ?1 AND game <= ?2)",
            "DELETE FROM own_puzzles WHERE player = ?1 AND game <= ?2",
        ] {
            sql.execute(delete, params![player, game])?;
        }
    }
    Ok(())
}

/// The newest first.
fn select(sql: &mut dyn Sql, condition: &str, values: &[Value]) -> Result<Vec<Arc<Entry>>> {
    let select = format!(
        "SELECT puzzle, line, room FROM own_puzzles WHERE player = ?1 {condition} ORDER BY game DESC, puzzle"
    );
    let entry = |(id, line, room): (_, String, _)| {
        let puzzle = line
            .parse()
            .map_err(|_| DbError::Malformed("a puzzle cannot be read"))?;
        Ok(Arc::new(Entry { id, puzzle, room }))
    };
    sql.all(&select, values)?.into_iter().map(entry).collect()
}

//! Finished games, and what each meant to its players.

use wuzi_protocol::RoomId;
use wuzi_rules::Seat;

use super::room::{Players, Summary};
use crate::account::ratings;
use crate::db::{Result, Sql, params};
use crate::ids::{NodeId, PlayerId};
use crate::time::{DAY, Timestamp};

/// Few enough that no move waits long for their removal.
const ROWS_PER_WRITE: i64 = 50;

/// Files a game. If it counts, changes the ratings and tells by how much.
pub(super) fn insert(
    sql: &mut dyn Sql,
    id: &RoomId,
    node: NodeId,
    log: Vec<u8>,
    game: &Summary,
) -> Result<Option<[i32; 2]>> {
    let number: i64 = sql.one(
        "INSERT INTO games (id, ended_at, node, began, log) VALUES (?1, ?2, ?3, ?4, ?5) RETURNING number",
        params![id, sql.now(), node, game.began(), log],
    )?;
    if !game.began() {
        for player in game
            .invited
            .into_iter()
            .flat_map(|invited| game.players.into_iter().flatten().chain([invited]))
        {
            sql.execute(
                "INSERT INTO closed_challenges (player, game) VALUES (?1, ?2)",
                params![player, number],
            )?;
        }
        return Ok(None);
    }
    super::finished::enqueue(sql, number, game)?;
    let steps = match (game.rated_players(), game.half_points) {
        (Some(players), Some(half_points)) => {
            Some(ratings::record_game(sql, game.rule, players, half_points)?)
        }
        _ => None,
    };
    let one_screen = game.players[0] == game.players[1];
    for seat in 0..if one_screen { 1 } else { 2 } {
        let Some(player) = game.players[seat] else {
            continue;
        };
        let step = steps.map(|steps| steps[seat]);
        sql.execute(
            "INSERT INTO results (player, game, seat, rule, half_points, opponent_ai, rating, rating_change, uncounted, from_position)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)",
            params![
                player,
                number,
                seat as i64,
                game.rule.name(),
                game.half_points.filter(|_| !one_screen).map(|points| points[seat]),
                game.ai_level,
                step.map(|step| step.rating),
                step.map(|step| step.change),
                game.rated && step.is_none(),
                game.is_from_position,
            ],
        )?;
    }
    Ok(steps.map(|steps| steps.map(|step| step.change)))
}

/// A finished game's number and log.
pub(crate) fn find(sql: &mut dyn Sql, id: &RoomId) -> Result<Option<(i64, Vec<u8>)>> {
    sql.first("SELECT number, log FROM games WHERE id = ?1", params![id])
}

pub(crate) fn rematch_of(sql: &mut dyn Sql, id: &RoomId) -> Result<Option<RoomId>> {
    let rematch = sql.first("SELECT rematch FROM games WHERE id = ?1", params![id])?;
    Ok(rematch.flatten())
}

pub(crate) fn set_rematch(sql: &mut dyn Sql, id: &RoomId, rematch: &RoomId) -> Result<()> {
    let update = "UPDATE games SET rematch = ?2 WHERE id = ?1";
    sql.execute(update, params![id, rematch]).map(drop)
}

/// The running node on which a finished game's players talk and agree on a rematch. The outer
/// None is for no such game.
pub(super) fn host_of(sql: &mut dyn Sql, id: &RoomId) -> Result<Option<Option<NodeId>>> {
    let select =
        "SELECT nodes.id FROM games LEFT JOIN nodes ON nodes.id = node WHERE games.id = ?1";
    sql.first(select, params![id])
}

/// Makes `node` the host of a finished game, unless it has one that still runs.
pub(super) fn claim(sql: &mut dyn Sql, id: &RoomId, node: NodeId) -> Result<()> {
    let update = "UPDATE games SET node = ?2
                  WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM nodes WHERE nodes.id = games.node)";
    sql.execute(update, params![id, node]).map(drop)
}

/// An invitation is kept for a day, and a challenge for as long as it could have waited. Tells how
/// many it removed.
pub(super) fn remove_some_that_never_began(sql: &mut dyn Sql, now: Timestamp) -> Result<usize> {
    let delete = "DELETE FROM games WHERE number IN (SELECT number FROM games WHERE began = 0 AND ended_at < ?1
                  AND (ended_at < ?2 OR NOT EXISTS (SELECT 1 FROM closed_challenges WHERE game = number)) LIMIT ?3)";
    sql.execute(
        delete,
        params![now - DAY, now - super::CHALLENGE_TIME, ROWS_PER_WRITE],
    )
}

/// What the game with this number did to its players' ratings.
pub(crate) fn rating_changes(
    sql: &mut dyn Sql,
    game: i64,
    players: Players,
) -> Result<Option<[i32; 2]>> {
    let changes: Vec<i32> = sql.all(
        "SELECT rating_change FROM results
         WHERE player IN (?2, ?3) AND game = ?1 AND rating_change IS NOT NULL ORDER BY seat",
        params![game, players[0], players[1]],
    )?;
    Ok(changes.try_into().ok())
}

/// One of a player's games that had a result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Played {
    pub(crate) seat: Seat,
    pub(crate) half_points: u8,
    pub(crate) opponent_ai: Option<u8>,
}

/// Those of the player's last 20 games that went from the empty board to a result, newest first.
pub(crate) fn recent(sql: &mut dyn Sql, player: PlayerId) -> Result<Vec<Played>> {
    let rows: Vec<(bool, Option<u8>, Option<u8>)> = sql.all(
        "SELECT seat, CASE WHEN from_position = 0 THEN half_points END, opponent_ai
         FROM results WHERE player = ?1 ORDER BY game DESC LIMIT 20",
        params![player],
    )?;
    let played = rows
        .into_iter()
        .filter_map(|(second, half_points, opponent_ai)| {
            Some(Played {
                seat: Seat::BOTH[usize::from(second)],
                half_points: half_points?,
                opponent_ai,
            })
        });
    Ok(played.collect())
}

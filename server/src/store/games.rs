//! Finished games, and what each meant to its players.

use wuzi_protocol::RoomId;
use wuzi_rules::{Rule, Seat};

use super::rooms::Players;
use super::{NodeId, Result, Sql, now, params, ratings};
use crate::player::PlayerId;

/// What the tables need to know of a game beside its log.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    pub(crate) rule: Rule,
    /// By its terms.
    pub(crate) rated: bool,
    /// Or else it changes no rating: new accounts could hand out points by resigning at once.
    pub(crate) both_acted: bool,
    /// Both seats were taken.
    pub(crate) began: bool,
    pub(crate) players: Players,
    pub(crate) ai_level: Option<u8>,
    /// By seat: 2 for a win, 1 for a draw. None if the game was aborted.
    pub(crate) half_points: Option<[u8; 2]>,
}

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
        params![id, now(), node, game.began, log],
    )?;
    if !game.began {
        return Ok(None);
    }
    let steps = match (
        game.rated && game.both_acted,
        game.players,
        game.half_points,
    ) {
        (true, [Some(first), Some(second)], Some(half_points)) => Some(ratings::record_game(
            sql,
            game.rule,
            [first, second],
            half_points,
        )?),
        _ => None,
    };
    let one_screen = game.players[0] == game.players[1];
    for seat in 0..if one_screen { 1 } else { 2 } {
        let Some(player) = game.players[seat] else {
            continue;
        };
        let step = steps.map(|steps| steps[seat]);
        sql.execute(
            "INSERT INTO results (player, game, seat, rule, half_points, opponent_ai, rating, rating_change, uncounted)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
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
            ],
        )?;
    }
    Ok(steps.map(|steps| steps.map(|step| step.change)))
}

/// The player's unfinished games in which another person has the other seat: whether each is on
/// a clock, when it opened, and its id.
pub(crate) fn running_between_people(
    sql: &mut dyn Sql,
    player: PlayerId,
) -> Result<Vec<(bool, i64, RoomId)>> {
    let select =
        "SELECT on_clock, opened_at, id FROM rooms WHERE (first_player = ?1 OR second_player = ?1)
                  AND first_player <> second_player";
    sql.all(select, params![player])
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

/// The URL of the node, other than `own`, at which the players of a game that has just ended may
/// still be talking.
pub(crate) fn recent_host(sql: &mut dyn Sql, id: &RoomId, own: NodeId) -> Result<Option<String>> {
    const AN_HOUR: i64 = 60 * 60 * 1000;
    sql.first(
        "SELECT url FROM games JOIN nodes ON nodes.id = node WHERE games.id = ?1 AND node <> ?2 AND ended_at > ?3",
        params![id, own, now() - AN_HOUR],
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

/// Those of the player's last 20 games that had a result, newest first.
pub(crate) fn recent(sql: &mut dyn Sql, player: PlayerId) -> Result<Vec<Played>> {
    let rows: Vec<(bool, Option<u8>, Option<u8>)> = sql.all(
        "SELECT seat, half_points, opponent_ai FROM results WHERE player = ?1 ORDER BY game DESC LIMIT 20",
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

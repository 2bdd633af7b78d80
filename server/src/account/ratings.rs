//! Each account's rating under each rule.

use wuzi_rules::Rule;

use super::Rating;
use crate::db::{Result, Sql, params};
use crate::ids::PlayerId;
use crate::time::Timestamp;

/// The player's rating as of now; the starting one before their first rated game.
pub(crate) fn find(sql: &mut dyn Sql, player: PlayerId, rule: Rule) -> Result<Rating> {
    let row: Option<(f64, f64, f64, u32, Timestamp)> = sql.first(
        "SELECT rating, deviation, volatility, games, played_at FROM ratings WHERE player = ?1 AND rule = ?2",
        params![player, rule.name()],
    )?;
    Ok(row.map_or_else(
        Rating::default,
        |(value, deviation, volatility, games, played_at)| {
            Rating {
                value,
                deviation,
                volatility,
                games,
                idle_days: 0,
            }
            .after_idling(sql.now().since(played_at))
        },
    ))
}

/// What one game did to one rating, in the whole numbers that players see.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) rating: i32,
    pub(crate) change: i32,
}

/// The transaction must hold both players' locks.
pub(crate) fn record_game(
    sql: &mut dyn Sql,
    rule: Rule,
    players: [PlayerId; 2],
    half_points: [u8; 2],
) -> Result<[Step; 2]> {
    let before = [find(sql, players[0], rule)?, find(sql, players[1], rule)?];
    let after = [0, 1].map(|seat| before[seat].after(&[(before[1 - seat], half_points[seat])]));
    for (player, rating) in players.into_iter().zip(after) {
        let bot: bool = sql.one("SELECT bot FROM players WHERE id = ?1", params![player])?;
        sql.execute(
            "INSERT INTO ratings (player, rule, rating, deviation, volatility, games, played_at, bot)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
             ON CONFLICT (player, rule) DO UPDATE
             SET rating = ?3, deviation = ?4, volatility = ?5, games = ?6, played_at = ?7",
            params![
                player,
                rule.name(),
                rating.value,
                rating.deviation,
                rating.volatility,
                rating.games,
                sql.now(),
                bot
            ],
        )?;
    }
    Ok([0, 1].map(|seat| {
        let rating = after[seat].shown().value;
        Step {
            rating,
            change: rating - before[seat].shown().value,
        }
    }))
}

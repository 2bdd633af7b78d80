//! Guests and accounts, as the rest of the server needs to know them.

use super::{Identity, Kind, Label, Labels, NameKey, changes};
use crate::db::{Result, Sql, params, stored_as_words};
use crate::ids::PlayerId;
use crate::time::Timestamp;

pub(crate) fn insert_guest(sql: &mut dyn Sql, id: PlayerId, name: &str) -> Result<()> {
    let insert = "INSERT INTO players (id, kind, name, created_at) VALUES (?1, 'guest', ?2, ?3)";
    sql.execute(insert, params![id, name, sql.now()]).map(drop)
}

pub(crate) fn find(sql: &mut dyn Sql, id: PlayerId) -> Result<Option<Identity>> {
    let select = "SELECT kind, name, bot, muted, muted_until, banned FROM players WHERE id = ?1";
    let Some((kind, name, bot, muted, until, banned)) = sql.first(select, params![id])? else {
        return Ok(None);
    };
    let blocked = sql.all("SELECT blocked FROM blocks WHERE player = ?1", params![id])?;
    let label = Label { kind, name };
    Ok(Some(Identity {
        id,
        label,
        bot,
        muted_until: if muted { Timestamp(i64::MAX) } else { until },
        banned,
        blocked: blocked.into_iter().collect(),
    }))
}

pub(crate) fn find_account(sql: &mut dyn Sql, name: &str) -> Result<Option<Identity>> {
    let id = sql.first(
        "SELECT player FROM accounts WHERE name_key = ?1",
        params![NameKey::new(name).as_str()],
    )?;
    id.map_or(Ok(None), |id| find(sql, id))
}

/// What these players are called today. Logs hold only ids, so that a name can change or go.
pub(crate) fn labels(sql: &mut dyn Sql, ids: impl IntoIterator<Item = PlayerId>) -> Result<Labels> {
    let mut labels = Labels::default();
    for id in ids {
        if let Some((kind, name)) =
            sql.first("SELECT kind, name FROM players WHERE id = ?1", params![id])?
        {
            labels.insert(id, Label { kind, name });
        }
    }
    Ok(labels)
}

pub(crate) fn created_at(sql: &mut dyn Sql, id: PlayerId) -> Result<Timestamp> {
    sql.one("SELECT created_at FROM players WHERE id = ?1", params![id])
}

/// What the operator can bar a player from.
#[derive(Clone, Copy)]
pub(crate) enum Sanction {
    Mute,
    Ban,
}

pub(crate) fn set_sanction(
    sql: &mut dyn Sql,
    player: PlayerId,
    sanction: Sanction,
    applies: bool,
) -> Result<()> {
    let update = match sanction {
        Sanction::Mute => "UPDATE players SET muted = ?2, muted_until = 0 WHERE id = ?1",
        Sanction::Ban => "UPDATE players SET banned = ?2 WHERE id = ?1",
    };
    sql.execute(update, params![player, applies])?;
    changes::note(sql, player)
}

pub(crate) fn mute_until(sql: &mut dyn Sql, player: PlayerId, end: Timestamp) -> Result<()> {
    sql.execute(
        "UPDATE players SET muted = 0, muted_until = ?2 WHERE id = ?1",
        params![player, end],
    )?;
    changes::note(sql, player)
}

pub(crate) fn is_moderator(sql: &mut dyn Sql, player: PlayerId) -> Result<bool> {
    Ok(sql.first(
        "SELECT moderator FROM accounts WHERE player = ?1",
        params![player],
    )? == Some(true))
}

pub(crate) fn set_moderator(sql: &mut dyn Sql, player: PlayerId, is_one: bool) -> Result<()> {
    sql.execute(
        "UPDATE accounts SET moderator = ?2 WHERE player = ?1",
        params![player, is_one],
    )
    .map(drop)
}

/// By an account's name, or any player's id.
pub(crate) fn find_by_name_or_id(sql: &mut dyn Sql, text: &str) -> Result<Option<Identity>> {
    match text.parse() {
        Ok(id) => find(sql, id),
        Err(_) => find_account(sql, text),
    }
}

stored_as_words!(Kind { Guest => "guest", Account => "account", Closed => "closed" });

/// False once the account has been deleted, or the guest swept away.
pub(crate) fn is_present(sql: &mut dyn Sql, player: PlayerId) -> Result<bool> {
    let select = "SELECT 1 FROM players WHERE id = ?1 AND kind != 'closed'";
    Ok(sql.first::<i64>(select, params![player])?.is_some())
}

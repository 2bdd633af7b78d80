//! Tokens, stored only as hashes.

use std::time::Duration;

use sha2::{Digest, Sha256};
use wuzi_protocol::Token;

use super::{Identity, changes, players};
use crate::db::{FromValue, Result, Sql, Value, params};
use crate::ids::PlayerId;
use crate::time::{DAY, Timestamp, days};

/// A token expires after this long without use.
pub(super) const LIFETIME: Duration = days(180);
/// A token's use is stored only this often.
pub(super) const RENEWAL: Duration = DAY;

/// Outlives the replacement of its token, so that open connections can too.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SessionId(i64);

/// A token that is valid, and whose it is.
#[derive(Clone, Debug)]
pub(crate) struct Session {
    pub(crate) id: SessionId,
    pub(crate) identity: Identity,
    pub(super) used_at: Timestamp,
    /// Until this use, its last stored one was more than [`RENEWAL`] ago.
    pub(crate) was_stale: bool,
    /// The token is the one that the owner hands to a program.
    pub(crate) for_bot: bool,
}

pub(crate) fn insert(sql: &mut dyn Sql, player: PlayerId, token: &Token) -> Result<SessionId> {
    sql.one(
        "INSERT INTO sessions (token_hash, player, used_at) VALUES (?1, ?2, ?3) RETURNING id",
        params![hash(token), player, sql.now()],
    )
}

pub(crate) fn find(sql: &mut dyn Sql, token: &Token) -> Result<Option<Session>> {
    let select =
        "SELECT id, player, used_at, for_bot FROM sessions WHERE token_hash = ?1 AND used_at > ?2";
    let Some((id, player, used_at, for_bot)) =
        sql.first(select, params![hash(token), sql.now() - LIFETIME])?
    else {
        return Ok(None);
    };
    Ok(players::find(sql, player)?.map(|identity| Session {
        id,
        identity,
        used_at,
        was_stale: sql.now().since(used_at) > RENEWAL,
        for_bot,
    }))
}

pub(crate) fn of_player(sql: &mut dyn Sql, player: PlayerId) -> Result<Vec<SessionId>> {
    sql.all("SELECT id FROM sessions WHERE player = ?1", params![player])
}

/// False if the session has ended.
pub(super) fn renew(sql: &mut dyn Sql, id: SessionId, now: Timestamp) -> Result<bool> {
    let update = "UPDATE sessions SET used_at = ?2 WHERE id = ?1";
    Ok(sql.execute(update, params![id, now])? > 0)
}

/// False if the session has ended.
pub(crate) fn replace_token(sql: &mut dyn Sql, id: SessionId, token: &Token) -> Result<bool> {
    let update = "UPDATE sessions SET token_hash = ?2, used_at = ?3 WHERE id = ?1";
    Ok(sql.execute(update, params![id, hash(token), sql.now()])? > 0)
}

pub(crate) fn end(sql: &mut dyn Sql, session: &Session) -> Result<()> {
    changes::note(sql, session.identity.id)?;
    sql.execute("DELETE FROM sessions WHERE id = ?1", params![session.id])
        .map(drop)
}

pub(crate) fn end_all(sql: &mut dyn Sql, player: PlayerId) -> Result<()> {
    changes::note(sql, player)?;
    sql.execute("DELETE FROM sessions WHERE player = ?1", params![player])
        .map(drop)
}

/// Revokes the account's token for its bot, and stores another if there is one.
pub(crate) fn set_bot_token(
    sql: &mut dyn Sql,
    player: PlayerId,
    token: Option<&Token>,
) -> Result<()> {
    changes::note(sql, player)?;
    let delete = "DELETE FROM sessions WHERE player = ?1 AND for_bot = 1";
    sql.execute(delete, params![player])?;
    if let Some(token) = token {
        sql.execute(
            "INSERT INTO sessions (token_hash, player, used_at, for_bot) VALUES (?1, ?2, ?3, 1)",
            params![hash(token), player, sql.now()],
        )?;
    }
    Ok(())
}

pub(crate) fn has_bot_token(sql: &mut dyn Sql, player: PlayerId) -> Result<bool> {
    let select = "SELECT id FROM sessions WHERE player = ?1 AND for_bot = 1 AND used_at > ?2";
    let found: Option<SessionId> = sql.first(select, params![player, sql.now() - LIFETIME])?;
    Ok(found.is_some())
}

pub(crate) fn times_of_use(sql: &mut dyn Sql, player: PlayerId) -> Result<Vec<Timestamp>> {
    let select = "SELECT used_at FROM sessions WHERE player = ?1 ORDER BY id";
    sql.all(select, params![player])
}

/// A token is 256 random bits, so a fast hash without salt is enough.
pub(crate) fn hash(token: &Token) -> Vec<u8> {
    Sha256::digest(token.expose()).to_vec()
}

impl From<SessionId> for Value {
    fn from(id: SessionId) -> Self {
        Self::Integer(id.0)
    }
}

impl FromValue for SessionId {
    fn from_value(value: Value) -> Option<Self> {
        i64::from_value(value).map(Self)
    }
}

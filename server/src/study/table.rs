//! The table of saved studies.

use wuzi_protocol::SavedStudy;

use super::Saving;
use crate::db::{Result, Sql, params};
use crate::ids::PlayerId;

/// What decides whether a study may be replaced.
pub(super) struct Head {
    pub(super) owner: PlayerId,
    pub(super) version: u32,
    /// Whether it holds the very record that was asked about.
    pub(super) is_same: bool,
}

pub(super) fn head(sql: &mut dyn Sql, id: &str, record: &str) -> Result<Option<Head>> {
    let select = "SELECT player, version, record = ?2 FROM studies WHERE id = ?1";
    let row = sql.first(select, params![id, record])?;
    Ok(row.map(|(owner, version, is_same)| Head {
        owner,
        version,
        is_same,
    }))
}

/// How many other studies the player has, and their bytes.
pub(super) fn use_beside(sql: &mut dyn Sql, player: PlayerId, id: &str) -> Result<(u32, i64)> {
    let select = "SELECT count(*), CAST(coalesce(sum(bytes), 0) AS BIGINT) FROM studies WHERE player = ?1 AND id <> ?2";
    sql.one(select, params![player, id])
}

pub(super) fn store(
    sql: &mut dyn Sql,
    player: PlayerId,
    saving: &Saving,
    record: &str,
) -> Result<SavedStudy> {
    let (id, title, now) = (&*saving.id, saving.title.trim(), sql.now());
    let version = sql.one(
        "INSERT INTO studies (id, player, title, saved_at, version, bytes, record) VALUES (?1, ?2, ?3, ?4, 1, ?5, ?6)
         ON CONFLICT (id) DO UPDATE SET title = excluded.title, saved_at = excluded.saved_at,
             version = studies.version + 1, bytes = excluded.bytes, record = excluded.record
         RETURNING version",
        params![id, player, title, now, record.len() as i64, record],
    )?;
    Ok(own_study((
        id.to_owned(),
        title.to_owned(),
        now.millis(),
        version,
    )))
}

pub(super) fn find(
    sql: &mut dyn Sql,
    id: &str,
    asker: Option<PlayerId>,
) -> Result<Option<SavedStudy>> {
    let select = "SELECT title, saved_at, version, player, record FROM studies WHERE id = ?1";
    let row = sql.first(select, params![id])?;
    Ok(row.map(|(title, saved_at, version, owner, record)| {
        let mut study = own_study((id.to_owned(), title, saved_at, version));
        (study.own, study.record) = (asker == Some(owner), Some(record));
        study
    }))
}

/// Without their records; the last saved first.
pub(super) fn of_player(sql: &mut dyn Sql, player: PlayerId) -> Result<Vec<SavedStudy>> {
    let select =
        "SELECT id, title, saved_at, version FROM studies WHERE player = ?1 ORDER BY saved_at DESC";
    Ok(sql
        .all(select, params![player])?
        .into_iter()
        .map(own_study)
        .collect())
}

pub(super) fn delete(sql: &mut dyn Sql, id: &str, player: PlayerId) -> Result<()> {
    let delete = "DELETE FROM studies WHERE id = ?1 AND player = ?2";
    sql.execute(delete, params![id, player]).map(drop)
}

fn own_study((id, title, saved_at, version): (String, String, i64, u32)) -> SavedStudy {
    let study = SavedStudy::builder().id(id).title(title).saved_at(saved_at);
    study.version(version).own(true).build()
}

pub(super) fn length(sql: &mut dyn Sql, id: &str) -> Result<Option<u32>> {
    sql.first("SELECT bytes FROM studies WHERE id = ?1", params![id])
}

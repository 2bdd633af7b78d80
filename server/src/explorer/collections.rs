//! Games that the operator imports. These functions work beside a running server, in writes so
//! short and so far apart that its games do not notice.

use std::time::Instant;

use wuzi_rules::record::{self, Format, Record};

use super::index::{self, Entry};
use crate::db::{DbError, Lock, Result, Sql, params};

const GAMES_PER_WRITE: usize = 10;
const ROWS_PER_REMOVAL: u32 = 500;
/// For each moment that a write took, the server gets so many for its own.
const REST: u32 = 2;

pub(crate) struct Collection {
    pub(super) id: i64,
    pub(crate) name: String,
    pub(crate) games: u32,
}

/// Those that are whole, by name.
pub(crate) fn list(sql: &mut dyn Sql) -> Result<Vec<Collection>> {
    let select = "SELECT id, name, games FROM collections WHERE games IS NOT NULL ORDER BY name";
    let rows = sql.all(select, params![])?.into_iter();
    Ok(rows
        .map(|(id, name, games)| Collection { id, name, games })
        .collect())
}

/// Replaces any collection of that name, unless it took no game, and tells how many it took. The old
/// one stays until the new is whole, so after an interruption it is simply imported again.
pub(crate) fn import(
    sql: &mut dyn Sql,
    name: &str,
    records: impl Iterator<Item = Record>,
) -> Result<u32> {
    // No name has a line feed.
    let (unfinished, replaced) = (format!("{name}\n"), format!("\n{name}"));
    remove(sql, &unfinished)?;
    remove(sql, &replaced)?;
    let insert = "INSERT INTO collections (name) VALUES (?1) RETURNING id";
    let id = write(sql, name, |sql| sql.one(insert, params![&*unfinished]))?;
    let (mut count, mut records) = (0, records.peekable());
    while records.peek().is_some() {
        let mut games = Vec::new();
        for mut record in records.by_ref().take(GAMES_PER_WRITE) {
            if let Some(entry) = Entry::new(&record, Some(i64::from(count + 1))) {
                (count, record.tree) = (count + 1, None);
                let text = record.write(Format::Json);
                games.push((
                    count,
                    entry,
                    text.map_err(|error| DbError::Failed(error.to_string()))?,
                ));
            }
        }
        write(sql, name, |sql| {
            games.iter().try_for_each(|(number, entry, text)| {
                let insert =
                    "INSERT INTO collection_games (collection, number, record) VALUES (?1, ?2, ?3)";
                sql.execute(insert, params![id, *number, &**text])?;
                entry.add_to(sql, id)
            })
        })?;
    }
    if count == 0 {
        return remove(sql, &unfinished).map(|_| 0);
    }
    write(sql, name, |sql| {
        let retire = "UPDATE collections SET name = ?2, games = NULL WHERE name = ?1";
        sql.execute(retire, params![name, &*replaced])?;
        let finish = "UPDATE collections SET name = ?2, games = ?3 WHERE id = ?1";
        sql.execute(finish, params![id, name, count])
    })?;
    remove(sql, &replaced)?;
    Ok(count)
}

/// False if there is none of that name.
pub(crate) fn remove(sql: &mut dyn Sql, name: &str) -> Result<bool> {
    let hide = "UPDATE collections SET games = NULL WHERE name = ?1 RETURNING id";
    let Some(id) = write(sql, name, |sql| sql.first(hide, params![name]))? else {
        return Ok(false);
    };
    while write(sql, name, |sql| {
        index::remove_some(sql, id, ROWS_PER_REMOVAL)
    })? {}
    let delete = "DELETE FROM collection_games WHERE collection = ?1 AND number IN
                  (SELECT number FROM collection_games WHERE collection = ?1 ORDER BY number LIMIT ?2)";
    while write(sql, name, |sql| {
        sql.execute(delete, params![id, ROWS_PER_REMOVAL])
    })? > 0
    {}
    write(sql, name, |sql| {
        sql.execute("DELETE FROM collections WHERE id = ?1", params![id])
    })?;
    Ok(true)
}

pub(super) fn game(sql: &mut dyn Sql, collection: i64, number: i64) -> Result<Option<Record>> {
    let select = "SELECT record FROM collection_games WHERE collection = ?1 AND number = ?2";
    let text: Option<String> = sql.first(select, params![collection, number])?;
    Ok(text.and_then(|text| record::read(text.as_bytes(), None).ok()?.pop()))
}

fn write<T>(
    sql: &mut dyn Sql,
    name: &str,
    work: impl FnOnce(&mut dyn Sql) -> Result<T>,
) -> Result<T> {
    let began = Instant::now();
    let outcome = sql.transaction(&[Lock::named(format!("collection {name}"))], work);
    std::thread::sleep(began.elapsed() * REST);
    outcome
}

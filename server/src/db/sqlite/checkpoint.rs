//! Copies SQLite's write-ahead log into the database from a second connection. Left to itself,
//! SQLite does so in the middle of a commit, and every move waits for it.

use crate::db::{Result, Sql};

/// The log is copied once it is this many pages ahead of the database.
const DUE_AT: i64 = 1000;
/// The writer does the copying itself if the log ever reaches this many pages.
pub(super) const OVERDUE_AT: i64 = 5000;
/// SQLite reuses the log's file only once all of it is copied, but commits go on during a copy.
/// Each further pass copies just what came during the last, and so soon catches up.
const PASSES: usize = 4;

pub(crate) fn run_if_due(sql: &mut dyn Sql) -> Result<()> {
    // This is also how a server on which nothing happens notices that its files are gone.
    sql.ensure_in_place()?;
    if pages_ahead(sql)? < DUE_AT {
        return Ok(());
    }
    for _ in 0..PASSES {
        sql.query("PRAGMA wal_checkpoint(PASSIVE)", &[])?;
        if pages_ahead(sql)? == 0 {
            break;
        }
    }
    Ok(())
}

fn pages_ahead(sql: &mut dyn Sql) -> Result<i64> {
    let (_, logged, copied): (i64, i64, i64) = sql.one("PRAGMA wal_checkpoint(NOOP)", &[])?;
    Ok(logged - copied)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::db::{SqliteFile, params};

    #[test]
    fn a_long_log_is_copied_by_a_second_connection_and_a_short_one_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let connect = SqliteFile::serve(&folder.path().join("a.db"))
            .unwrap()
            .connector();
        let (mut writer, mut other) = (connect().unwrap(), connect().unwrap());
        writer.execute("CREATE TABLE t (c)", &[]).unwrap();
        let mut ahead_after = |pages: i64| {
            let insert = "INSERT INTO t VALUES (zeroblob(?1 * 4096))";
            writer.execute(insert, params![pages]).unwrap();
            let before = pages_ahead(&mut *other).unwrap();
            run_if_due(&mut *other).unwrap();
            (before > pages, pages_ahead(&mut *other).unwrap() > 0)
        };
        assert_eq!(ahead_after(DUE_AT / 2), (true, true));
        assert_eq!(ahead_after(DUE_AT), (true, false));
    }
}

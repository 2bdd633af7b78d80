//! Removes the tokens and guests that nobody will use again. It searches on a reader and writes
//! in small steps, so that no move waits for it.

use std::time::Duration;

use super::sessions::{self, SessionId};
use super::{Accounts, changes};
use crate::db::{FromValue, Lock, Result, Value};
use crate::ids::PlayerId;
use crate::time::{Timestamp, days};

/// How long a guest who has never played is kept after their last visit.
const UNUSED_GUEST: Duration = days(30);
const ROWS_PER_READ: usize = 1000;
const ROWS_PER_WRITE: usize = 50;

const IS_LAPSED_GUEST: &str = "kind = 'guest' AND muted = 0 AND banned = 0 AND created_at < ?1
    AND NOT EXISTS (SELECT 1 FROM sessions WHERE player = players.id AND used_at >= ?1)";

impl Accounts {
    pub(crate) async fn sweep(&self, now: Timestamp) -> Result<()> {
        // A socket that lasts does not show its token again, but is using it.
        let in_use = self
            .online
            .sessions_last_shown_before(now - sessions::RENEWAL);
        for step in in_use.chunks(ROWS_PER_WRITE).map(<[_]>::to_vec) {
            let locks = Vec::from_iter(step.iter().map(|&(player, _)| Lock::player(player)));
            let renewed = self.db.write(locks, move |sql| {
                step.iter()
                    .try_for_each(|&(_, id)| sessions::renew(sql, id, now).map(drop))
            });
            renewed.await?;
        }
        self.db
            .write([], changes::discard_those_of_retired_nodes)
            .await?;

        let expired = now - sessions::LIFETIME;
        self.remove("sessions", "used_at < ?1", expired, |_: SessionId| None)
            .await?;
        let uses = self
            .personal_data
            .iter()
            .flat_map(|feature| feature.keeps_guest);
        let unused = String::from_iter(uses.map(|query| format!(" AND NOT EXISTS ({query})")));
        let (condition, lock) = (format!("{IS_LAPSED_GUEST}{unused}"), |id: PlayerId| {
            Some(Lock::player(id))
        });
        self.remove("players", &condition, now - UNUSED_GUEST, lock)
            .await
    }

    /// Goes through the whole table, in the order of its ids. No row has the default id.
    async fn remove<Id>(
        &self,
        table: &str,
        condition: &str,
        cutoff: Timestamp,
        lock: fn(Id) -> Option<Lock>,
    ) -> Result<()>
    where
        Id: FromValue + Into<Value> + Copy + Default + Send + Sync + 'static,
    {
        let mut after = Id::default();
        loop {
            let select = format!(
                "SELECT id, {condition} FROM {table} WHERE id > ?2 ORDER BY id LIMIT {ROWS_PER_READ}"
            );
            let rows = self
                .db
                .read(move |sql| sql.all(&select, &[cutoff.into(), after.into()]));
            let rows: Vec<(Id, bool)> = rows.await?;
            let Some(&(last, _)) = rows.last() else {
                return Ok(());
            };
            after = last;
            let unused =
                Vec::from_iter(rows.into_iter().filter_map(|(id, goes)| goes.then_some(id)));
            for step in unused.chunks(ROWS_PER_WRITE).map(<[Id]>::to_vec) {
                // The condition is tested again, since the row may have been used meanwhile.
                let delete = format!("DELETE FROM {table} WHERE id = ?2 AND {condition}");
                let locks = Vec::from_iter(step.iter().copied().filter_map(lock));
                let removed = self.db.write(locks, move |sql| {
                    step.iter().try_for_each(|&id| {
                        sql.execute(&delete, &[cutoff.into(), id.into()]).map(drop)
                    })
                });
                removed.await?;
            }
        }
    }
}

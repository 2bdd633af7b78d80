//! Sees that every game goes on, or ends, even if nobody asks for it.

use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use futures::stream::FuturesUnordered;

use super::{Games, Input, archive, kept_chat, logs};
use crate::db;
use crate::db::schedule::Alarm;
use crate::time::Timestamp;

pub(super) const STRAY_POLL: Duration = Duration::from_secs(10);

impl Games {
    /// Loads the games that were running when the last server on a SQLite file stopped.
    pub(crate) async fn resume(self: &Arc<Self>) -> db::Result<()> {
        let orphans = self.db.read(logs::orphans).await?;
        tracing::info!(rooms = orphans.len(), "resuming");
        // Waiting for each means that the first client to ask finds them all listed.
        let mut loading: FuturesUnordered<_> = orphans.iter().map(|id| self.inspect(id)).collect();
        while loading.next().await.is_some() {}
        Ok(())
    }

    /// Loads this node's share of the games that another has left behind.
    pub(super) fn adopt_orphans(self: &Arc<Self>, (): &()) {
        let games = self.clone();
        tokio::spawn(async move {
            // After a failure they are rounded up as strays.
            for id in games.db.read(logs::orphans).await.unwrap_or_default() {
                if games.cluster.is_responsible_for(id.as_str()) {
                    games.send(&id, Input::Wake).await;
                }
            }
        });
    }

    /// Loads the rooms that should be running and are not: after a panic or a failed write, or
    /// because another node opened them for this one and their players never came.
    pub(crate) async fn round_up_strays(self: &Arc<Self>) -> db::Result<()> {
        let node = self.db.node();
        let rooms = self
            .db
            .read(move |sql| Ok([logs::owned_by(sql, node)?, logs::orphans(sql)?].concat()));
        for id in rooms.await?.iter().filter(|id| !self.is_in_memory(id)) {
            self.send(id, Input::Wake).await;
        }
        Ok(())
    }

    /// Has every room pause when the database fails, and resume when it is back.
    pub(super) async fn follow_health(&self) {
        let mut health = self.db.health();
        while health.changed().await.is_ok() {
            self.directory.post_to_all(|| Input::HealthChanged);
        }
    }

    /// Ends or forgets an idle room that has waited long enough.
    pub(super) fn expire(self: &Arc<Self>, alarm: &Alarm) {
        if alarm.kind == logs::IDLE_ALARM {
            self.send_soon(&alarm.subject.as_str().into(), Input::Expire);
        }
    }

    /// Forgets the invitations that were called off, and old chat.
    pub(crate) async fn sweep(&self, now: Timestamp) -> db::Result<()> {
        let step = move |sql: &mut dyn db::Sql| {
            let lines = kept_chat::remove_some(sql, now - kept_chat::KEPT_FOR)?;
            Ok(lines + archive::remove_some_that_never_began(sql, now)?)
        };
        while self.db.write([], step).await? > 0 {}
        Ok(())
    }
}

//! The turns of slow games, which wait in the database and not in memory.

use std::sync::Arc;
use std::time::{Duration, Instant};

use wuzi_protocol::RoomId;

use super::room::{Due, Plan};
use super::{Games, Input};
use crate::db::{Result, Sql, params, uptime};
use crate::time::Timestamp;

/// A player is reminded when a quarter of the turn is left, but no sooner than this before its end.
const EARLIEST_REMINDER: Duration = Duration::from_secs(12 * 60 * 60);
/// The rest are woken at the next beat.
const WOKEN_AT_ONCE: i64 = 200;

/// What the table knows of the turn in progress.
pub(super) struct Turn {
    pub(super) due: Due,
    pub(super) plan: Plan,
    pub(super) is_reminder_due: bool,
}

impl Games {
    /// Keeps the site's time running while any slow game does, and wakes those that need it.
    pub(super) async fn keep_slow_time(self: &Arc<Self>) {
        let connection = self.db.own_connection();
        let any = "SELECT id FROM rooms WHERE wake_at IS NOT NULL LIMIT 1";
        loop {
            if let Ok(Some(_)) = self
                .db
                .read(|sql| sql.first::<RoomId>(any, params![]))
                .await
            {
                let beaten = match self.cluster.is_shared() {
                    true if self.db.is_healthy() => connection.run(uptime::beat).await,
                    _ => self.db.write([], uptime::beat).await,
                };
                if beaten.is_ok() {
                    self.wake_slow_games().await;
                }
            }
            tokio::time::sleep(uptime::BEAT).await;
        }
    }

    async fn wake_slow_games(self: &Arc<Self>) {
        let due = self.db.read(|sql| {
            let select = "SELECT id FROM rooms WHERE wake_at <= ?1 ORDER BY wake_at LIMIT ?2";
            let now = uptime::read(sql)?.now;
            sql.all::<RoomId>(select, params![now, WOKEN_AT_ONCE])
        });
        for id in due.await.unwrap_or_default() {
            if self.is_in_memory(&id) || self.cluster.is_responsible_for(id.as_str()) {
                self.send_soon(&id, Input::SlowTurnDue);
            }
        }
    }
}

pub(super) fn begin_turn(sql: &mut dyn Sql, id: &RoomId, seconds: u32) -> Result<()> {
    let length = Duration::from_secs(seconds.into());
    let due = uptime::read_running(sql)?.now + length;
    let remind_at = due - (length / 4).min(EARLIEST_REMINDER);
    let update = "UPDATE rooms SET due = ?2, wake_at = ?3 WHERE id = ?1";
    sql.execute(update, params![id, due, remind_at]).map(drop)
}

pub(super) fn set_plan(sql: &mut dyn Sql, id: &RoomId, plan: &Plan) -> Result<()> {
    let text = serde_json::to_string(plan)
        .ok()
        .filter(|_| !plan.0.is_empty());
    sql.execute(
        "UPDATE rooms SET plan = ?2 WHERE id = ?1",
        params![id, text],
    )
    .map(drop)
}

pub(super) fn note_reminder(sql: &mut dyn Sql, id: &RoomId) -> Result<()> {
    sql.execute("UPDATE rooms SET wake_at = due WHERE id = ?1", params![id])
        .map(drop)
}

/// For a room that cannot be loaded, which would else be tried at every beat.
pub(super) fn wake_in(sql: &mut dyn Sql, id: &RoomId, time: Duration) -> Result<()> {
    let at = uptime::read(sql)?.now + time;
    let update = "UPDATE rooms SET wake_at = ?2 WHERE id = ?1 AND wake_at IS NOT NULL";
    sql.execute(update, params![id, at]).map(drop)
}

/// None unless the room is a slow game in play.
pub(super) fn turn(sql: &mut dyn Sql, id: &RoomId) -> Result<Option<Turn>> {
    let select = "SELECT due, wake_at, plan FROM rooms WHERE id = ?1 AND due IS NOT NULL";
    let row: Option<(Timestamp, Timestamp, Option<String>)> = sql.first(select, params![id])?;
    let Some((due, wake_at, plan)) = row else {
        return Ok(None);
    };
    let time = uptime::read(sql)?;
    Ok(Some(Turn {
        due: Due {
            at: Instant::now() + due.since(time.now),
            shown_as: due + time.behind,
        },
        plan: plan
            .and_then(|text| serde_json::from_str(&text).ok())
            .unwrap_or_default(),
        is_reminder_due: wake_at <= time.now && time.now < due,
    }))
}

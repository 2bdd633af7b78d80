//! The site's own time: that of the day, less every outage. A deadline that is stored in it is put
//! off by an outage without being touched, so a restart costs the same for any number of them.
//!
//! Nodes note a heartbeat while anything is due. A gap between two beats was an outage.

use std::time::Duration;

use super::{Result, Sql, params};
use crate::time::Timestamp;

pub(crate) const BEAT: Duration = Duration::from_secs(1);
/// A shorter gap is a late beat.
const GAP: Duration = Duration::from_millis(2500);

#[derive(Clone, Copy)]
pub(crate) struct SiteTime {
    pub(crate) now: Timestamp,
    /// How far the time of day is ahead.
    pub(crate) behind: Duration,
    is_running: bool,
}

/// It stands while there is no heartbeat.
pub(crate) fn read(sql: &mut dyn Sql) -> Result<SiteTime> {
    let row = sql.first("SELECT beat_at, lost FROM uptime", params![])?;
    let ((beat_at, lost), time_of_day) = (row.unwrap_or((Timestamp(0), 0_i64)), sql.now());
    let is_running = time_of_day.since(beat_at) <= GAP;
    let now = Timestamp(if is_running { time_of_day } else { beat_at }.millis() - lost);
    let behind = time_of_day.since(now);
    Ok(SiteTime {
        now,
        behind,
        is_running,
    })
}

/// As [`read`], for a write that sets a deadline. It starts a time that stands.
pub(crate) fn read_running(sql: &mut dyn Sql) -> Result<SiteTime> {
    let time = read(sql)?;
    if time.is_running {
        return Ok(time);
    }
    beat(sql)?;
    read(sql)
}

/// One statement, so that a node which freezes holds up no other.
pub(crate) fn beat(sql: &mut dyn Sql) -> Result<()> {
    let upsert = "INSERT INTO uptime AS known (id, beat_at, lost) VALUES (1, ?1, 0)
                  ON CONFLICT (id) DO UPDATE SET beat_at = excluded.beat_at, lost = known.lost +
                      CASE WHEN excluded.beat_at - known.beat_at > ?2 THEN excluded.beat_at - known.beat_at ELSE 0 END
                  WHERE excluded.beat_at > known.beat_at";
    sql.execute(upsert, params![sql.now(), GAP]).map(drop)
}

//! What an outage cost the games that it struck: how long they stood, and whose clock paid.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use wuzi_protocol::RoomId;

use crate::ledger::{Step, Told};

/// A turn is timed from when its start was heard, which is a little after the server began it.
const HEARING_DELAY: Duration = Duration::from_millis(1500);

/// A turn that is heard to begin later than this after a fault did begin after it.
const IN_FLIGHT: Duration = Duration::from_millis(250);

pub(crate) struct Outage {
    pub(crate) rooms: HashSet<RoomId>,
    pub(crate) began: Instant,
    /// For so long none of the rooms can have been served.
    pub(crate) at_least: Duration,
}

/// The turn in which a game stood still.
pub(crate) struct Standstill<'a> {
    pub(crate) room: &'a RoomId,
    before: &'a Step,
    after: &'a Step,
}

impl Outage {
    /// Until then, a confirmation may be one that was on its way as the outage began.
    pub(crate) fn echoes_until(&self) -> Instant {
        self.began + self.at_least.max(HEARING_DELAY)
    }

    /// For each game that was not over, the longest turn that may have been open at the fault.
    pub(crate) fn standstills<'a>(
        &'a self,
        told: &'a Told,
    ) -> impl Iterator<Item = Standstill<'a>> {
        let begun_by = self.began + self.at_least.max(IN_FLIGHT);
        self.rooms.iter().filter_map(move |room| {
            let steps = told.games.get(room)?.steps.values();
            (steps.clone().zip(steps.skip(1)))
                .filter(|(before, after)| before.heard < begun_by && after.heard > self.began)
                .map(|(before, after)| Standstill {
                    room,
                    before,
                    after,
                })
                .max_by_key(Standstill::length)
        })
    }

    /// From the fault until the game moved again.
    pub(crate) fn recovery(&self, standstill: &Standstill) -> Duration {
        standstill.after.heard - self.began
    }

    /// A turn may cost its clock only the time that lay outside the outage.
    pub(super) fn charged_clocks(&self, told: &Told) -> Vec<String> {
        let ended = self.began + self.at_least;
        let overcharge = |turn: Standstill| {
            let outage = (turn.after.heard.min(ended))
                .saturating_duration_since(turn.before.heard.max(self.began));
            let (charged, length, room) = (turn.charged()?, turn.length(), turn.room);
            (charged > length - outage + HEARING_DELAY).then(|| {
                format!(
                    "{room}: a clock was charged {charged:.1?} for a turn of {length:.1?}, \
                     of which {outage:.1?} were an outage"
                )
            })
        };
        self.standstills(told).filter_map(overcharge).collect()
    }
}

impl Standstill<'_> {
    /// None in an untimed game.
    pub(crate) fn charged(&self) -> Option<Duration> {
        let (before, after) = self.before.remaining_ms.zip(self.after.remaining_ms)?;
        Some(Duration::from_millis(before.saturating_sub(after)))
    }

    fn length(&self) -> Duration {
        self.after.heard - self.before.heard
    }
}

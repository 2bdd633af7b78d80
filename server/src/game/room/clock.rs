//! A Fischer clock, as it stood when the turn in progress began.

use std::time::Duration;

use wuzi_protocol::TimeControl;
use wuzi_rules::Seat;

/// The most that a move is credited for the network. A client can fake its lag, so it is small.
pub(super) const LAG_QUOTA: Duration = Duration::from_millis(300);

/// Never planned for thinking: on a busy machine an answer comes some milliseconds late.
const RESERVE: Duration = Duration::from_millis(250);

/// A takeback does not take a clock below this, or agreeing to one could lose the game.
const LEFT_BY_TAKEBACK: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Clock {
    remaining: [Duration; 2],
    increment: Duration,
}

impl Clock {
    pub(super) fn new(control: TimeControl) -> Self {
        Self {
            remaining: [Duration::from_secs(control.initial.into()); 2],
            increment: Duration::from_secs(control.increment.into()),
        }
    }

    pub(super) fn remaining(&self, seat: Seat) -> Duration {
        self.remaining[seat.index()]
    }

    pub(super) fn charge(&mut self, seat: Seat, spent: Duration) {
        self.remaining[seat.index()] = self.remaining(seat).saturating_sub(spent);
    }

    /// Adds the increment to a seat that has finished its turn.
    pub(super) fn reward(&mut self, seat: Seat) {
        self.remaining[seat.index()] += self.increment;
    }

    /// What a seat gives back when so many of its rewarded turns are undone.
    pub(super) fn forfeit(&self, seat: Seat, turns: u32) -> Duration {
        (self.increment * turns).min(self.remaining(seat).saturating_sub(LEFT_BY_TAKEBACK))
    }

    /// What a seat can spend on one move and still never run out.
    pub(super) fn fair_share(&self, seat: Seat) -> Duration {
        let remaining = self.remaining(seat).saturating_sub(RESERVE);
        (remaining / 25 + self.increment / 2).min(remaining / 4)
    }
}

pub(super) fn millis(duration: Duration) -> u64 {
    duration.as_millis().try_into().unwrap_or(u64::MAX)
}

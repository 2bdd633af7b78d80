//! The ways in which a game ends, or stops being worth watching, because time passes.

use std::time::{Duration, Instant};

use wuzi_protocol::Status;
use wuzi_rules::{Reason, Seat};

use super::{Ending, Event, Room};
use crate::time::Timestamp;

/// While no clock runs, how long a seat of a timed game has to act.
const FIRST_ACTION: Duration = Duration::from_secs(30);
/// How long a game waits that keeps nobody at the board: one that is postponed, or untimed and
/// without a second person.
pub(super) const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// How long a patient game lasts without a move.
pub(super) const MONTH: Duration = Duration::from_secs(31 * DAY.as_secs());
/// Two who leave within this time have left together, perhaps by a fault of the network.
const TOGETHER: Duration = Duration::from_secs(5);
/// A turn this long has stalled the game, unless two people play it against a clock.
const LONG_TURN: Duration = Duration::from_secs(120);
/// An absence this long stalls a game against the AI. A reload is shorter.
const SHORT_ABSENCE: Duration = Duration::from_secs(3);

const ABORTED: Ending = Ending {
    winner: None,
    reason: Reason::Aborted,
};

/// One moment, by this machine's clock and by the time of day.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Due {
    pub(crate) at: Instant,
    pub(crate) shown_as: Timestamp,
}

impl Room {
    /// Tells whether the time of day that players see has changed.
    pub(crate) fn set_due(&mut self, due: Option<Due>) -> bool {
        let before = std::mem::replace(&mut self.due, due);
        before.map(|due| due.shown_as) != due.map(|due| due.shown_as)
    }

    /// When the game ends if nothing happens before.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.next_ending().map(|(at, _)| at)
    }

    /// The event that ends the game, if its deadline has passed by `now`.
    pub(crate) fn overdue(&self, now: Instant) -> Option<Event> {
        let (at, ending) = self.next_ending().filter(|&(at, _)| at <= now)?;
        let spent = match (ending.reason, self.state.clock, self.turn()) {
            (Reason::Timeout, Some(clock), Some(seat)) => clock.remaining(seat),
            _ => self.spent(at),
        };
        Some(Event::Ended { ending, spent })
    }

    /// The event that ends a game whose long wait has passed out of memory, unless a player has
    /// just come back to it.
    pub(crate) fn expired(&self) -> Option<Event> {
        let is_here = |seat| self.player(seat).is_some() && !self.is_away(seat);
        let has_a_deadline = self.is_slow() || self.is_open_challenge();
        if !self.simply_waits() || has_a_deadline || Seat::BOTH.into_iter().any(is_here) {
            return None;
        }
        self.overdue(self.deadline()?)
    }

    /// Whether an absent player harms nobody, so that the room may leave memory.
    pub(crate) fn simply_waits(&self) -> bool {
        let is_solitary = self.ai().is_some() || self.is_one_screen();
        self.state.is_postponed
            || self.is_asynchronous()
            || (self.state.clock.is_none() && is_solitary)
    }

    /// How long a patient game in play may still go without a move.
    pub(crate) fn patience_left(&self, now: Instant) -> Option<Duration> {
        let until = self.patient_until.filter(|_| self.turn().is_some())?;
        Some(until.saturating_duration_since(now))
    }

    /// Restores what [`Self::patience_left`] said, less the time out of memory.
    pub(crate) fn set_patience_left(&mut self, left: Duration, now: Instant) {
        self.patient_until = self.terms().patient.then(|| now + left.min(MONTH));
    }

    pub(super) fn renew_patience(&mut self, now: Instant) {
        self.set_patience_left(MONTH, now);
    }

    /// When the game counts as no longer moving, if nothing happens before.
    pub(crate) fn stalls_at(&self) -> Option<Instant> {
        let since = self.turn_since?;
        let Some((ai, _)) = self.ai() else {
            return self.state.clock.is_none().then(|| since + LONG_TURN);
        };
        let left = self.presence[ai.other().index()].away_since;
        let long_turn = since + LONG_TURN;
        Some(left.map_or(long_turn, |left| long_turn.min(left + SHORT_ABSENCE)))
    }

    /// How long the seat to act can afford to think; None in an untimed game.
    pub(crate) fn time_for_move(&self) -> Option<Duration> {
        Some(
            self.state
                .clock?
                .fair_share(self.turn()?)
                .min(FIRST_ACTION / 4),
        )
    }

    /// When a timed game whose clocks stand is aborted, unless the seat on turn acts.
    pub(super) fn abort_at(&self) -> Option<Instant> {
        let (seat, since) = (self.turn()?, self.turn_since?);
        if self.is_in_tournament() {
            return self.show_up_by(seat);
        }
        let is_unstarted = self.state.clock.is_some() && self.running_clock().is_none();
        (is_unstarted && !self.is_postponed()).then(|| since + FIRST_ACTION.max(self.grace(seat)))
    }

    /// When a seat of a tournament game that has yet to act loses by it. Once its clock runs, that
    /// is its only limit.
    fn show_up_by(&self, seat: Seat) -> Option<Instant> {
        let is_awaited = !self.has_acted(seat) && self.running_clock().is_none() && !self.is_slow();
        let wait = Duration::from_secs(self.terms().fixture.filter(|_| is_awaited)?.wait.into());
        Some(self.turn_since? + wait.max(self.grace(seat)))
    }

    /// From when the seat that is not on turn may claim the game. Until both have acted, it can
    /// only call the game off.
    pub(super) fn claim_at(&self) -> Option<Instant> {
        let applies = self.counts_absence() && self.state.clock.is_none() && self.both_have_acted();
        Some(self.turn_since.filter(|_| applies)? + self.policy.claim_after)
    }

    /// The soonest that a seat's absence could end the game: for the seat that is not on turn,
    /// that is if its turn began `now`.
    pub(super) fn return_by(&self, seat: Seat, now: Instant) -> Option<Instant> {
        let (turn, since) = (self.turn()?, self.turn_since?);
        let left = self.presence[seat.index()].away_since?;
        if self.is_asynchronous() {
            None
        } else if let Some(at) = self.show_up_by(seat) {
            Some(at)
        } else if self.is_postponed() {
            Some(since + DAY)
        } else if self.simply_waits() {
            Some(left.max(since) + DAY)
        } else if seat == turn {
            Some(left.max(since) + self.policy.abandon_after)
        } else {
            Some(now + self.policy.abandon_after)
        }
    }

    fn next_ending(&self) -> Option<(Instant, Ending)> {
        if self.status() == Status::Waiting {
            return Some((self.due.filter(|_| !self.is_paused())?.at, ABORTED));
        }
        let (seat, since) = (self.turn()?, self.turn_since?);
        if self.is_slow() {
            let lost = (self.both_have_acted() || self.is_in_tournament())
                .then_some(Ending::lost_by(seat, Reason::Timeout));
            return Some((self.due?.at, lost.unwrap_or(ABORTED)));
        }
        if let Some(until) = self.patient_until {
            return Some((until, ABORTED));
        }
        if self.is_postponed() {
            let is_forsaken = self.both_have_acted() && self.is_away(seat);
            let lost = is_forsaken.then_some(Ending::lost_by(seat, Reason::Abandoned));
            return Some((since + DAY, lost.unwrap_or(ABORTED)));
        }
        let flag = self.flag_at(since).map(|at| (at, self.out_of_time(seat)));
        let unstarted = self.abort_at().map(|at| (at, self.never_acted(seat)));
        let absence = self.return_by(seat, since);
        [flag, unstarted, absence.map(|at| (at, self.left(seat)))]
            .into_iter()
            .flatten()
            .min_by_key(|&(at, _)| at)
    }

    fn flag_at(&self, turn_since: Instant) -> Option<Instant> {
        let (seat, clock) = (self.running_clock()?, self.state.clock?);
        let allowed = clock.remaining(seat) + self.presence[seat.index()].lag;
        Some(turn_since + allowed.max(self.grace(seat)))
    }

    /// However little time a player had, an outage leaves them the usual time to come back.
    fn grace(&self, seat: Seat) -> Duration {
        if self.presence[seat.index()].is_cut_off {
            self.policy.abandon_after
        } else {
            Duration::ZERO
        }
    }

    fn out_of_time(&self, seat: Seat) -> Ending {
        let never_began = !self.both_have_acted()
            && !self.is_in_tournament()
            && (self.is_away(seat) || self.game().moves().is_empty());
        let ended_by_outage = self.presence.iter().all(|presence| presence.is_cut_off);
        if never_began || ended_by_outage {
            ABORTED
        } else {
            Ending::lost_by(seat, Reason::Timeout)
        }
    }

    /// In a tournament the other seat wins, unless it has not shown up either.
    fn never_acted(&self, seat: Seat) -> Ending {
        let other = seat.other();
        if self.is_in_tournament() && (self.has_acted(other) || !self.is_away(other)) {
            Ending::lost_by(seat, Reason::Abandoned)
        } else {
            ABORTED
        }
    }

    /// How the game ends if the seat on turn does not come back.
    fn left(&self, seat: Seat) -> Ending {
        if !self.both_have_acted() {
            return self.never_acted(seat);
        }
        let have_left_together = match self.presence.map(|presence| presence.away_since) {
            [Some(one), Some(other)] => one.max(other) - one.min(other) <= TOGETHER,
            _ => false,
        };
        if have_left_together {
            ABORTED
        } else {
            Ending::lost_by(seat, Reason::Abandoned)
        }
    }
}

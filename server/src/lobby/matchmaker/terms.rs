//! Which seekers suit each other, what they then play, and who begins.

use std::cmp::Ordering;
use std::time::Duration;

use wuzi_protocol::{Settings, TimeControl};
use wuzi_rules::Seat;

use super::Seeker;
use crate::time::Timestamp;

/// How far apart two ratings may be at first.
const RATING_GAP: u128 = 150;
/// The range widens by a point in this time.
const WIDENING: Duration = Duration::from_millis(20);
/// The shortest clock, in seconds, to which a seek for any clock is drawn.
const UNHURRIED: u32 = 180;

impl Seeker {
    /// Whether a seeker for any clock may be drawn to this one's.
    pub(super) fn offers_its_clock(&self) -> bool {
        let is_unhurried = |clock: TimeControl| clock.initial >= UNHURRIED;
        !self.settings.rated && self.settings.clock.is_none_or(is_unhurried)
    }

    /// Whether they are two players, of whom neither is a bot that the other would not meet.
    pub(super) fn would_meet(&self, other: &Self) -> bool {
        self.player != other.player
            && (self.accepts_bots || !other.is_bot())
            && (other.accepts_bots || !self.is_bot())
    }

    pub(super) fn rating_gap(&self, other: &Self) -> u32 {
        self.rating().abs_diff(other.rating())
    }

    pub(super) fn is_near_in_rating(&self, other: &Self, now: Timestamp) -> bool {
        let waited = now.since(self.since.min(other.since));
        u128::from(self.rating_gap(other)) <= RATING_GAP + waited.as_millis() / WIDENING.as_millis()
    }

    /// What two who suit each other play. If either clock would do, the one who waited chooses.
    pub(super) fn agreed_settings(&self, other: &Self) -> Settings {
        let (newer, older) = if self.since < other.since {
            (other, self)
        } else {
            (self, other)
        };
        if newer.any_clock && older.offers_its_clock() {
            older.settings
        } else {
            newer.settings
        }
    }

    /// Whoever has begun fewer of their recent games begins. None calls for lots.
    pub(super) fn seat_against(&self, other: &Self) -> Option<Seat> {
        match self.first_moves.cmp(&other.first_moves) {
            Ordering::Less => Some(Seat::First),
            Ordering::Equal => None,
            Ordering::Greater => Some(Seat::Second),
        }
    }

    /// A newcomer begins, and from then on they take turns.
    pub(super) fn seat_against_ai(&self) -> Seat {
        if self.first_moves <= 0 {
            Seat::First
        } else {
            Seat::Second
        }
    }
}

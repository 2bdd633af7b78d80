//! What can happen in a room. Its log is its terms, followed by these events.

use std::time::Duration;

use wuzi_engine::Level;
use wuzi_protocol::{CalledOff, OfferKind, SeatRating, Settings};
use wuzi_rules::{Action, Reason, Seat, Setup};

use crate::ids::{PlayerId, TournamentId};

/// What is settled when a room opens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Terms {
    pub(crate) settings: Settings,
    /// Whether the lobby shows the game.
    pub(crate) listed: bool,
    /// Nobody loses by being away.
    pub(crate) patient: bool,
    /// For a challenge, the only player who may take the free seat.
    pub(crate) invited: Option<PlayerId>,
    /// What each seat has won in the games of which this is a rematch.
    pub(crate) half_points: [u16; 2],
    /// Milliseconds since 1970.
    pub(crate) opened_at: i64,
    pub(crate) fixture: Option<Fixture>,
}

/// What makes a game part of a tournament. It then has no takeback and no rematch, and cannot be
/// called off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fixture {
    pub(crate) tournament: TournamentId,
    /// The seconds that each seat has for its first action.
    pub(crate) wait: u32,
}

/// `spent` is the time that the running clock, if there is one, has used since the event before.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    /// The game begins from a position. It comes before all else.
    SetUp(Box<Setup>),
    /// The second of these starts the game.
    Seated {
        seat: Seat,
        occupant: Occupant,
    },
    /// The free seat is about to be taken while the other player is away.
    Postponed,
    /// Both players of a postponed game are here.
    Met,
    /// The seat whose turn it was moved, or took a step of the opening.
    Acted {
        action: Action,
        spent: Duration,
    },
    /// Only the first `keep` actions stand. `forfeited` is what each seat gives back of the
    /// increments for the turns that are undone.
    TookBack {
        keep: usize,
        forfeited: [Duration; 2],
        spent: Duration,
    },
    /// Stored only in a game whose players need not be there together.
    Offered(OfferKind, Seat),
    Declined(OfferKind),
    /// Comes just before the end of a challenge that was not accepted.
    CalledOff(CalledOff),
    /// Comes just before the end of a game whose loser was removed from its tournament. It is not
    /// rated, or an organiser could hand out rating points.
    Removed,
    Ended {
        ending: Ending,
        spent: Duration,
    },
}

impl Event {
    pub(super) fn spent(&self) -> Duration {
        match self {
            Self::Acted { spent, .. }
            | Self::TookBack { spent, .. }
            | Self::Ended { spent, .. } => *spent,
            _ => Duration::ZERO,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Occupant {
    Player {
        id: PlayerId,
        bot: bool,
        rating: Option<SeatRating>,
    },
    Ai(Level),
}

impl Occupant {
    pub(crate) fn player(self) -> Option<PlayerId> {
        match self {
            Self::Player { id, .. } => Some(id),
            Self::Ai(_) => None,
        }
    }

    pub(crate) fn rating(self) -> Option<SeatRating> {
        match self {
            Self::Player { rating, .. } => rating,
            Self::Ai(_) => None,
        }
    }

    pub(crate) fn is_bot(self) -> bool {
        matches!(self, Self::Player { bot: true, .. })
    }

    pub(crate) fn ai_level(self) -> Option<Level> {
        match self {
            Self::Player { .. } => None,
            Self::Ai(level) => Some(level),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ending {
    pub(crate) winner: Option<Seat>,
    pub(crate) reason: Reason,
}

impl Ending {
    pub(super) fn lost_by(loser: Seat, reason: Reason) -> Self {
        Self {
            winner: Some(loser.other()),
            reason,
        }
    }

    /// By seat; None for an aborted game.
    pub(super) fn half_points(self) -> Option<[u8; 2]> {
        match self.winner {
            Some(winner) => Some(Seat::BOTH.map(|seat| if seat == winner { 2 } else { 0 })),
            None => (self.reason != Reason::Aborted).then_some([1, 1]),
        }
    }
}

//! Judges what a player asks for. Deciding changes nothing, so a refusal cannot either.

use std::time::{Duration, Instant};

use wuzi_protocol::{CalledOff, ErrorCode, Objection, OfferKind, Refusal, RoomId, Status};
use wuzi_rules::{Action, Reason, Seat};

use super::{Ending, Event, Occupant, Room, position_refusal};
use crate::ids::PlayerId;

/// Only takebacks could make a log grow without end, and every reader must replay it.
pub(super) const TAKEBACKS_PER_GAME: u16 = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Actor {
    Player(PlayerId),
    Ai,
}

#[derive(Clone, Debug)]
pub(crate) enum Command {
    /// `after` is the `seq` of the position that the action is meant for.
    Act {
        action: Action,
        after: Option<u64>,
    },
    Resign,
    Abort,
    Decline(Objection),
    Claim,
    Offer(OfferKind),
    Answer {
        kind: OfferKind,
        accept: bool,
    },
}

#[derive(Debug, PartialEq)]
pub(crate) enum Decision {
    /// Store these in one append, then apply them.
    Record(Vec<Event>),
    /// Tell the room of this seat's offer, through [`Room::open_offer`].
    Offer(OfferKind, Seat),
    /// Tell the room that the offer is turned down, through [`Room::close_offer`].
    Decline(OfferKind),
    /// Open the next room; at one screen, after `ending` has called this game off.
    Rematch { ending: Option<Event> },
}

type Verdict<T = Decision> = Result<T, Refusal>;

impl Room {
    /// `now` is when the command arrived. A game that was [`Room::overdue`] by then must have been
    /// ended first.
    pub(crate) fn decide(&self, actor: Actor, command: &Command, now: Instant) -> Verdict {
        match *command {
            Command::Abort if self.is_invited(actor) => return self.decline(Objection::Other, now),
            Command::Decline(why) if self.is_invited(actor) && self.status() == Status::Waiting => {
                return self.decline(why, now);
            }
            _ => {}
        }
        let seat = self.acting_seat(actor)?;
        match *command {
            Command::Act { ref action, after } => self.act(seat, action, after, now),
            Command::Resign => {
                self.ensure_playing()?;
                Ok(Decision::Record(vec![self.end(
                    Some(seat.other()),
                    Reason::Resign,
                    now,
                )]))
            }
            Command::Abort => self.abort(CalledOff::Withdrawn, now),
            Command::Decline(_) => refuse(
                ErrorCode::NotAllowed,
                "no challenge awaits your answer here",
            ),
            Command::Claim => self.claim(seat, now),
            Command::Offer(kind) => self.offer(seat, kind, now),
            Command::Answer { kind, accept } => self.answer(seat, kind, accept, now),
        }
    }

    /// The seat that a player who has none here may take.
    pub(crate) fn free_seat_for(&self, player: PlayerId) -> Verdict<Seat> {
        let Some(seat) = Seat::BOTH
            .into_iter()
            .find(|&seat| self.occupant(seat).is_none())
        else {
            return refuse(ErrorCode::RoomFull, "both seats are taken; you can watch");
        };
        if self.status() == Status::Ended {
            return refuse(ErrorCode::GameOver, "the game was called off");
        }
        if self.terms().invited.is_some_and(|kept| kept != player) {
            return refuse(
                ErrorCode::RoomFull,
                "the free seat is kept for another player",
            );
        }
        Ok(seat)
    }

    pub(crate) fn is_open_challenge(&self) -> bool {
        self.status() == Status::Waiting && self.terms().invited.is_some()
    }

    /// The events by which the free seat is taken.
    pub(crate) fn seating(&self, seat: Seat, occupant: Occupant) -> Vec<Event> {
        let postponed = (self.is_away(seat.other()) && !self.is_slow()).then_some(Event::Postponed);
        let seated = Event::Seated { seat, occupant };
        postponed.into_iter().chain([seated]).collect()
    }

    /// The event that calls the game off, if it would wait long for a player who cannot come.
    pub(crate) fn calling_off(&self, barred: PlayerId, now: Instant) -> Option<Event> {
        let would_wait = match self.status() {
            Status::Waiting => true,
            Status::Playing => self.terms().patient || self.is_postponed(),
            Status::Ended => false,
        };
        (would_wait && self.seat_of(barred).is_some()).then(|| self.end(None, Reason::Aborted, now))
    }

    /// The events by which a player who is removed from a tournament loses their game in it.
    pub(crate) fn forfeit(&self, player: PlayerId, now: Instant) -> Option<[Event; 2]> {
        let seat = self
            .seat_of(player)
            .filter(|_| self.status() == Status::Playing)?;
        Some([
            Event::Removed,
            self.end(Some(seat.other()), Reason::Abandoned, now),
        ])
    }

    /// Whether a hint for this player is fair now.
    pub(crate) fn decide_hint(&self, player: PlayerId) -> Verdict<()> {
        let seat = self.acting_seat(Actor::Player(player))?;
        self.ensure_playing()?;
        if self.ai().is_none() {
            return refuse(
                ErrorCode::NotAllowed,
                "hints are for casual games against the AI",
            );
        }
        self.ensure_turn(seat)
    }

    pub(crate) fn open_offer(&mut self, kind: OfferKind, from: Seat) {
        self.offers
            .open(kind, from, self.policy.limit_offers && self.ai().is_none());
    }

    pub(crate) fn close_offer(&mut self, kind: OfferKind) {
        self.offers.close(kind);
    }

    pub(crate) fn rematch_offerer(&self) -> Option<Seat> {
        Seat::BOTH
            .into_iter()
            .find(|&seat| self.offers.is_open(OfferKind::Rematch, seat))
    }

    /// Tells whether that seat had offered one.
    pub(crate) fn withdraw_rematch(&mut self, seat: Seat) -> bool {
        let is_open = self.offers.is_open(OfferKind::Rematch, seat);
        if is_open {
            self.offers.close(OfferKind::Rematch);
        }
        is_open
    }

    pub(crate) fn continue_in(&mut self, next: RoomId) {
        self.offers.close(OfferKind::Rematch);
        self.next = Some(next);
    }

    pub(super) fn act(
        &self,
        seat: Seat,
        action: &Action,
        after: Option<u64>,
        now: Instant,
    ) -> Verdict {
        if after.is_some_and(|after| after != self.seq()) {
            return refuse(
                ErrorCode::Stale,
                "the game has moved on since that position",
            );
        }
        self.ensure_playing()?;
        self.ensure_turn(seat)?;
        let mut game = self.game().clone();
        game.apply(action).map_err(position_refusal)?;
        let mut events = vec![Event::Acted {
            action: action.clone(),
            spent: self.spent(now),
        }];
        events.extend(game.outcome().map(|outcome| {
            let winner = outcome.winner().map(|colour| game.seat_of(colour));
            Event::Ended {
                ending: Ending {
                    winner,
                    reason: outcome.reason(),
                },
                spent: Duration::ZERO,
            }
        }));
        Ok(Decision::Record(events))
    }

    fn decline(&self, why: Objection, now: Instant) -> Verdict {
        self.abort(CalledOff::Declined { why }, now)
    }

    /// `how` is told if the room is a challenge that waits.
    fn abort(&self, how: CalledOff, now: Instant) -> Verdict {
        if self.status() != Status::Waiting {
            self.ensure_playing()?;
        }
        self.ensure_no_tournament("cannot be called off; you can resign")?;
        if self.both_have_acted() {
            return refuse(
                ErrorCode::NotAllowed,
                "both players have moved; you can resign",
            );
        }
        let told = self.is_open_challenge().then_some(Event::CalledOff(how));
        let end = self.end(None, Reason::Aborted, now);
        Ok(Decision::Record(told.into_iter().chain([end]).collect()))
    }

    fn claim(&self, seat: Seat, now: Instant) -> Verdict {
        self.ensure_playing()?;
        if self.turn() == Some(seat) || self.claim_at().is_none_or(|at| now < at) {
            return refuse(
                ErrorCode::NotAllowed,
                "a win can be claimed only in an untimed game whose other seat has sat on its turn too long",
            );
        }
        let ending = self.end(Some(seat), Reason::Abandoned, now);
        Ok(Decision::Record(vec![ending]))
    }

    fn offer(&self, seat: Seat, kind: OfferKind, now: Instant) -> Verdict {
        // An offer that could not be granted is refused for that same reason.
        let granted = self.grant(seat, kind, now)?;
        let mutual = kind != OfferKind::Takeback && self.offers.is_open(kind, seat.other());
        if mutual || self.is_one_screen() {
            return Ok(granted);
        }
        if self.offers.is_open(kind, seat) || self.offers.is_open(kind, seat.other()) {
            return refuse(
                ErrorCode::NotAllowed,
                "such an offer already awaits its answer",
            );
        }
        if self
            .offers
            .would_pester(kind, seat, self.game().moves().len())
        {
            return refuse(
                ErrorCode::RateLimited,
                "you have offered that often enough for now",
            );
        }
        Ok(if self.stores_offers() {
            Decision::Record(vec![Event::Offered(kind, seat)])
        } else {
            Decision::Offer(kind, seat)
        })
    }

    fn answer(&self, seat: Seat, kind: OfferKind, accept: bool, now: Instant) -> Verdict {
        if !self.offers.is_open(kind, seat.other()) {
            return refuse(ErrorCode::NoOffer, "there is no such offer to answer");
        }
        if accept {
            self.grant(seat.other(), kind, now)
        } else if self.stores_offers() {
            Ok(Decision::Record(vec![Event::Declined(kind)]))
        } else {
            Ok(Decision::Decline(kind))
        }
    }

    /// Or else they would go when the room leaves memory, long before the other player comes.
    fn stores_offers(&self) -> bool {
        self.is_asynchronous() && self.status() == Status::Playing && self.ai().is_none()
    }

    /// What happens if `asker` gets what they offer.
    fn grant(&self, asker: Seat, kind: OfferKind, now: Instant) -> Verdict {
        if kind == OfferKind::Rematch {
            return self.grant_rematch(now);
        }
        self.ensure_playing()?;
        let event = match kind {
            OfferKind::Takeback => self.takeback(self.takeback_point(asker)?, now),
            _ => self.end(None, Reason::Agreement, now),
        };
        Ok(Decision::Record(vec![event]))
    }

    fn grant_rematch(&self, now: Instant) -> Verdict {
        self.ensure_no_tournament("has no rematch")?;
        if self.state.seats.contains(&None) {
            return refuse(ErrorCode::NotStarted, "there is no opponent to play again");
        }
        match self.status() {
            _ if self.next.is_some() => refuse(ErrorCode::NotAllowed, "the rematch has begun"),
            Status::Ended => Ok(Decision::Rematch { ending: None }),
            _ if self.is_one_screen() => Ok(Decision::Rematch {
                ending: Some(self.end(None, Reason::Aborted, now)),
            }),
            _ => refuse(ErrorCode::NotAllowed, "the game has not ended"),
        }
    }

    /// The turns that are undone give back their increments, or takebacks would mint time.
    fn takeback(&self, keep: usize, now: Instant) -> Event {
        let (history, spent) = (self.game().history(), self.spent(now));
        let rewarded_from = self.state.rewarded_from.unwrap_or(history.len());
        let undone = &history[keep.max(rewarded_from)..];
        let actors = Vec::from_iter(undone.iter().map(|&(seat, _)| seat).chain(self.turn()));
        let forfeited = Seat::BOTH.map(|seat| {
            let Some(mut clock) = self.state.clock else {
                return Duration::ZERO;
            };
            if self.turn() == Some(seat) {
                clock.charge(seat, spent);
            }
            let passes_the_turn = |pair: &&[Seat]| *pair == [seat, seat.other()];
            clock.forfeit(
                seat,
                actors.windows(2).filter(passes_the_turn).count() as u32,
            )
        });
        Event::TookBack {
            keep,
            forfeited,
            spent,
        }
    }

    /// How many actions stand once the asker's last stone and all after it are gone.
    fn takeback_point(&self, asker: Seat) -> Verdict<usize> {
        self.ensure_no_tournament("has no takebacks")?;
        if self.settings().rated {
            return refuse(ErrorCode::NotAllowed, "rated games have no takebacks");
        }
        if self.state.takebacks >= TAKEBACKS_PER_GAME {
            let message = format!("a game has at most {TAKEBACKS_PER_GAME} takebacks");
            return refuse(ErrorCode::NotAllowed, &message);
        }
        let is_undone = |(seat, action): &(Seat, Action)| {
            self.is_one_screen() || (*seat == asker && !matches!(action, Action::Choose(_)))
        };
        match self.game().history().iter().rposition(is_undone) {
            Some(keep) => Ok(keep),
            None => refuse(ErrorCode::NotAllowed, "you have no stone to take back"),
        }
    }

    /// One who holds both seats acts for whichever is to move.
    pub(super) fn acting_seat(&self, actor: Actor) -> Verdict<Seat> {
        let seat = match actor {
            Actor::Player(player) => self.seat_of(player),
            Actor::Ai => self.ai().map(|(seat, _)| seat),
        };
        match seat {
            Some(seat) => Ok(self.turn().filter(|_| self.is_one_screen()).unwrap_or(seat)),
            None => refuse(ErrorCode::NotSeated, "you have no seat in this room"),
        }
    }

    fn ensure_no_tournament(&self, why: &str) -> Verdict<()> {
        if self.is_in_tournament() {
            return refuse(
                ErrorCode::NotAllowed,
                &format!("a game of a tournament {why}"),
            );
        }
        Ok(())
    }

    fn is_invited(&self, actor: Actor) -> bool {
        self.terms().invited.map(Actor::Player) == Some(actor)
    }

    pub(super) fn ensure_playing(&self) -> Verdict<()> {
        match self.status() {
            Status::Waiting => refuse(ErrorCode::NotStarted, "the game has not started"),
            Status::Playing => Ok(()),
            Status::Ended => refuse(ErrorCode::GameOver, "the game is over"),
        }
    }

    fn ensure_turn(&self, seat: Seat) -> Verdict<()> {
        if self.turn() == Some(seat) {
            Ok(())
        } else {
            refuse(ErrorCode::NotYourTurn, "it is not your turn")
        }
    }
}

pub(super) fn refuse<T>(code: ErrorCode, message: &str) -> Verdict<T> {
    Err(Refusal::new(code, message))
}

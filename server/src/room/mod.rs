//! One game between two seats, as a state machine without I/O.
//!
//! [`Room::decide`] turns a command into events, [`Room::apply`] folds events into the state, and
//! [`Room::deadline`] says when the room next wants to be woken. Time is always an argument.
//! Recovery and replay are the same fold, over the stored log.

#[cfg(any(test, fuzzing))]
mod bench;
mod clock;
mod deadline;
mod decide;
mod event;
#[cfg(fuzzing)]
pub(crate) mod fuzz;
pub(crate) mod log;
mod offers;
mod record;
#[cfg(any(test, fuzzing))]
mod simulation;
#[cfg(test)]
mod tests;
mod view;

use std::time::{Duration, Instant};

use wuzi_engine::Level;
use wuzi_protocol::{RoomId, Settings, Status};
use wuzi_rules::{Game, Reason, Seat};

use self::clock::Clock;
pub(crate) use self::decide::{Actor, Command, Decision};
pub(crate) use self::event::{Ending, Event, Occupant, Terms};
pub(crate) use self::log::BadLog;
use self::offers::Offers;
pub(crate) use self::view::position_refusal;
use crate::player::PlayerId;
use crate::store::games::Summary;

/// The operator's choices that bear on every room.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Policy {
    /// How long a player may be away from a running game.
    pub(crate) abandon_after: Duration,
    /// After an outage, how long a flag waits for a player who has not been back.
    pub(crate) return_grace: Duration,
    pub(crate) limit_offers: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Room {
    state: State,
    policy: Policy,
    offers: Offers,
    /// The room of the rematch, once there is one.
    next: Option<RoomId>,
    /// When the turn in progress began; None while the room is paused. It is never stored, which
    /// is why an outage gives back that turn and no more.
    turn_since: Option<Instant>,
    away_since: [Option<Instant>; 2],
    /// The seats whose players have not been back since an outage.
    awaited: [bool; 2],
    /// The network's share of each seat's turn.
    lag: [Duration; 2],
}

/// Exactly what the log says.
#[derive(Clone, Debug, PartialEq)]
struct State {
    terms: Terms,
    seats: [Option<Occupant>; 2],
    game: Game,
    seq: u64,
    /// Whether each seat has ever acted; a takeback does not undo it.
    acted: [bool; 2],
    takebacks: u16,
    clock: Option<Clock>,
    ending: Option<Ending>,
}

impl Room {
    /// The room that a log describes: paused, with nobody away, until it is told otherwise.
    pub(crate) fn replay(log: &[u8], policy: Policy) -> Result<Self, BadLog> {
        let (terms, events) = log::decode(log)?;
        let variant = terms
            .settings
            .variant()
            .map_err(|refusal| BadLog(refusal.message))?;
        let state = State {
            terms,
            seats: [None; 2],
            game: Game::new(variant),
            seq: 0,
            acted: [false; 2],
            takebacks: 0,
            clock: terms.settings.clock.map(Clock::new),
            ending: None,
        };
        let mut room = Self {
            state,
            policy,
            offers: Offers::default(),
            next: None,
            turn_since: None,
            away_since: [None; 2],
            awaited: [false; 2],
            lag: [Duration::ZERO; 2],
        };
        events.iter().try_for_each(|event| room.fold(event))?;
        Ok(room)
    }

    /// Applies an event that is on disk as of `now`. The next turn starts only then, so the time
    /// that the disk took is charged to nobody.
    pub(crate) fn apply(&mut self, event: &Event, now: Instant) -> Result<(), BadLog> {
        self.fold(event)?;
        match event {
            Event::Seated { .. } => self.resume(now),
            _ if self.is_paused() => self.resume(now),
            _ => self.turn_since = Some(now),
        }
        Ok(())
    }

    fn fold(&mut self, event: &Event) -> Result<(), BadLog> {
        let running = self.running_clock();
        let state = &mut self.state;
        if let (Some(clock), Some(seat)) = (&mut state.clock, running) {
            clock.charge(seat, event.spent());
        }
        match event {
            Event::Seated { seat, occupant } => {
                state.seats[seat.index()] = Some(*occupant);
                if state.seats.contains(&None) {
                    return Ok(());
                }
            }
            Event::Acted { action, .. } => {
                let seat = state
                    .game
                    .turn()
                    .ok_or_else(|| BadLog("a move after the end".into()))?;
                state
                    .game
                    .apply(action)
                    .map_err(|illegal| BadLog(illegal.to_string()))?;
                state.acted[seat.index()] = true;
                self.awaited[seat.index()] = false;
                let turn_passed = state.game.turn() == Some(seat.other());
                if let Some(clock) = state
                    .clock
                    .as_mut()
                    .filter(|_| running.is_some() && turn_passed)
                {
                    clock.reward(seat);
                }
                self.offers.lapse_on_move_by(seat);
            }
            Event::TookBack { keep, .. } => {
                state.game.rewind(*keep);
                state.takebacks = state.takebacks.saturating_add(1);
                self.offers.accept_takeback();
            }
            Event::Ended { ending, .. } => {
                state.ending = Some(*ending);
                self.offers = Offers::default();
            }
        }
        state.seq += 1;
        Ok(())
    }

    /// Stops the clocks and every wait, for as long as the store fails.
    pub(crate) fn pause(&mut self) {
        self.turn_since = None;
    }

    /// Starts the turn in progress, and the wait for anyone who is away, afresh.
    pub(crate) fn resume(&mut self, now: Instant) {
        self.turn_since = Some(now);
        self.away_since = self.away_since.map(|since| since.and(Some(now)));
    }

    /// Like [`Self::resume`], after an outage that may be the reason why someone is away.
    pub(crate) fn resume_after_outage(&mut self, now: Instant) {
        self.resume(now);
        self.awaited = self.away_since.map(|since| since.is_some());
    }

    /// For a room that was recovered after an outage, which cut its players off.
    pub(crate) fn await_players(&mut self) {
        self.awaited = [true; 2];
    }

    /// The time that a player needs to find the room again is part of the outage, so their first
    /// return starts their turn afresh. Tells whether that changed the clock.
    pub(crate) fn welcome_back(&mut self, seat: Seat, now: Instant) -> bool {
        let is_first_return = std::mem::take(&mut self.awaited[seat.index()]);
        let restarts = is_first_return && self.running_clock() == Some(seat) && !self.is_paused();
        if restarts {
            self.turn_since = Some(now);
        }
        restarts
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.turn_since.is_none()
    }

    /// Notes whether a seat's player has a connection in the room, and tells whether that is news.
    pub(crate) fn set_present(&mut self, seat: Seat, present: bool, now: Instant) -> bool {
        let away = !present && self.player(seat).is_some();
        if away == self.away_since[seat.index()].is_some() {
            return false;
        }
        self.away_since[seat.index()] = away.then_some(now);
        if away && self.status() == Status::Ended {
            self.offers.withdraw_all(seat);
        }
        true
    }

    /// Notes the round trip to a seat's player, to be credited up to a quota.
    pub(crate) fn set_lag(&mut self, seat: Seat, round_trip: Duration) {
        self.lag[seat.index()] = round_trip.min(clock::LAG_QUOTA);
    }

    pub(crate) fn status(&self) -> Status {
        match self.state.ending {
            Some(_) => Status::Ended,
            None if self.state.seats.contains(&None) => Status::Waiting,
            None => Status::Playing,
        }
    }

    /// The seat that must act.
    pub(crate) fn turn(&self) -> Option<Seat> {
        self.state
            .game
            .turn()
            .filter(|_| self.status() == Status::Playing)
    }

    pub(crate) fn seq(&self) -> u64 {
        self.state.seq
    }

    pub(crate) fn game(&self) -> &Game {
        &self.state.game
    }

    pub(crate) fn terms(&self) -> &Terms {
        &self.state.terms
    }

    pub(crate) fn settings(&self) -> Settings {
        self.state.terms.settings
    }

    pub(crate) fn occupant(&self, seat: Seat) -> Option<Occupant> {
        self.state.seats[seat.index()]
    }

    pub(crate) fn player(&self, seat: Seat) -> Option<PlayerId> {
        self.occupant(seat)?.player()
    }

    pub(crate) fn players(&self) -> [Option<PlayerId>; 2] {
        Seat::BOTH.map(|seat| self.player(seat))
    }

    /// Everyone whose name the room shows.
    pub(crate) fn named_players(&self) -> Vec<PlayerId> {
        self.players()
            .into_iter()
            .chain([self.state.terms.invited])
            .flatten()
            .collect()
    }

    /// The first, for one who holds both.
    pub(crate) fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        Seat::BOTH
            .into_iter()
            .find(|&seat| self.player(seat) == Some(player))
    }

    pub(crate) fn ai(&self) -> Option<(Seat, Level)> {
        Seat::BOTH
            .into_iter()
            .find_map(|seat| Some((seat, self.occupant(seat)?.ai_level()?)))
    }

    pub(crate) fn has_rematch(&self) -> bool {
        self.next.is_some()
    }

    pub(crate) fn is_one_screen(&self) -> bool {
        matches!(self.players(), [Some(first), Some(second)] if first == second)
    }

    /// What the store files with a game that ends so.
    pub(crate) fn summary(&self, ending: Ending) -> Summary {
        Summary {
            rule: self.settings().rule,
            rated: self.settings().rated,
            began: !self.state.seats.contains(&None),
            players: self.players(),
            ai_level: self.ai().map(|(_, level)| level.get()),
            half_points: ending.half_points(),
        }
    }

    /// By seat, over this game and the rematches that led to it.
    pub(crate) fn half_points(&self) -> [u16; 2] {
        let won = self
            .state
            .ending
            .and_then(Ending::half_points)
            .unwrap_or_default();
        [0, 1].map(|seat| self.state.terms.half_points[seat].saturating_add(won[seat].into()))
    }

    fn both_have_acted(&self) -> bool {
        self.state.acted == [true; 2]
    }

    /// The seat whose clock would run, if the room were not paused.
    fn running_clock(&self) -> Option<Seat> {
        self.turn()
            .filter(|_| self.state.clock.is_some() && self.both_have_acted())
    }

    /// What the running clock has used of the turn in progress, lag included.
    fn elapsed(&self, now: Instant) -> Duration {
        let since = self.turn_since.filter(|_| self.running_clock().is_some());
        since.map_or(Duration::ZERO, |since| now.saturating_duration_since(since))
    }

    /// What the running clock is charged if its turn ends now: whole milliseconds, as stored.
    fn spent(&self, now: Instant) -> Duration {
        let lag = self
            .running_clock()
            .map_or(Duration::ZERO, |seat| self.lag[seat.index()]);
        Duration::from_millis(clock::millis(self.elapsed(now).saturating_sub(lag)))
    }

    /// The event that ends the game now, other than on the board.
    fn end(&self, winner: Option<Seat>, reason: Reason, now: Instant) -> Event {
        Event::Ended {
            ending: Ending { winner, reason },
            spent: self.spent(now),
        }
    }
}

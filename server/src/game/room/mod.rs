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
mod plan;
mod presence;
#[cfg(any(test, fuzzing))]
mod promises;
mod record;
#[cfg(any(test, fuzzing))]
mod simulation;
mod summary;
#[cfg(test)]
mod tests;
mod view;

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use wuzi_engine::Level;
use wuzi_protocol::{CalledOff, RoomId, Settings, Status};
use wuzi_rules::{Foul, Game, Point, Reason, Seat};

use self::clock::Clock;
pub(crate) use self::deadline::Due;
pub(crate) use self::decide::{Actor, Command, Decision};
pub(crate) use self::event::{Ending, Event, Fixture, Occupant, Terms};
pub(crate) use self::log::BadLog;
use self::offers::Offers;
pub(crate) use self::plan::Plan;
pub(crate) use self::presence::News;
use self::presence::Presence;
pub(crate) use self::summary::{Players, Summary};
pub(crate) use self::view::position_refusal;
use crate::ids::PlayerId;

/// The operator's choices that bear on every room.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Policy {
    /// How long a player may be away from a running game on their own turn.
    pub(crate) abandon_after: Duration,
    /// How long one turn of an untimed game may last before the opponent can claim the win.
    pub(crate) claim_after: Duration,
    pub(crate) limit_offers: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Room {
    state: State,
    policy: Policy,
    offers: Offers,
    /// The room of the rematch, once there is one.
    next: Option<RoomId>,
    /// When the turn in progress began; None while the room is paused. It is never stored, which
    /// is why an outage gives back that turn and no more.
    turn_since: Option<Instant>,
    /// When a patient game is called off, unless someone moves.
    patient_until: Option<Instant>,
    /// When a slow turn or a challenge runs out. The database keeps that, and tells the room.
    due: Option<Due>,
    presence: [Presence; 2],
    /// Found once for each position: on a crowded board that takes long, and any `watch` asks.
    fouls: OnceLock<Vec<(Point, Foul)>>,
}

/// Exactly what the log says.
#[derive(Clone, Debug, PartialEq)]
struct State {
    terms: Terms,
    seats: [Option<Occupant>; 2],
    game: Game,
    /// The milliseconds that each action of the game took. Only a clock measures them.
    times: Vec<u32>,
    seq: u64,
    /// Whether each seat has ever acted; a takeback does not undo it.
    acted: [bool; 2],
    takebacks: u16,
    /// The players have yet to be here at the same time.
    is_postponed: bool,
    clock: Option<Clock>,
    /// The first action of the game's history that could earn an increment.
    rewarded_from: Option<usize>,
    called_off: Option<CalledOff>,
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
            times: Vec::new(),
            seq: 0,
            acted: [false; 2],
            takebacks: 0,
            is_postponed: false,
            rewarded_from: None,
            clock: terms.settings.clock.map(Clock::new),
            called_off: None,
            ending: None,
        };
        let mut room = Self {
            state,
            policy,
            offers: Offers::default(),
            next: None,
            turn_since: None,
            patient_until: None,
            due: None,
            presence: Default::default(),
            fouls: OnceLock::new(),
        };
        events.iter().try_for_each(|event| room.fold(event))?;
        Ok(room)
    }

    /// Applies an event that is on disk as of `now`. The next turn starts only then, so the time
    /// that the disk took is charged to nobody.
    pub(crate) fn apply(&mut self, event: &Event, now: Instant) -> Result<(), BadLog> {
        self.fold(event)?;
        if self.is_paused() {
            self.resume_after_outage(now);
        }
        self.turn_since = Some(now);
        if !matches!(event, Event::Met | Event::Offered(..) | Event::Declined(_)) {
            self.renew_patience(now);
        }
        Ok(())
    }

    fn fold(&mut self, event: &Event) -> Result<(), BadLog> {
        self.fouls.take();
        let (turn, earns_increments) = (self.turn(), self.is_under_way());
        let state = &mut self.state;
        if let (Some(clock), Some(seat)) = (&mut state.clock, turn) {
            clock.charge(seat, event.spent());
        }
        match event {
            Event::SetUp(setup) => {
                let game = Game::from_setup(state.game.variant(), (**setup).clone());
                state.game = game.map_err(|why| BadLog(why.to_string()))?;
                return Ok(());
            }
            Event::Postponed | Event::Met => {
                state.is_postponed = *event == Event::Postponed;
                return Ok(());
            }
            &Event::Offered(kind, seat) => {
                self.open_offer(kind, seat);
                return Ok(());
            }
            &Event::Declined(kind) => {
                self.close_offer(kind);
                return Ok(());
            }
            Event::Removed => return Ok(()),
            &Event::CalledOff(how) => {
                state.called_off = Some(how);
                return Ok(());
            }
            Event::Seated { seat, occupant } => {
                state.seats[seat.index()] = Some(*occupant);
                if state.seats.contains(&None) {
                    return Ok(());
                }
            }
            Event::Acted { action, spent } => {
                let seat = turn.ok_or_else(|| BadLog("a move out of play".into()))?;
                let index = state.game.history().len();
                state
                    .game
                    .apply(action)
                    .map_err(|illegal| BadLog(illegal.to_string()))?;
                state.acted[seat.index()] = true;
                if state.clock.is_some() {
                    state
                        .times
                        .push(spent.as_millis().try_into().unwrap_or(u32::MAX));
                }
                if let Some(clock) = state.clock.as_mut().filter(|_| earns_increments) {
                    state.rewarded_from.get_or_insert(index);
                    if state.game.turn() == Some(seat.other()) {
                        clock.reward(seat);
                    }
                }
                self.offers.lapse_on_move_by(seat);
            }
            Event::TookBack {
                keep, forfeited, ..
            } => {
                state.game.rewind(*keep);
                state.times.truncate(*keep);
                state.takebacks = state.takebacks.saturating_add(1);
                state.rewarded_from = state.rewarded_from.filter(|from| from < keep);
                if let Some(clock) = &mut state.clock {
                    for seat in Seat::BOTH {
                        clock.charge(seat, forfeited[seat.index()]);
                    }
                }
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

    pub(crate) fn is_in_tournament(&self) -> bool {
        self.terms().fixture.is_some()
    }

    pub(crate) fn is_slow(&self) -> bool {
        self.settings().per_move.is_some()
    }

    /// Whether its players may come at different times, and so must find what the other left.
    pub(crate) fn is_asynchronous(&self) -> bool {
        self.is_slow() || self.terms().patient
    }

    pub(crate) fn has_rematch(&self) -> bool {
        self.next.is_some()
    }

    pub(crate) fn is_one_screen(&self) -> bool {
        matches!(self.players(), [Some(first), Some(second)] if first == second)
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

    pub(crate) fn has_acted(&self, seat: Seat) -> bool {
        self.state.acted[seat.index()]
    }

    pub(crate) fn both_have_acted(&self) -> bool {
        self.state.acted == [true; 2]
    }

    /// Whether the players have met, and both have acted.
    fn is_under_way(&self) -> bool {
        self.both_have_acted() && !self.state.is_postponed
    }

    /// Whether the game ties its players to a clock, now or within seconds.
    pub(crate) fn is_on_clock(&self) -> bool {
        self.state.clock.is_some() && self.turn().is_some() && !self.state.is_postponed
    }

    /// The seat whose clock would run, but for an outage. A step of an opening takes thought, so
    /// it is on the clock as soon as its seat has shown up.
    fn running_clock(&self) -> Option<Seat> {
        let seat = self.turn().filter(|_| self.is_on_clock())?;
        let is_here = self.state.acted[seat.index()] || self.presence[seat.index()].has_shown_up;
        (self.both_have_acted() || (self.game().step().is_some() && is_here)).then_some(seat)
    }

    /// The seat whose clock does run.
    fn ticking_clock(&self) -> Option<Seat> {
        self.running_clock()
            .filter(|seat| !self.is_paused() && !self.presence[seat.index()].is_cut_off)
    }

    /// What the running clock has used of the turn in progress, lag included.
    fn elapsed(&self, now: Instant) -> Duration {
        let since = self.turn_since.filter(|_| self.ticking_clock().is_some());
        since.map_or(Duration::ZERO, |since| now.saturating_duration_since(since))
    }

    /// What the running clock is charged if its turn ends now: whole milliseconds, as stored.
    fn spent(&self, now: Instant) -> Duration {
        let lag = self
            .running_clock()
            .map_or(Duration::ZERO, |seat| self.presence[seat.index()].lag);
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

//! A room with its log and invented time, for the tests and the fuzzer.

use std::time::{Duration, Instant};

use uuid::Uuid;
use wuzi_protocol::ErrorCode;

use super::*;

pub(super) const POLICY: Policy = Policy {
    abandon_after: Duration::from_secs(60),
    claim_after: Duration::from_secs(300),
    limit_offers: true,
};

/// A room with its log and its time, driven as the server's task drives it.
#[derive(Clone, PartialEq)]
pub(super) struct Bench {
    pub(super) room: Room,
    pub(super) log: Vec<u8>,
    pub(super) now: Instant,
}

pub(super) fn person(number: u128) -> Occupant {
    Occupant::Player {
        id: Uuid::from_u128(number).into(),
        bot: false,
        rating: None,
    }
}

pub(super) fn terms(settings: Settings) -> Terms {
    Terms {
        settings,
        listed: false,
        patient: false,
        invited: None,
        half_points: [0; 2],
        opened_at: 0,
        fixture: None,
    }
}

impl Bench {
    #[cfg(test)]
    pub(super) fn new(settings: Settings, occupants: [Occupant; 2]) -> Self {
        Self::on_terms(terms(settings), occupants)
    }

    /// A game that has just begun, with both players there.
    pub(super) fn on_terms(terms: Terms, [first, second]: [Occupant; 2]) -> Self {
        let mut bench = Self::waiting(terms, first);
        bench.come(Seat::First);
        bench.join(second);
        bench
    }

    pub(super) fn joined_while_the_host_is_away(terms: Terms) -> Self {
        let mut bench = Self::waiting(terms, person(1));
        bench.join(person(2));
        bench
    }

    fn waiting(terms: Terms, occupant: Occupant) -> Self {
        let seat = Seat::First;
        let log = log::begin(&terms, &[Event::Seated { seat, occupant }]);
        let now = Instant::now();
        let room = recovered(&log, now);
        Self { room, log, now }
    }

    fn join(&mut self, occupant: Occupant) {
        self.record(&self.room.seating(Seat::Second, occupant));
        self.come(Seat::Second);
    }

    pub(super) fn send(&mut self, seat: Seat, command: Command) -> Result<(), ErrorCode> {
        let actor = self.room.player(seat).map_or(Actor::Ai, Actor::Player);
        let decision = self.room.decide(actor, &command, self.now);
        let decision = decision.map_err(|refusal| self.refuse(&command, refusal.code))?;
        let writes = matches!(decision, Decision::Record(_) | Decision::Rematch { .. });
        if writes && self.room.is_paused() {
            return Err(ErrorCode::Unavailable);
        }
        self.set_present(seat, true);
        match decision {
            Decision::Record(events) => self.record(&events),
            Decision::Offer(kind, seat) => self.room.open_offer(kind, seat),
            Decision::Decline(kind) => self.room.close_offer(kind),
            Decision::Rematch { ending } => self.record(ending.as_slice()),
        }
        self.wait(Duration::ZERO);
        Ok(())
    }

    /// `decide` judges an action on a copy of the game. Trying it on the room's own game as well
    /// shows whether the rules change anything on their way to a refusal.
    fn refuse(&mut self, command: &Command, code: ErrorCode) -> ErrorCode {
        let never_reached_the_rules = [
            ErrorCode::Stale,
            ErrorCode::NotYourTurn,
            ErrorCode::GameOver,
        ];
        if let Command::Act { action, .. } = command
            && !never_reached_the_rules.contains(&code)
        {
            let _ = self.room.state.game.apply(action);
        }
        code
    }

    pub(super) fn come(&mut self, seat: Seat) {
        self.set_present(seat, true);
        self.wait(Duration::ZERO);
    }

    pub(super) fn leave(&mut self, seat: Seat) {
        self.set_present(seat, false);
    }

    /// One who holds both seats comes to both, and leaves both.
    fn set_present(&mut self, seat: Seat, present: bool) {
        self.room.set_present(seat, present, self.now);
        if self.room.is_one_screen() {
            self.room.set_present(seat.other(), present, self.now);
        }
    }

    pub(super) fn wait(&mut self, time: Duration) {
        self.now += time;
        self.record(self.room.overdue(self.now).as_slice());
        self.record(self.room.meeting().as_slice());
    }

    pub(super) fn restart_after(&mut self, outage: Duration) {
        self.now += outage;
        self.room = recovered(&self.log, self.now);
    }

    pub(super) fn record(&mut self, events: &[Event]) {
        self.log.extend(log::encode(events));
        events
            .iter()
            .for_each(|event| self.room.apply(event, self.now).expect("the event applies"));
    }
}

fn recovered(log: &[u8], now: Instant) -> Room {
    let mut room = Room::replay(log, POLICY).expect("the log replays");
    room.recover(now);
    room
}

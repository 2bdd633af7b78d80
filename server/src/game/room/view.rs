//! The room in the words of the protocol.

use std::time::{Duration, Instant};

use wuzi_protocol::{
    Attendance, Away, Clocks, ErrorCode, GameResult, NoWin, Prompt, Refusal, RoomId, RoomView,
    SeatView, Status,
};
use wuzi_rules::{Game, Illegal, Outcome, Seat};

use super::clock::millis;
use super::{Occupant, Room};
use crate::account::{Kind, Labels};

impl Room {
    /// The whole room, for a spectator.
    pub(crate) fn view(
        &self,
        id: &RoomId,
        labels: &Labels,
        spectators: u32,
        now: Instant,
    ) -> RoomView {
        let invited = self
            .terms()
            .invited
            .filter(|_| self.state.seats.contains(&None));
        RoomView::builder()
            .room(id.clone())
            .seq(self.seq())
            .settings(self.settings())
            .status(self.status())
            .both(self.is_one_screen())
            .seats(
                self.state
                    .seats
                    .map(|occupant| Some(occupant?.view(labels))),
            )
            .colours(Seat::BOTH.map(|seat| self.game().colour_of(seat)))
            .moves(self.game().moves().to_vec())
            .maybe_setup(self.game().setup().cloned())
            .maybe_result(self.result())
            .prompt(self.prompt(now))
            .proposals(self.game().proposals().to_vec())
            .offers(self.offers.view())
            .attendance(self.attendance(spectators, now))
            .score(self.score())
            .maybe_tournament(
                self.terms()
                    .fixture
                    .map(|fixture| fixture.tournament.to_string()),
            )
            .maybe_next(self.next.clone())
            .maybe_patient(self.terms().patient.then_some(true))
            .maybe_listed((self.terms().listed && self.status() == Status::Waiting).then_some(true))
            .maybe_postponed(self.is_postponed().then_some(true))
            .maybe_paused((self.is_paused() && self.turn().is_some()).then_some(true))
            .maybe_absence_ms(
                self.counts_absence()
                    .then(|| millis(self.policy.abandon_after)),
            )
            .maybe_invited(invited.and_then(|id| Some(labels.get(&id)?.name.clone())))
            .build()
    }

    pub(crate) fn prompt(&self, now: Instant) -> Prompt {
        let game = self.turn().map(|_| self.game());
        let fouls = game.map_or(&[][..], |game| self.fouls.get_or_init(|| game.forbidden()));
        let no_win = game.and_then(Game::row_without_win);
        let can_abort =
            self.status() != Status::Ended && !self.both_have_acted() && !self.is_in_tournament();
        let due = game.and(self.due).filter(|_| self.is_slow());
        Prompt::builder()
            .maybe_turn(self.turn())
            .maybe_expects(game.and_then(|game| game.expects()))
            .forbidden(fouls.iter().map(|&(point, _)| point).collect())
            .fouls(fouls.iter().copied().collect())
            .maybe_clocks(self.clocks(now))
            .maybe_step(game.and_then(|game| game.step()))
            .maybe_fifths(game.and_then(Game::fifths))
            .symmetric(game.map(Game::symmetric_points).unwrap_or_default())
            .maybe_no_win(no_win.map(|line| NoWin::builder().line(line).build()))
            .maybe_can_pass(game.is_some_and(|game| game.can_pass()).then_some(true))
            .maybe_can_abort(can_abort.then_some(true))
            .maybe_abort_in_ms(self.abort_at().map(|at| millis_until(at, now)))
            .maybe_due_at(due.map(|due| due.shown_as.millis()))
            .maybe_due_in_ms(due.map(|due| millis_until(due.at, now)))
            .maybe_claim_in_ms(self.claim_at().map(|at| millis_until(at, now)))
            .build()
    }

    pub(crate) fn clocks(&self, now: Instant) -> Option<Clocks> {
        let clock = self.state.clock?;
        let running = self.running_clock().filter(|_| !self.is_paused());
        let used = |seat| {
            if running == Some(seat) {
                self.elapsed(now)
            } else {
                Duration::ZERO
            }
        };
        let remaining =
            Seat::BOTH.map(|seat| millis(clock.remaining(seat).saturating_sub(used(seat))));
        Some(
            Clocks::builder()
                .remaining_ms(remaining)
                .maybe_running(running)
                .build(),
        )
    }

    pub(crate) fn result(&self) -> Option<GameResult> {
        let ending = self.state.ending?;
        let line = match self.game().outcome() {
            Some(Outcome::Five { line, .. }) => line.clone(),
            _ => Vec::new(),
        };
        Some(
            GameResult::builder()
                .maybe_winner(ending.winner)
                .reason(ending.reason.into())
                .line(line)
                .maybe_called_off(self.state.called_off)
                .build(),
        )
    }

    pub(crate) fn attendance(&self, spectators: u32, now: Instant) -> Attendance {
        let counts_down = self.counts_absence() || self.is_postponed();
        let away = Seat::BOTH.map(|seat| {
            let return_by = self.return_by(seat, now).filter(|_| counts_down);
            let is_cut_off = self.presence[seat.index()].is_cut_off && self.counts_absence();
            self.is_away(seat).then(|| {
                Away::builder()
                    .maybe_return_in_ms(return_by.map(|at| millis_until(at, now)))
                    .maybe_cut_off(is_cut_off.then_some(true))
                    .build()
            })
        });
        Attendance::builder()
            .away(away)
            .spectators(spectators)
            .build()
    }

    /// Whether the game is in play, and would soon end without the player on turn.
    pub(crate) fn counts_absence(&self) -> bool {
        self.turn().is_some() && !self.simply_waits()
    }

    pub(crate) fn score(&self) -> [f32; 2] {
        self.half_points()
            .map(|half_points| f32::from(half_points) / 2.0)
    }
}

fn millis_until(at: Instant, now: Instant) -> u64 {
    millis(at.saturating_duration_since(now))
}

impl Occupant {
    pub(crate) fn view(self, labels: &Labels) -> SeatView {
        let label = self
            .player()
            .and_then(|id| labels.get(&id))
            .filter(|label| label.kind != Kind::Closed);
        let name = match self {
            Self::Ai(level) => format!("AI level {}", level.get()),
            Self::Player { .. } => label.map(|label| label.name.clone()).unwrap_or_default(),
        };
        SeatView::builder()
            .name(name)
            .maybe_ai(self.ai_level().map(|level| level.get()))
            .maybe_id(label.and(self.player()).map(|id| id.to_string()))
            .account(label.is_some_and(|label| label.kind == Kind::Account))
            .bot(self.is_bot())
            .maybe_rating(self.rating())
            .build()
    }
}

/// Why the rules refuse an action, as the protocol says it.
pub(crate) fn position_refusal(illegal: Illegal) -> Refusal {
    let (code, kind) = match illegal {
        Illegal::GameOver => (ErrorCode::GameOver, None),
        Illegal::OffBoard => (ErrorCode::OffBoard, None),
        Illegal::Occupied => (ErrorCode::Occupied, None),
        Illegal::Forbidden(foul) => (ErrorCode::Forbidden, Some(foul)),
        _ => (ErrorCode::NotAllowed, None),
    };
    let mut refusal = Refusal::new(code, illegal.to_string());
    refusal.kind = kind;
    refusal
}

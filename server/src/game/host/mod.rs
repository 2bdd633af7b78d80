//! The task around a room: it stores what the room decides, and only then tells everyone.

mod ai_seat;
mod attendance;
mod audience;
mod chat;
mod commit;
mod directory;
mod input;
mod load;
mod player_news;
mod rematch;
mod requests;
mod seating;
mod slow;
mod summons;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::mpsc;
use tokio::time::sleep_until;
use wuzi_protocol::{RoomId, RoomView, ServerMessage, Status};
use wuzi_rules::Seat;

use self::ai_seat::AiSeat;
use self::audience::Audience;
use self::chat::Chat;
pub(super) use self::directory::{Directory, Reservation, broken};
pub(crate) use self::input::{Input, Request, Snapshot};
pub(crate) use self::load::no_such_room;
pub(crate) use self::seating::cannot_meet;
use super::listings::Listing;
use super::logs::RoomLog;
use super::room::{Plan, Room};
use super::{CHALLENGE_TIME, Games};
use crate::account::{Labels, Peer};
use crate::db::Outages;
use crate::ids::{ConnectionId, PlayerId};
use crate::net::{Frame, fan_out};
use crate::time::DAY;

/// How long a room that needs no attention stays in memory, so that a reload finds its chat.
const LINGER: Duration = Duration::from_secs(5);
/// How often a paused room looks whether the database is back, in case it missed the news.
const PAUSE_CHECK: Duration = Duration::from_secs(1);

type Inbox = mpsc::Receiver<Box<Input>>;

pub(super) struct Host {
    games: Arc<Games>,
    id: RoomId,
    room: Room,
    /// None once the game is filed as finished, or the room is discarded.
    log: Option<RoomLog>,
    labels: Labels,
    audience: Audience,
    chat: Chat,
    plan: Plan,
    /// Who was watching when an unlisted game ended.
    witnesses: HashSet<PlayerId>,
    /// The timed games of the player who offers a rematch, as they were at the offer.
    games_at_rematch_offer: Vec<RoomId>,
    ai: Option<AiSeat>,
    listing: Option<Listing>,
    rating_changes: Option<[i32; 2]>,
    headcount_due: Option<Instant>,
    last_input: Instant,
    /// The database's count when the room last looked.
    outages: Option<Outages>,
}

impl Host {
    pub(super) fn new(
        games: Arc<Games>,
        id: RoomId,
        room: Room,
        log: Option<RoomLog>,
        labels: Labels,
    ) -> Self {
        let now = Instant::now();
        let mut host = Self {
            ai: room
                .ai()
                .filter(|_| log.is_some())
                .map(|_| AiSeat::new(&games.ai)),
            audience: Audience::new(id.clone()),
            outages: games.db.outages(),
            games,
            id,
            room,
            log,
            labels,
            chat: Chat::default(),
            plan: Plan::default(),
            witnesses: HashSet::new(),
            games_at_rematch_offer: Vec::new(),
            listing: None,
            rating_changes: None,
            headcount_due: None,
            last_input: now,
        };
        host.room.resume(now);
        host.time_the_challenge();
        host.take_attendance(now);
        host.follow_health();
        host.update_listing();
        host
    }

    /// Shows a new room to the connections that have waited for it.
    pub(super) fn welcome(&mut self, waiting: &[Arc<Peer>]) {
        for peer in waiting {
            self.audience.add(peer, self.room.seat_of(peer.player));
        }
        self.take_attendance(self.last_input);
        self.broadcast_view();
    }

    /// Serves until the room is idle, then gives it up.
    async fn run(mut self: Box<Self>, inbox: &mut Inbox) {
        let alarm = sleep_until(Instant::now().into());
        tokio::pin!(alarm);
        while !self.is_discarded() {
            if self.room.meeting().is_some() {
                // After a failure it tries again, at the latest when the room resumes.
                let _ = Box::pin(self.meet()).await;
            }
            self.prompt_ai();
            // An early alarm is harmless, and far cheaper than moving the timer at every move.
            let due = self.next_alarm();
            if let Some(due) =
                due.filter(|&due| alarm.is_elapsed() || due < alarm.deadline().into_std())
            {
                alarm.as_mut().reset(due.into());
            }
            // Inputs come first: one that arrived in time must beat the deadline.
            tokio::select! {
                biased;
                Some(input) = inbox.recv() => self.receive(*input).await,
                () = &mut alarm, if due.is_some() => {
                    if self.leave_at().is_some_and(|at| at <= Instant::now()) {
                        break;
                    }
                    self.wake().await;
                }
                else => break,
            }
        }
        if let Some(log) = self.log.take() {
            // On failure the room stays this server's, and the journal still has its moves.
            let _ = log.release(self.kept_for(Instant::now())).await;
        }
    }

    /// How long the room may stay out of memory before it is looked at again.
    fn kept_for(&self, now: Instant) -> Option<Duration> {
        match (self.room.status(), self.room.deadline()) {
            (Status::Waiting, Some(lapse)) => Some(lapse.saturating_duration_since(now)),
            (status, _) if self.room.is_slow() => {
                (status == Status::Waiting).then_some(CHALLENGE_TIME)
            }
            _ => Some(self.room.patience_left(now).unwrap_or(DAY)),
        }
    }

    fn next_alarm(&self) -> Option<Instant> {
        let minds_a_stall =
            self.listing.is_some() || self.ai.as_ref().is_some_and(AiSeat::holds_a_share);
        let recheck = self.room.is_paused().then(|| Instant::now() + PAUSE_CHECK);
        [
            self.room.deadline(),
            self.room.stalls_at().filter(|_| minds_a_stall),
            self.headcount_due,
            self.leave_at(),
            recheck,
        ]
        .into_iter()
        .flatten()
        .min()
    }

    /// When the room leaves memory, if nobody is here and nothing is about to happen.
    fn leave_at(&self) -> Option<Instant> {
        let can_wait = self.room.status() != Status::Playing || self.room.simply_waits();
        let ai_to_act = self
            .room
            .ai()
            .is_some_and(|(seat, _)| self.room.turn() == Some(seat));
        (self.audience.is_empty() && can_wait && !ai_to_act).then(|| self.last_input + LINGER)
    }

    fn is_discarded(&self) -> bool {
        self.log.is_none() && self.room.status() != Status::Ended
    }

    async fn wake(&mut self) {
        self.follow_health();
        let now = Instant::now();
        if self.headcount_due.is_some_and(|due| due <= now) {
            self.announce_attendance(now);
        }
        if !self.is_worth_listing() {
            self.listing = None;
        }
        // A failure has paused the room, which is all that can be done about it.
        let _ = self.end_if_overdue(now).await;
    }

    /// Keeps the room paused for exactly as long as the database fails.
    fn follow_health(&mut self) {
        let before = std::mem::replace(&mut self.outages, self.games.db.outages());
        match (self.outages, self.room.is_paused()) {
            (Some(_), is_paused) if is_paused || self.outages != before => {
                self.room.resume_after_outage(Instant::now())
            }
            (None, false) => self.room.pause(),
            _ => return,
        }
        if self.room.status() == Status::Playing {
            self.broadcast_view();
            if self.room.is_slow() && !self.room.is_paused() {
                self.games.post(&self.id, Input::SlowTurnDue);
            }
        }
    }

    /// Whether a player may learn what is said here, and where the rematch is. A finished game's
    /// id is in its players' public histories, so knowing it no longer shows that one was invited.
    fn is_insider(&self, player: PlayerId) -> bool {
        !self.is_closed_to_strangers()
            || self.room.seat_of(player).is_some()
            || self.witnesses.contains(&player)
    }

    fn is_closed_to_strangers(&self) -> bool {
        !self.room.terms().listed && self.room.status() == Status::Ended
    }

    fn view(&self) -> RoomView {
        let mut view = self.room.view(
            &self.id,
            &self.labels,
            self.audience.spectator_count(),
            Instant::now(),
        );
        if let Some(result) = &mut view.result {
            result.rating_changes = self.rating_changes;
        }
        view
    }

    fn snapshot(&self) -> Snapshot {
        let mut view = self.view();
        view.next.take_if(|_| self.is_closed_to_strangers());
        Snapshot {
            view,
            room: self.room.clone(),
            labels: self.labels.clone(),
        }
    }

    fn send_view(&self, peer: &Peer, seat: Option<Seat>, mut view: RoomView) {
        view.you = seat;
        view.next.take_if(|_| !self.is_insider(peer.player));
        peer.send(&ServerMessage::Room(Box::new(view)));
    }

    fn broadcast_view(&mut self) {
        self.broadcast_view_except(None);
    }

    /// Sends everyone the room as it looks from their own seat.
    fn broadcast_view_except(&mut self, left_out: Option<ConnectionId>) {
        let view = self.view();
        for peer in self.audience.players() {
            if Some(peer.id) != left_out {
                self.send_view(peer, self.room.seat_of(peer.player), view.clone());
            }
        }
        if view.next.is_some() && self.is_closed_to_strangers() {
            for peer in self.audience.spectators() {
                self.send_view(peer, None, view.clone());
            }
        } else if self.audience.spectator_count() > 0 {
            let frame = Frame::new(&ServerMessage::Room(Box::new(view)));
            fan_out(&frame, self.audience.spectators().map(|peer| peer.outbox()));
        }
        self.update_listing();
    }

    fn update_listing(&mut self) {
        match (&self.listing, self.is_worth_listing()) {
            (Some(listing), true) => listing.replace(self.view()),
            (None, true) => self.listing = self.games.listings.add(self.view()),
            (_, false) => self.listing = None,
        }
    }

    fn is_worth_listing(&self) -> bool {
        self.room.terms().listed
            && !self.room.is_slow()
            && self.room.status() == Status::Playing
            && self.room.stalls_at().is_none_or(|at| Instant::now() < at)
    }
}

/// Names the room in a line of the log. A span around the whole task would cost every room memory.
fn span(id: &RoomId) -> tracing::Span {
    tracing::info_span!(parent: None, "room", %id)
}

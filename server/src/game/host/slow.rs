//! What a room's task does for a slow game and for a challenge, whose times the database keeps.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use wuzi_protocol::{Refusal, ServerMessage, Status};
use wuzi_rules::Move;

use super::Host;
use super::load::no_such_room;
use crate::account::Peer;
use crate::chore::TIME_TO_RETURN;
use crate::db::DbError;
use crate::game::logs::{RoomLog, Seating};
use crate::game::room::{Due, Event, Plan, log};
use crate::game::slow::{self, Turn};
use crate::game::{CHALLENGE_TIME, Occasion};
use crate::time::Timestamp;

impl Host {
    /// Stores events that do not end the game, with the turn that they begin and the plan that is left.
    pub(super) async fn store_slow(
        &mut self,
        log: &mut RoomLog,
        events: &[Event],
        plan: Plan,
    ) -> Result<(), DbError> {
        let after = self.room_after(events);
        let has_moved = after.game().history().len() != self.room.game().history().len();
        let goes_on = events.len() == 1
            && matches!(events[0], Event::Acted { .. })
            && after.turn() == self.room.turn();
        let is_new_turn = (has_moved && !goes_on) || after.status() != self.room.status();
        let renewal = self.room.settings().per_move.filter(|_| is_new_turn);
        let (bytes, id) = (log::encode(events), self.id.clone());
        let stored = log.append_with(&bytes, Seating::of(&after), move |sql| {
            renewal.map_or(Ok(()), |seconds| slow::begin_turn(sql, &id, seconds))?;
            slow::set_plan(sql, &id, &plan)?;
            slow::turn(sql, &id)
        });
        self.follow_turn(stored.await?);
        Ok(())
    }

    /// Tells whether the deadline that players see has changed.
    pub(in crate::game) fn follow_turn(&mut self, turn: Option<Turn>) -> bool {
        turn.is_some_and(|turn| {
            self.plan = turn.plan;
            self.room.set_due(Some(turn.due))
        })
    }

    /// An outage anywhere may have put the deadline off, so only the database can say that it has come.
    pub(super) async fn check_slow_turn(&mut self) -> Result<(), Refusal> {
        let id = self.id.clone();
        let read = self.games.db.read(move |sql| slow::turn(sql, &id));
        let turn = read.await.map_err(|error| self.pause_for(error))?;
        let is_reminder_due = turn.as_ref().is_some_and(|turn| turn.is_reminder_due);
        if self.follow_turn(turn) {
            self.broadcast_view();
        }
        if is_reminder_due {
            let id = self.id.clone();
            self.games
                .db
                .write([], move |sql| slow::note_reminder(sql, &id))
                .await?;
            self.summon(self.room.turn(), Occasion::TimeIsShort);
        }
        Ok(())
    }

    pub(super) fn time_the_challenge(&mut self) {
        if self.room.is_open_challenge() {
            let shown_as = Timestamp(self.room.terms().opened_at) + CHALLENGE_TIME;
            let mut left = shown_as.since(self.games.db.now());
            if !self.games.all_are_back.load(Ordering::Relaxed) {
                left = left.max(TIME_TO_RETURN);
            }
            let at = Instant::now() + left;
            self.room.set_due(Some(Due { at, shown_as }));
        }
    }

    pub(super) async fn leave_plan(
        &mut self,
        peer: &Arc<Peer>,
        lines: Vec<Vec<Move>>,
        after: u64,
    ) -> Result<(), Refusal> {
        let plan = self.room.decide_plan(peer.player, lines, after)?;
        self.games.limits.plans.check(&peer.player)?;
        let mut log = self.log.take().ok_or_else(no_such_room)?;
        let stored = self.store_slow(&mut log, &[], plan).await;
        self.log = Some(log);
        stored.map_err(|error| self.pause_for(error))?;
        self.subscribe(peer);
        self.audience
            .players()
            .for_each(|peer| self.send_plan(peer));
        Ok(())
    }

    /// Only to its owner, who is the player not on turn.
    pub(super) fn send_plan(&self, peer: &Peer) {
        let owner = self
            .room
            .turn()
            .and_then(|seat| self.room.player(seat.other()));
        if owner == Some(peer.player) && self.room.status() == Status::Playing {
            let plan = wuzi_protocol::Plan::builder()
                .room(self.id.clone())
                .lines(self.plan.0.clone());
            peer.send(&ServerMessage::Planned(plan.after(self.room.seq()).build()));
        }
    }
}

//! The AI as one more player: it sends the same commands, and passes the same checks.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio_util::task::AbortOnDropHandle;
use wuzi_protocol::{ErrorCode, Hinted, OfferKind, Refusal, ServerMessage};
use wuzi_rules::Expects;

use super::{Host, Input, span};
use crate::account::Peer;
use crate::ai::{Pool, Ticket};
use crate::game::AiPlace;
use crate::game::room::{Actor, Command};
use crate::net::Reference;

/// An answer that comes at once feels as if nobody were there.
const PAUSE: Duration = Duration::from_millis(400);
const HINT_TIME: Duration = Duration::from_millis(500);

pub(super) struct AiSeat {
    _ticket: Ticket,
    /// Its place in the shares of whoever is first in the room. A game that has stalled holds
    /// none, since a page stays in all the games that its player has walked away from.
    place: Option<AiPlace>,
    /// The `seq` that it is thinking about, and the task that delivers the answer.
    thinking: Option<(u64, AbortOnDropHandle<()>)>,
}

impl AiSeat {
    pub(super) fn new(pool: &Pool) -> Self {
        Self {
            _ticket: pool.count_game(),
            place: None,
            thinking: None,
        }
    }

    pub(super) fn holds_a_share(&self) -> bool {
        self.place.is_some()
    }
}

impl Host {
    /// Has the AI think about the position in front of it, and about no other.
    pub(super) fn prompt_ai(&mut self) {
        let (Some(ai), Some((seat, level))) = (&mut self.ai, self.room.ai()) else {
            return;
        };
        let is_moving = self.room.game().history().is_empty() || self.room.turn() == Some(seat);
        if self.room.stalls_at().is_some_and(|at| at <= Instant::now()) {
            ai.place = None;
        } else if ai.place.is_none()
            && is_moving
            && let Some((peer, _)) = self.audience.everyone().next()
        {
            ai.place = Some(self.games.limits.count_ai_game(peer));
        }
        let seq = self.room.seq();
        if self.room.turn() != Some(seat) || self.room.is_paused() {
            ai.thinking = None;
            return;
        }
        if ai.thinking.as_ref().is_some_and(|(about, _)| *about == seq) {
            return;
        }
        let (asked, affordable) = (
            Instant::now(),
            self.room.time_for_move().unwrap_or(Duration::MAX),
        );
        let (games, id, game) = (
            self.games.clone(),
            self.id.clone(),
            self.room.game().clone(),
        );
        let task = tokio::spawn(async move {
            // A low level stops after so many positions, and may spend its pause in the queue.
            let time = level.thinking_time().max(PAUSE).min(affordable);
            let action = games.ai.choose_move(game, level, asked + time).await;
            tokio::time::sleep_until((asked + PAUSE.min(affordable)).into()).await;
            let command = action.map_or(Command::Resign, |action| Command::Act {
                action,
                after: Some(seq),
            });
            let arrived = Instant::now();
            games.post(&id, Input::Ai { command, arrived });
        });
        ai.thinking = Some((seq, AbortOnDropHandle::new(task)));
    }

    pub(super) async fn receive_from_ai(&mut self, command: &Command, arrived: Instant) {
        let Err(refusal) = self.act_for_ai(command, arrived).await else {
            return;
        };
        // The position has changed under it, or the room is paused and will ask again.
        if !matches!(
            refusal.code,
            ErrorCode::Stale | ErrorCode::GameOver | ErrorCode::Unavailable
        ) {
            tracing::error!(parent: &span(&self.id), %refusal, ?command, "the AI made an illegal move, and resigns");
            let _ = self.act_for_ai(&Command::Resign, arrived).await;
        }
    }

    /// The AI agrees to everything but a draw.
    pub(super) async fn let_ai_answer(&mut self, kind: OfferKind) -> Result<(), Refusal> {
        if self.room.ai().is_none() {
            return Ok(());
        }
        let answer = Command::Answer {
            kind,
            accept: kind != OfferKind::Draw,
        };
        self.act_for_ai(&answer, Instant::now())
            .await
            .inspect_err(|_| self.decline(kind))
    }

    async fn act_for_ai(&mut self, command: &Command, arrived: Instant) -> Result<(), Refusal> {
        self.end_if_overdue(arrived).await?;
        let decision = self.room.decide(Actor::Ai, command, arrived)?;
        self.carry_out(decision).await
    }

    pub(super) fn hint(&self, peer: &Arc<Peer>, reference: Reference) -> Result<(), Refusal> {
        self.room.decide_hint(peer.player)?;
        if !matches!(self.room.game().expects(), Some(Expects::Play { .. })) {
            return Err(Refusal::new(
                ErrorCode::NotAllowed,
                "hints are for placing a stone",
            ));
        }
        self.games.limits.check_hint(peer)?;
        let (games, peer, game) = (self.games.clone(), peer.clone(), self.room.game().clone());
        let (room, seq) = (self.id.clone(), self.room.seq());
        tokio::spawn(async move {
            match games.ai.hint(game, Instant::now() + HINT_TIME).await {
                Some((at, purpose)) => {
                    let hinted = Hinted::builder().room(room).seq(seq).at(at);
                    peer.send(&ServerMessage::Hinted(hinted.purpose(purpose).build()));
                }
                _ => peer.refuse(
                    Refusal::new(ErrorCode::NotAllowed, "there is no stone to suggest")
                        .in_room(room)
                        .answering(reference),
                ),
            }
        });
        Ok(())
    }
}

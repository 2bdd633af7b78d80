//! Replies that the seat not on turn leaves in advance: "if they block there, I play here".

use std::time::Instant;

use serde::{Deserialize, Serialize};
use wuzi_protocol::{ErrorCode, Refusal};
use wuzi_rules::{Action, Move};

use super::decide::refuse;
use super::{Actor, Decision, Event, Room, position_refusal};
use crate::ids::PlayerId;

const MOST_LINES: usize = 20;
const LONGEST_LINE: usize = 40;

/// Each line is a move of the seat on turn, the reply to it, and so on. A game has one plan at
/// most, since a move by hand either uses the opponent's plan or ends it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan(pub(crate) Vec<Vec<Move>>);

impl Room {
    /// The plan, if this player may leave it in the position `after`.
    pub(crate) fn decide_plan(
        &self,
        player: PlayerId,
        lines: Vec<Vec<Move>>,
        after: u64,
    ) -> Result<Plan, Refusal> {
        let seat = self.acting_seat(Actor::Player(player))?;
        self.ensure_playing()?;
        if after != self.seq() {
            return refuse(
                ErrorCode::Stale,
                "the game has moved on since that position",
            );
        }
        if !self.is_slow()
            || self.turn() == Some(seat)
            || self.game().step().is_some()
            || self.ai().is_some()
        {
            let message = "replies can be left in a slow game between people, after its opening, on the opponent's turn";
            return refuse(ErrorCode::NotAllowed, message);
        }
        let is_paired = |line: &Vec<Move>| {
            (2..=LONGEST_LINE).contains(&line.len()) && line.len().is_multiple_of(2)
        };
        if lines.len() > MOST_LINES || !lines.iter().all(is_paired) {
            let message = format!(
                "a plan has up to {MOST_LINES} lines of up to {LONGEST_LINE} moves, each ending in a reply"
            );
            return refuse(ErrorCode::BadMessage, &message);
        }
        for (index, line) in lines.iter().enumerate() {
            let mut game = self.game().clone();
            for &at in line {
                game.apply(&Action::Play(at)).map_err(position_refusal)?;
            }
            let parts_at_a_reply = |other: &Vec<Move>| {
                let parting = line
                    .iter()
                    .zip(other)
                    .position(|(own, theirs)| own != theirs);
                parting.is_some_and(|ply| ply % 2 == 1)
            };
            if lines[..index].iter().any(parts_at_a_reply) {
                return refuse(
                    ErrorCode::NotAllowed,
                    "two lines give different replies to one move",
                );
            }
        }
        Ok(Plan(lines))
    }

    /// These events followed by any reply that the plan has for them, and what is left of the plan.
    pub(crate) fn follow_plan(
        &self,
        plan: &Plan,
        events: &[Event],
        now: Instant,
    ) -> (Vec<Event>, Plan) {
        let mut events = events.to_vec();
        let at = match events[..] {
            [Event::Offered(..) | Event::Declined(_)] => return (events, plan.clone()),
            [
                Event::Acted {
                    action: Action::Play(at),
                    ..
                },
            ] => at,
            _ => return (events, Plan::default()),
        };
        let lines = Vec::from_iter(plan.0.iter().filter(|line| line[0] == at));
        let mut room = self.clone();
        if let Some(line) = lines.first()
            && room.apply(&events[0], now).is_ok()
            && let Some(seat) = room.turn()
            && let Ok(Decision::Record(reply)) = room.act(seat, &Action::Play(line[1]), None, now)
        {
            events.extend(reply);
            let rest = lines.iter().map(|line| line[2..].to_vec());
            return (events, Plan(rest.filter(|line| !line.is_empty()).collect()));
        }
        (events, Plan::default())
    }
}

//! Enters finished games in their tournaments.

use wuzi_protocol::{EntrantState, TournamentStatus};
use wuzi_rules::{Reason, Seat};

use super::table::{self, Board, Remark};
use crate::db::{Db, Result, Sql, params};
use crate::game::finished::{self, Consumer};
use crate::game::room::Room;
use crate::ids::TournamentId;

/// Few enough that no move waits long for them.
const GAMES_PER_WRITE: u32 = 16;
/// A draw with fewer stones than this was agreed, not played.
const EARLY_DRAW: usize = 10;

struct Outcome {
    tournament: TournamentId,
    /// Neither scores in a game that was aborted, because both stayed away or left.
    scores: [u8; 2],
    remark: Remark,
    /// By seat, who lost without having moved, and not by resigning.
    no_shows: [bool; 2],
}

pub(super) async fn enter_all(db: &Db) -> Result<()> {
    loop {
        let read = db.read(|sql| {
            let pending = Consumer::Tournaments
                .pending(sql, GAMES_PER_WRITE)?
                .into_iter();
            Ok(Vec::from_iter(pending.map(|(game, room)| {
                (game, room.as_ref().and_then(outcome))
            })))
        });
        let games = read.await?;
        let count = games.len();
        if count > 0 {
            let locks = games
                .iter()
                .filter_map(|(_, outcome)| Some(table::lock(outcome.as_ref()?.tournament)));
            let entered = db.write(Vec::from_iter(locks), move |sql| {
                for (game, outcome) in &games {
                    if Consumer::Tournaments.take(sql, *game)?
                        && let Some(outcome) = outcome
                    {
                        enter(sql, *game, outcome)?;
                    }
                }
                Ok(())
            });
            entered.await?;
        }
        if count < GAMES_PER_WRITE as usize {
            return Ok(());
        }
    }
}

fn outcome(room: &Room) -> Option<Outcome> {
    let ending = room.ending()?;
    let scores = room.summary(ending).half_points.unwrap_or_default();
    let is_early_draw = scores == [1, 1] && room.game().moves().len() < EARLY_DRAW;
    let stayed_away = |seat: Seat| {
        scores[seat.index()] == 0 && !room.has_acted(seat) && ending.reason != Reason::Resign
    };
    Some(Outcome {
        tournament: room.terms().fixture?.tournament,
        scores,
        remark: if is_early_draw {
            Remark::EarlyDraw
        } else {
            Remark::None
        },
        no_shows: Seat::BOTH.map(stayed_away),
    })
}

/// It does not count if the organiser has scored the board, or the tournament has ended first.
fn enter(sql: &mut dyn Sql, game: i64, outcome: &Outcome) -> Result<()> {
    let (id, room) = (outcome.tournament, finished::room_of(sql, game)?);
    let select = "SELECT round, first_entrant, second_entrant FROM boards WHERE room = ?1 AND first_score IS NULL";
    let board: Option<(u32, u32, u32)> = sql.first(select, params![room.as_ref()])?;
    let header =
        table::header(sql, id)?.filter(|header| header.state.status() == TournamentStatus::Playing);
    let Some(((round, first, second), mut header)) = board.zip(header) else {
        return Ok(());
    };
    let (scores, remark) = (Some(outcome.scores), outcome.remark);
    table::set_scores(
        sql,
        id,
        &Board {
            round,
            first,
            second: Some(second),
            room,
            scores,
            remark,
        },
    )?;
    for (number, is_no_show) in [first, second].into_iter().zip(outcome.no_shows) {
        if is_no_show {
            table::set_state(sql, id, number, EntrantState::Out)?;
        }
    }
    let running = "SELECT round FROM boards WHERE tournament = ?1 AND first_score IS NULL LIMIT 1";
    if sql.first::<u32>(running, params![id])?.is_none() {
        header.wake(sql.now());
    }
    table::store(sql, &header)
}

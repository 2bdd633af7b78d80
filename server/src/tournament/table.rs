//! The tables of tournaments. Whoever writes holds the tournament's [`lock`].

use std::collections::HashMap;

use wuzi_protocol::{EntrantState, RoomId, TournamentStatus, TournamentSummary};

use super::header::Header;
use super::sheet::{self, Index, Pair, Sheet};
use crate::account::{Kind, Label};
use crate::db::{DbError, Lock, Result, Sql, Value, params, stored_as_words};
use crate::ids::{PlayerId, TournamentId};

const HEADER: &str = "SELECT id, organiser, version, due_at, state FROM tournaments";

/// A whole tournament.
pub(super) struct Event {
    pub(super) header: Header,
    pub(super) entrants: Vec<Entrant>,
    pub(super) boards: Vec<Board>,
}

pub(super) struct Entrant {
    pub(super) number: u32,
    pub(super) player: PlayerId,
    pub(super) label: Label,
    pub(super) is_bot: bool,
    pub(super) rating: Option<i32>,
    pub(super) state: EntrantState,
    pub(super) is_late: bool,
}

#[derive(Clone)]
pub(super) struct Board {
    pub(super) round: u32,
    /// The entrants' numbers, by seat.
    pub(super) first: u32,
    pub(super) second: Option<u32>,
    pub(super) room: Option<RoomId>,
    /// In half points.
    pub(super) scores: Option<[u8; 2]>,
    pub(super) remark: Remark,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Remark {
    None,
    EarlyDraw,
    Corrected,
}

pub(super) fn lock(id: TournamentId) -> Lock {
    Lock::named(format!("tournament {id}"))
}

impl Event {
    /// The header is read first, so the rest is at least as new as its version.
    pub(super) fn load(sql: &mut dyn Sql, id: TournamentId) -> Result<Option<Self>> {
        let Some(header) = header(sql, id)? else {
            return Ok(None);
        };
        // Before the entrants, so that each board's are among them.
        let boards = boards(sql, id, "")?;
        Ok(Some(Self {
            header,
            entrants: entrants(sql, id)?,
            boards,
        }))
    }

    pub(super) fn indices(&self) -> HashMap<u32, Index> {
        let numbers = self.entrants.iter().map(|entrant| entrant.number);
        numbers.zip(0..).collect()
    }

    pub(super) fn sheet(&self) -> Sheet {
        let indices = self.indices();
        let player = |entrant: &Entrant| sheet::Player {
            rating: entrant.rating.unwrap_or(0),
            is_in: entrant.state == EntrantState::In,
            is_late: entrant.is_late,
        };
        let board = |board: &Board| sheet::Board {
            pair: Pair(
                indices[&board.first],
                board.second.map(|second| indices[&second]),
            ),
            scores: board.scores,
            is_early_draw: board.remark == Remark::EarlyDraw,
        };
        Sheet {
            system: self.header.state.terms.system,
            players: self.entrants.iter().map(player).collect(),
            boards: self.boards.iter().map(board).collect(),
        }
    }
}

pub(super) fn header(sql: &mut dyn Sql, id: TournamentId) -> Result<Option<Header>> {
    Ok(headers(sql, "WHERE id = ?1", params![id])?.pop())
}

pub(super) fn headers(sql: &mut dyn Sql, condition: &str, values: &[Value]) -> Result<Vec<Header>> {
    let header = |(id, organiser, version, due_at, state): (_, _, _, _, String)| {
        let state = serde_json::from_str(&state)
            .map_err(|_| DbError::Malformed("a tournament cannot be read"))?;
        Ok(Header {
            id,
            organiser,
            version,
            due_at,
            state,
        })
    };
    sql.all(&format!("{HEADER} {condition}"), values)?
        .into_iter()
        .map(header)
        .collect()
}

/// Every change to a tournament ends with this, which raises its version.
pub(super) fn store(sql: &mut dyn Sql, header: &Header) -> Result<()> {
    let state =
        serde_json::to_string(&header.state).map_err(|error| DbError::Failed(error.to_string()))?;
    let upsert = "INSERT INTO tournaments AS known (id, organiser, public, ended, made_at, due_at, version, state)
                  VALUES (?1, ?2, ?3, ?4, ?5, ?6, 1, ?7) ON CONFLICT (id)
                  DO UPDATE SET ended = ?4, due_at = ?6, version = known.version + 1, state = ?7";
    let (is_public, has_ended) = (
        !header.state.terms.private,
        header.state.status() == TournamentStatus::Ended,
    );
    let values = params![
        header.id,
        header.organiser,
        is_public,
        has_ended,
        sql.now(),
        header.due_at,
        state
    ];
    sql.execute(upsert, values).map(drop)
}

pub(super) fn summary(header: &Header, players: u32) -> TournamentSummary {
    let summary = TournamentSummary::builder()
        .id(header.id.to_string())
        .terms(header.state.terms.clone());
    summary
        .status(header.state.status())
        .round(header.state.round)
        .players(players)
        .build()
}

pub(super) fn summaries(
    sql: &mut dyn Sql,
    condition: &str,
    values: &[Value],
) -> Result<Vec<TournamentSummary>> {
    let headers = headers(sql, condition, values)?;
    headers
        .iter()
        .map(|header| Ok(summary(header, count_entrants(sql, header.id)?)))
        .collect()
}

pub(super) fn count_entrants(sql: &mut dyn Sql, id: TournamentId) -> Result<u32> {
    sql.one(
        "SELECT count(*) FROM entrants WHERE tournament = ?1 AND state != 'barred'",
        params![id],
    )
}

/// Someone who is banned or has closed their account counts as having left.
pub(super) fn entrants(sql: &mut dyn Sql, id: TournamentId) -> Result<Vec<Entrant>> {
    let select = "SELECT number, player, kind, name, bot, rating, late,
                  CASE WHEN state = 'in' AND (banned = 1 OR kind = 'closed') THEN 'out' ELSE state END
                  FROM entrants JOIN players ON players.id = player WHERE tournament = ?1 AND state != 'barred' ORDER BY number";
    let entrant = |(number, player, kind, name, is_bot, rating, is_late, state): (
        _,
        _,
        Kind,
        _,
        _,
        _,
        _,
        _,
    )| Entrant {
        number,
        player,
        label: Label { kind, name },
        is_bot,
        rating,
        state,
        is_late,
    };
    Ok(Vec::from_iter(
        sql.all(select, params![id])?.into_iter().map(entrant),
    ))
}

pub(super) fn set_state(
    sql: &mut dyn Sql,
    id: TournamentId,
    number: u32,
    state: EntrantState,
) -> Result<()> {
    let update = "UPDATE entrants SET state = ?3 WHERE tournament = ?1 AND number = ?2 AND state IN ('in', 'out')";
    sql.execute(update, params![id, number, state]).map(drop)
}

/// `condition` starts with `AND`.
pub(super) fn boards(sql: &mut dyn Sql, id: TournamentId, condition: &str) -> Result<Vec<Board>> {
    let select = format!(
        "SELECT round, first_entrant, second_entrant, room, first_score, second_score, remark FROM boards
         WHERE tournament = ?1 {condition} ORDER BY round, first_entrant"
    );
    let board = |(round, first, second, room, one, other, remark): (
        _,
        _,
        _,
        _,
        Option<u8>,
        Option<u8>,
        _,
    )| Board {
        round,
        first,
        second,
        room,
        scores: one.zip(other).map(Into::into),
        remark,
    };
    Ok(Vec::from_iter(
        sql.all(&select, params![id])?.into_iter().map(board),
    ))
}

/// In few statements, since games wait while the writer works.
pub(super) fn insert_boards(sql: &mut dyn Sql, id: TournamentId, boards: &[Board]) -> Result<()> {
    const COLUMNS: usize = 8;
    for some in boards.chunks(100) {
        let mut values = params![id].to_vec();
        let mut rows = Vec::new();
        for Board {
            round,
            first,
            second,
            room,
            scores,
            remark,
        } in some
        {
            let places = (1..=COLUMNS).map(|column| format!(", ?{}", values.len() + column));
            rows.push(format!("(?1{})", String::from_iter(places)));
            let [one, other] = [0, 1].map(|seat| scores.map(|scores| scores[seat]));
            values.extend_from_slice(params![
                *round,
                *first,
                *second,
                room.as_ref(),
                room.is_some(),
                one,
                other,
                *remark
            ]);
        }
        let insert = format!(
            "INSERT INTO boards (tournament, round, first_entrant, second_entrant, room, unopened, first_score, second_score, remark)
             VALUES {}",
            rows.join(", ")
        );
        sql.execute(&insert, &values)?;
    }
    Ok(())
}

pub(super) fn set_scores(sql: &mut dyn Sql, id: TournamentId, board: &Board) -> Result<()> {
    let update = "UPDATE boards SET first_score = ?4, second_score = ?5, remark = ?6, unopened = 0
                  WHERE tournament = ?1 AND round = ?2 AND first_entrant = ?3";
    let [one, other] = board.scores.unwrap_or_default();
    sql.execute(
        update,
        params![id, board.round, board.first, one, other, board.remark],
    )
    .map(drop)
}

stored_as_words!(EntrantState { In => "in", Out => "out", Removed => "removed" });
stored_as_words!(Remark { None => "", EarlyDraw => "early", Corrected => "corrected" });

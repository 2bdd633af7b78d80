//! What players and organisers do to a tournament. Each may be asked twice, to the same effect.

use wuzi_protocol::{
    Correction, EntrantState, ErrorCode, Refusal, RoomId, System, TournamentEnd, TournamentStatus,
};

use super::header::Header;
use super::limits::{ANNOUNCEMENT_LENGTH, most_players};
use super::sheet::WIN;
use super::table::{self, Remark};
use crate::account::{Identity, players, ratings};
use crate::db::{DbError, Sql, params};
use crate::game::finished;
use crate::ids::PlayerId;

pub(crate) enum Change {
    Join,
    Leave,
    Start,
    Pause(bool),
    End,
    Remove(u32),
    Correct(Correction),
    Announce(String),
}

/// A change is refused before it writes anything.
pub(super) enum Failure {
    Refused(Refusal),
    Db(DbError),
}

impl From<DbError> for Failure {
    fn from(error: DbError) -> Self {
        Self::Db(error)
    }
}

type Result<T = ()> = std::result::Result<T, Failure>;

/// A running game, and the player who is to lose it.
pub(super) type Forfeit = (RoomId, PlayerId);

pub(super) fn may_manage(
    sql: &mut dyn Sql,
    header: &Header,
    player: PlayerId,
) -> crate::db::Result<bool> {
    Ok(header.organiser == Some(player) || players::is_moderator(sql, player)?)
}

pub(super) fn apply(
    sql: &mut dyn Sql,
    mut header: Header,
    asker: &Identity,
    change: &Change,
) -> Result<Option<Forfeit>> {
    let is_own_affair = matches!(change, Change::Join | Change::Leave);
    ensure(
        is_own_affair || may_manage(sql, &header, asker.id)?,
        "only its organiser can do that",
    )?;
    let outlasts_it = matches!(
        change,
        Change::Correct(_) | Change::Announce(_) | Change::End | Change::Leave
    );
    ensure(
        outlasts_it || header.state.end.is_none(),
        "the tournament has ended",
    )?;
    let mut forfeit = None;
    match change {
        Change::Join => join(sql, &mut header, asker)?,
        Change::Leave => leave(sql, &header, asker.id)?,
        Change::Start if header.state.started_at.is_some() => {}
        Change::Start => {
            let players = table::count_entrants(sql, header.id)?;
            ensure(players >= 2, "it takes two players to start")?;
            header.start(players as usize, sql.now());
        }
        &Change::Pause(is_paused) => {
            ensure(
                header.state.started_at.is_some(),
                "the tournament has not started",
            )?;
            header.state.is_paused = is_paused;
        }
        Change::End => {
            header.end(header.state.end.unwrap_or(TournamentEnd::Stopped));
            let never_opened =
                "UPDATE boards SET room = NULL WHERE tournament = ?1 AND unopened = 1
                                AND NOT EXISTS (SELECT 1 FROM rooms WHERE id = boards.room)
                                AND NOT EXISTS (SELECT 1 FROM games WHERE id = boards.room)";
            sql.execute(never_opened, params![header.id])?;
            let open_no_more =
                "UPDATE boards SET unopened = 0 WHERE tournament = ?1 AND unopened = 1";
            sql.execute(open_no_more, params![header.id])?;
        }
        &Change::Remove(number) => forfeit = remove(sql, &header, number)?,
        Change::Correct(correction) => correct(sql, &header, correction)?,
        Change::Announce(text) => {
            ensure(
                !asker.is_muted(sql.now()),
                "you are barred from chat, and so from announcing",
            )?;
            if text.chars().count() > ANNOUNCEMENT_LENGTH || text.contains('\0') {
                return refuse(
                    ErrorCode::BadMessage,
                    format!("an announcement has at most {ANNOUNCEMENT_LENGTH} characters"),
                );
            }
            header.state.announcement = text.trim().to_owned();
        }
    }
    header.wake(sql.now());
    table::store(sql, &header)?;
    Ok(forfeit)
}

fn join(sql: &mut dyn Sql, header: &mut Header, player: &Identity) -> Result {
    let (id, state, terms) = (header.id, &header.state, &header.state.terms);
    if let Some((number, was)) = entry_of(sql, header, player.id)? {
        ensure(
            was != EntrantState::Removed,
            "the organiser has removed you",
        )?;
        return Ok(table::set_state(sql, id, number, EntrantState::In)?);
    }
    if terms.accounts_only && !player.is_account() {
        return refuse(ErrorCode::AccountNeeded, "this tournament is for accounts");
    }
    ensure(terms.bots || !player.bot, "this tournament takes no bots")?;
    ensure(state.takes_newcomers(), "it is too late to join")?;
    ensure(
        table::count_entrants(sql, id)? < most_players(terms.system),
        "the tournament is full",
    )?;
    let rating = player
        .is_account()
        .then(|| ratings::find(sql, player.id, terms.settings.rule));
    let rating = rating.transpose()?.map(|rating| rating.shown().value);
    let is_late = terms.system == System::Swiss && state.started_at.is_some();
    let insert = "INSERT INTO entrants (tournament, number, player, rating, state, late)
                  VALUES (?1, ?2, ?3, ?4, 'in', ?5)";
    header.state.entries += 1;
    sql.execute(
        insert,
        params![id, header.state.entries, player.id, rating, is_late],
    )?;
    Ok(())
}

/// Before the start it leaves no trace. Afterwards a running game goes on.
fn leave(sql: &mut dyn Sql, header: &Header, player: PlayerId) -> Result {
    match (entry_of(sql, header, player)?, header.state.status()) {
        (Some((number, EntrantState::In)), TournamentStatus::Waiting) => {
            sql.execute(
                "DELETE FROM entrants WHERE tournament = ?1 AND number = ?2",
                params![header.id, number],
            )?;
        }
        (Some((number, _)), TournamentStatus::Playing) => {
            table::set_state(sql, header.id, number, EntrantState::Out)?
        }
        _ => {}
    }
    Ok(())
}

/// Their opponent wins at once, whatever becomes of the room.
fn remove(sql: &mut dyn Sql, header: &Header, number: u32) -> Result<Option<Forfeit>> {
    let select = "SELECT player FROM entrants WHERE tournament = ?1 AND number = ?2";
    let Some(player) = sql.first(select, params![header.id, number])? else {
        return refuse(ErrorCode::NotFound, "no player has that number");
    };
    if header.state.started_at.is_none() {
        let update = "UPDATE entrants SET state = 'barred' WHERE tournament = ?1 AND number = ?2";
        sql.execute(update, params![header.id, number])?;
    }
    table::set_state(sql, header.id, number, EntrantState::Removed)?;
    let mut running = table::boards(sql, header.id, "AND first_score IS NULL")?.into_iter();
    let Some(mut board) =
        running.find(|board| board.first == number || board.second == Some(number))
    else {
        return Ok(None);
    };
    board.scores = Some(if board.first == number {
        [0, WIN]
    } else {
        [WIN, 0]
    });
    table::set_scores(sql, header.id, &board)?;
    Ok(board.room.map(|room| (room, player)))
}

/// It changes the standings, and no rating.
fn correct(
    sql: &mut dyn Sql,
    header: &Header,
    Correction {
        round,
        number,
        scores,
        ..
    }: &Correction,
) -> Result {
    let possible = [[WIN, 0], [0, WIN], [1, 1], [0, 0]];
    let Some(scores) = possible
        .into_iter()
        .find(|halves| halves.map(|half| f64::from(half) / 2.0) == *scores)
    else {
        return refuse(
            ErrorCode::BadMessage,
            "the scores are 1 and 0, 0 and 1, 0.5 each, or 0 each",
        );
    };
    let condition =
        format!("AND round = {round} AND first_entrant = {number} AND second_entrant IS NOT NULL");
    let Some(mut board) = table::boards(sql, header.id, &condition)?.pop() else {
        return refuse(ErrorCode::NotFound, "there is no such game");
    };
    let has_ended = board
        .room
        .as_ref()
        .map(|room| finished::has_ended(sql, room))
        .transpose()?;
    ensure(
        board.scores.is_some() || header.state.end.is_some() || has_ended == Some(true),
        "that game is still being played",
    )?;
    if board.scores != Some(scores) {
        (board.scores, board.remark) = (Some(scores), Remark::Corrected);
        table::set_scores(sql, header.id, &board)?;
    }
    Ok(())
}

fn entry_of(
    sql: &mut dyn Sql,
    header: &Header,
    player: PlayerId,
) -> Result<Option<(u32, EntrantState)>> {
    let select = "SELECT number, replace(state, 'barred', 'removed') FROM entrants WHERE player = ?1 AND tournament = ?2";
    Ok(sql.first(select, params![player, header.id])?)
}

fn ensure(holds: bool, why_not: &str) -> Result {
    if holds {
        Ok(())
    } else {
        refuse(ErrorCode::NotAllowed, why_not)
    }
}

fn refuse<T>(code: ErrorCode, message: impl Into<String>) -> Result<T> {
    Err(Failure::Refused(Refusal::new(code, message)))
}

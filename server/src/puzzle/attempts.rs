//! What a player has done with each puzzle. The first attempt is a Glicko-2 game between the two.

use wuzi_protocol::PuzzleAttempt;

use super::catalogue::Entry;
use super::standing::{Day, Standing};
use crate::account::{Rating, players};
use crate::db::{Result, Sql, params};
use crate::ids::PlayerId;
use crate::time::Timestamp;

/// How far off a starting rating may be.
const FIRST_DEVIATION: f64 = 150.0;
const COLUMNS: &str = "puzzle, tried_at, solved, finished, rating_change";

/// What has just happened in a puzzle.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Event {
    Solved,
    /// Straight after a mistake or help.
    SolvedAided,
    /// By a mistake, or by asking for help.
    Failed,
}

/// What the choice of the next puzzle must know of an earlier one.
pub(super) struct Seen {
    pub(super) puzzle: String,
    pub(super) comes_back: bool,
    pub(super) at: Timestamp,
    pub(super) tried_at: Timestamp,
}

/// Doing this again changes no rating, so a request may be repeated.
pub(super) fn record(
    sql: &mut dyn Sql,
    player: PlayerId,
    entry: &Entry,
    event: Event,
    utc_offset: i16,
) -> Result<Option<PuzzleAttempt>> {
    // The account may have been deleted while its move was judged.
    if !players::is_present(sql, player)? {
        return Ok(None);
    }
    let (mut standing, now) = (Standing::load(sql, player)?, sql.now());
    let (id, is_finished, is_clean) = (&*entry.id, event != Event::Failed, event == Event::Solved);
    let was_done = find(sql, player, id)?.is_some_and(|first| first.solved);
    // A puzzle that was solved at once does not come back, whatever is tried in it afterwards.
    let update = "UPDATE puzzle_attempts SET seen_at = ?3, comes_back = (1 - solved) * ?4,
                  finished = CASE WHEN finished = 1 THEN 1 ELSE ?5 END WHERE player = ?1 AND puzzle = ?2";
    if sql.execute(update, params![player, id, now, !is_clean, is_finished])? == 0 {
        let is_rated = entry.room.is_none();
        let change = is_rated.then(|| rate(sql, &mut standing, entry, is_clean));
        let insert = "INSERT INTO puzzle_attempts
                      (player, puzzle, tried_at, seen_at, solved, finished, comes_back, rating_change)
                      VALUES (?1, ?2, ?3, ?3, ?4, ?5, ?6, ?7)";
        let change = change.transpose()?;
        sql.execute(
            insert,
            params![player, id, now, is_clean, is_finished, !is_clean, change],
        )?;
    }
    if is_finished && !was_done {
        standing.solve_on(Day::of(now, utc_offset));
    }
    standing.store(sql, player)?;
    find(sql, player, id)
}

/// Tells by how much the solver's rating changed.
fn rate(sql: &mut dyn Sql, standing: &mut Standing, entry: &Entry, is_solved: bool) -> Result<i32> {
    let (before, puzzle) = (standing.rating, rating_of(sql, entry)?);
    let half_points = 2 * u8::from(is_solved);
    standing.rating = before.after(&[(puzzle, half_points)]);
    let after = puzzle.after(&[(before, 2 - half_points)]);
    let upsert =
        "INSERT INTO puzzle_ratings (puzzle, rating, deviation, volatility) VALUES (?1, ?2, ?3, ?4)
                  ON CONFLICT (puzzle) DO UPDATE SET rating = ?2, deviation = ?3, volatility = ?4";
    sql.execute(
        upsert,
        params![&*entry.id, after.value, after.deviation, after.volatility],
    )?;
    Ok(standing.rating.shown().value - before.shown().value)
}

pub(super) fn rating_of(sql: &mut dyn Sql, entry: &Entry) -> Result<Rating> {
    let select = "SELECT rating, deviation, volatility FROM puzzle_ratings WHERE puzzle = ?1";
    let fresh = Rating::default();
    let first = (
        entry.puzzle.rating.into(),
        FIRST_DEVIATION,
        fresh.volatility,
    );
    let (value, deviation, volatility) = sql.first(select, params![&*entry.id])?.unwrap_or(first);
    Ok(Rating {
        value,
        deviation,
        volatility,
        ..fresh
    })
}

pub(super) fn find(
    sql: &mut dyn Sql,
    player: PlayerId,
    puzzle: &str,
) -> Result<Option<PuzzleAttempt>> {
    let select = format!("SELECT {COLUMNS} FROM puzzle_attempts WHERE player = ?1 AND puzzle = ?2");
    Ok(sql.first(&select, params![player, puzzle])?.map(attempt))
}

pub(super) fn all(sql: &mut dyn Sql, player: PlayerId) -> Result<Vec<PuzzleAttempt>> {
    let select =
        format!("SELECT {COLUMNS} FROM puzzle_attempts WHERE player = ?1 ORDER BY tried_at");
    Ok(Vec::from_iter(
        sql.all(&select, params![player])?.into_iter().map(attempt),
    ))
}

/// The one that was seen longest ago first.
pub(super) fn seen(sql: &mut dyn Sql, player: PlayerId) -> Result<Vec<Seen>> {
    let select =
        "SELECT puzzle, comes_back, seen_at, tried_at FROM puzzle_attempts WHERE player = ?1
                  ORDER BY seen_at, puzzle";
    let seen = |(puzzle, comes_back, at, tried_at)| Seen {
        puzzle,
        comes_back,
        at,
        tried_at,
    };
    Ok(Vec::from_iter(
        sql.all(select, params![player])?.into_iter().map(seen),
    ))
}

/// How many were tried, were solved at once, and are to come back.
pub(super) fn totals(sql: &mut dyn Sql, player: PlayerId) -> Result<(u32, u32, u32)> {
    let select = "SELECT count(*), count(nullif(solved, 0)), count(nullif(comes_back, 0))
                  FROM puzzle_attempts WHERE player = ?1";
    sql.one(select, params![player])
}

fn attempt(
    (puzzle, at, solved, finished, change): (String, i64, bool, bool, Option<i32>),
) -> PuzzleAttempt {
    let attempt = PuzzleAttempt::builder()
        .puzzle(puzzle)
        .at(at)
        .solved(solved);
    attempt.finished(finished).maybe_change(change).build()
}

//! The queue by which features learn of finished games, without fail and exactly once.
//!
//! The write that ends a game adds a row for each consumer, which that consumer deletes in the
//! write that deals with it. A cursor would skip games, since a later one can commit first.

use wuzi_protocol::RoomId;
use wuzi_rules::record::Record;
use wuzi_rules::{Colour, Game, Seat};

use super::room::{Policy, Room, Summary};
use crate::account::players;
use crate::db::{Result, Sql, params};
use crate::ids::PlayerId;

#[derive(Clone, Copy)]
pub(crate) enum Consumer {
    Explorer,
    Tournaments,
}

impl Consumer {
    fn name(self) -> &'static str {
        match self {
            Self::Explorer => "explorer",
            Self::Tournaments => "tournaments",
        }
    }

    /// The oldest games that await it, by number; None for one whose log is damaged.
    pub(crate) fn pending(self, sql: &mut dyn Sql, most: u32) -> Result<Vec<(i64, Option<Room>)>> {
        let select = "SELECT game, (SELECT log FROM games WHERE number = game) FROM finished_games
                      WHERE consumer = ?1 ORDER BY game LIMIT ?2";
        let rows: Vec<(i64, Option<Vec<u8>>)> = sql.all(select, params![self.name(), most])?;
        let replayed =
            |(number, log): (_, Option<Vec<u8>>)| (number, log.as_deref().and_then(replay));
        Ok(rows.into_iter().map(replayed).collect())
    }

    /// False if the game has been dealt with already.
    pub(crate) fn take(self, sql: &mut dyn Sql, game: i64) -> Result<bool> {
        let delete = "DELETE FROM finished_games WHERE consumer = ?1 AND game = ?2";
        Ok(sql.execute(delete, params![self.name(), game])? > 0)
    }
}

pub(super) fn enqueue(sql: &mut dyn Sql, game: i64, summary: &Summary) -> Result<()> {
    let insert = "INSERT INTO finished_games (consumer, game) VALUES (?1, ?2)";
    let add = |consumer: Consumer| {
        sql.execute(insert, params![consumer.name(), game])
            .map(drop)
    };
    let tournaments = summary.is_in_tournament.then_some(Consumer::Tournaments);
    [Consumer::Explorer]
        .into_iter()
        .chain(tournaments)
        .try_for_each(add)
}

pub(crate) fn room_of(sql: &mut dyn Sql, game: i64) -> Result<Option<RoomId>> {
    sql.first("SELECT id FROM games WHERE number = ?1", params![game])
}

pub(crate) fn has_ended(sql: &mut dyn Sql, room: &RoomId) -> Result<bool> {
    sql.one("SELECT count(*) FROM games WHERE id = ?1", params![room])
}

/// None while the room's game runs.
pub(crate) fn record_in(sql: &mut dyn Sql, room: &RoomId) -> Result<Option<Record>> {
    let number = sql.first("SELECT number FROM games WHERE id = ?1", params![room])?;
    let found = number.map(|number| record_of(sql, number)).transpose()?;
    Ok(found.flatten().map(|(_, record)| record))
}

/// The game with this number, under its players' present names.
pub(crate) fn record_of(sql: &mut dyn Sql, game: i64) -> Result<Option<(RoomId, Record)>> {
    let row: Option<(RoomId, Vec<u8>)> =
        sql.first("SELECT id, log FROM games WHERE number = ?1", params![game])?;
    let Some((id, room)) = row.and_then(|(id, log)| Some((id, replay(&log)?))) else {
        return Ok(None);
    };
    Ok(Some((
        id,
        room.record(&players::labels(sql, room.named_players())?),
    )))
}

/// A finished game, as one of its players had it.
pub(crate) struct OwnGame {
    pub(crate) number: i64,
    pub(crate) room: RoomId,
    pub(crate) game: Game,
    pub(crate) colour: Colour,
}

/// The player's newest games with a number above `after`, of those that were played from the empty
/// board to a result. The newest comes first.
pub(crate) fn latest_of(
    sql: &mut dyn Sql,
    player: PlayerId,
    after: i64,
    most: u32,
) -> Result<Vec<OwnGame>> {
    let select = "SELECT game, id, seat, log FROM results JOIN games ON number = game
                  WHERE player = ?1 AND game > ?2 AND half_points IS NOT NULL AND from_position = 0
                  ORDER BY game DESC LIMIT ?3";
    let own = |(number, room, seat, log): (_, _, u8, Vec<u8>)| {
        let game = replay(&log)?.game().clone();
        let colour = game.colour_of(*Seat::BOTH.get(usize::from(seat))?);
        Some(OwnGame {
            number,
            room,
            game,
            colour,
        })
    };
    let rows = sql.all(select, params![player, after, most])?;
    Ok(Vec::from_iter(rows.into_iter().filter_map(own)))
}

fn replay(log: &[u8]) -> Option<Room> {
    Room::replay(log, Policy::default()).ok()
}

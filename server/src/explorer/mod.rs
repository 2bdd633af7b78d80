//! What was played from a position, in the site's games and in the operator's collections.

pub(crate) mod collections;
mod index;
mod position;

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;
use wuzi_protocol::{ErrorCode, Explored, ExploredGame, ExploredMove, Refusal, RoomId};
use wuzi_rules::record::Record;
use wuzi_rules::{Game, Seat};

use self::index::{Entry, SITE};
use self::position::Canonical;
use crate::account::Labels;
use crate::cluster::Cluster;
use crate::db::{self, Db, Lock, Sql};
use crate::game::finished::{self, Consumer};
use crate::game::room::Room;

/// How long the indexer rests when no game awaits it.
const IDLE_PAUSE: Duration = Duration::from_secs(2);
/// Few enough, and seldom enough, that no move notices. It makes about 150 games a second.
const GAMES_PER_WRITE: u32 = 4;
const WRITE_PAUSE: Duration = Duration::from_millis(25);
const GAMES_SHOWN: usize = 8;
const INDEXER: &str = "explorer";

pub(crate) struct Explorer {
    db: Db,
    cluster: Arc<Cluster>,
}

impl Explorer {
    pub(crate) fn new(db: Db, cluster: Arc<Cluster>) -> Arc<Self> {
        Arc::new(Self { db, cluster })
    }

    /// Adds the site's games to the index as they end. One node does it for all.
    pub(crate) async fn run(&self) {
        loop {
            let has_more = self.cluster.is_responsible_for(INDEXER)
                && matches!(self.index_some().await, Ok(true));
            sleep(if has_more { WRITE_PAUSE } else { IDLE_PAUSE }).await;
        }
    }

    /// `collection` is None for the site's own games.
    pub(crate) async fn explore(
        &self,
        game: Game,
        collection: Option<String>,
    ) -> Result<Explored, Refusal> {
        let read = self.db.read(move |sql| {
            let listed = collections::list(sql)?;
            let named = |name: String| {
                listed
                    .iter()
                    .find(|known| known.name == name)
                    .map(|known| known.id)
            };
            let Some(source) = collection.map_or(Some(SITE), named) else {
                return Ok(None);
            };
            let (moves, games) = look_up(sql, source, &game)?;
            let names = listed.into_iter().map(|known| known.name).collect();
            Ok(Some(
                Explored::builder()
                    .moves(moves)
                    .games(games)
                    .collections(names)
                    .build(),
            ))
        });
        read.await?
            .ok_or_else(|| Refusal::new(ErrorCode::NotFound, "there is no such collection"))
    }

    /// Tells whether more games may be waiting.
    async fn index_some(&self) -> db::Result<bool> {
        let read = self.db.read(|sql| {
            let pending = Consumer::Explorer
                .pending(sql, GAMES_PER_WRITE)?
                .into_iter();
            let entries =
                pending.map(|(number, room)| (number, room.and_then(|room| entry(number, &room))));
            Ok(Vec::from_iter(entries))
        });
        let entries = read.await?;
        if entries.is_empty() {
            return Ok(false);
        }
        let has_more = entries.len() == GAMES_PER_WRITE as usize;
        let written = self.db.write([Lock::named(INDEXER)], move |sql| {
            for (number, entry) in &entries {
                if Consumer::Explorer.take(sql, *number)?
                    && let Some(entry) = entry
                {
                    entry.add_to(sql, SITE)?;
                }
            }
            Ok(has_more)
        });
        written.await
    }
}

/// None unless two players played it from the empty board to a result.
fn entry(number: i64, room: &Room) -> Option<Entry> {
    let is_real = room.ai().is_none() && !room.is_one_screen() && room.game().setup().is_none();
    // An account's games are in its public history. A private game of guests is only counted.
    let has_an_account = Seat::BOTH.into_iter().any(|seat| {
        room.occupant(seat)
            .is_some_and(|own| own.rating().is_some())
    });
    let shown_as = (room.terms().listed || has_an_account).then_some(number);
    Entry::new(&is_real.then(|| room.record(&Labels::new()))?, shown_as)
}

fn look_up(
    sql: &mut dyn Sql,
    source: i64,
    game: &Game,
) -> db::Result<(Vec<ExploredMove>, Vec<ExploredGame>)> {
    let position = Canonical::of(game);
    let rows = index::moves_from(sql, source, &position)?;
    let mut numbers = Vec::from_iter(rows.iter().flat_map(|row| row.latest).flatten());
    numbers.sort_unstable_by(|one, other| other.cmp(one));
    let mut games = Vec::new();
    for number in numbers.into_iter().take(GAMES_SHOWN) {
        let found = match source {
            SITE => finished::record_of(sql, number)?.map(|(room, record)| (Some(room), record)),
            _ => collections::game(sql, source, number)?.map(|record| (None, record)),
        };
        games.extend(found.and_then(|(room, record)| explored_game(room, record, &position)));
    }
    Ok((rows.into_iter().map(|row| row.summary).collect(), games))
}

fn explored_game(
    room: Option<RoomId>,
    record: Record,
    position: &Canonical,
) -> Option<ExploredGame> {
    let game = ExploredGame::builder()
        .moves(position.align(record.variant, &record.moves)?)
        .maybe_room(room)
        .maybe_black(record.black)
        .maybe_white(record.white)
        .maybe_date(record.date)
        .maybe_winner(record.result.and_then(|result| result.winner));
    Some(game.build())
}

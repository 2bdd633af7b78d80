//! The table that counts, for each position and move, how the games ended.

use std::cmp::Reverse;

use wuzi_protocol::ExploredMove;
use wuzi_rules::record::Record;
use wuzi_rules::{Colour, Reason};

use super::position::Canonical;
use crate::db::{Result, Sql, Value, params};

/// The `source` of the site's own games. Each collection has its id.
pub(super) const SITE: i64 = 0;
/// Beyond this hardly two games are alike.
const INDEXED_MOVES: usize = 20;

/// One game's share of the index.
pub(super) struct Entry {
    /// Each position, and the move from it.
    steps: Vec<(i64, i64)>,
    /// The outer None is for an unknown result, and the inner for a draw.
    winner: Option<Option<Colour>>,
    /// The game's number, if it may be shown.
    shown_as: Option<i64>,
}

impl Entry {
    /// None for a game that was called off, or that has no moves from the empty board.
    pub(super) fn new(record: &Record, shown_as: Option<i64>) -> Option<Self> {
        let is_aborted = record
            .result
            .is_some_and(|result| result.reason == Some(Reason::Aborted));
        let is_set_up = record
            .tree
            .as_ref()
            .is_some_and(|tree| tree.start().is_some());
        let (mut position, mut steps) = (Canonical::empty(record.variant), Vec::new());
        for (&at, colour) in record
            .moves
            .iter()
            .zip(Colour::ALL.into_iter().cycle())
            .take(INDEXED_MOVES)
        {
            steps.extend(
                at.point()
                    .map(|point| (position.key(), position.encode(point))),
            );
            position.play(at, colour);
        }
        let winner = record.result.map(|result| result.winner);
        (!is_aborted && !is_set_up && !steps.is_empty()).then_some(Self {
            steps,
            winner,
            shown_as,
        })
    }

    /// In one statement, since each takes a round trip.
    pub(super) fn add_to(&self, sql: &mut dyn Sql, source: i64) -> Result<()> {
        let [black, white, draw] = [Some(Colour::Black), Some(Colour::White), None]
            .map(|winner| self.winner == Some(winner));
        let mut values = params![source, black, white, draw, self.shown_as].to_vec();
        let mut rows = Vec::new();
        for &(position, point) in &self.steps {
            values.extend([position, point].map(Value::from));
            rows.push(format!(
                "(?1, ?{}, ?{}, 1, ?2, ?3, ?4, ?5)",
                values.len() - 1,
                values.len()
            ));
        }
        let upsert = format!(
            "INSERT INTO explorer_moves AS known (source, position, point, games, black, white, draws, latest)
             VALUES {}
             ON CONFLICT (source, position, point) DO UPDATE SET games = known.games + 1,
                 black = known.black + excluded.black, white = known.white + excluded.white,
                 draws = known.draws + excluded.draws, latest = coalesce(excluded.latest, known.latest),
                 previous = CASE WHEN excluded.latest IS NULL THEN known.previous ELSE known.latest END",
            rows.join(", ")
        );
        sql.execute(&upsert, &values).map(drop)
    }
}

pub(super) struct Row {
    pub(super) summary: ExploredMove,
    /// The numbers of some of its games.
    pub(super) latest: [Option<i64>; 2],
}

/// The most played first.
pub(super) fn moves_from(sql: &mut dyn Sql, source: i64, position: &Canonical) -> Result<Vec<Row>> {
    let select = "SELECT point, games, black, white, draws, latest, previous FROM explorer_moves
                  WHERE source = ?1 AND position = ?2 ORDER BY point";
    let row = |(point, games, black, white, draws, latest, previous)| {
        let summary = ExploredMove::builder()
            .at(position.decode(point)?)
            .games(games);
        Some(Row {
            summary: summary.black(black).white(white).draws(draws).build(),
            latest: [latest, previous],
        })
    };
    let mut rows = Vec::from_iter(
        sql.all(select, params![source, position.key()])?
            .into_iter()
            .filter_map(row),
    );
    rows.sort_by_key(|row| Reverse(row.summary.games));
    Ok(rows)
}

/// Removes about so many rows of a source, and tells whether there were any.
pub(super) fn remove_some(sql: &mut dyn Sql, source: i64, rows: u32) -> Result<bool> {
    let delete = "DELETE FROM explorer_moves WHERE source = ?1 AND position IN
                  (SELECT position FROM explorer_moves WHERE source = ?1 ORDER BY position LIMIT ?2)";
    Ok(sql.execute(delete, params![source, rows])? > 0)
}

//! Open seeks. They meet in this one table whatever node they came to, and a seek leaves it in
//! the commit that opens its room, so that none is ever paired twice.

use wuzi_protocol::{Settings, TimeControl};

use super::mail::{self, Letter};
use super::sql::FromRow;
use super::{NodeId, Result, Sql, StoreError, Value, params};
use crate::player::PlayerId;

/// Grows with time, so the lowest is the oldest.
pub(crate) type SeekId = i64;

/// How many candidates a seeker considers on each side of its own rating.
const NEIGHBOURS: i64 = 16;
/// The shortest clock, in seconds, to which a seek for any clock is drawn.
const UNHURRIED: u32 = 180;
const COLUMNS: &str =
    "id, player, node, connection, settings, rating, bot, accepts_bots, first_moves, since,
    flexible_game IS NOT NULL";
const UNBLOCKED: &str = "player <> ?1
    AND NOT EXISTS (SELECT 1 FROM blocks WHERE blocks.player = ?1 AND blocked = seeks.player)
    AND NOT EXISTS (SELECT 1 FROM blocks WHERE blocks.player = seeks.player AND blocked = ?1)";
const WILLING: &str = "bot <= ?2 AND accepts_bots >= ?3";

/// One connection, anywhere on the site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Origin {
    pub(crate) node: NodeId,
    pub(crate) connection: i64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Seeker {
    pub(crate) player: PlayerId,
    pub(crate) origin: Origin,
    pub(crate) settings: Settings,
    /// Whether it would also play at another seeker's clock. Never in a rated game.
    pub(crate) any_clock: bool,
    /// Zero for everyone in a casual game, where ratings play no part.
    pub(crate) rating: i32,
    pub(crate) is_bot: bool,
    pub(crate) accepts_bots: bool,
    /// How many more of the player's recent games they began than not.
    pub(crate) first_moves: i32,
    pub(crate) since: i64,
}

impl Seeker {
    /// Whether a seeker for any clock may be drawn to this one's.
    pub(crate) fn offers_its_clock(&self) -> bool {
        let is_unhurried = |clock: TimeControl| clock.initial >= UNHURRIED;
        !self.settings.rated && self.settings.clock.is_none_or(is_unhurried)
    }

    /// The settings but for the clock.
    fn game(&self) -> Settings {
        let mut settings = self.settings;
        settings.clock = None;
        settings
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Seek {
    pub(crate) id: SeekId,
    pub(crate) seeker: Seeker,
}

pub(crate) fn insert(sql: &mut dyn Sql, seeker: &Seeker) -> Result<SeekId> {
    let Seeker {
        player,
        origin,
        settings,
        any_clock,
        rating,
        is_bot,
        accepts_bots,
        first_moves,
        since,
    } = *seeker;
    let offered_game = seeker.offers_its_clock().then(|| seeker.game());
    let flexible_game = any_clock.then(|| seeker.game());
    sql.one(
        "INSERT INTO seeks (player, node, connection, settings, rating, bot, accepts_bots, first_moves, since,
                            offered_game, flexible_game)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) RETURNING id",
        params![
            player,
            origin.node,
            origin.connection,
            settings,
            rating,
            is_bot,
            accepts_bots,
            first_moves,
            since,
            offered_game,
            flexible_game,
        ],
    )
}

pub(crate) fn find(sql: &mut dyn Sql, id: SeekId) -> Result<Option<Seek>> {
    sql.first(
        &format!("SELECT {COLUMNS} FROM seeks WHERE id = ?1"),
        params![id],
    )
}

/// The seeks with equal settings and the nearest ratings whose players and this one are willing
/// to meet. It reads only a few, however many wait.
pub(crate) fn candidates(sql: &mut dyn Sql, seeker: &Seeker) -> Result<Vec<Seek>> {
    let above = "rating >= ?5 ORDER BY rating, id";
    let below = "rating < ?5 ORDER BY rating DESC, id DESC";
    let mut seeks = Vec::new();
    for side in [above, below]
        .into_iter()
        .take(if seeker.settings.rated { 2 } else { 1 })
    {
        seeks.extend(sql.all::<Seek>(
            &format!("SELECT {COLUMNS} FROM seeks WHERE settings = ?4 AND {WILLING} AND {UNBLOCKED} AND {side} LIMIT ?6"),
            params![seeker.player, seeker.accepts_bots, seeker.is_bot, seeker.settings, seeker.rating, NEIGHBOURS],
        )?);
    }
    Ok(seeks)
}

/// Like [`candidates`], for the seeks that differ in a clock which one of the two would accept.
pub(crate) fn candidates_at_other_clocks(sql: &mut dyn Sql, seeker: &Seeker) -> Result<Vec<Seek>> {
    let mut seeks = Vec::new();
    for (applies, game) in [
        (seeker.any_clock, "offered_game"),
        (seeker.offers_its_clock(), "flexible_game"),
    ] {
        if applies {
            seeks.extend(sql.all::<Seek>(
                &format!("SELECT {COLUMNS} FROM seeks WHERE {game} = ?4 AND {WILLING} AND {UNBLOCKED} ORDER BY id LIMIT ?5"),
                params![seeker.player, seeker.accepts_bots, seeker.is_bot, seeker.game(), NEIGHBOURS],
            )?);
        }
    }
    Ok(seeks)
}

/// Whether the player of this seek and `seeker` are willing to meet.
pub(crate) fn suits(sql: &mut dyn Sql, id: SeekId, seeker: &Seeker) -> Result<bool> {
    let select = format!("SELECT id FROM seeks WHERE id = ?4 AND {WILLING} AND {UNBLOCKED}");
    Ok(sql
        .first::<SeekId>(
            &select,
            params![seeker.player, seeker.accepts_bots, seeker.is_bot, id],
        )?
        .is_some())
}

/// Ends the player's seek, and tells its connection unless that is among those who `know`.
pub(crate) fn end(sql: &mut dyn Sql, player: PlayerId, know: &[Origin]) -> Result<()> {
    match sql.first(
        "DELETE FROM seeks WHERE player = ?1 RETURNING node, connection",
        params![player],
    )? {
        Some((node, connection)) if !know.contains(&Origin { node, connection }) => mail::send(
            sql,
            node,
            &Letter::SeekEnded {
                player: player.into(),
                connection,
            },
        ),
        _ => Ok(()),
    }
}

pub(crate) fn remove(sql: &mut dyn Sql, id: SeekId) -> Result<()> {
    sql.execute("DELETE FROM seeks WHERE id = ?1", params![id])
        .map(drop)
}

pub(crate) fn oldest(sql: &mut dyn Sql, count: u32) -> Result<Vec<Seek>> {
    sql.all(
        &format!("SELECT {COLUMNS} FROM seeks ORDER BY id LIMIT ?1"),
        params![count],
    )
}

pub(crate) fn count(sql: &mut dyn Sql) -> Result<u32> {
    sql.one("SELECT count(*) FROM seeks", params![])
}

/// Equal settings give equal text. Seeks do not outlive their node, so it need not last.
impl From<Settings> for Value {
    fn from(settings: Settings) -> Self {
        serde_json::to_string(&settings).unwrap_or_default().into()
    }
}

impl FromRow for Seek {
    fn from_row(row: Vec<Value>) -> Result<Self> {
        let (
            id,
            player,
            node,
            connection,
            settings,
            rating,
            is_bot,
            accepts_bots,
            first_moves,
            since,
            any_clock,
        ): (_, _, _, _, String, _, _, _, _, _, _) = FromRow::from_row(row)?;
        let settings = serde_json::from_str(&settings)
            .map_err(|_| StoreError::Malformed("a seek cannot be read"))?;
        let origin = Origin { node, connection };
        Ok(Self {
            id,
            seeker: Seeker {
                player,
                origin,
                settings,
                any_clock,
                rating,
                is_bot,
                accepts_bots,
                first_moves,
                since,
            },
        })
    }
}

//! Saved studies, and the explorer of openings.

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wuzi_rules::{Colour, Move, Point};

use crate::RoomId;

/// A study that an account has saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct SavedStudy {
    /// Whoever knows it can read the study.
    pub id: String,
    /// Its owner's name for it.
    pub title: String,
    /// When it was last saved, in milliseconds since 1970.
    pub saved_at: i64,
    /// Raised by each saving.
    pub version: u32,
    /// Whether the asker owns it.
    pub own: bool,
    /// The text of a game file in Wuzi's JSON. A list leaves it out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record: Option<String>,
}

/// The answer to `GET /api/studies`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct SavedStudies {
    /// The last saved first.
    pub studies: Vec<SavedStudy>,
}

/// What was played from a position: the answer to `POST /api/explorer`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Explored {
    /// The most played first. Of moves that are symmetric, one stands for all.
    pub moves: Vec<ExploredMove>,
    /// Some of the latest games.
    pub games: Vec<ExploredGame>,
    /// The operator's collections, any of which can be asked for in place of the site's games.
    pub collections: Vec<String>,
}

/// A move, and how the games with it ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct ExploredMove {
    /// The move.
    pub at: Point,
    /// All of them, with those whose result is not known.
    pub games: u32,
    /// Those that black won.
    pub black: u32,
    /// Those that white won.
    pub white: u32,
    /// Those that were drawn.
    pub draws: u32,
}

/// A game that passed through the position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct ExploredGame {
    /// Its room, if it was played here.
    pub room: Option<RoomId>,
    /// Black's name.
    pub black: Option<String>,
    /// White's name.
    pub white: Option<String>,
    /// As YYYY-MM-DD.
    pub date: Option<String>,
    /// Null for a draw, and if it is not known.
    pub winner: Option<Colour>,
    /// The whole game, turned or mirrored to match the position.
    pub moves: Vec<Move>,
}

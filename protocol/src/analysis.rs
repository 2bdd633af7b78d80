//! Studying a game: imported records, judged positions, hints and reviews.

use std::collections::BTreeMap;

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wuzi_rules::{Colour, Foul, Move, Point};

use crate::{NoWin, Reason, RoomId, Settings};

/// A position, as the moves that lead to it. The body of `POST /api/position`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Line {
    /// Only the rule and the size count.
    #[serde(default)]
    pub settings: Settings,
    /// Black has the first, and the colours alternate.
    pub moves: Vec<Move>,
}

/// The server's judgement of a position: the answer to `POST /api/position`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Position {
    /// The colour of the next stone.
    pub to_place: Colour,
    /// The points that Renju forbids that stone, and why.
    pub fouls: BTreeMap<Point, Foul>,
    /// Whether `pass` is a legal move.
    pub can_pass: bool,
    /// Present if the last stone made a row of five or more that does not win.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub no_win: Option<NoWin>,
    /// Null while the game can go on.
    pub verdict: Option<Verdict>,
}

/// How a game outside any room ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Verdict {
    /// Null for a draw.
    pub winner: Option<Colour>,
    /// Null if a record does not say.
    pub reason: Option<Reason>,
    /// Every stone of the winning line, in order; else empty.
    pub line: Vec<Point>,
}

/// The games of a file: the answer to `POST /api/records`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Imported {
    /// The first 500 games.
    pub games: Vec<ImportedGame>,
    /// How many the file holds.
    pub total: u32,
}

/// One game of a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct ImportedGame {
    /// The game itself.
    #[serde(flatten)]
    pub line: Line,
    /// Black's name.
    pub black: Option<String>,
    /// White's name.
    pub white: Option<String>,
    /// The day of the game, as YYYY-MM-DD.
    pub date: Option<String>,
    /// Null for an unfinished game.
    pub verdict: Option<Verdict>,
}

/// A good move for the asker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Hinted {
    /// The room.
    pub room: RoomId,
    /// The `seq` of the position that the hint is for.
    pub seq: u64,
    /// The move.
    pub at: Point,
}

/// Asks for a review of either a finished room or any line of moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct ReviewRequest {
    /// A room whose game has ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomId>,
    /// A game from elsewhere.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<Line>,
}

/// How far a review has come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct ReviewProgress {
    /// Positions judged.
    pub done: u32,
    /// Positions in the game.
    pub total: u32,
}

/// What the AI thinks of a game. A `ply` is an index into the game's moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Reviewed {
    /// The room that was reviewed, if it was one.
    pub room: Option<RoomId>,
    /// Black's chance, 0 to 1, on the empty board and after each move.
    pub chances: Vec<f32>,
    /// The move that lost the game.
    pub decisive: Option<Mistake>,
    /// Forced wins that were not taken.
    pub missed_wins: Vec<MissedWin>,
}

/// A move that should have been another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Mistake {
    /// The move.
    pub ply: u32,
    /// What the AI would have played.
    pub better: Point,
}

/// A forced win that a player let go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct MissedWin {
    /// The move that was played instead.
    pub ply: u32,
    /// The win, with both sides' stones, up to the five.
    pub line: Vec<Point>,
}

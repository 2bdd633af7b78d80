//! Studying a game: imported records, judged positions, hints and reviews.

use std::collections::BTreeMap;

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wuzi_rules::record::{Node, Swap, Warning};
use wuzi_rules::{Colour, Foul, Move, Point, Setup};

use crate::{NoWin, Reason, RoomId, Settings};

/// A position, as the moves that lead to it. The body of `POST /api/position`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Line {
    /// Only the rule and the size count.
    #[serde(default)]
    pub settings: Settings,
    /// The colours alternate: from black, or from the side that `setup` names.
    pub moves: Vec<Move>,
    /// The stones that were there before the first move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub setup: Option<Setup>,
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
    /// The most urgent row of the side that is not to move, if it has a four or an open three.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub threat: Option<Row>,
    /// The same of the side to move, where there is a `threat`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_row: Option<Row>,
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
    /// The first 500 games, or fewer if their trees are huge.
    pub games: Vec<ImportedGame>,
    /// How many sound games the file holds.
    pub total: u32,
    /// The first 20 games that cannot be read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub skipped: Vec<SkippedGame>,
    /// How many such games there are.
    #[serde(default)]
    #[builder(default)]
    pub skipped_total: u32,
}

/// A game of a file that cannot be read. All numbers count from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct SkippedGame {
    /// Its place in the file.
    pub game: u32,
    /// The line at fault.
    pub line: Option<u32>,
    /// The move at fault.
    pub move_number: Option<u32>,
    /// The cause, in one word.
    pub kind: wuzi_rules::record::ReadErrorKind,
    /// The place and the cause, in English.
    pub message: String,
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
    /// The game with its variations, comments, labels and set-ups, depth first; absent if it has
    /// none of these.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tree: Option<Vec<Node>>,
    /// What each move took, as far as that is known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub times_ms: Vec<u32>,
    /// The opening's chances to swap.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub swaps: Vec<Swap>,
    /// The fifth moves that were offered.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub fifths: Vec<Point>,
    /// What was skipped or guessed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub warnings: Vec<Warning>,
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
    /// What it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub purpose: Option<crate::Purpose>,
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
    /// Who won that game, if not on the board. No move of theirs is then called decisive.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub winner: Option<Colour>,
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
    /// The opponent's row, which the move left standing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overlooked: Option<Row>,
    /// The forced win that the move allowed, with both sides' stones, up to the five.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refutation: Option<Vec<Point>>,
}

/// Stones that threaten to win.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Row {
    /// How soon.
    pub kind: RowKind,
    /// The three or four stones.
    pub stones: Vec<Point>,
}

/// What a row is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RowKind {
    /// One more stone makes five.
    Four,
    /// One more stone makes a four that cannot be blocked.
    OpenThree,
    /// One from a later release. The server never sends this word.
    #[serde(other)]
    #[schemars(skip)]
    #[ts(skip)]
    Unknown,
}

/// A forced win that a player let go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct MissedWin {
    /// The move that was played instead.
    pub ply: u32,
    /// The win, with both sides' stones, up to the five.
    pub line: Vec<Point>,
    /// The player's own row that would have won, if the win is that plain.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub row: Option<Row>,
}

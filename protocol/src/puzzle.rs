//! Puzzles, a solver's progress, and the ladder of the AI's levels.

use std::collections::BTreeMap;

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wuzi_rules::{Foul, Point};

use crate::{Diagram, RoomId, SeatRating};

/// The answer to `GET /api/puzzles/ID`, `/daily` and `/next`. It never holds the solution.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Puzzle {
    /// It stays the same in every release.
    pub id: String,
    /// The solver is the side to move.
    pub position: Diagram,
    /// The stone that was played last.
    pub last: Option<Point>,
    /// The points that Renju forbids the solver.
    pub fouls: BTreeMap<Point, Foul>,
    /// What is asked.
    pub goal: Goal,
    /// The most moves that the solver may take.
    pub most_moves: u8,
    /// On the scale of solvers' ratings.
    pub rating: i32,
    /// How the caller's first attempt went, if there was one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attempt: Option<PuzzleAttempt>,
    /// The caller's own game, if it is a win that they missed there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomId>,
}

/// What a puzzle asks of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Goal {
    /// Win with a four at every move.
    Vcf,
    /// Win with a threat at every move.
    Vct,
    /// Find the one move after which the opponent has no win by fours.
    Defend,
    /// One from a later release. The server never sends this word.
    #[serde(other)]
    #[schemars(skip)]
    #[ts(skip)]
    Unknown,
}

/// A group of puzzles that `GET /api/puzzles/next?theme=` keeps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PuzzleTheme {
    /// Wins by fours.
    Fours,
    /// Wins by threats.
    Threes,
    /// The only defence.
    Defence,
    /// Wins by a four whose block is forbidden to black.
    Trap,
    /// Wins of eight moves or more.
    Long,
    /// Those that the caller failed, and has not solved unaided since.
    Failed,
    /// Wins that the caller missed in their own games.
    Own,
}

/// The body of `POST /api/puzzles/ID/moves`, `/hint` and `/solution`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct PuzzleLine {
    /// The solver's moves, each followed by the reply that the server gave. To be judged, it ends in
    /// the solver's move; to get help, in a reply.
    #[serde(default)]
    pub moves: Vec<Point>,
    /// True straight after a mistake or help. Solving it so leaves it among the failed ones.
    #[serde(default)]
    #[builder(default)]
    pub aided: bool,
    /// Minutes by which the solver's day is ahead of UTC, for the streak.
    #[serde(default)]
    #[builder(default)]
    pub utc_offset: i16,
}

/// The answer to `POST /api/puzzles/ID/moves`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct PuzzleRuling {
    /// What the move leads to.
    pub verdict: PuzzleVerdict,
    /// With `go_on`, the defender's move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reply: Option<Point>,
    /// The points that Renju then forbids the side to move.
    pub fouls: BTreeMap<Point, Foul>,
    /// The five that ends the line or its refutation; else empty.
    pub five: Vec<Point>,
    /// With `failed`, why.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mistake: Option<PuzzleMistake>,
    /// Once it is solved or failed, how the caller's first attempt went.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attempt: Option<PuzzleAttempt>,
}

/// What a solver's move leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PuzzleVerdict {
    /// It was not refuted, and the defender has replied.
    GoOn,
    /// It made five, or a four that black may not block, or it was the defence.
    Solved,
    /// It is proved wrong.
    Failed,
}

/// Why a move in a puzzle is wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct PuzzleMistake {
    /// The cause.
    pub fault: PuzzleFault,
    /// Both sides' stones, from the opponent's reply on. It may be empty.
    pub refutation: Vec<Point>,
    /// How many moves of the line lead to the last position that is known to be won.
    pub sound: u32,
}

/// What is wrong with a move in a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PuzzleFault {
    /// It is no four, or in `vct` no threat.
    NotForcing,
    /// After the defence no such win is left.
    Defended,
    /// The opponent wins by fours.
    Loses,
    /// It cannot win within `most_moves`.
    TooLong,
    /// One from a later release. The server never sends this word.
    #[serde(other)]
    #[schemars(skip)]
    #[ts(skip)]
    Unknown,
}

/// The answer to `POST /api/puzzles/ID/hint` and `/solution`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct PuzzleHelp {
    /// How many moves of the line it goes on from: all, unless no win is known after them.
    pub sound: u32,
    /// For a hint one move; for the solution both sides' stones to the end.
    pub moves: Vec<Point>,
    /// What the first of them does.
    pub purpose: Purpose,
    /// The points that Renju forbids the side to move at the end of a solution.
    pub fouls: BTreeMap<Point, Foul>,
    /// The five in which a solution ends; else empty.
    pub five: Vec<Point>,
    /// How the caller's first attempt went. Help fails it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attempt: Option<PuzzleAttempt>,
}

/// The most pressing thing that a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Purpose {
    /// It wins.
    Five,
    /// It stops the opponent's five.
    BlocksFour,
    /// It makes an open four, or two fours.
    OpenFour,
    /// It makes a four and an open three.
    FourThree,
    /// It makes a four.
    Four,
    /// It answers the opponent's open three.
    BlocksThree,
    /// It makes two open threes.
    DoubleThree,
    /// It makes an open three.
    Three,
    /// It takes a point on which the opponent would threaten.
    Prevents,
    /// None of these.
    Builds,
    /// One from a later release. The server never sends this word.
    #[serde(other)]
    #[schemars(skip)]
    #[ts(skip)]
    Unknown,
}

/// A player's first attempt at a puzzle, which alone is rated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct PuzzleAttempt {
    /// The puzzle's id.
    pub puzzle: String,
    /// When it was decided, in milliseconds since 1970.
    pub at: i64,
    /// With no mistake and no help.
    pub solved: bool,
    /// Whether it has been solved since, if not then.
    pub finished: bool,
    /// What it did to the player's puzzle rating. Null for a puzzle from their own game.
    pub change: Option<i32>,
}

/// The answer to `GET /api/me/puzzles`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct PuzzleProgress {
    /// The puzzle rating.
    pub rating: SeatRating,
    /// Puzzles with a first attempt.
    pub tried: u32,
    /// Those of them that were solved at once.
    pub solved: u32,
    /// Days in a row, up to today or yesterday, on which a puzzle was solved.
    pub streak: u32,
    /// The longest streak so far.
    pub best_streak: u32,
    /// How many puzzles the theme `failed` holds.
    pub failed: u32,
    /// How many untried ones the theme `own` holds.
    pub own: u32,
}

/// All that is kept of a player's puzzles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct PuzzleExport {
    /// The totals.
    pub progress: PuzzleProgress,
    /// Every first attempt, oldest first.
    pub attempts: Vec<PuzzleAttempt>,
    /// The wins that the player missed.
    pub own: Vec<Puzzle>,
}

/// The answer to `GET /api/me/ladder`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Ladder {
    /// The levels of the AI that the caller has beaten from the empty board, lowest first.
    pub beaten: Vec<u8>,
}

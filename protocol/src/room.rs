//! A room's state and its changes, as clients see them.

use std::collections::BTreeMap;
use std::fmt;

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wuzi_rules::{Colour, Expects, Foul, Move, Point, Seat, Step};

use crate::{OpenOffer, Reason, Settings};

/// The opaque name of a room.
#[derive(
    Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, TS,
)]
pub struct RoomId(String);

impl RoomId {
    /// The id as it stands in messages and addresses.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<T: Into<String>> From<T> for RoomId {
    fn from(id: T) -> Self {
        Self(id.into())
    }
}

impl fmt::Display for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The whole state of a room, for one viewer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct RoomView {
    /// The room.
    pub room: RoomId,
    /// Raised by the start, each move, each step of an opening, each takeback and the end.
    pub seq: u64,
    /// The terms of the game.
    pub settings: Settings,
    /// How far the game has come.
    pub status: Status,
    /// The viewer's seat; null for a spectator, 0 for one who holds both.
    pub you: Option<Seat>,
    /// One player holds both seats: two people at one screen.
    pub both: bool,
    /// Who sits where; null for a free seat.
    pub seats: [Option<SeatView>; 2],
    /// Each seat's colour, which an opening rule may swap.
    pub colours: [Colour; 2],
    /// The moves in order. The colours alternate: from black, or from the side that `setup` names.
    pub moves: Vec<Move>,
    /// In a game from a position, the stones that were there before the first move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub setup: Option<crate::Setup>,
    /// Null until the end.
    pub result: Option<GameResult>,
    /// What comes next.
    #[serde(flatten)]
    pub prompt: Prompt,
    /// The fifth moves on offer, while white has yet to keep one.
    pub proposals: Vec<Point>,
    /// Offers that await an answer.
    pub offers: Vec<OpenOffer>,
    /// Who is here.
    #[serde(flatten)]
    pub attendance: Attendance,
    /// Each seat's points over this game and the rematches that led to it; a draw counts half.
    pub score: [f32; 2],
    /// For a challenge that has not been accepted, the name of the only player who may join.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub invited: Option<String>,
    /// The room of the rematch, if there is one. In an unlisted room only its players, and those
    /// who watched its game, are told.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next: Option<RoomId>,
    /// The id of the tournament that the game is part of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tournament: Option<String>,
    /// Present if nobody can lose the game by being away.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub patient: Option<bool>,
    /// Present while the game waits, for up to a day, until both players are here at once. They
    /// may move meanwhile, and no clock runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub postponed: Option<bool>,
    /// Present while the server cannot store moves. No clock and no countdown runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub paused: Option<bool>,
    /// How long a seat may be away on its own turn; absent where the game simply waits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub absence_ms: Option<u64>,
    /// Present while a room waits for its second player, if the lobby will show its game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub listed: Option<bool>,
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// A seat is free.
    Waiting,
    /// The game runs.
    Playing,
    /// The game is over.
    Ended,
}

/// Who sits in a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct SeatView {
    /// Empty for a deleted account.
    pub name: String,
    /// The level of the built-in AI; null for anyone else.
    pub ai: Option<u8>,
    /// The player's id; null for the AI and for a deleted account.
    pub id: Option<String>,
    /// Whether the player is registered, and so has a profile.
    pub account: bool,
    /// Whether an outside program makes the moves.
    pub bot: bool,
    /// An account's rating under this rule when the game began.
    pub rating: Option<SeatRating>,
}

/// A rating as it stands beside a name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct SeatRating {
    /// Rounded to a whole number.
    pub value: i32,
    /// Still too uncertain to trust.
    pub provisional: bool,
}

/// What comes next in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Prompt {
    /// The seat that must act. In an opening it may stay the same.
    pub turn: Option<Seat>,
    /// What that seat must do.
    pub expects: Option<Expects>,
    /// The points that Renju forbids the stone now to be placed.
    pub forbidden: Vec<Point>,
    /// Null in an untimed game.
    pub clocks: Option<Clocks>,
    /// Why each of the forbidden points is forbidden.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub fouls: BTreeMap<Point, Foul>,
    /// The step of the opening, while one runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub step: Option<Step>,
    /// Present if `pass` is a legal move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub can_pass: Option<bool>,
    /// Present until both seats have acted: so long, `abort` calls the game off.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub can_abort: Option<bool>,
    /// Before the clocks start, the time that the seat has to act before the game is aborted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub abort_in_ms: Option<u64>,
    /// In an untimed game, the time that the seat has to act before the other may `claim`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claim_in_ms: Option<u64>,
    /// In Soosyrv-8, the number of fifth moves, from when it is named until one is kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fifths: Option<u8>,
    /// While fifth moves must be proposed, the groups of points that a symmetry of the stones
    /// makes the same move. At most one of each group may be proposed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[builder(default)]
    pub symmetric: Vec<Vec<Point>>,
    /// Present if the last stone made a row of five or more that does not win.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub no_win: Option<NoWin>,
    /// In a slow game, when the turn runs out, in milliseconds since 1970. An outage puts it off.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub due_at: Option<i64>,
    /// The same as of now, for a device whose clock may be wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub due_in_ms: Option<u64>,
}

/// A row of five or more that does not win under the room's rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct NoWin {
    /// Every stone of the row, in order. Six or more are too many; five are blocked at both ends.
    pub line: Vec<Point>,
}

/// Both clocks at the moment of sending.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Clocks {
    /// By seat.
    pub remaining_ms: [u64; 2],
    /// The seat whose time is running out.
    pub running: Option<Seat>,
}

/// A stone was placed, or a player passed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Moved {
    /// The room.
    pub room: RoomId,
    /// The room's `seq` after the move.
    pub seq: u64,
    /// Who moved.
    pub seat: Seat,
    /// The stone's colour, which in an opening need not be the seat's.
    pub colour: Colour,
    /// A point, or `pass`.
    pub at: Move,
    /// What comes next.
    #[serde(flatten)]
    pub prompt: Prompt,
}

/// The game is over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Ended {
    /// The room.
    pub room: RoomId,
    /// The room's last `seq`.
    pub seq: u64,
    /// The stopped clocks; null in an untimed game.
    pub clocks: Option<Clocks>,
    /// Who won, and how.
    #[serde(flatten)]
    pub result: GameResult,
    /// The running score, with this game.
    pub score: [f32; 2],
}

/// Who won, and how.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct GameResult {
    /// Null for a draw or an aborted game.
    pub winner: Option<Seat>,
    /// How the game ended.
    pub reason: Reason,
    /// Every stone of the winning line, in order; else empty.
    pub line: Vec<Point>,
    /// What a rated game did to each seat's rating.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating_changes: Option<[i32; 2]>,
    /// For a challenge that was not accepted, what became of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub called_off: Option<crate::CalledOff>,
}

/// Someone came or went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Presence {
    /// The room.
    pub room: RoomId,
    /// Who is here now.
    #[serde(flatten)]
    pub attendance: Attendance,
}

/// Who is in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Attendance {
    /// By seat; null for a player who is here.
    pub away: [Option<Away>; 2],
    /// Connections that watch without a seat.
    pub spectators: u32,
}

/// A seated player with no connection in the room.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Away {
    /// The soonest that their absence could end the game. It runs down only on their own turn.
    /// Null where the game simply waits, or does not run.
    pub return_in_ms: Option<u64>,
    /// Present if they have not been back since an outage. Their clock stands until they are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cut_off: Option<bool>,
}

/// The room lives on another node. Keep this socket, open `url` as the same player, and `watch`
/// there (or repeat `join`).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Redirect {
    /// The room.
    pub room: RoomId,
    /// A WebSocket URL.
    pub url: String,
}

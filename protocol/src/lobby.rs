//! Finding a game to play or to watch.

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wuzi_rules::{Colour, Move, Seat};

use crate::{RoomId, SeatView, Settings};

/// Looks for an opponent. It replaces the player's earlier seek.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Seek {
    /// The terms of the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settings: Option<Settings>,
    /// Whether the AI may take the seat when nobody comes. By default it may, unless the game
    /// is rated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ai: Option<bool>,
    /// The level of that AI, 1 to 8; by default it follows the player's recent results.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
    /// Seat the AI at once unless a person is already waiting.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub now: Option<bool>,
    /// Whether an outside bot may be the opponent. By default, only for another bot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bots: Option<bool>,
    /// Also meet a seeker whose settings differ in the clock alone, and play at theirs unless it
    /// starts under three minutes. A rated seek ignores it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub any_clock: Option<bool>,
}

/// The seek is open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Seeking {
    /// When the AI sits down; null if it never does.
    pub ai_in_ms: Option<u64>,
    /// For a slow seek that waits, its id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seek: Option<String>,
}

/// Plays against an open seek.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct AcceptSeek {
    /// The seek's id in `lobby`.
    pub seek: String,
}

/// Asks a registered player for a game. It waits for up to a week.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Challenge {
    /// The account's name.
    pub name: String,
    /// The terms of the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settings: Option<Settings>,
    /// The sender's seat; drawn by lot if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    /// Nobody loses by being away, and only a month without a move ends the game. It must be
    /// untimed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub patient: Option<bool>,
    /// Let the lobby show the game, as it does those that come from a seek.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub listed: Option<bool>,
}

/// Someone asks the player for a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Challenged {
    /// The waiting room.
    pub room: RoomId,
    /// Who asks.
    pub from: SeatView,
    /// The terms of the game.
    pub settings: Settings,
    /// Present if nobody can lose the game by being away.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub patient: Option<bool>,
    /// Present if the lobby will show the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub listed: Option<bool>,
}

/// Turns a challenge down.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Decline {
    /// The waiting room.
    pub room: RoomId,
    /// What does not suit.
    pub why: Objection,
}

/// Why a challenge is turned down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Objection {
    /// Not now.
    Busy,
    /// Not under this rule, or on this board.
    Variant,
    /// Not at this pace.
    Clock,
    /// Not rated.
    Rated,
    /// No cause is given, or one of a later release.
    #[serde(other)]
    Other,
}

/// What became of a challenge that was not accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "how", rename_all = "snake_case")]
#[non_exhaustive]
pub enum CalledOff {
    /// By its sender.
    Withdrawn,
    /// By the invited player.
    Declined {
        /// What did not suit them.
        why: Objection,
    },
    /// Nobody answered for a week.
    Lapsed,
    /// One from a later release. The server never sends this word.
    #[serde(other)]
    #[schemars(skip)]
    #[ts(skip)]
    Unknown,
}

/// The challenges that a bot takes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Accepts {
    /// Only this rule.
    pub rule: crate::Rule,
    /// Only this board.
    pub size: crate::Size,
    /// Whether rated ones too.
    pub rated: bool,
}

/// Listed games in play, the best to watch first; at most 100.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct RoomList {
    /// The games.
    pub rooms: Vec<ListedRoom>,
}

/// Enough of a game to draw a small board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct ListedRoom {
    /// The room.
    pub room: RoomId,
    /// The terms of the game.
    pub settings: Settings,
    /// Who plays.
    pub seats: [SeatView; 2],
    /// Each seat's colour.
    pub colours: [Colour; 2],
    /// The moves so far.
    pub moves: Vec<Move>,
    /// Connections that watch without a seat.
    pub spectators: u32,
}

/// The front page, sent at most twice a second and only when it has changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Lobby {
    /// Players with a connection.
    pub online: u32,
    /// Listed games in play.
    pub playing: u32,
    /// The 50 oldest live seeks, and then the 20 newest slow ones.
    pub seeks: Vec<OpenSeek>,
    /// The 12 best games to watch, the best first.
    pub rooms: Vec<ListedRoom>,
}

/// A seek that can be accepted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct OpenSeek {
    /// Names it in `accept_seek`.
    pub seek: String,
    /// Who seeks.
    pub player: SeatView,
    /// The terms of the game.
    pub settings: Settings,
}

//! Games whose players are seldom there together: replies in advance, lists and notifications.

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wuzi_rules::Move;

use crate::{OpenSeek, RoomId, RoomView};

/// The replies that a player of a slow game leaves for the opponent's turn. Only they ever see it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Plan {
    /// The room.
    pub room: RoomId,
    /// Up to 20, each of up to 40 moves: one of the opponent's, the reply to it, and so on. They
    /// replace the earlier ones.
    pub lines: Vec<Vec<Move>>,
    /// The room's `seq` that they start from.
    pub after: u64,
}

/// The answer to `GET /api/me/games`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct OwnGames {
    /// All unfinished games, the most urgent first. Then the last 20 that ended, and the last
    /// week's challenges that were called off.
    pub games: Vec<OwnGame>,
    /// The player's slow seeks.
    pub seeks: Vec<OpenSeek>,
}

/// A game, as one of its players sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct OwnGame {
    /// The room.
    #[serde(flatten)]
    pub view: RoomView,
    /// Whether it waits for the player.
    pub your_turn: bool,
    /// In milliseconds since 1970; null until then.
    pub ended_at: Option<i64>,
}

/// A line of chat that the server keeps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct KeptLine {
    /// The room.
    pub room: RoomId,
    /// In milliseconds since 1970.
    pub said_at: i64,
    /// As it was typed.
    pub text: String,
}

/// The answer to `GET /api/push`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct PushKey {
    /// The site's public VAPID key, in Base64 for URLs.
    pub key: String,
}

/// Where a browser takes notifications, as its `PushSubscription` says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct PushSubscription {
    /// An address at a push service.
    pub endpoint: String,
    /// What messages are encrypted with.
    pub keys: PushKeys,
    /// The tag of one of the page's languages; English by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
}

/// A browser's keys, in Base64 for URLs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct PushKeys {
    /// Its public key.
    pub p256dh: String,
    /// Its secret of 16 bytes.
    pub auth: String,
}

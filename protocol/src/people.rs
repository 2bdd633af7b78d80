//! Finding someone to play.

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{ListedRoom, Player};

/// The answer to `GET /api/players`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct FoundPlayers {
    /// Up to 50 accounts, by name.
    pub players: Vec<FoundPlayer>,
}

/// A player in a list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct FoundPlayer {
    /// Who it is.
    #[serde(flatten)]
    pub player: Player,
    /// Whether they have a connection.
    pub online: bool,
}

/// The answer to `GET /api/me/opponents`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Opponents {
    /// Those of the player's last 200 games against people, the latest first.
    pub opponents: Vec<Opponent>,
}

/// Someone who was played, and how those games went for the asker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Opponent {
    /// Who it is.
    #[serde(flatten)]
    pub found: FoundPlayer,
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
}

/// The answer to `GET /api/games`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct RecentGames {
    /// A few listed games that were played to a result, the latest first.
    pub rooms: Vec<ListedRoom>,
}

/// What a guest wants to be called. A `#` and a number are added, which no account's name has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Nickname {
    /// By the rules for an account's name.
    pub name: String,
}

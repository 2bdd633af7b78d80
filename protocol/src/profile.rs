//! What everyone may know of an account: its ratings, its games and its rank.
//!
//! Times are milliseconds since 1970.

use std::collections::BTreeMap;

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wuzi_rules::{Colour, Move, Rule, Seat};

use crate::{GameResult, Player, RoomId, SeatView, Settings};

/// An account, as anyone sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Profile {
    /// Who it is.
    #[serde(flatten)]
    pub player: Player,
    /// When the player first came, as a guest or to register.
    pub created_at: i64,
    /// Whether the player has a connection.
    pub online: bool,
    /// For every rule; with no games, the rating that everyone starts from.
    pub ratings: BTreeMap<Rule, RuleRating>,
    /// A listed game that the player is at.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub playing: Option<RoomId>,
    /// For a bot that has said so, the challenges that it takes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub accepts: Option<crate::Accepts>,
}

/// A Glicko-2 rating under one rule.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct RuleRating {
    /// Not rounded.
    pub rating: f64,
    /// How uncertain the rating is.
    pub deviation: f64,
    /// The rated games behind it.
    pub games: u32,
    /// Still too uncertain to trust.
    pub provisional: bool,
}

/// A rating after each of the last 200 games that changed it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct RatingGraph {
    /// Oldest first.
    pub points: Vec<RatingPoint>,
}

/// A rating at the end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct RatingPoint {
    /// When the game ended.
    pub at: i64,
    /// Rounded to a whole number.
    pub rating: i32,
    /// What the game did to it.
    pub change: i32,
}

/// Which of a player's games to list, as a query string.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder,
)]
#[non_exhaustive]
pub struct HistoryQuery {
    /// Only games under this rule.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<Rule>,
    /// Only games that went so for the player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// Only games that changed ratings, or only those that did not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rated: Option<bool>,
    /// The `next` of the page before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before: Option<i64>,
}

/// How a game went for one of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// They won.
    Win,
    /// Nobody won.
    Draw,
    /// They lost.
    Loss,
}

/// One page of a player's finished games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct History {
    /// At most 20, newest first.
    pub games: Vec<PastGame>,
    /// The `before` of the next page; null on the last.
    pub next: Option<i64>,
}

/// A finished game, as it concerns one of its players.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct PastGame {
    /// The room.
    pub room: RoomId,
    /// When it ended.
    pub ended_at: i64,
    /// The terms of the game.
    pub settings: Settings,
    /// Who sat where.
    pub seats: [Option<SeatView>; 2],
    /// Each seat's colour.
    pub colours: [Colour; 2],
    /// The moves in order.
    pub moves: Vec<Move>,
    /// In a game from a position, the stones that were there before the first move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub setup: Option<crate::Setup>,
    /// Who won, and how.
    pub result: GameResult,
    /// The player's seat.
    pub seat: Seat,
    /// Null if the game was aborted, or played at one screen.
    pub outcome: Option<Outcome>,
}

/// The best 100 under one rule who have played it within a year.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Leaderboard {
    /// The best first; provisional ratings after all others.
    pub leaders: Vec<Leader>,
}

/// A line of a leaderboard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Leader {
    /// The account's name.
    pub name: String,
    /// Its rating.
    #[serde(flatten)]
    pub rating: RuleRating,
}

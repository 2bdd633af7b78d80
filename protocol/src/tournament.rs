//! Tournaments: Swiss, round robin and arena.

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{RoomId, Settings};

/// The body of `POST /api/tournaments`. In a `Tournament`, every default is filled in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct TournamentTerms {
    /// One line of 1 to 60 characters.
    pub name: String,
    /// How it is paired.
    pub system: System,
    /// Those of every game. With `per_move` it is a slow league.
    #[serde(default)]
    #[builder(default)]
    pub settings: Settings,
    /// Of a Swiss, 1 to 30. By default it suits the number of players at the start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounds: Option<u16>,
    /// How long an arena lasts, 1 to 720; default 60.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub minutes: Option<u16>,
    /// The seconds between rounds, up to a week; default 15.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pause: Option<u32>,
    /// The seconds that each player has for their first move, 1 to 3,600; default 30.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wait: Option<u32>,
    /// In a round robin, everyone meets twice.
    #[serde(default)]
    #[builder(default)]
    pub double: bool,
    /// It is not listed. Its link leads to it, and so does that of any of its games.
    #[serde(default)]
    #[builder(default)]
    pub private: bool,
    /// Only accounts may join, as in every rated one.
    #[serde(default)]
    #[builder(default)]
    pub accounts_only: bool,
    /// Bots may join.
    #[serde(default)]
    #[builder(default)]
    pub bots: bool,
    /// When it starts by itself, in milliseconds since 1970, at most 90 days ahead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub starts_at: Option<i64>,
}

/// How a tournament is paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum System {
    /// In rounds, by nearness of score, with no rematch.
    Swiss,
    /// Everyone meets everyone.
    RoundRobin,
    /// For a fixed time; whoever is free is paired again.
    Arena,
}

/// How far a tournament has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TournamentStatus {
    /// For its start.
    Waiting,
    /// Also between rounds, and while it is paused.
    Playing,
    /// Its results can still be corrected.
    Ended,
}

/// Why a tournament ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TournamentEnd {
    /// Its rounds were played, or its time is up.
    Completed,
    /// No further round is possible without a rematch or a second bye.
    NoPairing,
    /// Fewer than two players are in it.
    TooFew,
    /// It has reached the limit on games.
    TooManyGames,
    /// Its organiser ended it, or did not start it within 90 days.
    Stopped,
    /// One from a later release. The server never sends this word.
    #[serde(other)]
    #[schemars(skip)]
    #[ts(skip)]
    Unknown,
}

/// A tournament in a list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct TournamentSummary {
    /// For its routes, and its page at `/tournament/ID`.
    pub id: String,
    /// What its organiser chose.
    #[serde(flatten)]
    pub terms: TournamentTerms,
    /// How far it has come.
    pub status: TournamentStatus,
    /// The latest round that was paired; 0 before the first. In an arena each pairing is a round.
    pub round: u32,
    /// How many have joined.
    pub players: u32,
}

/// The answer to `GET /api/tournaments`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Tournaments {
    /// The caller's own, as organiser or player, the newest first.
    pub own: Vec<TournamentSummary>,
    /// Public ones that run or are to come, and then the latest that have ended.
    pub public: Vec<TournamentSummary>,
}

/// The answer to `GET /api/tournaments/ID?page=N`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Tournament {
    /// What a list shows of it.
    #[serde(flatten)]
    pub summary: TournamentSummary,
    /// It grows with every change. With `?after=VERSION`, no change gets 204.
    pub version: u64,
    /// The organiser's name; empty once their account is closed.
    pub organiser: String,
    /// Whether the caller is its organiser, or a moderator.
    pub may_manage: bool,
    /// Whether it still takes new players.
    pub open: bool,
    /// Nothing is paired, but running games go on.
    pub paused: bool,
    /// The organiser's latest word, or empty.
    pub announcement: String,
    /// Until it starts, its next round does, or an arena ends.
    pub next_in_ms: Option<u64>,
    /// Why it ended.
    pub end: Option<TournamentEnd>,
    /// 64 places for each page.
    pub standings: Vec<Standing>,
    /// Those of the players on this page, by round.
    pub games: Vec<TournamentGame>,
    /// The caller, if they have joined.
    pub you: Option<Standing>,
    /// The caller's game, while it runs.
    pub your_room: Option<RoomId>,
}

/// A player's place in a tournament.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Standing {
    /// Tells them from the others, in games and in the organiser's requests.
    pub number: u32,
    /// Empty once their account is closed.
    pub name: String,
    /// Whether it is an account's name.
    pub account: bool,
    /// Whether it is a program.
    pub bot: bool,
    /// An account's rating when it joined.
    pub rating: Option<i32>,
    /// Whether they are paired.
    pub state: EntrantState,
    /// From 1. Those whom no tie-break parts share one.
    pub place: u32,
    /// In an arena a win is 2, and 4 after two wins in a row.
    pub points: f64,
    /// The sum of the opponents' points.
    pub buchholz: f64,
    /// Each opponent's points, times the score against them.
    pub berger: f64,
    /// Games won, without byes.
    pub wins: u32,
    /// They joined a Swiss after its start, and got half a point for it.
    pub late: bool,
}

/// Whether a player of a tournament is paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EntrantState {
    /// They are.
    In,
    /// They left or did not show up, and may join again.
    Out,
    /// The organiser removed them.
    Removed,
    /// One from a later release. The server never sends this word.
    #[serde(other)]
    #[schemars(skip)]
    #[ts(skip)]
    Unknown,
}

/// A game or a bye. Its lists go by seat, and those of a bye have one item.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct TournamentGame {
    /// From 1.
    pub round: u32,
    /// Null for a bye, and for a game of a round robin that a player had left.
    pub room: Option<RoomId>,
    /// Their names.
    pub players: Vec<String>,
    /// Their numbers.
    pub numbers: Vec<u32>,
    /// Each 1, 0.5 or 0; null while it runs, or if the tournament ended first.
    pub scores: Option<Vec<f64>>,
    /// The organiser has changed the result.
    pub corrected: bool,
}

/// The answer to `POST /api/tournaments`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct NewTournament {
    /// For its routes, and its page at `/tournament/ID`.
    pub id: String,
}

/// The body of `POST /api/tournaments/ID/remove`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Removal {
    /// The player's.
    pub number: u32,
}

/// The body of `POST /api/tournaments/ID/correct`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Correction {
    /// The game's.
    pub round: u32,
    /// Of the player in the first seat.
    pub number: u32,
    /// By seat: 1 and 0, 0 and 1, 0.5 each, or 0 each.
    pub scores: [f64; 2],
}

/// The body of `POST /api/tournaments/ID/announce`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Announcement {
    /// Up to 500 characters; empty takes the last one down.
    pub text: String,
}

/// A tournament has a game for the player, which they enter by `watch`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Paired {
    /// The tournament's id.
    pub tournament: String,
    /// The game.
    pub room: RoomId,
}

/// What the organiser of a tournament has just announced to its players.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Announced {
    /// The tournament's id.
    pub tournament: String,
    /// The organiser's words.
    pub text: String,
}

//! What moderators see and do.

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Player, RoomId, Secret};

/// The answer to `GET /api/moderation`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct ModerationDesk {
    /// The oldest 50 that are open.
    pub reports: Vec<OpenReport>,
    /// The latest 200 measures, the newest first.
    pub log: Vec<LoggedMeasure>,
}

/// A report that nobody has dismissed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct OpenReport {
    /// By which it is dismissed.
    pub number: i64,
    /// In milliseconds since 1970.
    pub made_at: i64,
    /// Null once that player is gone.
    pub reporter: Option<Player>,
    /// Whom it is about.
    pub reported: Player,
    /// Where it happened.
    pub room: Option<RoomId>,
    /// The reporter's words.
    pub text: String,
    /// What was said in that room, oldest first.
    pub chat: Vec<ReportedLine>,
}

/// A line of chat that a report carries.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct ReportedLine {
    /// The speaker's name.
    pub name: String,
    /// What they said.
    pub text: String,
}

/// What a moderator can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MeasureKind {
    /// Bar a player from chat, for `minutes` or for good.
    Mute,
    /// Let them chat again.
    Unmute,
    /// Bar a player from the site.
    Ban,
    /// Let them back in.
    Unban,
    /// Give an account a new password, and end its sessions.
    ResetPassword,
    /// Make an account with this name.
    AddMember,
    /// Close the report with this number.
    Dismiss,
}

/// The body of `POST /api/moderation`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Measure {
    /// What is done.
    pub kind: MeasureKind,
    /// An account's name or any player's id; for `dismiss`, the report's number.
    pub subject: String,
    /// How long a mute lasts, up to a year.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub minutes: Option<u32>,
}

/// The answer to `POST /api/moderation`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct MeasureTaken {
    /// After `reset_password` and `add_member`. It is never shown again.
    pub password: Option<Secret>,
}

/// A measure in the log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct LoggedMeasure {
    /// In milliseconds since 1970.
    pub at: i64,
    /// The moderator's name; null for the operator.
    pub by: Option<String>,
    /// What was done.
    pub kind: MeasureKind,
    /// To whom; for `dismiss`, whom the report was about. Null once that player is gone.
    pub player: Option<Player>,
    /// How long a mute was to last.
    pub minutes: Option<u32>,
}

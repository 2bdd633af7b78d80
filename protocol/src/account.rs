//! The bodies of the routes by which players look after their own accounts.
//!
//! Times are milliseconds since 1970.

use std::fmt;

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{PastGame, Player, Profile, RoomId, Token};

/// Asks to register, or to log in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Credentials {
    /// 2 to 20 characters of any script.
    pub name: String,
    /// 8 to 256 characters.
    pub password: Secret,
}

/// Asks for a new password in place of a forgotten one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Recovery {
    /// The account's name.
    pub name: String,
    /// Case, spaces and hyphens do not matter.
    pub recovery_code: Secret,
    /// The password from now on.
    pub new_password: Secret,
}

/// Asks for a new password in place of a known one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct PasswordChange {
    /// The password until now.
    pub password: Secret,
    /// The password from now on.
    pub new_password: Secret,
}

/// Confirms a step that a token alone may not take.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Confirmation {
    /// The account's password.
    pub password: Secret,
}

/// The caller is now this account.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct LoggedIn {
    /// The account.
    pub player: Player,
    /// Replaces the caller's earlier token. A browser gets the cookie instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub token: Option<Token>,
    /// Comes with each new password, replaces the earlier code, and is never shown again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recovery_code: Option<Secret>,
}

/// Ends the caller's session and closes its sockets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Logout {
    /// End all the player's sessions, and the bot's token too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub everywhere: Option<bool>,
}

/// What only the player may know of themselves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Me {
    /// A guest or an account.
    pub player: Player,
    /// Whether the operator has barred the player from chat.
    pub muted: bool,
    /// Those whom the player blocks.
    pub blocked: Vec<Player>,
    /// Whether a bot's token has been issued and not revoked.
    pub has_bot_token: bool,
    /// Whether the operator has made the player a moderator.
    #[serde(default)]
    #[builder(default)]
    pub moderator: bool,
}

/// The token with which a program plays as this account. It is never shown again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct BotToken {
    /// For `hello`, or `wuzi bot --token`.
    pub token: Token,
}

/// Tells the operator about a player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Report {
    /// The id of an account or a guest.
    pub player: String,
    /// Where it happened.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomId>,
    /// What happened, in 1 to 2,000 characters.
    pub text: String,
}

/// All that the server keeps about a player, but for the hashes of secrets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Export {
    /// What only the player may know.
    pub me: Me,
    /// What everyone may know.
    pub profile: Profile,
    /// When each session was last used, to the day.
    pub sessions_used_at: Vec<i64>,
    /// The reports that the player has made and the operator has yet to dismiss.
    pub reports: Vec<Report>,
    /// The saved studies, whole.
    #[serde(default)]
    #[builder(default)]
    pub studies: Vec<crate::SavedStudy>,
    /// What the player has said in slow and patient games, as long as it is kept.
    #[serde(default)]
    #[builder(default)]
    pub chat: Vec<crate::KeptLine>,
    /// The slow seeks that wait.
    #[serde(default)]
    #[builder(default)]
    pub seeks: Vec<crate::OpenSeek>,
    /// The addresses to which notifications go.
    #[serde(default)]
    #[builder(default)]
    pub push_endpoints: Vec<String>,
    /// Progress in puzzles, if the player has opened any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub puzzles: Option<crate::PuzzleExport>,
    /// The tournaments that the player has organised or joined.
    #[serde(default)]
    #[builder(default)]
    pub tournaments: Vec<crate::TournamentSummary>,
    /// What moderators have done about the player.
    #[serde(default)]
    #[builder(default)]
    pub measures: Vec<crate::LoggedMeasure>,
    // It stays last, so that the server can send the games as it reads them.
    /// Every finished game, newest first.
    pub games: Vec<PastGame>,
}

/// A password or a recovery code. Its `Debug` form hides it, so it cannot leak into a log.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Secret(String);

impl Secret {
    /// The secret itself.
    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl<T: Into<String>> From<T> for Secret {
    fn from(secret: T) -> Self {
        Self(secret.into())
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

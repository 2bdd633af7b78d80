//! What the server sends.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Analysis, Challenged, ChatLog, Ended, Hinted, Lobby, Moved, Offer, Offered, Plan, Presence,
    Redirect, Refusal, Rematched, ReviewProgress, Reviewed, RoomList, RoomView, Said, Seeking,
    Welcome,
};

/// One text frame from the server. `welcome`, `room`, `moved` and `ended` are confirmations:
/// what they tell is already on disk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ServerMessage {
    /// The answer to `hello`.
    Welcome(Welcome),
    /// The answer to `ping`.
    Pong,
    /// The seek is open.
    Seeking(Seeking),
    /// This connection's seek is over without a game here: another connection of the player
    /// replaced or cancelled it, or took a seat.
    SeekEnded,
    /// The answer to `list`.
    Rooms(RoomList),
    /// The state of the lobby.
    Lobby(Lobby),
    /// Someone asks the player for a game: `join` the room, or `abort` it.
    Challenged(Challenged),
    /// A game of a tournament has begun for the player.
    Paired(crate::Paired),
    /// A word from the organiser of a tournament that the player is in.
    Announced(crate::Announced),
    /// The whole state of a room, which replaces what the client knew.
    Room(Box<RoomView>),
    /// A stone was placed, or a player passed.
    Moved(Moved),
    /// The game is over.
    Ended(Ended),
    /// Someone came or went.
    Presence(Presence),
    /// A player made an offer.
    Offered(Offered),
    /// The offer was turned down.
    Declined(Offer),
    /// The players go on in another room.
    Rematched(Rematched),
    /// A line of chat.
    Said(Said),
    /// The recent chat that the client may read, which replaces what it knew.
    ChatLog(ChatLog),
    /// The player's own replies in advance: after `plan`, and while there are any, after `watch`
    /// and after a reply was played.
    Planned(Plan),
    /// The answer to `hint`.
    Hinted(Hinted),
    /// How far the review has come.
    ReviewProgress(ReviewProgress),
    /// The finished review.
    Reviewed(Reviewed),
    /// What the analysis has found so far.
    Analysis(Analysis),
    /// The room lives on another node.
    Redirect(Redirect),
    /// The client's message was refused; nothing changed.
    Error(Refusal),
    /// A message from a later release. The server never sends this word.
    #[serde(other)]
    #[schemars(skip)]
    #[ts(skip)]
    Unknown,
}

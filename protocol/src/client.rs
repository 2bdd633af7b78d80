//! What a client sends.

use bon::Builder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wuzi_rules::{Choice, Move, Point, Seat};

use crate::{
    AcceptSeek, Analyse, Answer, Challenge, Chat, Decline, Diagram, Hello, Offer, Plan,
    ReviewRequest, RoomId, Seek, Settings,
};

/// One text frame from a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClientMessage {
    /// Always first. Answered by `welcome`.
    Hello(Hello),
    /// Answered by `pong`; for browsers, which cannot see the server's own pings.
    Ping,
    /// Looks for an opponent. Answered by `seeking`, then `room`.
    Seek(Seek),
    /// Ends the sender's seek.
    CancelSeek,
    /// Plays against an open seek of the lobby. Answered by `room`.
    AcceptSeek(AcceptSeek),
    /// Opens an unlisted room. Answered by `room`.
    Create(Create),
    /// Opens a room that only a named player may join. Answered by `room`.
    Challenge(Challenge),
    /// Takes the free seat. Answered by `room` to everyone there.
    Join(InRoom),
    /// Subscribes. Answered by `room`, then every later event.
    Watch(InRoom),
    /// Unsubscribes.
    Unwatch(InRoom),
    /// Says that nobody is looking at this connection's screen. Until its next `watch` or action
    /// there, it does not count as its player being in a room whose players have yet to meet,
    /// and notifications are sent as if it were closed.
    StepAway(InRoom),
    /// Answered by `rooms`.
    List,
    /// Answered by `lobby`, now and whenever it changes.
    WatchLobby,
    /// Stops the `lobby` messages.
    UnwatchLobby,
    /// Places a stone, or passes. Answered by `moved`.
    Play(Play),
    /// Takes an option of an opening. Answered by `room`.
    Choose(Choose),
    /// Offers fifth moves in an opening. Answered by `room`.
    Propose(Propose),
    /// Gives the game up. Answered by `ended`.
    Resign(InRoom),
    /// Calls off a game in which not both seats have acted, or declines a challenge. Answered
    /// by `ended`.
    Abort(InRoom),
    /// Declines a challenge, and says why. Answered by `ended`.
    Decline(Decline),
    /// Leaves replies in advance in a slow game. Answered by `planned`.
    Plan(Plan),
    /// Wins an untimed game whose other seat has sat on its turn too long. Answered by `ended`.
    Claim(InRoom),
    /// Answered by `offered`.
    Offer(Offer),
    /// Accepts or declines the opponent's offer.
    Answer(Answer),
    /// Answered by `said`.
    Chat(Chat),
    /// Asks for a good move in a casual game against the AI. Answered by `hinted`.
    Hint(InRoom),
    /// Answered by `review_progress`, then `reviewed`. A connection's new review ends its old one.
    Review(ReviewRequest),
    /// Answered by `analysis`, again and again until it is `done`.
    Analyse(Analyse),
    /// Ends the analysis that is under way, with a last `analysis`.
    StopAnalysis,
}

impl ClientMessage {
    /// The room that the message is about.
    pub fn room(&self) -> Option<&RoomId> {
        match self {
            Self::Join(InRoom { room })
            | Self::Watch(InRoom { room })
            | Self::Unwatch(InRoom { room })
            | Self::Resign(InRoom { room })
            | Self::Abort(InRoom { room })
            | Self::Claim(InRoom { room })
            | Self::StepAway(InRoom { room })
            | Self::Hint(InRoom { room })
            | Self::Play(Play { room, .. })
            | Self::Choose(Choose { room, .. })
            | Self::Propose(Propose { room, .. })
            | Self::Offer(Offer { room, .. })
            | Self::Answer(Answer { room, .. })
            | Self::Decline(Decline { room, .. })
            | Self::Plan(Plan { room, .. })
            | Self::Chat(Chat { room, .. }) => Some(room),
            Self::Review(request) => request.room.as_ref(),
            // No catch-all, so that a new message cannot be left out.
            Self::Hello(_)
            | Self::Ping
            | Self::Seek(_)
            | Self::CancelSeek
            | Self::AcceptSeek(_)
            | Self::Create(_)
            | Self::Challenge(_)
            | Self::Analyse(_)
            | Self::StopAnalysis
            | Self::List
            | Self::WatchLobby
            | Self::UnwatchLobby => None,
        }
    }
}

/// A message that only names a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct InRoom {
    /// The room.
    pub room: RoomId,
}

impl From<&RoomId> for InRoom {
    fn from(room: &RoomId) -> Self {
        Self { room: room.clone() }
    }
}

/// Opens an unlisted room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Create {
    /// The terms of the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settings: Option<Settings>,
    /// The sender's seat; drawn by lot if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    /// Play the AI at this level, 1 to 8.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ai: Option<u8>,
    /// Both seats are the sender's: two people at one screen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub both: Option<bool>,
    /// Nobody loses by being away, and only a month without a move ends the game. It must be
    /// untimed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub patient: Option<bool>,
    /// A casual game from this position, whose rule and size count. Seat 0 is the side to move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<Diagram>,
    /// Let the lobby show the game, as it does those that come from a seek.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub listed: Option<bool>,
}

/// Places one stone, or passes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Play {
    /// The room.
    pub room: RoomId,
    /// A point, or `pass`.
    pub at: Move,
    /// Play only if this is still the room's `seq`, which makes it safe to send again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<u64>,
}

/// Takes one of the options in `expects`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Choose {
    /// The room.
    pub room: RoomId,
    /// The option.
    pub option: Choice,
}

/// Offers as many fifth moves as `expects` asks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS, Builder)]
#[non_exhaustive]
pub struct Propose {
    /// The room.
    pub room: RoomId,
    /// The moves on offer.
    pub points: Vec<Point>,
}

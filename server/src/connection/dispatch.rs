//! Hands each message of a greeted client to the part of the server that answers it.

use std::sync::Arc;
use std::time::Instant;

use tokio_util::task::AbortOnDropHandle;
use wuzi_protocol::{ClientMessage, ErrorCode, Refusal, RoomList, ServerMessage};
use wuzi_rules::Action;

use super::Peer;
use crate::ai::review;
use crate::app::App;
use crate::host::{Directory, Input, Request};
use crate::lobby::{self, LISTED, SeekGuard};
use crate::room::Command;

pub(super) struct Dispatcher<'a> {
    app: &'a Arc<App>,
    peer: &'a Arc<Peer>,
    seek: Option<SeekGuard>,
    review: Option<AbortOnDropHandle<()>>,
}

impl<'a> Dispatcher<'a> {
    pub(super) fn new(app: &'a Arc<App>, peer: &'a Arc<Peer>) -> Self {
        Self {
            app,
            peer,
            seek: None,
            review: None,
        }
    }

    pub(super) async fn dispatch(&mut self, message: ClientMessage, arrived: Instant) {
        if !matches!(message, ClientMessage::Ping) {
            self.app.limits.lookups.keep(self.peer.address).await;
        }
        if let Some(other) = dispatch_to_room(self.app, self.peer, message, arrived).await
            && let Err(refusal) = self.dispatch_outside_rooms(other).await
        {
            self.peer.refuse(refusal);
        }
    }

    async fn dispatch_outside_rooms(&mut self, message: ClientMessage) -> Result<(), Refusal> {
        let (app, peer) = (self.app, self.peer);
        match message {
            ClientMessage::Ping => peer.send(&ServerMessage::Pong),
            ClientMessage::Seek(seek) => self.seek = Some(lobby::seek(app, peer, seek).await?),
            ClientMessage::CancelSeek => {
                lobby::cancel_seek(app, peer).await?;
                self.seek = None;
            }
            ClientMessage::AcceptSeek(accept) => {
                lobby::accept_seek(app, peer, &accept.seek).await?
            }
            ClientMessage::Create(create) => lobby::create(app, peer, create).await?,
            ClientMessage::Challenge(challenge) => lobby::challenge(app, peer, challenge).await?,
            ClientMessage::Unwatch(target) => {
                app.rooms.notify(&target.room, Input::Leave(peer.id)).await
            }
            ClientMessage::StepAway(target) => {
                app.rooms
                    .notify(&target.room, Input::StepAway(peer.id))
                    .await
            }
            ClientMessage::List => {
                peer.send(&ServerMessage::Rooms(
                    RoomList::builder()
                        .rooms(lobby::best_games(app, LISTED))
                        .build(),
                ));
            }
            ClientMessage::WatchLobby => app.lobby.feed.add(peer),
            ClientMessage::UnwatchLobby => app.lobby.feed.remove(peer.id),
            ClientMessage::Review(request) => {
                self.review = None;
                self.review = Some(review::start(app, peer, request).await?);
            }
            ClientMessage::Hello(_) => {
                return Err(Refusal::new(
                    ErrorCode::NotAllowed,
                    "you have said hello already",
                ));
            }
            _ => {
                return Err(Refusal::new(
                    ErrorCode::BadMessage,
                    "this server does not know that message",
                ));
            }
        }
        Ok(())
    }
}

/// Gives the message back if it is no request to a room.
pub(super) async fn dispatch_to_room(
    app: &Arc<App>,
    peer: &Arc<Peer>,
    message: ClientMessage,
    arrived: Instant,
) -> Option<ClientMessage> {
    let act = |action, after| Request::Command(Command::Act { action, after });
    let (room, request) = match message {
        ClientMessage::Play(play) => (play.room, act(Action::Play(play.at), play.after)),
        ClientMessage::Choose(choose) => (choose.room, act(Action::Choose(choose.option), None)),
        ClientMessage::Propose(propose) => {
            (propose.room, act(Action::Propose(propose.points), None))
        }
        ClientMessage::Resign(target) => (target.room, Request::Command(Command::Resign)),
        ClientMessage::Abort(target) => (target.room, Request::Command(Command::Abort)),
        ClientMessage::Claim(target) => (target.room, Request::Command(Command::Claim)),
        ClientMessage::Offer(offer) => (offer.room, Request::Command(Command::Offer(offer.what))),
        ClientMessage::Answer(answer) => (
            answer.room,
            Request::Command(Command::Answer {
                kind: answer.what,
                accept: answer.accept,
            }),
        ),
        ClientMessage::Join(target) => (target.room, Request::Join),
        ClientMessage::Watch(target) => (target.room, Request::Watch),
        ClientMessage::Chat(chat) => (chat.room, Request::Chat(chat.text)),
        ClientMessage::Hint(target) => (target.room, Request::Hint),
        other => return Some(other),
    };
    let input = Input::Client {
        peer: peer.clone(),
        request,
        arrived,
    };
    Directory::send(app, &room, input).await;
    None
}

//! The way to rooms that live on other nodes. Dialling and waiting happen in tasks of their own,
//! so that a dead node holds up no other room, and dropping a future loses nothing.

use std::collections::{HashMap, VecDeque};
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use wuzi_protocol::{ClientMessage, ErrorCode, Hello, RoomId, ServerMessage};

use crate::socket::Socket;
use crate::{Error, Timings};

/// A node that takes longer to greet may be frozen, and the site may know better by then.
const DIAL_TIME: Duration = Duration::from_secs(5);
/// More redirects in a row than this mean that the nodes disagree for the moment.
const QUICK_HOPS: u32 = 2;

#[derive(Default)]
pub(crate) struct Detours {
    pub(crate) timings: Timings,
    /// Dials in a row that timed out. The network may have slowed, so the next gets longer.
    missed_dials: u32,
    /// By URL; None while it is being dialled.
    nodes: HashMap<String, Option<Socket>>,
    routes: HashMap<RoomId, Route>,
    /// Rooms that must now be asked for, wherever their route leads.
    pub(crate) to_ask: VecDeque<RoomId>,
    errands: JoinSet<Errand>,
}

#[derive(Default)]
struct Route {
    /// None for the site itself.
    node: Option<String>,
    /// Redirects since the last `room`; None once that has come.
    hops: Option<u32>,
    /// Pauses since the last `room`.
    retries: u32,
    is_pausing: bool,
    /// Its game is over, so it is not worth seeking if its node goes.
    has_ended: bool,
}

enum Errand {
    Dialled(String, Result<Socket, Error>),
    Paused(RoomId),
}

impl Detours {
    pub(crate) fn new(timings: Timings) -> Self {
        Self {
            timings,
            ..Self::default()
        }
    }

    /// Tells whether the room has a socket other than the site's. If that fails, the message is
    /// lost with it, and the room is sought anew.
    pub(crate) async fn send(&mut self, message: &ClientMessage) -> bool {
        let route = message.room().and_then(|room| self.routes.get(room));
        let Some(url) = route.and_then(|route| route.node.as_ref()) else {
            return false;
        };
        let Some(Some(socket)) = self.nodes.get_mut(url) else {
            return false;
        };
        if socket.send(message).await.is_err() {
            self.lose(&url.clone());
        }
        true
    }

    pub(crate) fn forget(&mut self, room: &RoomId) {
        self.routes.remove(room);
        self.to_ask.retain(|other| other != room);
    }

    /// Follows up on a message from any socket.
    pub(crate) fn note(&mut self, message: &ServerMessage, hello: &Hello) {
        match message {
            ServerMessage::Redirect(redirect) => self.follow(&redirect.room, &redirect.url, hello),
            ServerMessage::Room(view) => {
                if let Some(route) = self.routes.get_mut(&view.room) {
                    (route.hops, route.retries) = (None, 0);
                    route.has_ended = view.result.is_some();
                }
            }
            ServerMessage::Ended(ended) => {
                if let Some(route) = self.routes.get_mut(&ended.room) {
                    route.has_ended = true;
                }
            }
            // A rematch begins on the node of the game before it.
            ServerMessage::Rematched(rematch) => {
                if let Some(node) = self
                    .routes
                    .get(&rematch.room)
                    .map(|route| route.node.clone())
                {
                    self.routes.insert(
                        rematch.next.clone(),
                        Route {
                            node,
                            ..Route::default()
                        },
                    );
                }
            }
            // The caller does not know that the room was asked for, and so will not ask again.
            ServerMessage::Error(refusal) if refusal.code == ErrorCode::Unavailable => {
                let is_sought = |room: &&RoomId| {
                    (self.routes.get(*room)).is_some_and(|route| route.hops.is_some())
                };
                if let Some(room) = refusal.room.as_ref().filter(is_sought) {
                    self.ask_later(room);
                }
            }
            _ => {}
        }
    }

    /// The next message from any node, or None when there may be something new [`to_ask`](Self::to_ask).
    pub(crate) fn poll_receive(
        &mut self,
        context: &mut Context<'_>,
    ) -> Poll<Option<ServerMessage>> {
        if let Poll::Ready(Some(errand)) = self.errands.poll_join_next(context) {
            // An errand fails only as the runtime shuts down.
            errand.into_iter().for_each(|errand| self.finish(errand));
            return Poll::Ready(None);
        }
        let ping_timeout = self.timings.ping_timeout;
        for (url, socket) in &mut self.nodes {
            match socket
                .as_mut()
                .map(|socket| socket.poll_receive(context, ping_timeout))
            {
                Some(Poll::Ready(Ok(message))) => return Poll::Ready(Some(message)),
                Some(Poll::Ready(Err(_))) => {
                    let url = url.clone();
                    self.lose(&url);
                    return Poll::Ready(None);
                }
                Some(Poll::Pending) | None => {}
            }
        }
        Poll::Pending
    }

    fn follow(&mut self, room: &RoomId, url: &str, hello: &Hello) {
        let route = self.routes.entry(room.clone()).or_default();
        let hops = route.hops.unwrap_or_default().saturating_add(1);
        (route.node, route.hops) = (Some(url.to_owned()), Some(hops));
        match self.nodes.get(url) {
            Some(Some(_)) if hops > QUICK_HOPS => self.ask_later(room),
            Some(Some(_)) => self.to_ask.push_back(room.clone()),
            Some(None) => {}
            None => self.dial(url.to_owned(), hello.clone()),
        }
    }

    fn dial(&mut self, url: String, hello: Hello) {
        let doubling = 2_u32.saturating_pow(self.missed_dials);
        let opening_timeout = self.timings.opening_timeout.saturating_mul(doubling);
        self.nodes.insert(url.clone(), None);
        self.errands.spawn(async move {
            let greeted = timeout(DIAL_TIME, Socket::greet(&url, &hello, opening_timeout)).await;
            let greeted = greeted.unwrap_or(Err(Error::Silent));
            Errand::Dialled(url, greeted.map(|(socket, _)| socket))
        });
    }

    fn finish(&mut self, errand: Errand) {
        match errand {
            Errand::Dialled(url, Err(error)) => {
                self.missed_dials += u32::from(matches!(error, Error::Silent));
                self.lose(&url);
            }
            Errand::Dialled(url, Ok(socket)) => {
                self.missed_dials = 0;
                self.to_ask.extend(self.rooms_at(&url));
                self.nodes.insert(url, Some(socket));
            }
            Errand::Paused(room) => {
                if let Some(route) = self.routes.get_mut(&room) {
                    route.is_pausing = false;
                    self.to_ask.extend(route.hops.map(|_| room));
                }
            }
        }
    }

    /// Sends a node's rooms back to the site.
    fn lose(&mut self, url: &str) {
        self.nodes.remove(url);
        self.routes.retain(|_, route| {
            !route.has_ended || route.hops.is_some() || route.node.as_deref() != Some(url)
        });
        for room in self.rooms_at(url) {
            if let Some(route) = self.routes.get_mut(&room) {
                (route.node, route.hops) = (None, Some(0));
            }
            self.ask_later(&room);
        }
    }

    fn ask_later(&mut self, room: &RoomId) {
        if let Some(route) = self.routes.get_mut(room).filter(|route| !route.is_pausing) {
            let pause = (self.timings.retry_delay)(route.retries);
            route.retries = route.retries.saturating_add(1);
            route.is_pausing = true;
            let room = room.clone();
            self.errands.spawn(async move {
                sleep(pause).await;
                Errand::Paused(room)
            });
        }
    }

    fn rooms_at(&self, url: &str) -> Vec<RoomId> {
        let routes = self.routes.iter();
        let there = routes.filter(|(_, route)| route.node.as_deref() == Some(url));
        there.map(|(room, _)| room.clone()).collect()
    }
}

//! A typed async client for a Wuzi server.
//!
//! ```no_run
//! use wuzi_client::Client;
//! use wuzi_client::protocol::{ClientMessage, Hello, Seek, ServerMessage};
//!
//! # async fn example() -> Result<(), wuzi_client::Error> {
//! let mut client = Client::connect("http://127.0.0.1:8080", Hello::builder().build()).await?;
//! client.send(&ClientMessage::Seek(Seek::default())).await?;
//! loop {
//!     if let ServerMessage::Room(room) = client.receive().await? {
//!         println!("seated as {:?} in {}", room.you, room.room);
//!     }
//! }
//! # }
//! ```

mod detours;
mod error;
mod socket;
mod timings;
mod tls;

use std::collections::HashSet;
use std::fmt;
use std::future::poll_fn;
use std::task::Poll;
use std::time::Duration;

pub use wuzi_protocol as protocol;
use wuzi_protocol::{ClientMessage, ErrorCode, Hello, RoomId, ServerMessage, Welcome};

use self::detours::Detours;
pub use self::error::Error;
use self::socket::Socket;
pub use self::timings::Timings;

/// One player's connection to a site. It follows `redirect` unseen, and when a room's node is gone
/// it finds the room again through the site. A fresh `room` then tells which moves arrived.
///
/// The server's pings are answered only while [`Client::receive`] is awaited, and a client that
/// answers none for 25 seconds is taken to be gone. While it is awaited, the client also pings a
/// socket that has been silent for three seconds, and gives it up if no answer comes.
pub struct Client {
    url: String,
    hello: Hello,
    welcome: Welcome,
    site: Socket,
    detours: Detours,
    /// Rooms whose `join` is still unanswered, and must be repeated after a redirect.
    joining: HashSet<RoomId>,
}

impl Client {
    /// Connects and says `hello`. `url` is the address that people open, or that of its `/ws`.
    pub async fn connect(url: &str, hello: Hello) -> Result<Self, Error> {
        Self::connect_with(url, hello, Timings::default()).await
    }

    /// As [`Client::connect`], with other waits than the default ones.
    pub async fn connect_with(
        url: &str,
        mut hello: Hello,
        timings: Timings,
    ) -> Result<Self, Error> {
        let url = socket::websocket_url(url);
        let (site, welcome) = Socket::greet(&url, &hello, timings.opening_timeout).await?;
        hello.token = welcome.token.clone().or(hello.token);
        Ok(Self {
            url,
            hello,
            welcome,
            site,
            detours: Detours::new(timings),
            joining: HashSet::new(),
        })
    }

    /// A new connection as the same player. `watch` the rooms of its welcome to resume them.
    pub async fn reconnect(&self) -> Result<Self, Error> {
        Self::connect_with(&self.url, self.hello.clone(), self.detours.timings).await
    }

    /// How long the site took to answer `hello`, to which timeouts can be fitted.
    pub fn round_trip(&self) -> Duration {
        self.site.round_trip
    }

    /// Changes the waits from now on.
    pub fn set_timings(&mut self, timings: Timings) {
        self.detours.timings = timings;
    }

    /// Who the server takes this client to be, with its token and its unfinished games.
    pub fn welcome(&self) -> &Welcome {
        &self.welcome
    }

    /// Sends a message to wherever its room lives.
    pub async fn send(&mut self, message: &ClientMessage) -> Result<(), Error> {
        match message {
            ClientMessage::Join(join) => drop(self.joining.insert(join.room.clone())),
            ClientMessage::Watch(asked) | ClientMessage::Unwatch(asked) => {
                self.joining.remove(&asked.room);
            }
            _ => {}
        }
        if !self.detours.send(message).await {
            self.site.send(message).await?;
        }
        if let ClientMessage::Unwatch(unwatch) = message {
            self.detours.forget(&unwatch.room);
        }
        Ok(())
    }

    /// The next message, refusals included. It is cancel safe: no message is lost if the future
    /// is dropped. After an error the client is of no more use but to [`Client::reconnect`].
    pub async fn receive(&mut self) -> Result<ServerMessage, Error> {
        loop {
            while let Some(room) = self.detours.to_ask.front() {
                let ask = if self.joining.contains(room) {
                    ClientMessage::Join(room.into())
                } else {
                    ClientMessage::Watch(room.into())
                };
                self.send(&ask).await?;
                self.detours.to_ask.pop_front();
            }
            let Some(message) = self.next_of_any_socket().await? else {
                continue;
            };
            self.detours.note(&message, &self.hello);
            match &message {
                ServerMessage::Redirect(_) => continue,
                ServerMessage::Room(view) => drop(self.joining.remove(&view.room)),
                ServerMessage::Error(refusal) if refusal.code != ErrorCode::Unavailable => {
                    self.joining
                        .retain(|room| Some(room) != refusal.room.as_ref());
                }
                _ => {}
            }
            return Ok(message);
        }
    }

    async fn next_of_any_socket(&mut self) -> Result<Option<ServerMessage>, Error> {
        let timeout = self.detours.timings.ping_timeout;
        poll_fn(|context| match self.detours.poll_receive(context) {
            Poll::Ready(received) => Poll::Ready(Ok(received)),
            Poll::Pending => self.site.poll_receive(context, timeout).map_ok(Some),
        })
        .await
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client")
            .field("url", &self.url)
            .field("player", &self.welcome.player)
            .finish_non_exhaustive()
    }
}

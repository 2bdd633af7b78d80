//! One WebSocket that carries the protocol's messages, and notices when it has silently died.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_tls_with_config};
use wuzi_protocol::{ClientMessage, Hello, ServerMessage, Welcome};

use crate::{Error, tls};

/// For the `welcome`, which a server that has just started owes to a crowd.
const PATIENCE: Duration = Duration::from_secs(30);
/// A socket that has carried no message for this long is pinged, as the page does.
const QUIET: Duration = Duration::from_secs(3);
/// Keeps a deadline within what an `Instant` can hold.
const LONGEST_PING_TIMEOUT: Duration = Duration::from_secs(365 * 86_400);
/// Small, so that one process can be thousands of clients.
const READ_BUFFER: usize = 2048;
/// The close code for a connection that ended without one.
const ABNORMAL: u16 = 1006;

pub(crate) struct Socket {
    stream: Box<WebSocketStream<MaybeTlsStream<TcpStream>>>,
    liveness: Liveness,
    timer: Pin<Box<Sleep>>,
    /// Pongs to come that answer this socket's own pings, and are not for the caller.
    own_pongs: u32,
    /// From `hello` until `welcome`.
    pub(crate) round_trip: Duration,
}

#[derive(Clone, Copy)]
enum Liveness {
    /// `hello` was sent then. Nothing else may be, until it is answered.
    Greeting(Instant),
    /// The last message came then.
    Heard(Instant),
    /// A ping is unanswered, and nothing at all has come since then.
    Pinged(Instant),
}

impl Socket {
    pub(crate) async fn greet(
        url: &str,
        hello: &Hello,
        opening_timeout: Duration,
    ) -> Result<(Self, Welcome), Error> {
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER);
        let (no_delay, tls) = (true, Some(tls::connector(url)?));
        let connect = connect_async_tls_with_config(url, Some(config), no_delay, tls);
        let connected = timeout(opening_timeout, Box::pin(connect)).await;
        let (stream, _) = connected
            .map_err(|_| Error::Silent)?
            .map_err(Error::network)?;
        let opened = Instant::now();
        let mut socket = Self {
            stream: Box::new(stream),
            liveness: Liveness::Greeting(opened),
            timer: Box::pin(sleep(PATIENCE)),
            own_pongs: 0,
            round_trip: Duration::ZERO,
        };
        socket.send(&ClientMessage::Hello(hello.clone())).await?;
        loop {
            match poll_fn(|context| socket.poll_receive(context, PATIENCE)).await? {
                ServerMessage::Welcome(welcome) => {
                    socket.liveness = Liveness::Heard(Instant::now());
                    socket.round_trip = opened.elapsed();
                    return Ok((socket, welcome));
                }
                ServerMessage::Error(refusal) => return Err(Error::Refused(Box::new(refusal))),
                _ => {}
            }
        }
    }

    pub(crate) async fn send(&mut self, message: &ClientMessage) -> Result<(), Error> {
        let frame = frame_of(message)?;
        self.stream.send(frame).await.map_err(Error::network)
    }

    /// Fails with [`Error::Silent`] once a ping has gone unanswered for `ping_timeout`.
    pub(crate) fn poll_receive(
        &mut self,
        context: &mut Context<'_>,
        ping_timeout: Duration,
    ) -> Poll<Result<ServerMessage, Error>> {
        while let Poll::Ready(message) = self.poll_message(context) {
            match message? {
                ServerMessage::Pong if self.own_pongs > 0 => self.own_pongs -= 1,
                message => return Poll::Ready(Ok(message)),
            }
        }
        loop {
            let deadline = match self.liveness {
                Liveness::Greeting(since) => since + PATIENCE,
                Liveness::Heard(since) => since + QUIET,
                Liveness::Pinged(since) => since + ping_timeout.min(LONGEST_PING_TIMEOUT),
            };
            if self.timer.deadline() != deadline {
                self.timer.as_mut().reset(deadline);
            }
            ready!(self.timer.as_mut().poll(context));
            if !matches!(self.liveness, Liveness::Heard(_)) {
                return Poll::Ready(Err(Error::Silent));
            }
            self.ping(context)?;
        }
    }

    fn poll_message(&mut self, context: &mut Context<'_>) -> Poll<Result<ServerMessage, Error>> {
        let close = loop {
            let frame = ready!(self.stream.poll_next_unpin(context));
            match frame.transpose().map_err(Error::network)? {
                Some(Message::Text(text)) => {
                    if !matches!(self.liveness, Liveness::Greeting(_)) {
                        self.liveness = Liveness::Heard(Instant::now());
                    }
                    return Poll::Ready(serde_json::from_str(&text).map_err(Error::json));
                }
                Some(Message::Close(close)) => break close,
                None => break None,
                // The server's own ping shows that it lives, though it is slow to answer.
                Some(_) => {
                    if let Liveness::Pinged(since) = &mut self.liveness {
                        *since = Instant::now();
                    }
                }
            }
        };
        let (code, reason) = close.map_or((ABNORMAL, String::new()), |close| {
            (close.code.into(), close.reason.to_string())
        });
        Poll::Ready(Err(Error::Closed { code, reason }))
    }

    /// Does not wait: a socket that is too full to take a ping has the same time to show life.
    fn ping(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        self.liveness = Liveness::Pinged(Instant::now());
        if let Poll::Ready(Ok(())) = self.stream.poll_ready_unpin(context) {
            let ping = frame_of(&ClientMessage::Ping)?;
            self.stream.start_send_unpin(ping).map_err(Error::network)?;
            self.own_pongs += 1;
        }
        match self.stream.poll_flush_unpin(context) {
            Poll::Ready(Err(error)) => Err(Error::network(error)),
            _ => Ok(()),
        }
    }
}

fn frame_of(message: &ClientMessage) -> Result<Message, Error> {
    let text = serde_json::to_string(message).map_err(Error::json)?;
    Ok(Message::text(text))
}

pub(crate) fn websocket_url(url: &str) -> String {
    let (scheme, rest) = url.split_once("://").unwrap_or(("ws", url));
    let scheme = match scheme {
        "http" => "ws",
        "https" => "wss",
        other => other,
    };
    let rest = rest.trim_end_matches('/');
    format!("{scheme}://{}/ws", rest.strip_suffix("/ws").unwrap_or(rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_way_of_naming_a_site_leads_to_its_socket() {
        for url in [
            "http://wuzi.example",
            "http://wuzi.example/",
            "wuzi.example",
            "ws://wuzi.example/ws",
        ] {
            assert_eq!(websocket_url(url), "ws://wuzi.example/ws");
        }
        assert_eq!(
            websocket_url("https://wuzi.example:8443/"),
            "wss://wuzi.example:8443/ws"
        );
    }
}

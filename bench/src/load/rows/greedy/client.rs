//! A client that says where it is, as a proxy would, and asks for the same things again and again.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, bail};
use futures::{FutureExt, SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{MissedTickBehavior, interval, sleep, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::load::pair::PATIENCE;

#[derive(Clone)]
pub(super) enum Ask {
    /// A method and a path, and the body.
    Request(String, Arc<str>),
    /// A message, and the type of its answer.
    Message(Value, &'static str),
}

pub(super) struct Client {
    pub(super) url: String,
    pub(super) address: String,
    /// With none it is a new guest.
    pub(super) token: Option<String>,
    /// Taken in turn.
    pub(super) asks: Vec<Ask>,
    pub(super) interval: Duration,
    /// Counts the answers that are no refusal.
    pub(super) served: Arc<AtomicUsize>,
}

impl Client {
    /// Ends only on an answer that neither serves it nor names a limit.
    pub(super) async fn run(self) -> anyhow::Result<Infallible> {
        sleep(self.interval.mul_f64(rand::random())).await;
        let (mut turns, mut connection) = (interval(self.interval), None);
        turns.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            for ask in &self.asks {
                turns.tick().await;
                let is_served = match ask {
                    Ask::Request(route, body) => self.request(route, body).await?,
                    Ask::Message(message, answer) => {
                        let socket = match &mut connection {
                            Some(socket) => socket,
                            None => connection.insert(
                                Socket::open(&self.url, &self.address, self.token.as_deref())
                                    .await?,
                            ),
                        };
                        socket.ask(message, answer).await?["type"] != "error"
                    }
                };
                self.served.fetch_add(is_served.into(), Ordering::Relaxed);
            }
        }
    }

    async fn request(&self, route: &str, body: &str) -> anyhow::Result<bool> {
        let host = self.url.trim_start_matches("http://");
        let head = format!(
            "{route} HTTP/1.1\r\nhost: {}\r\nconnection: close\r\nx-forwarded-for: {}\r\n\
             authorization: Bearer {}\r\ncontent-length: {}\r\n\r\n",
            longest_host(),
            self.address,
            self.token.as_deref().unwrap_or_default(),
            body.len()
        );
        let mut stream = TcpStream::connect(host).await?;
        stream.set_nodelay(true)?;
        stream.write_all(head.as_bytes()).await?;
        // A refusal does not wait for the body.
        if stream.write_all(body.as_bytes()).await.is_err() {
            return Ok(false);
        }
        let mut status = [0; "HTTP/1.1 200".len()];
        stream.read_exact(&mut status).await?;
        match &status[status.len() - 3..] {
            b"200" | b"204" => tokio::io::copy(&mut stream, &mut tokio::io::sink()).await?,
            b"429" | b"503" => return Ok(false),
            _ => bail!("{route} got {}", String::from_utf8_lossy(&status)),
        };
        Ok(true)
    }
}

/// It makes the largest QR code.
pub(super) fn longest_host() -> String {
    "a".repeat(253)
}

pub(super) struct Socket(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Socket {
    pub(super) async fn open(
        url: &str,
        address: &str,
        token: Option<&str>,
    ) -> anyhow::Result<Self> {
        let mut request = format!("{}/ws", url.replacen("http", "ws", 1)).into_client_request()?;
        request
            .headers_mut()
            .insert("x-forwarded-for", address.parse()?);
        let mut socket = Self(connect_async_with_config(request, None, true).await?.0);
        socket
            .ask(
                &json!({"type": "hello", "protocol": 1, "token": token}),
                "welcome",
            )
            .await?;
        Ok(socket)
    }

    /// The answer of this type, or a refusal that names a limit. A `pong` stands in for the answer
    /// to a message that has none.
    pub(super) async fn ask(&mut self, message: &Value, answer: &str) -> anyhow::Result<Value> {
        while let Some(Some(_unread)) = self.0.next().now_or_never() {}
        self.0.send(Message::text(message.to_string())).await?;
        if answer == "pong" {
            self.0.send(Message::text(r#"{"type":"ping"}"#)).await?;
        }
        loop {
            let frame = timeout(PATIENCE, self.0.next()).await?;
            let Message::Text(text) = frame.context("the server hung up")?? else {
                continue;
            };
            let reply: Value = serde_json::from_str(&text)?;
            match (reply["type"].as_str(), reply["code"].as_str()) {
                (Some("error"), Some("rate_limited" | "busy")) => return Ok(reply),
                // A client that was cut off left its stone, or the game has had all its takebacks.
                (Some("error"), Some("occupied" | "not_allowed")) => return Ok(reply),
                (Some("error"), _) => bail!("{} got {reply}", message["type"]),
                (Some(kind), _) if kind == answer => return Ok(reply),
                _ => {}
            }
        }
    }
}

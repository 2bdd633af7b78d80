//! Each limit of `docs/limits.md`, at it and past it.

mod accounts;
mod counts;
mod crowds;
mod peers;
mod rates;
mod sizes;

use std::time::{Duration, Instant};

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use crate::harness::*;

/// With these flags a test may say where each of its clients is.
const BEHIND_PROXY: [&str; 2] = ["--trusted-proxy", "127.0.0.1"];

async fn guest_at(server: &Server, address: &str) -> Player {
    let mut guest = server.socket(&[("x-forwarded-for", address)]).await;
    guest.welcome = guest.ask(hello(&Value::Null), "welcome").await;
    guest
}

fn hello(token: &Value) -> Value {
    json!({"type": "hello", "protocol": 1, "token": token})
}

/// The answer of this type, or the refusal.
async fn attempt(player: &mut Player, message: Value, answer: &str) -> Result<Value, Value> {
    player.send(message).await;
    outcome(player, answer).await
}

async fn outcome(player: &mut Player, answer: &str) -> Result<Value, Value> {
    loop {
        let message = player.receive().await;
        match message["type"].as_str().unwrap() {
            kind if kind == answer => return Ok(message),
            "error" | "closed" => return Err(message),
            _ => {}
        }
    }
}

#[track_caller]
fn assert_refusal(refusal: &Value, code: &str, words: &str) {
    assert_eq!(refusal["code"], code, "{refusal}");
    assert!(
        refusal["message"].as_str().unwrap().contains(words),
        "{refusal}"
    );
}

/// A socket for HTTP that no client library would send.
struct Wire(BufReader<TcpStream>);

impl Wire {
    async fn open(server: &Server) -> Self {
        Self(BufReader::new(
            TcpStream::connect(&server.address).await.unwrap(),
        ))
    }

    async fn send(&mut self, text: &str) {
        self.0.write_all(text.as_bytes()).await.unwrap();
    }

    /// The status of the next answer, and its body if that is JSON.
    async fn answer(&mut self) -> (u16, Value) {
        let read = async {
            let mut head = String::new();
            while !head.ends_with("\r\n\r\n") {
                assert_ne!(self.0.read_line(&mut head).await.unwrap(), 0, "no answer");
            }
            let length = head
                .lines()
                .find_map(|line| line.strip_prefix("content-length: "));
            let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
            self.0.read_exact(&mut body).await.unwrap();
            let status = head.split(' ').nth(1).unwrap().parse().unwrap();
            (status, serde_json::from_slice(&body).unwrap_or_default())
        };
        timeout(PATIENCE, read).await.expect("an answer in time")
    }

    async fn ask(&mut self, request: &str) -> (u16, Value) {
        self.send(request).await;
        self.answer().await
    }
}

/// All that comes until the server closes the socket, with no ping answered.
async fn rest_of(socket: &mut (impl AsyncReadExt + Unpin)) -> String {
    let mut bytes = Vec::new();
    let read = timeout(PATIENCE, socket.read_to_end(&mut bytes)).await;
    // A reset ends it as well as a close does.
    let _ = read.expect("the socket is closed in time");
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The moves of a game on 26×26 in which nobody ever makes five.
fn harmless_moves(count: usize) -> Vec<String> {
    (0..count).map(crate::durability::harmless).collect()
}

//! The client follows rooms from node to node, here played by scripts.

use std::time::Duration;

use futures::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{WebSocketStream, accept_async};
use wuzi_client::protocol::{ClientMessage, Hello, InRoom, RoomId, ServerMessage};
use wuzi_client::{Client, Error, Timings};

struct Node(TcpListener);

struct Link(WebSocketStream<TcpStream>);

impl Node {
    async fn new() -> Self {
        Self(TcpListener::bind("127.0.0.1:0").await.expect("a port"))
    }

    fn url(&self) -> String {
        format!("ws://{}/ws", self.0.local_addr().expect("an address"))
    }

    async fn greet(&self) -> Link {
        let (stream, _) = self.0.accept().await.expect("a client");
        let mut link = Link(accept_async(stream).await.expect("a WebSocket"));
        link.hear("hello").await;
        link.say(json!({
            "type": "welcome", "protocol": 1, "token": "secret", "rooms": [],
            "player": {"id": "p", "name": "P", "account": false, "bot": false},
            "site": {"chat": true, "registration": true, "page_version": ""},
        }))
        .await;
        link
    }
}

impl Link {
    /// Answers any other ping that comes first.
    async fn hear(&mut self, kind: &str) {
        loop {
            let frame = self.0.next().await.and_then(Result::ok).expect("a frame");
            let message: Value = serde_json::from_slice(&frame.into_data()).expect("JSON");
            if message["type"] == kind {
                return;
            }
            assert_eq!(message["type"], "ping", "{message}");
            self.say(json!({"type": "pong"})).await;
        }
    }

    async fn say(&mut self, message: Value) {
        let frame = Message::text(message.to_string());
        self.0.send(frame).await.expect("the client listens");
    }

    async fn redirect(&mut self, node: &Node) {
        self.say(json!({"type": "redirect", "room": "r", "url": node.url()}))
            .await;
    }
}

fn room() -> InRoom {
    (&RoomId::from("r")).into()
}

/// Sends one message, and receives until the site's `pong`, dropping its future again and again.
async fn run(site: &Node, first: ClientMessage, script: impl Future<Output = Link>) {
    let client = async {
        let hello = Hello::builder().build();
        let mut client = Client::connect(&site.url(), hello)
            .await
            .expect("a welcome");
        client.send(&first).await.expect("it is sent");
        loop {
            if let Ok(received) = timeout(Duration::from_millis(5), client.receive()).await
                && received.expect("the site stays") == ServerMessage::Pong
            {
                return client;
            }
        }
    };
    let script = async {
        let mut link = script.await;
        link.say(json!({"type": "pong"})).await;
        link
    };
    let both = timeout(Duration::from_secs(60), async {
        tokio::join!(client, script)
    });
    both.await.expect("the script runs to its end");
}

#[tokio::test]
async fn a_join_is_repeated_at_the_node_and_at_the_site_again_when_that_node_is_gone() {
    let (site, node) = (Node::new().await, Node::new().await);
    let script = async {
        let mut home = site.greet().await;
        home.hear("join").await;
        home.redirect(&node).await;
        node.greet().await.hear("join").await;
        home.hear("join").await;
        home
    };
    run(&site, ClientMessage::Join(room()), script).await;
}

#[tokio::test]
async fn a_room_is_sought_until_the_site_can_serve_it() {
    let (site, node) = (Node::new().await, Node::new().await);
    let script = async {
        let mut home = site.greet().await;
        home.hear("watch").await;
        home.redirect(&node).await;
        drop(node.0.accept().await);
        home.hear("watch").await;
        home.say(json!({"type": "error", "code": "unavailable", "message": "", "room": "r"}))
            .await;
        home.hear("watch").await;
        home
    };
    run(&site, ClientMessage::Watch(room()), script).await;
}

#[tokio::test]
async fn a_node_that_never_answers_holds_up_no_other() {
    let (site, frozen, node) = (Node::new().await, Node::new().await, Node::new().await);
    let script = async {
        let mut home = site.greet().await;
        home.hear("watch").await;
        home.redirect(&frozen).await;
        let _unanswered = frozen.0.accept().await;
        home.redirect(&node).await;
        let mut detour = node.greet().await;
        detour.hear("watch").await;
        detour
    };
    run(&site, ClientMessage::Watch(room()), script).await;
}

#[tokio::test]
async fn a_room_is_sought_anew_when_its_node_answers_no_ping() {
    let (site, node) = (Node::new().await, Node::new().await);
    let script = async {
        let mut home = site.greet().await;
        home.hear("watch").await;
        home.redirect(&node).await;
        let mut frozen = node.greet().await;
        frozen.hear("watch").await;
        tokio::join!(frozen.hear("ping"), home.hear("watch"));
        // With no ping on its way, the closing pong cannot be taken for the answer to one.
        home.hear("ping").await;
        home.say(json!({"type": "pong"})).await;
        home
    };
    run(&site, ClientMessage::Watch(room()), script).await;
}

#[tokio::test]
async fn a_site_that_opens_no_socket_is_given_up() {
    let frozen = Node::new().await;
    let mut timings = Timings::default();
    timings.opening_timeout = Duration::from_millis(10);
    let connected = Client::connect_with(&frozen.url(), Hello::builder().build(), timings).await;
    assert!(matches!(connected, Err(Error::Silent)), "{connected:?}");
}

#[tokio::test]
async fn a_silent_site_is_pinged_unseen_and_given_up_when_it_stops_answering() {
    let site = Node::new().await;
    let client = async {
        let mut client = Client::connect(&site.url(), Hello::builder().build()).await?;
        client.receive().await
    };
    let script = async {
        let mut home = site.greet().await;
        home.hear("ping").await;
        home.say(json!({"type": "pong"})).await;
        home.hear("ping").await;
        home
    };
    let (received, _open) = tokio::join!(client, script);
    assert!(matches!(received, Err(Error::Silent)), "{received:?}");
}

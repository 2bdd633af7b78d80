//! What the greedy address asks for: the costliest form of each route and message.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

use serde_json::{Value, json};

use super::client::{Ask, Client, longest_host};
use super::stock::{Stock, settings, takeback};
use crate::load::client::PASSWORD;
use crate::load::scale::Scale;
use crate::load::stock::REGULAR;

/// The allowance of requests, a hundred a second, comes to this for each of a hundred clients.
const REQUEST_INTERVAL: Duration = Duration::from_secs(1);
/// That of a connection's messages.
const MESSAGE_INTERVAL: Duration = Duration::from_millis(20);
const STUDY: &str = "/api/studies/0123456789abcdef";

pub(super) struct Flood {
    pub(super) name: &'static str,
    /// What each client asks.
    asks: Vec<Vec<Ask>>,
    interval: Duration,
    token: Option<String>,
}

pub(super) fn all(stock: &Stock, scale: &Scale) -> Vec<Flood> {
    let (clients, token) = (scale.games / 20, Some(stock.token.clone()));
    let requests = |name, asks: Vec<Ask>| Flood {
        name,
        asks: rotations(&asks, clients),
        interval: REQUEST_INTERVAL.min(scale.pace),
        token: token.clone(),
    };
    // Guests, since a player has only 32 connections.
    let messages = |name, asks: Vec<Ask>| Flood {
        name,
        asks: rotations(&asks, 3 * clients),
        interval: MESSAGE_INTERVAL,
        token: None,
    };
    let get = |path: String| Ask::Request(format!("GET {path}"), "".into());
    let post = |path, body: String| Ask::Request(format!("POST {path}"), body.into());
    let (player, long, lattice) = (
        format!("/api/players/{REGULAR}"),
        &stock.long_rooms,
        &stock.lattice_rooms,
    );
    let rooms = || {
        long.iter()
            .zip(lattice)
            .flat_map(|(one, other)| [one, other])
    };
    let line = |moves| json!({"settings": settings(), "moves": moves});
    let in_room = |kind, room| json!({"type": kind, "room": room});
    let start = json!({"black": [], "white": [], "to_move": "black"});
    let login = json!({"name": REGULAR, "password": PASSWORD});
    let small_routes = [
        player.clone(),
        format!("{player}/ratings/renju"),
        "/api/leaderboards/renju".to_owned(),
        "/api/variants".to_owned(),
        "/api/me".to_owned(),
    ];
    let writes = [
        Ask::Request("DELETE /api/me/bot-token".to_owned(), "".into()),
        post("/api/guest", String::new()),
    ];
    vec![
        requests(
            "rooms and records",
            rooms()
                .flat_map(|room| {
                    ["", "/record"].map(|file| get(format!("/api/rooms/{room}{file}")))
                })
                .collect(),
        ),
        requests(
            "QR codes",
            vec![get(format!(
                "/api/rooms/{}/qr.svg?origin=https://{}",
                long[0],
                longest_host()
            ))],
        ),
        requests(
            "positions",
            vec![post(
                "/api/position",
                line(&stock.lattice_moves).to_string(),
            )],
        ),
        requests("pages of history", vec![get(format!("{player}/games"))]),
        requests(
            "downloads",
            vec![
                get(format!("{player}/records")),
                get("/api/me/export".to_owned()),
            ],
        ),
        requests(
            "imports",
            vec![post("/api/records", set_ups(scale.games * 50))],
        ),
        requests(
            "the explorer",
            vec![post("/api/explorer", start.to_string())],
        ),
        requests(
            "saved studies",
            vec![Ask::Request(
                format!("PUT {STUDY}?title=Large"),
                long_comment(scale.games * 2000).into(),
            )],
        ),
        // A login would end the session that it is sent with.
        Flood {
            token: None,
            ..requests("logins", vec![post("/api/login", login.to_string())])
        },
        requests(
            "the other routes",
            small_routes.map(get).into_iter().chain(writes).collect(),
        ),
        Flood {
            interval: MESSAGE_INTERVAL,
            ..requests(
                "files and probes",
                ["/", "/readyz", "/metrics"]
                    .map(|path| get(path.to_owned()))
                    .into(),
            )
        },
        messages(
            "`watch`",
            rooms()
                .map(|room| Ask::Message(in_room("watch", room), "room"))
                .collect(),
        ),
        Flood {
            asks: lattice.iter().map(|room| retractions(room)).collect(),
            token: token.clone(),
            ..messages("moves and takebacks", Vec::new())
        },
        messages("the lobby's messages", lobby_messages()),
        Flood {
            interval: scale.pace,
            ..messages(
                "analyses",
                vec![Ask::Message(
                    json!({"type": "analyse", "position": start, "lines": 5}),
                    "analysis",
                )],
            )
        },
        Flood {
            interval: scale.pace,
            ..messages(
                "reviews and new AI games",
                vec![
                    Ask::Message(
                        json!({"type": "review", "game": line(&stock.long_moves)}),
                        "review_progress",
                    ),
                    Ask::Message(
                        json!({"type": "create", "ai": 8, "seat": 1, "settings": settings()}),
                        "room",
                    ),
                ],
            )
        },
    ]
}

impl Flood {
    pub(super) fn clients(
        &self,
        url: &str,
        address: &str,
        served: &Arc<AtomicUsize>,
    ) -> impl Iterator<Item = Client> {
        self.asks.iter().map(move |asks| Client {
            url: url.to_owned(),
            address: address.to_owned(),
            token: self.token.clone(),
            asks: asks.clone(),
            interval: self.interval,
            served: served.clone(),
        })
    }
}

/// Each client starts at another of the asks.
fn rotations(asks: &[Ask], clients: usize) -> Vec<Vec<Ask>> {
    let from = |first| {
        asks.iter()
            .cycle()
            .skip(first)
            .take(asks.len())
            .cloned()
            .collect()
    };
    (0..clients).map(from).collect()
}

/// A file of games that each take few bytes and much judging.
fn set_ups(games: usize) -> String {
    "(;SZ[26]RU[Renju]AB[aa:zb]AW[ac:zd]AE[ea:ed][ja:jd][oa:od][ta:td][ya:yd])".repeat(games / 2)
}

fn long_comment(bytes: usize) -> String {
    format!("(;B[hh]C[{}])", "x".repeat(bytes))
}

/// Each takeback has the forbidden points judged again.
fn retractions(room: &str) -> Vec<Ask> {
    let play = json!({"type": "play", "room": room, "at": "z26"});
    vec![
        Ask::Message(play, "moved"),
        Ask::Message(takeback(room), "room"),
    ]
}

fn lobby_messages() -> Vec<Ask> {
    let plain = |kind| -> Value { json!({"type": kind}) };
    vec![
        Ask::Message(plain("list"), "rooms"),
        Ask::Message(plain("watch_lobby"), "pong"),
        Ask::Message(plain("unwatch_lobby"), "pong"),
        Ask::Message(plain("cancel_seek"), "pong"),
    ]
}

//! An account with the games that cost the most to show.

use anyhow::Context;
use futures::future::try_join_all;
use serde_json::{Value, json};
use wuzi_rules::{Action, Game, Move, Opening, Point, Rule, Size, Variant};

use super::client::Socket;
use crate::load::Bench;
use crate::load::client::token_of_new_account;
use crate::load::server::{Database, Kind, Server};
use crate::load::stock::REGULAR;

/// As many as a page of history holds.
const GAMES: usize = 20;
const STONES: usize = 624;
const TAKEBACKS: usize = 499;

pub(super) struct Stock {
    pub(super) token: String,
    /// Of finished games on the largest board, which had all the takebacks that they may.
    pub(super) long_moves: Vec<Move>,
    pub(super) long_rooms: Vec<String>,
    /// Of running games at one screen, whose forbidden points are hard to judge.
    pub(super) lattice_moves: Vec<Move>,
    pub(super) lattice_rooms: Vec<String>,
}

impl Stock {
    pub(super) async fn play(bench: &Bench, database: &Database) -> anyhow::Result<Self> {
        let server = Kind::Wuzi.start_on(bench, database.path()).await?;
        let token = token_of_new_account(&server.url, REGULAR)?;
        let (mut long_moves, mut lattice_moves) = (without_a_five(), lattice()?);
        long_moves.truncate(bench.scale.games);
        lattice_moves.truncate(bench.scale.games);
        let takebacks = TAKEBACKS.min(bench.scale.games / 4);
        let games = GAMES.min(bench.scale.games / 20);

        let long = (0..games).map(async |_| {
            let (mut socket, room) = one_screen(&server, &token, &long_moves).await?;
            for _ in 0..takebacks {
                socket.ask(&takeback(&room), "room").await?;
                socket
                    .ask(&play(&room, long_moves[long_moves.len() - 1]), "moved")
                    .await?;
            }
            socket
                .ask(&json!({"type": "resign", "room": room}), "ended")
                .await?;
            anyhow::Ok(room)
        });
        let lattices = (0..games)
            .map(async |_| anyhow::Ok(one_screen(&server, &token, &lattice_moves).await?.1));
        let (long_rooms, lattice_rooms) =
            tokio::try_join!(try_join_all(long), try_join_all(lattices))?;
        server.process.stop().await?;
        Ok(Self {
            token,
            long_moves,
            long_rooms,
            lattice_moves,
            lattice_rooms,
        })
    }
}

pub(super) fn settings() -> Value {
    json!({"rule": "renju", "size": 26})
}

pub(super) fn takeback(room: &str) -> Value {
    json!({"type": "offer", "room": room, "what": "takeback"})
}

fn play(room: &str, at: Move) -> Value {
    json!({"type": "play", "room": room, "at": at})
}

async fn one_screen(
    server: &Server,
    token: &str,
    moves: &[Move],
) -> anyhow::Result<(Socket, String)> {
    let mut socket = Socket::open(&server.url, "192.0.2.1", Some(token)).await?;
    let create = json!({"type": "create", "both": true, "settings": settings()});
    let view = socket.ask(&create, "room").await?;
    let room = view["room"].as_str().context("no room was opened")?;
    for &at in moves {
        socket.ask(&play(room, at), "moved").await?;
    }
    Ok((socket, room.to_owned()))
}

/// Pairs of each colour, staggered from row to row.
fn without_a_five() -> Vec<Move> {
    let point = |index: usize| {
        let (row, place) = (index / 24, index % 24);
        let column = (place / 4 * 4 + [0, 2, 1, 3][place % 4] + 2 * (row % 2)) % 24;
        Point::new(column as u8, row as u8).map(Move::Place)
    };
    (0..STONES).filter_map(point).collect()
}

/// Black plays all that it may of a pattern whose threes hang on each other, and white passes.
fn lattice() -> anyhow::Result<Vec<Move>> {
    let tile = [".XX...", "X..X..", "....XX", "....XX", "X..X..", ".XX..."];
    let is_black = |point: &Point| {
        tile[usize::from(point.row() % 6)].as_bytes()[usize::from(point.column() % 6)] == b'X'
    };
    let mut game = Game::new(Variant::new(Rule::Renju, Size::MAX, Opening::None)?);
    let corner = Point::new(0, 0).context("a board has a corner")?;
    for point in Size::MAX.points().filter(is_black) {
        let mut next = game.clone();
        let reply = if next.moves().is_empty() {
            corner.into()
        } else {
            Move::Pass
        };
        if next.apply(&Action::Play(point.into())).is_ok()
            && next.apply(&Action::Play(reply)).is_ok()
        {
            game = next;
        }
    }
    Ok(game.moves().to_vec())
}

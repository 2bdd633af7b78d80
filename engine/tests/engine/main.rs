//! The engine through its public interface. No test depends on how fast the machine is: a deadline
//! is either long past or far away, and the levels below the top stop after a count of nodes.
#![allow(clippy::unwrap_used)]

mod analysis;
mod gomocup;
mod levels;
mod openings;
mod review;
mod solver;
mod tactics;
mod yixin;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use wuzi_engine::{Engine, Level};
use wuzi_rules::{Action, Colour, Game, Move, Opening, Outcome, Point, Rule, Size, Variant};

fn engine() -> Engine {
    Engine::new(1 << 20)
}

fn level(number: u8) -> Level {
    Level::new(number).unwrap()
}

fn far_off() -> Instant {
    Instant::now() + Duration::from_secs(3_600)
}

fn variant(rule: Rule, size: u8) -> Variant {
    Variant::new(rule, Size::new(size).unwrap(), Opening::None).unwrap()
}

/// A 15×15 game after moves such as `h8 h9`.
fn game(rule: Rule, moves: &str) -> Game {
    let moves: Vec<Move> = moves
        .split_whitespace()
        .map(|text| text.parse().unwrap())
        .collect();
    Game::from_moves(variant(rule, 15), &moves).unwrap()
}

fn points(text: &str) -> Vec<Point> {
    let words = text.split_whitespace();
    words.map(|word| word.parse().unwrap()).collect()
}

/// A file of the test data that is kept beside the project, if it is there.
fn shared(file: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../shared")
        .join(file);
    path.exists().then_some(path)
}

fn place(point: Point) -> Action {
    Action::Play(Move::Place(point))
}

fn play(text: &str) -> Action {
    Action::Play(text.parse().unwrap())
}

fn winner(game: &Game) -> Option<Colour> {
    match game.outcome() {
        Some(Outcome::Five { colour, .. }) => Some(*colour),
        _ => None,
    }
}

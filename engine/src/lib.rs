//! A five-in-a-row AI for every rule, opening and board size of [`wuzi_rules`].
//!
//! ```
//! use std::time::Instant;
//!
//! use wuzi_engine::{Engine, Level};
//! use wuzi_rules::{Game, Variant};
//!
//! let mut engine = Engine::new(1 << 20);
//! let mut game = Game::new(Variant::default());
//! let level = Level::new(4).unwrap();
//! while let Some(action) = engine.act(&game, level, Instant::now() + level.thinking_time(), 7) {
//!     game.apply(&action)?;
//! }
//! assert!(game.outcome().is_some());
//! # Ok::<(), wuzi_rules::Illegal>(())
//! ```
//!
//! [`Engine::analyse`] gives the best lines of any [`Position`], and [`Solver`] proves its forced
//! wins. [`Engine::assess`] and [`Review`] give hints and reviews, and [`gomocup`] lets tournament
//! managers and other boards use the engine.

mod analysis;
mod board;
mod classic;
mod engine;
pub mod gomocup;
mod level;
mod network;
mod opening;
#[doc(hidden)]
pub mod puzzle;
mod review;
mod scramble;
mod search;
mod solver;
mod stop;
#[doc(hidden)]
pub mod training;

pub use analysis::{Analysis, Limits, Line};
pub use board::Position;
pub use engine::Engine;
pub use level::Level;
pub use review::{Assessment, MissedWin, Mistake, Review};
pub use solver::{Solution, Solver, Win};
pub use stop::Stop;

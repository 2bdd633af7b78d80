//! The trainer behind `wuzi-train`: the engine plays itself, the network learns from the games, and
//! the new weights are kept if they beat the old.
//!
//! [`Tally`] and [`Sprt`] judge a match, here and in `wuzi-bench`.

mod adam;
mod cli;
mod duel;
mod episode;
mod files;
mod fit;
mod generations;
mod gradient;
mod puzzles;
mod sample;
mod self_play;
mod sprt;
mod start;
mod tally;
mod threads;

pub use cli::Trainer;
pub use sprt::Sprt;
pub use tally::{Tally, Verdict};

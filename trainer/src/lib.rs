//! The trainer behind `wuzi-train`: the engine plays itself, the network learns from the games, and
//! the new weights are kept if they beat the old.
//!
//! The command is its only interface. What is public here serves it and `wuzi-bench`, and may
//! change in any release.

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

#[doc(hidden)]
pub use cli::Trainer;
#[doc(hidden)]
pub use sprt::Sprt;
#[doc(hidden)]
pub use tally::{Tally, Verdict};

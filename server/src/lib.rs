//! Wuzi, a five-in-a-row game server that anyone can host.
//!
//! This crate is a program. Its interfaces are its command line, its WebSocket and its routes;
//! `docs/architecture.md` is the map of what is inside.

mod account;
mod ai;
mod app;
mod background;
mod cli;
mod cluster;
mod connection;
mod host;
mod housekeeping;
mod http;
mod limits;
mod lobby;
mod metrics;
mod player;
mod room;
mod store;
#[cfg(test)]
mod tests;

pub use cli::main;
#[cfg(fuzzing)]
pub use room::fuzz::fuzz_room;

/// Much of what a move allocates is freed on another thread, which the system's allocator does
/// slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

//! A throwaway PostgreSQL server, and an nginx, for tests and benchmarks.
//!
//! A test begins with `let Some(postgres) = Postgres::start_or_skip() else { return };`.

mod account;
mod certificate;
mod error;
mod nginx;
mod port;
mod postgres;
mod programs;

pub use self::error::Error;
pub use self::nginx::Nginx;
pub use self::port::free_port;
pub use self::postgres::{Options, Postgres};
pub use self::programs::is_installed_or_skip;

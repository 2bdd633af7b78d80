//! Starts the servers that speak Wuzi's protocol: Wuzi itself, as shipped, and the bare relay.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::{env, fmt};

use tempfile::TempDir;
use tokio::process::Command;

use super::crowd::{Crowd, Stretch};
use super::pair::PATIENCE;
use super::process::Process;
use super::scale::Scale;
use super::{Bench, ROLE};

pub(super) const ANY_PORT: &str = "127.0.0.1:0";

pub(super) struct Server {
    pub(super) process: Process,
    pub(super) url: String,
    /// None if it has no database, or one that outlives it.
    _database: Option<Database>,
}

/// A SQLite file, which is removed when this is dropped.
pub(super) struct Database(TempDir);

/// The two servers that one kind of client can play on.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Wuzi,
    Relay,
}

impl Kind {
    pub(super) const BOTH: [Self; 2] = [Self::Wuzi, Self::Relay];

    pub(super) async fn start(self, bench: &Bench) -> anyhow::Result<Server> {
        match self {
            Self::Wuzi => Server::wuzi(bench).await,
            Self::Relay => Server::start(&mut this_program_as("relay")?).await,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Wuzi => "Wuzi",
            Self::Relay => "relay",
        })
    }
}

impl Server {
    /// Wuzi on a new database.
    pub(super) async fn wuzi(bench: &Bench) -> anyhow::Result<Self> {
        let database = Database::new(bench)?;
        let server = Self::wuzi_on(bench, database.path(), ANY_PORT).await?;
        Ok(Self {
            _database: Some(database),
            ..server
        })
    }

    pub(super) async fn wuzi_on(
        bench: &Bench,
        database: impl AsRef<OsStr>,
        address: &str,
    ) -> anyhow::Result<Self> {
        Self::wuzi_with(bench, database, &["--no-rate-limits", "--listen", address]).await
    }

    pub(super) async fn wuzi_with(
        bench: &Bench,
        database: impl AsRef<OsStr>,
        flags: &[&str],
    ) -> anyhow::Result<Self> {
        let mut command = match &bench.wuzi {
            Some(path) => Command::new(path),
            None => this_program_as("wuzi")?,
        };
        command.args(flags);
        Self::start(command.arg("--database").arg(database)).await
    }

    /// Runs a server, and waits until it says where it listens.
    pub(super) async fn start(command: &mut Command) -> anyhow::Result<Self> {
        let mut process = Process::start(command)?;
        Ok(Self {
            url: process.expect("listening on").await?,
            process,
            _database: None,
        })
    }

    pub(super) async fn seat(&self, games: usize) -> anyhow::Result<Crowd> {
        Crowd::seat(&[&self.url], games).await
    }

    /// Measures one stretch of play in a crowd that is seated here.
    pub(super) async fn host(&self, crowd: &mut Crowd, scale: &Scale) -> anyhow::Result<Stretch> {
        crowd.play(scale, async || self.process.cpu()).await
    }
}

impl Database {
    pub(super) fn new(bench: &Bench) -> anyhow::Result<Self> {
        bench.scratch().map(Self)
    }

    pub(super) fn path(&self) -> PathBuf {
        self.0.path().join("wuzi.db")
    }

    /// Its size once the write-ahead log, which does not grow, has been copied into it.
    pub(super) fn bytes(&self) -> anyhow::Result<i64> {
        let size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        Ok(rusqlite::Connection::open(self.path())?.query_row(size, [], |row| row.get(0))?)
    }
}

/// A client that keeps its connection open, and goes through no proxy.
pub(super) fn http() -> ureq::Agent {
    let config = ureq::Agent::config_builder().proxy(None);
    config.timeout_global(Some(PATIENCE)).build().new_agent()
}

fn this_program_as(role: &str) -> anyhow::Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.env(ROLE, role);
    Ok(command)
}

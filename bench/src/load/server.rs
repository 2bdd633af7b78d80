//! Starts the servers that speak Wuzi's protocol: Wuzi as shipped, an older one, and the relay.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::{env, fmt};

use anyhow::Context;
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

/// The servers that one kind of client can play on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Wuzi,
    Relay,
    /// The older Wuzi that `--baseline` names.
    Baseline,
}

impl Kind {
    /// Wuzi and the relay, then the baseline if there is one.
    pub(super) fn all(bench: &Bench) -> impl Iterator<Item = Self> + use<> {
        let baseline = bench.baseline.is_some().then_some(Self::Baseline);
        [Self::Wuzi, Self::Relay].into_iter().chain(baseline)
    }

    /// Those that have a database: Wuzi, then the baseline if there is one.
    pub(super) fn with_database(bench: &Bench) -> impl Iterator<Item = Self> + use<> {
        Self::all(bench).filter(|&kind| kind != Self::Relay)
    }

    /// Starts it on a new database.
    pub(super) async fn start(self, bench: &Bench) -> anyhow::Result<Server> {
        let database = Database::new(bench)?;
        let server = self.start_on(bench, database.path()).await?;
        Ok(Server {
            _database: Some(database),
            ..server
        })
    }

    pub(super) async fn start_on(
        self,
        bench: &Bench,
        database: impl AsRef<OsStr>,
    ) -> anyhow::Result<Server> {
        let flags = ["--no-rate-limits", "--listen", ANY_PORT];
        self.start_with(bench, database, &flags).await
    }

    /// The relay ignores both the database and the flags.
    pub(super) async fn start_with(
        self,
        bench: &Bench,
        database: impl AsRef<OsStr>,
        flags: &[&str],
    ) -> anyhow::Result<Server> {
        let mut command = match self {
            Self::Wuzi => wuzi(bench)?,
            Self::Relay => this_program_as("relay")?,
            Self::Baseline => Command::new(bench.baseline.as_ref().context("no baseline")?),
        };
        Server::start(command.args(flags).arg("--database").arg(database)).await
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Wuzi => "Wuzi",
            Self::Relay => "relay",
            Self::Baseline => "baseline",
        })
    }
}

impl Server {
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

/// The program under test.
pub(super) fn wuzi(bench: &Bench) -> anyhow::Result<Command> {
    match &bench.wuzi {
        Some(path) => Ok(Command::new(path)),
        None => this_program_as("wuzi"),
    }
}

fn this_program_as(role: &str) -> anyhow::Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.env(ROLE, role);
    Ok(command)
}

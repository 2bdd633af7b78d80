//! The shared database: connecting to PostgreSQL, and running statements on it.

mod schema;
mod session;
mod tls;
mod values;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use tokio::runtime::{self, Runtime};
use tokio::time::timeout;
use tokio_postgres::Config;
use tokio_postgres_rustls::MakeRustlsConnect;

pub(crate) use self::session::PgSession;
use super::Clock;
use super::{Connector, DbError, Lock, Result, Sql, Value, params};
use crate::ids::NodeId;

/// The database's time as a `Timestamp`, in SQL.
pub(crate) const NOW: &str = "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)";
/// A server takes a database that has not answered for this long to be out of reach.
const ANSWER_TIME: Duration = Duration::from_secs(10);

/// A database that is ours, and of this version.
#[derive(Clone)]
pub(crate) struct Postgres {
    config: Config,
    tls: MakeRustlsConnect,
    /// A server gives up on a slow answer; an operator's command waits.
    is_server: bool,
    clock: Clock,
}

impl Postgres {
    /// Creates or upgrades the tables. Nodes may do so at the same time.
    pub(crate) fn serve(url: &str) -> anyhow::Result<Self> {
        Ok(Self {
            is_server: true,
            ..Self::open(url, schema::migrate)?
        })
    }

    /// Like [`Self::serve`], for a command that fills the tables.
    pub(crate) fn create(url: &str) -> anyhow::Result<Self> {
        Self::open(url, schema::migrate)
    }

    /// Opens the database of servers that may be running.
    pub(crate) fn existing(url: &str) -> anyhow::Result<Self> {
        Self::open(url, schema::ensure_current)
    }

    pub(crate) fn connector(self) -> Connector {
        Arc::new(move || Ok(Box::new(Connection::open(self.clone())?)))
    }

    fn open(url: &str, prepare: fn(&mut Connection) -> anyhow::Result<()>) -> anyhow::Result<Self> {
        // No message quotes the URL, which may hold a password.
        let (mut config, tls) = tls::configure(url).context("cannot use the PostgreSQL URL")?;
        if config.get_application_name().is_none() {
            config.application_name("wuzi");
        }
        let name = config.get_dbname().unwrap_or_default().to_owned();
        let database = Self {
            config,
            tls,
            is_server: false,
            clock: Clock::default(),
        };
        let prepared = || prepare(&mut Connection::open(database.clone())?);
        prepared().with_context(|| format!("cannot use the PostgreSQL database {name}"))?;
        Ok(database)
    }
}

/// The writer and the readers are plain threads, so each connection has a small runtime to drive it.
struct Connection {
    database: Postgres,
    session: PgSession,
    /// None once an answer has failed to come, after which no other could be trusted.
    runtime: Option<Runtime>,
}

impl Connection {
    fn open(database: Postgres) -> Result<Self> {
        let runtime = runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(failed)?;
        let session = runtime.block_on(PgSession::open(&database, |_| {}))?;
        Ok(Self {
            database,
            session,
            runtime: Some(runtime),
        })
    }

    fn script(&mut self, statements: &str) -> Result<()> {
        self.call(async |session| session.script(statements).await)
    }

    fn call<T>(&mut self, request: impl AsyncFnOnce(&PgSession) -> Result<T>) -> Result<T> {
        let patience = if self.database.is_server {
            ANSWER_TIME
        } else {
            Duration::MAX
        };
        let runtime = self.runtime.as_ref().ok_or_else(no_answer)?;
        let answer = runtime.block_on(async { timeout(patience, request(&self.session)).await });
        answer.unwrap_or_else(|_| {
            self.hang_up();
            Err(no_answer())
        })
    }

    fn hang_up(&mut self) {
        // A plain drop would panic if a task of the server's own runtime did it.
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

impl Sql for Connection {
    fn execute(&mut self, statement: &str, params: &[Value]) -> Result<usize> {
        self.call(async |session| session.execute(statement, params).await)
    }

    fn query(&mut self, statement: &str, params: &[Value]) -> Result<Vec<Vec<Value>>> {
        self.call(async |session| session.query(statement, params).await)
    }

    fn begin(&mut self, locks: &[Lock]) -> Result<()> {
        let mut begin = "BEGIN".to_owned();
        for Lock(key) in BTreeSet::from_iter(locks) {
            let _ = write!(begin, "; SELECT pg_advisory_xact_lock({key})");
        }
        // The database may have restarted since the last transaction, which is no reason to fail.
        self.script(&begin).or_else(|error| {
            if !self.session.is_closed() {
                self.rollback();
                return Err(error);
            }
            *self = Self::open(self.database.clone())?;
            self.script(&begin)
        })
    }

    fn commit(&mut self) -> Result<()> {
        self.script("COMMIT")
            .map_err(|error| DbError::InDoubt(error.to_string()))
    }

    fn rollback(&mut self) {
        if self.script("ROLLBACK").is_err() {
            self.hang_up();
        }
    }

    fn clock(&self) -> &Clock {
        &self.database.clock
    }

    fn lock_node(&mut self, node: NodeId) -> Result<()> {
        // A commit's journal row holds a share of this lock, by its foreign key.
        let lock = "SELECT id FROM nodes WHERE id = ?1 FOR UPDATE";
        self.query(lock, params![node]).map(drop)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.hang_up();
    }
}

fn failed(error: impl Into<anyhow::Error>) -> DbError {
    DbError::Failed(format!("{:#}", error.into()))
}

fn no_answer() -> DbError {
    DbError::Failed("the database does not answer".to_owned())
}

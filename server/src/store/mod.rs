//! What outlives the process. Nothing is confirmed to a client before it is here.
//!
//! One thread writes, and shares each commit among all who are waiting; a few connections read.
//! The submodules named for tables hold the SQL, as plain functions over a connection.

pub(crate) mod accounts;
pub(crate) mod checkpoint;
pub(crate) mod conduct;
pub(crate) mod copy;
mod files;
pub(crate) mod games;
mod health;
pub(crate) mod history;
mod journal;
pub(crate) mod leaders;
pub(crate) mod mail;
pub(crate) mod nodes;
mod pace;
pub(crate) mod players;
mod pool;
mod postgres;
pub(crate) mod ratings;
pub(crate) mod rooms;
pub(crate) mod seeks;
pub(crate) mod sessions;
mod sql;
mod sqlite;
pub(crate) mod sweep;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod writer;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Instant;

use prometheus_client::metrics::histogram::Histogram;
use tokio::sync::{mpsc, oneshot, watch};
use wuzi_protocol::{ErrorCode, Refusal};

use self::health::Health;
pub(crate) use self::health::{Lease, Spell};
use self::journal::Journalled;
pub(crate) use self::nodes::NodeId;
pub(crate) use self::pool::Pool;
pub(crate) use self::postgres::Postgres;
pub(crate) use self::sql::{Connector, FromValue, Scope, Sql, Value, params};
pub(crate) use self::sqlite::SqliteFile;
use self::writer::{Job, Writer};

/// A database records how many of these it has had. Only ever append.
const MIGRATIONS: [&str; 3] = [
    include_str!("migrations/0001.sql"),
    include_str!("migrations/0002.sql"),
    include_str!("migrations/0003.sql"),
];
/// Reads beyond this many wait their turn.
const READERS: usize = 4;
/// Writes beyond this many wait for room in the queue.
const QUEUE: usize = 16_384;

pub(crate) type Result<T> = std::result::Result<T, StoreError>;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum StoreError {
    /// Nothing was stored.
    #[error("{0}")]
    Failed(String),
    /// The writer settles these; those who use a [`Store`] never see one.
    #[error("the outcome of a commit is unknown: {0}")]
    InDoubt(String),
    #[error("the database is damaged: {0}")]
    Malformed(&'static str),
    #[error("the server is stopping")]
    Closed,
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        tracing::debug!(%error, "refused for want of the store");
        Self::new(
            ErrorCode::Unavailable,
            "the server cannot store changes just now; try again soon",
        )
    }
}

#[derive(Clone)]
pub(crate) struct Store(Arc<Shared>);

struct Shared {
    node: NodeId,
    node_url: Option<String>,
    jobs: mpsc::Sender<Job>,
    health: Arc<Health>,
    journalled: Arc<Journalled>,
    other_nodes: Arc<AtomicU32>,
    connector: Connector,
    readers: Pool,
}

impl Store {
    /// With the URL of its WebSocket, joins the nodes of a cluster; without, takes over from the
    /// server that ran before. It blocks, and so must be called off the runtime.
    pub(crate) fn start(
        connector: Connector,
        node_url: Option<String>,
        commit_seconds: Histogram,
    ) -> Result<Self> {
        let (mut sql, asked) = (connector()?, Instant::now());
        let (node, lease) = match &node_url {
            Some(url) => (
                sql.transaction(|sql| nodes::join(sql, url))?,
                Lease::Until(asked + nodes::LEASE),
            ),
            None => (sql.transaction(nodes::succeed_all)?, Lease::Unneeded),
        };
        let ((jobs, queue), health) = (mpsc::channel(QUEUE), Arc::new(Health::new(lease)));
        let writer = Writer::new(
            sql,
            connector.clone(),
            node,
            queue,
            health.clone(),
            commit_seconds,
        );
        let (journalled, readers) = (writer.journalled(), Pool::new(connector.clone(), READERS));
        let other_nodes = writer.other_nodes();
        writer.spawn()?;
        Ok(Self(Arc::new(Shared {
            node,
            node_url,
            jobs,
            health,
            journalled,
            other_nodes,
            connector,
            readers,
        })))
    }

    pub(crate) fn node(&self) -> NodeId {
        self.0.node
    }

    /// Tells the writer how many other nodes it shares the database with.
    pub(crate) fn share_with(&self, other_nodes: usize) {
        self.0
            .other_nodes
            .store(other_nodes as u32, Ordering::Relaxed);
    }

    /// None unless this server is a node of a cluster.
    pub(crate) fn node_url(&self) -> Option<&str> {
        self.0.node_url.as_deref()
    }

    /// How many unfinished rooms this server owns.
    pub(crate) fn open_rooms(&self) -> usize {
        self.0.journalled.lock().len()
    }

    /// Runs `work` off the runtime. It sees every write that has been confirmed.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut dyn Sql) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.ensure_lease()?;
        self.0
            .readers
            .run(work)
            .await
            .inspect_err(|error| tracing::warn!(%error, "a read failed"))
    }

    /// A connection for a task that must never wait behind others.
    pub(crate) fn own_connection(&self) -> Pool {
        Pool::new(self.0.connector.clone(), 1)
    }

    /// Runs `work` as part of the next commit. On `Ok` all that it did is on disk; on `Err`, none.
    /// Every room waits while it runs, so it must be short.
    pub(crate) async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut dyn Sql) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, outcome) = oneshot::channel();
        self.submit(Job::work(work, reply), outcome).await
    }

    /// Changes when an outage begins or ends. During one the writer keeps trying.
    pub(crate) fn health(&self) -> watch::Receiver<bool> {
        self.0.health.subscribe()
    }

    pub(crate) fn is_healthy(&self) -> bool {
        self.spell().is_some()
    }

    /// Whether the next move can be expected to be stored, even if no commit has failed yet.
    pub(crate) async fn ensure_ready(&self) -> Result<()> {
        if !self.is_healthy() {
            return Err(StoreError::Failed(
                "the database cannot store moves; the log says why".to_owned(),
            ));
        }
        if self.node_url().is_some() {
            return Ok(());
        }
        let check = |sql: &mut dyn Sql| Ok(sql.ensure_in_place().and(sql.ensure_free_space()));
        self.0.readers.run(check).await?
    }

    /// None during an outage, and a new number after each.
    pub(crate) fn spell(&self) -> Option<Spell> {
        self.0.health.spell()
    }

    /// Shows that the process runs. Once it has begun, a long gap counts as an outage.
    pub(crate) fn beat(&self) {
        self.0.health.beat(Instant::now());
    }

    pub(crate) fn has_lease(&self) -> bool {
        self.0.health.has_lease()
    }

    pub(crate) fn set_lease(&self, lease: Lease) {
        if matches!(lease, Lease::Lapsed) {
            self.0.readers.forget_connections();
        }
        self.0.health.set_lease(lease);
    }

    /// Without a lease the database is out of reach, and asking it would only keep people waiting.
    fn ensure_lease(&self) -> Result<()> {
        self.has_lease()
            .then_some(())
            .ok_or_else(|| StoreError::Failed("the lease has lapsed".to_owned()))
    }

    /// Finishes the writes that are queued, gives up every room, and refuses all later writes.
    pub(crate) async fn close(&self) -> Result<()> {
        let (reply, outcome) = oneshot::channel();
        self.submit(Job::Close(reply), outcome).await
    }

    async fn submit<T>(&self, job: Job, outcome: oneshot::Receiver<Result<T>>) -> Result<T> {
        self.ensure_lease()?;
        self.0
            .jobs
            .send(job)
            .await
            .map_err(|_| StoreError::Closed)?;
        outcome.await.map_err(|_| StoreError::Closed)?
    }
}

/// The time as the tables hold it: milliseconds since 1970.
pub(crate) fn now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

/// A day, in the unit of [`now`].
pub(crate) const DAY: i64 = 24 * 60 * 60 * 1000;

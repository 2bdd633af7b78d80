//! The one thread that writes. It gathers what is waiting into a single commit, and tells each
//! sender for certain whether its part was stored.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use prometheus_client::metrics::histogram::Histogram;
use tokio::sync::{mpsc, oneshot};

use super::health::Health;
use super::journal::{self, Entry, OpenLogs};
use super::pace::CommitPace;
use super::work::Work;
use super::{Connector, DbError, Result, Sql, nodes};
use crate::ids::NodeId;

/// Bounds how long a move can wait behind a burst of other writes.
const MAX_BATCH: usize = 256;
/// The time between attempts while the database fails.
const RETRY: Duration = Duration::from_millis(100);
/// The journal keeps about a game's worth for each open room, so that most games end before
/// their entries are folded and folding those costs nothing.
const JOURNAL_PER_ROOM: usize = 1536;
const JOURNAL_AT_LEAST: usize = 64 * 1024;
/// After a failure, a commit must find room for this much before play resumes. A nearly full disk
/// still takes an empty commit, but not the end of a game.
const BALLAST_BYTES: usize = 128 * 1024;

type Reply = oneshot::Sender<Result<()>>;

pub(super) enum Job {
    Append(Entry, Reply),
    Work(Box<dyn Work>),
    Close(Reply),
}

impl Job {
    fn answer(self, commit: Result<()>) {
        match self {
            // Whoever no longer listens has no need to know.
            Self::Append(_, reply) | Self::Close(reply) => drop(reply.send(commit)),
            Self::Work(work) => work.answer(commit),
        }
    }
}

/// What the writer shares with the rest of the server.
pub(super) struct WriterState {
    pub(super) health: Health,
    pub(super) open_logs: OpenLogs,
    /// How many other nodes write to the same database.
    pub(super) other_nodes: AtomicU32,
    pub(super) commit_seconds: Histogram,
}

pub(super) struct Writer {
    sql: Box<dyn Sql>,
    connector: Connector,
    node: NodeId,
    queue: mpsc::Receiver<Job>,
    state: Arc<WriterState>,
    batch: i64,
    journal_bytes: usize,
    pace: CommitPace,
}

/// How the jobs of one commit are run.
#[derive(Clone, Copy)]
enum Isolation {
    /// One failure undoes them all.
    Together,
    /// Each under a savepoint, which takes two more statements.
    Apart,
}

impl Writer {
    pub(super) fn new(
        sql: Box<dyn Sql>,
        connector: Connector,
        node: NodeId,
        queue: mpsc::Receiver<Job>,
        state: Arc<WriterState>,
    ) -> Self {
        Self {
            sql,
            connector,
            node,
            queue,
            state,
            batch: 0,
            journal_bytes: 0,
            pace: CommitPace::default(),
        }
    }

    pub(super) fn spawn(self) -> Result<()> {
        let spawned = thread::Builder::new()
            .name("writer".to_owned())
            .spawn(move || self.run());
        spawned
            .map(drop)
            .map_err(|error| DbError::Failed(error.to_string()))
    }

    fn run(mut self) {
        while let Some(mut jobs) = self.next_batch() {
            let started = Instant::now();
            let other_nodes = self.state.other_nodes.load(Ordering::Relaxed);
            let next_commit = self
                .pace
                .next_commit(started, jobs.len() as u32, other_nodes);
            let close = jobs.iter().position(|job| matches!(job, Job::Close(_)));
            let close = close.map(|index| jobs.remove(index));
            let outcome = self.commit(&mut jobs);
            self.state
                .commit_seconds
                .observe(started.elapsed().as_secs_f64());
            self.report(&outcome);
            for job in jobs {
                job.answer(outcome.clone());
            }
            if let Some(close) = close {
                let retired = self
                    .sql
                    .transaction(&[], |sql| nodes::retire(sql, self.node));
                let emptied = self.sql.empty_log();
                drop(self);
                return close.answer(retired.and(emptied));
            }
            thread::sleep(next_commit.saturating_duration_since(Instant::now()));
        }
    }

    /// None once every [`super::Db`] is gone.
    fn next_batch(&mut self) -> Option<Vec<Job>> {
        let mut jobs = Vec::new();
        // While the database fails, an empty batch is how the writer learns that it is back.
        if !self.state.health.commits_succeed() {
            thread::sleep(RETRY);
            self.reconnect();
            if self.queue.is_empty() {
                return (!self.queue.is_closed()).then_some(jobs);
            }
        }
        (self.queue.blocking_recv_many(&mut jobs, MAX_BATCH) > 0).then_some(jobs)
    }

    fn commit(&mut self, jobs: &mut [Job]) -> Result<()> {
        self.batch += 1;
        let mut outcome = self.attempt(jobs, Isolation::Together);
        if jobs
            .iter()
            .any(|job| matches!(job, Job::Work(work) if work.has_failed()))
        {
            outcome = self.attempt(jobs, Isolation::Apart);
        }
        match outcome {
            Err(doubt @ DbError::InDoubt(_)) => self.settle(&doubt),
            outcome => outcome,
        }
    }

    fn attempt(&mut self, jobs: &mut [Job], isolation: Isolation) -> Result<()> {
        let (mut entries, mut works) = (Vec::new(), Vec::new());
        for job in jobs {
            match job {
                Job::Append(entry, _) => entries.push(&*entry),
                Job::Work(work) => works.push(work),
                Job::Close(_) => {}
            }
        }
        let ballast = (!self.state.health.commits_succeed()).then(|| Entry::filler(BALLAST_BYTES));
        let row = journal::encode(entries.into_iter().chain(&ballast))?;
        let locks = Vec::from_iter(works.iter().flat_map(|work| work.locks()).copied());
        let (node, batch, open_logs) = (self.node, self.batch, &self.state.open_logs);
        let allowance = JOURNAL_AT_LEAST + JOURNAL_PER_ROOM * open_logs.len();

        let mut journal_bytes = self.journal_bytes;
        self.sql.transaction(&locks, |sql| {
            // First, so that work which folds the journal sees this batch's entries.
            let added = journal::insert(sql, node, batch, row)?;
            for work in works {
                match isolation {
                    Isolation::Together => work.run(sql)?,
                    Isolation::Apart => run_apart(sql, &mut **work)?,
                }
            }
            journal_bytes += added;
            if journal_bytes > allowance {
                journal_bytes = journal::fold_oldest(sql, node, open_logs, batch, 2 * added)?
                    .map_or(0, |removed| journal_bytes.saturating_sub(removed));
            }
            Ok(())
        })?;
        self.journal_bytes = journal_bytes;
        Ok(())
    }

    /// Finds out whether the last batch was stored, however long that takes. Meanwhile later
    /// jobs are refused, which is true of them.
    fn settle(&mut self, doubt: &DbError) -> Result<()> {
        let failure = Err(DbError::Failed(doubt.to_string()));
        let (node, batch) = (self.node, self.batch);
        loop {
            self.reconnect();
            match self
                .sql
                .transaction(&[], |sql| journal::settle(sql, node, batch))
            {
                Ok(true) => return Ok(()),
                Ok(false) => return failure,
                Err(_) if self.queue.is_closed() => return Err(DbError::Closed),
                Err(_) => self.report(&failure),
            }
            while let Ok(job) = self.queue.try_recv() {
                job.answer(failure.clone());
            }
            thread::sleep(RETRY);
        }
    }

    fn reconnect(&mut self) {
        if let Ok(sql) = (self.connector)() {
            self.sql = sql;
        }
    }

    fn report(&self, outcome: &Result<()>) {
        if self.state.health.commits_succeed() == outcome.is_ok() {
            return;
        }
        match outcome {
            Ok(()) => tracing::info!("the database stores changes again; play resumes"),
            Err(error) => tracing::error!(%error, "the database fails; play pauses"),
        }
        self.state.health.set_commits_succeed(outcome.is_ok());
    }
}

/// Runs one job so that its failure undoes only its own changes.
fn run_apart(sql: &mut dyn Sql, work: &mut dyn Work) -> Result<()> {
    sql.execute("SAVEPOINT job", &[])?;
    if let Err(error) = work.run(sql) {
        tracing::warn!(%error, "a write failed");
        sql.execute("ROLLBACK TO job", &[])?;
    }
    sql.execute("RELEASE job", &[]).map(drop)
}

//! The one thread that writes. It gathers what is waiting into a single commit, and tells each
//! sender for certain whether its part was stored.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use prometheus_client::metrics::histogram::Histogram;
use tokio::sync::{mpsc, oneshot};

use super::health::Health;
use super::journal::{self, Entry, Journalled};
use super::nodes::{self, NodeId};
use super::pace::Pace;
use super::{Connector, Result, Scope, Sql, StoreError};

/// Bounds how long a move can wait behind a burst of other writes.
const MAX_BATCH: usize = 256;
/// In a cluster the other nodes wait for the site's lock meanwhile, so a turn with it is shorter.
const MAX_WORK_IN_CLUSTER: usize = 32;
/// The time between attempts while the database fails.
const RETRY: Duration = Duration::from_millis(100);
/// The journal keeps about a game's worth for each open room, so that most games end before
/// their entries are folded and folding those costs nothing.
const JOURNAL_PER_ROOM: usize = 1536;
const JOURNAL_AT_LEAST: usize = 64 * 1024;
/// After a failure, a commit must find room for this much before play resumes. A nearly full disk
/// still takes an empty commit, but not the end of a game.
const BALLAST_BYTES: usize = 128 * 1024;

type Reply<T = ()> = oneshot::Sender<Result<T>>;

pub(super) enum Job {
    Append(Entry, Reply),
    Work(Box<dyn Work>),
    Close(Reply),
}

impl Job {
    pub(super) fn work<T: Send + 'static>(
        work: impl FnOnce(&mut dyn Sql) -> Result<T> + Send + 'static,
        reply: Reply<T>,
    ) -> Self {
        Self::Work(Box::new(Closure {
            work: Some(work),
            value: Err(StoreError::Closed),
            reply,
        }))
    }

    fn answer(self, commit: Result<()>) {
        match self {
            // Whoever no longer listens has no need to know.
            Self::Append(_, reply) | Self::Close(reply) => drop(reply.send(commit)),
            Self::Work(work) => work.answer(commit),
        }
    }
}

pub(super) struct Writer {
    sql: Box<dyn Sql>,
    connector: Connector,
    node: NodeId,
    queue: mpsc::Receiver<Job>,
    batch: i64,
    journal_bytes: usize,
    journalled: Arc<Journalled>,
    pace: Pace,
    health: Arc<Health>,
    commit_seconds: Histogram,
}

impl Writer {
    pub(super) fn new(
        sql: Box<dyn Sql>,
        connector: Connector,
        node: NodeId,
        queue: mpsc::Receiver<Job>,
        health: Arc<Health>,
        commit_seconds: Histogram,
    ) -> Self {
        Self {
            sql,
            connector,
            node,
            queue,
            batch: 0,
            journal_bytes: 0,
            journalled: Arc::default(),
            pace: Pace::default(),
            health,
            commit_seconds,
        }
    }

    pub(super) fn journalled(&self) -> Arc<Journalled> {
        self.journalled.clone()
    }

    pub(super) fn other_nodes(&self) -> Arc<AtomicU32> {
        self.pace.other_nodes.clone()
    }

    pub(super) fn spawn(self) -> Result<()> {
        let spawned = thread::Builder::new()
            .name("store".to_owned())
            .spawn(move || self.run());
        spawned
            .map(drop)
            .map_err(|error| StoreError::Failed(error.to_string()))
    }

    fn run(mut self) {
        while let Some(mut jobs) = self.next_batch() {
            let started = Instant::now();
            let next_commit = self.pace.next_commit(started, jobs.len() as u32);
            let close = jobs.iter().position(|job| matches!(job, Job::Close(_)));
            let close = close.map(|index| jobs.remove(index));
            let outcome = self.commit(&mut jobs);
            self.commit_seconds.observe(started.elapsed().as_secs_f64());
            self.report(&outcome);
            for job in jobs {
                job.answer(outcome.clone());
            }
            if let Some(close) = close {
                let retired = self.sql.transaction(|sql| nodes::retire(sql, self.node));
                let emptied = self.sql.empty_log();
                drop(self);
                return close.answer(retired.and(emptied));
            }
            thread::sleep(next_commit.saturating_duration_since(Instant::now()));
        }
    }

    /// None once every [`super::Store`] is gone.
    fn next_batch(&mut self) -> Option<Vec<Job>> {
        let mut jobs = Vec::new();
        // While the database fails, an empty batch is how the writer learns that it is back.
        if !self.health.commits_succeed() {
            thread::sleep(RETRY);
            self.reconnect();
            if self.queue.is_empty() {
                return (!self.queue.is_closed()).then_some(jobs);
            }
        }
        let is_alone = self.pace.other_nodes.load(Ordering::Relaxed) == 0;
        let mut work_left = if is_alone {
            MAX_BATCH
        } else {
            MAX_WORK_IN_CLUSTER
        };
        let mut next = Some(self.queue.blocking_recv()?);
        while let Some(job) = next {
            work_left -= usize::from(matches!(job, Job::Work(_)));
            jobs.push(job);
            let has_room = work_left > 0 && jobs.len() < MAX_BATCH;
            next = has_room.then(|| self.queue.try_recv().ok()).flatten();
        }
        Some(jobs)
    }

    fn commit(&mut self, jobs: &mut [Job]) -> Result<()> {
        let appends = jobs.iter().filter_map(|job| match job {
            Job::Append(entry, _) => Some(entry),
            _ => None,
        });
        // An entry of no room, which folding drops.
        let ballast = (!self.health.commits_succeed()).then(|| Entry {
            room: String::new(),
            offset: 0,
            bytes: vec![0; BALLAST_BYTES],
        });
        let entries = journal::encode(appends.chain(&ballast))?;
        self.batch += 1;
        let (node, batch) = (self.node, self.batch);
        let allowance = JOURNAL_AT_LEAST + JOURNAL_PER_ROOM * self.journalled.lock().len();
        let only_appends = jobs.iter().all(|job| matches!(job, Job::Append(..)));
        let scope = if only_appends {
            Scope::Node
        } else {
            Scope::Site
        };
        let mut journal_bytes = self.journal_bytes;
        let outcome = self.sql.transaction_in(scope, |sql| {
            // First, so that work which folds the journal sees this batch's entries.
            let added = journal::insert(sql, node, batch, entries)?;
            journal_bytes += added;
            for job in jobs {
                if let Job::Work(work) = job {
                    run_apart(sql, &mut **work)?;
                }
            }
            if journal_bytes > allowance {
                journal_bytes =
                    journal::fold_oldest(sql, node, &self.journalled, batch, 2 * added)?
                        .map_or(0, |removed| journal_bytes.saturating_sub(removed));
            }
            Ok(())
        });
        match outcome {
            Err(doubt @ StoreError::InDoubt(_)) => self.settle(&doubt),
            outcome => outcome,
        }?;
        self.journal_bytes = journal_bytes;
        Ok(())
    }

    /// Finds out whether the last batch was stored, however long that takes. Meanwhile later
    /// jobs are refused, which is true of them.
    fn settle(&mut self, doubt: &StoreError) -> Result<()> {
        let failure = Err(StoreError::Failed(doubt.to_string()));
        let (node, batch) = (self.node, self.batch);
        loop {
            self.reconnect();
            match self
                .sql
                .transaction_in(Scope::Node, |sql| journal::settle(sql, node, batch))
            {
                Ok(true) => return Ok(()),
                Ok(false) => return failure,
                Err(_) if self.queue.is_closed() => return Err(StoreError::Closed),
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
        if self.health.commits_succeed() == outcome.is_ok() {
            return;
        }
        match outcome {
            Ok(()) => tracing::info!("the database stores changes again; play resumes"),
            Err(error) => tracing::error!(%error, "the database fails; play pauses"),
        }
        self.health.set_commits_succeed(outcome.is_ok());
    }
}

/// Runs one job so that its failure undoes only its own changes.
fn run_apart(sql: &mut dyn Sql, work: &mut dyn Work) -> Result<()> {
    sql.execute("SAVEPOINT job", &[])?;
    if !work.run(sql) {
        sql.execute("ROLLBACK TO job", &[])?;
    }
    sql.execute("RELEASE job", &[]).map(drop)
}

/// A closure whose value must wait for the commit, with that value's type erased.
pub(super) trait Work: Send {
    /// Tells whether it succeeded.
    fn run(&mut self, sql: &mut dyn Sql) -> bool;
    fn answer(self: Box<Self>, commit: Result<()>);
}

struct Closure<F, T> {
    work: Option<F>,
    value: Result<T>,
    reply: Reply<T>,
}

impl<T: Send, F: FnOnce(&mut dyn Sql) -> Result<T> + Send> Work for Closure<F, T> {
    fn run(&mut self, sql: &mut dyn Sql) -> bool {
        if let Some(work) = self.work.take() {
            self.value = panic::catch_unwind(AssertUnwindSafe(|| work(sql)))
                .unwrap_or_else(|_| Err(StoreError::Failed("a write panicked".to_owned())));
        }
        self.value
            .as_ref()
            .inspect_err(|error| tracing::warn!(%error, "a write failed"))
            .is_ok()
    }

    fn answer(self: Box<Self>, commit: Result<()>) {
        let _ = self.reply.send(commit.and(self.value));
    }
}

//! This node's session with the cluster: it renews the lease, carries the letters, and watches
//! the other nodes, to take over from those that die.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::time::{sleep, sleep_until, timeout};

use super::liveness::{self, Sighting};
use super::{Cluster, Member, letters};
use crate::db::nodes::LEASE;
use crate::db::postgres::PgSession;
use crate::db::{DbError, Lease, Postgres, Result};
use crate::ids::NodeId;

const RENEWAL: Duration = Duration::from_millis(500);
/// A renewal that takes longer has failed. The node then pauses before its rooms can be taken.
const RENEWAL_TIME: Duration = Duration::from_secs(3);
const ROLL_CALL: Duration = Duration::from_millis(200);
const RECONNECT_PAUSE: Duration = Duration::from_millis(100);
/// A living node whose session was cut has its lock back well within this time.
const TIME_TO_RELOCK: Duration = Duration::from_millis(600);
const CLOCK_READING: Duration = Duration::from_secs(60);
/// When the database comes back, every lock is free and every lease may have lapsed. The others
/// get this long to return.
const GRACE: Duration = Duration::from_secs(4);

/// Returns once the node has been retired.
pub(super) async fn keep(cluster: &Arc<Cluster>, database: &Postgres) {
    let keeper = Keeper {
        cluster,
        renewed: Instant::now().into(),
        last_lapse: None.into(),
        suspects: watch::Sender::default(),
    };
    tokio::select! {
        () = keeper.stay_connected(database) => cluster.db.set_lease(Lease::Lapsed),
        () = keeper.retire_the_dead() => {}
        () = keeper.notice_being_cut_off() => {}
    }
}

struct Keeper<'a> {
    cluster: &'a Arc<Cluster>,
    /// When the last renewal that succeeded was asked for.
    renewed: Mutex<Instant>,
    /// When this node last had reason to think that it was the database that failed.
    last_lapse: Mutex<Option<Instant>>,
    suspects: watch::Sender<Vec<NodeId>>,
}

impl Keeper<'_> {
    async fn stay_connected(&self, database: &Postgres) {
        // A session that was only slow keeps the lock until its successor has it.
        let mut session = None;
        loop {
            let next_attempt = Instant::now() + RECONNECT_PAUSE;
            let outcome = match self.connect(database).await {
                Ok(new) => self.serve(session.insert(new)).await,
                Err(error) => Err(error),
            };
            let Err(error) = outcome else { return };
            if self.cluster.db.has_lease() {
                tracing::error!(%error, "the lease cannot be renewed; play pauses");
            }
            self.cluster.db.set_lease(Lease::Lapsed);
            *self.last_lapse.lock() = Some(Instant::now());
            sleep_until(next_attempt.into()).await;
        }
    }

    async fn connect(&self, database: &Postgres) -> Result<PgSession> {
        let cluster = self.cluster.clone();
        let session = PgSession::open(database, move |payload| cluster.receive(payload)).await?;
        in_time(async {
            // Nothing that this session writes matters after a crash of the database.
            session.script("SET synchronous_commit = off").await?;
            liveness::take_lock(&session, self.cluster.node()).await?;
            letters::listen(&session).await
        })
        .await?;
        Ok(session)
    }

    /// `Ok` if the node has been retired.
    async fn serve(&self, session: &PgSession) -> Result<()> {
        tokio::select! {
            retired = self.renew(session) => retired,
            failure = self.watch_the_others(session) => failure,
            failure = self.cluster.send_letters(session) => failure,
            failure = keep_time(session) => failure,
            failure = session.stay_open() => failure,
        }
    }

    async fn renew(&self, session: &PgSession) -> Result<()> {
        loop {
            let asked = Instant::now();
            if !in_time(liveness::renew(session, self.cluster.node())).await? {
                return Ok(());
            }
            if !self.cluster.db.has_lease() {
                tracing::info!("the lease is renewed; play resumes");
                *self.last_lapse.lock() = Some(Instant::now());
            }
            *self.renewed.lock() = asked;
            self.cluster.db.set_lease(Lease::Until(asked + LEASE));
            sleep(RENEWAL).await;
        }
    }

    async fn watch_the_others(&self, session: &PgSession) -> Result<()> {
        let mut before: Option<Vec<Sighting>> = None;
        let mut lockless_since = HashMap::new();
        loop {
            let others = liveness::others(session, self.cluster.node()).await?;
            self.note_members(&others, before.as_deref());
            let (earlier, now) = (std::mem::take(&mut lockless_since), Instant::now());
            for node in others.iter().filter(|node| node.has_lost_lock) {
                lockless_since.insert(node.id, earlier.get(&node.id).copied().unwrap_or(now));
            }
            let stays_lockless = |id| {
                let since = lockless_since.get(&id);
                since.is_some_and(|&since| now - since >= TIME_TO_RELOCK)
            };
            let dead = others
                .iter()
                .filter(|node| node.has_lapsed || stays_lockless(node.id));
            self.suspects
                .send_replace(dead.map(|node| node.id).collect());
            before = Some(others);
            sleep(ROLL_CALL).await;
        }
    }

    fn note_members(&self, others: &[Sighting], before: Option<&[Sighting]>) {
        let cluster = self.cluster;
        let answering = others
            .iter()
            .filter(|node| !node.is_silent && !node.has_lost_lock);
        let members = Vec::from_iter(answering.map(|node| Member {
            id: node.id,
            url: node.url.clone(),
        }));
        let former = std::mem::replace(&mut *cluster.others.lock(), members.clone());
        cluster.db.share_with(members.len());
        cluster
            .roll_call
            .announce(&Vec::from_iter(members.iter().map(|member| member.id)));
        // What a node said while it was not counted has been forgotten.
        if members.iter().any(|member| !former.contains(member)) {
            cluster.ask_for_missed_letters();
        }
        let ids = |nodes: &[Sighting]| Vec::from_iter(nodes.iter().map(|node| node.id));
        if members != former || before.map(ids) != Some(ids(others)) {
            cluster.reshuffled.announce(&());
        }
    }

    /// On a connection of its own, since folding a long journal must not hold up a renewal.
    async fn retire_the_dead(&self) {
        let db = &self.cluster.db;
        let (connection, mut suspects) = (db.own_connection(), self.suspects.subscribe());
        while suspects.changed().await.is_ok() {
            let last_lapse = *self.last_lapse.lock();
            if !db.has_lease() || last_lapse.is_some_and(|lapse| lapse.elapsed() < GRACE) {
                continue;
            }
            let dead = suspects.borrow_and_update().clone();
            for node in dead {
                match connection
                    .run(move |sql| liveness::retire_if_dead(sql, node))
                    .await
                {
                    Ok(true) => tracing::warn!(%node, "a node has died; its rooms move"),
                    Ok(false) => {}
                    Err(error) => tracing::debug!(%error, "could not retire a dead node"),
                }
            }
        }
    }

    async fn notice_being_cut_off(&self) {
        loop {
            let lapses_at = *self.renewed.lock() + LEASE;
            // The pause gives a process that was only frozen time to renew.
            sleep_until(lapses_at.into()).await;
            sleep(RENEWAL).await;
            if self.renewed.lock().elapsed() > LEASE {
                self.cluster.cut_off.announce(&());
            }
        }
    }
}

async fn keep_time(session: &PgSession) -> Result<()> {
    loop {
        sleep(CLOCK_READING).await;
        session.read_clock().await?;
    }
}

async fn in_time<T>(request: impl Future<Output = Result<T>>) -> Result<T> {
    let answer = timeout(RENEWAL_TIME, request).await;
    answer.unwrap_or_else(|_| Err(DbError::Failed("no answer in time".to_owned())))
}

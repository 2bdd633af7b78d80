//! Messages from node to node, by PostgreSQL's `NOTIFY`. They touch no table and no disk.
//!
//! Those of one sender arrive in order. Any can be lost with a session, and then
//! [`Cluster::letters_missed`] is announced on every node.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use tokio::sync::Notify;

use super::Cluster;
use crate::db::postgres::PgSession;
use crate::db::{DbError, Result, params};
use crate::ids::NodeId;

/// PostgreSQL takes less than 8,000.
const PAYLOAD_BYTES: usize = 7900;
/// If more are waiting, the database is out of reach and they are dropped.
const MOST_WAITING: usize = 100_000;
/// The table's own number keeps sites in one database apart.
const CHANNEL: &str = "'wuzi_' || CAST(CAST('nodes' AS regclass) AS oid)";
const MISSED: &str = "missed";

/// As JSON of at most a few kilobytes. A node ignores those that it cannot read.
pub(crate) trait Letter: Serialize + DeserializeOwned {
    const TOPIC: &str;
}

/// One line of a notification.
#[derive(Serialize, Deserialize)]
pub(super) struct Envelope {
    from: NodeId,
    /// None for all other nodes.
    to: Option<NodeId>,
    topic: String,
    body: Box<RawValue>,
}

#[derive(Default)]
pub(super) struct Outgoing {
    lines: Mutex<VecDeque<String>>,
    added: Notify,
}

impl Cluster {
    /// To one node, or with None to all others.
    pub(crate) fn send<L: Letter>(&self, to: Option<NodeId>, letter: &L) {
        self.queue(to, L::TOPIC, letter);
    }

    /// As [`crate::notice::Notice::subscribe`], for the letters of one type and their senders.
    pub(crate) fn subscribe<S: Send + Sync + 'static, L: Letter>(
        &self,
        subscriber: &Arc<S>,
        hear: impl Fn(&Arc<S>, NodeId, L) + Send + Sync + 'static,
    ) {
        self.incoming
            .subscribe(subscriber, move |subscriber, envelope| {
                if envelope.topic == L::TOPIC
                    && let Ok(letter) = serde_json::from_str(envelope.body.get())
                {
                    hear(subscriber, envelope.from, letter);
                }
            });
    }

    pub(super) fn ask_for_missed_letters(&self) {
        self.queue(None, MISSED, &());
    }

    pub(super) fn receive(&self, payload: &str) {
        let own = self.node();
        for envelope in payload.lines().flat_map(serde_json::from_str::<Envelope>) {
            // Its sender hears this one too, since it may be its own letters that were lost.
            if envelope.topic == MISSED {
                self.letters_missed.announce(&());
            } else if envelope.to.map_or(envelope.from != own, |to| to == own) {
                self.incoming.announce(&envelope);
            }
        }
    }

    /// For a new session. Returns only when it fails.
    pub(super) async fn send_letters(&self, session: &PgSession) -> Result<()> {
        let notify = format!("SELECT pg_notify({CHANNEL}, ?1)");
        self.outgoing.lines.lock().clear();
        self.ask_for_missed_letters();
        loop {
            while let Some(payload) = self.outgoing.next_payload() {
                session.execute(&notify, params![payload]).await?;
            }
            self.outgoing.added.notified().await;
        }
    }

    fn queue(&self, to: Option<NodeId>, topic: &str, letter: &impl Serialize) {
        if !self.is_shared() {
            return;
        }
        let line = to_raw_value(letter).and_then(|body| {
            let (from, topic) = (self.node(), topic.to_owned());
            serde_json::to_string(&Envelope {
                from,
                to,
                topic,
                body,
            })
        });
        let Some(line) = line.ok().filter(|line| line.len() < PAYLOAD_BYTES) else {
            return tracing::error!(topic, "a letter to another node is too long");
        };
        let mut lines = self.outgoing.lines.lock();
        if lines.len() >= MOST_WAITING {
            lines.clear();
            drop(lines);
            return self.ask_for_missed_letters();
        }
        lines.push_back(line);
        self.outgoing.added.notify_one();
    }
}

impl Outgoing {
    /// As many lines as fit into one notification.
    fn next_payload(&self) -> Option<String> {
        let mut lines = self.lines.lock();
        let mut payload = lines.pop_front()?;
        while lines
            .front()
            .is_some_and(|line| payload.len() + line.len() < PAYLOAD_BYTES)
        {
            payload.push('\n');
            payload.extend(lines.pop_front());
        }
        Some(payload)
    }
}

pub(super) async fn listen(session: &PgSession) -> Result<()> {
    let channel: Vec<String> = session.all(&format!("SELECT {CHANNEL}"), &[]).await?;
    let channel = channel
        .first()
        .ok_or(DbError::Malformed("a row is missing"))?;
    session.script(&format!("LISTEN {channel}")).await
}

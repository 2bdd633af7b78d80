//! One site on several nodes. They share nothing but PostgreSQL: `docs/cluster.md` has the plan.
//!
//! On SQLite this is a cluster of one, in which nothing is ever announced.

mod bulletin;
mod lease;
mod letters;
pub(crate) mod liveness;

use std::sync::Arc;

use parking_lot::Mutex;
use sha2::{Digest, Sha256};
use url::Url;

pub(crate) use self::bulletin::Bulletins;
pub(crate) use self::letters::Letter;
use self::letters::{Envelope, Outgoing};
use crate::db::{Db, Postgres};
use crate::ids::NodeId;
use crate::notice::Notice;

/// What makes a server a node.
#[derive(Clone)]
pub(crate) struct Membership {
    pub(crate) database: Postgres,
    /// The node's WebSocket.
    pub(crate) url: String,
}

pub(crate) struct Cluster {
    db: Db,
    membership: Option<Membership>,
    /// The other nodes that answer.
    others: Mutex<Vec<Member>>,
    outgoing: Outgoing,
    incoming: Notice<Envelope>,
    /// The other nodes that answer, several times a second.
    pub(crate) roll_call: Notice<[NodeId]>,
    /// A node has come, gone or fallen silent, so there may be rooms without an owner.
    pub(crate) reshuffled: Notice<()>,
    /// Some node may have missed letters. Whatever they said that still holds must be sent again.
    pub(crate) letters_missed: Notice<()>,
    /// This node has been out of touch for longer than its lease, and its rooms have gone elsewhere.
    pub(crate) cut_off: Notice<()>,
}

#[derive(Clone, PartialEq)]
struct Member {
    id: NodeId,
    url: String,
}

impl Cluster {
    pub(crate) fn new(db: Db, membership: Option<Membership>) -> Arc<Self> {
        Arc::new(Self {
            db,
            membership,
            others: Mutex::default(),
            outgoing: Outgoing::default(),
            incoming: Notice::default(),
            roll_call: Notice::default(),
            reshuffled: Notice::default(),
            letters_missed: Notice::default(),
            cut_off: Notice::default(),
        })
    }

    /// Keeps this node a member. Returns only if the others have taken it for dead.
    pub(crate) async fn run(self: &Arc<Self>) {
        match &self.membership {
            Some(membership) => lease::keep(self, &membership.database).await,
            None => std::future::pending().await,
        }
    }

    pub(crate) fn node(&self) -> NodeId {
        self.db.node()
    }

    /// This node's WebSocket; None for the only server of a SQLite file.
    pub(crate) fn own_url(&self) -> Option<&str> {
        self.membership.as_ref().map(|own| &*own.url)
    }

    /// Whether there can be other nodes.
    pub(crate) fn is_shared(&self) -> bool {
        self.membership.is_some()
    }

    /// The WebSocket of another node that answers.
    pub(crate) fn url_of(&self, node: NodeId) -> Option<String> {
        let others = self.others.lock();
        let member = others.iter().find(|member| member.id == node)?;
        Some(member.url.clone())
    }

    /// Whether it falls to this node to look after `key`. By rendezvous hashing, all nodes that
    /// know the same members pick the same one, and each gets an even share of the keys.
    pub(crate) fn is_responsible_for(&self, key: &str) -> bool {
        // Nodes of different versions must agree, so the hash is a standard one.
        let weight = |node: NodeId| Sha256::digest(format!("{node} {key}"));
        let (own, others) = (weight(self.node()), self.others.lock());
        others.iter().all(|member| weight(member.id) <= own)
    }

    /// The origins to which a page may be redirected.
    pub(crate) fn socket_origins(&self) -> Vec<String> {
        let origin =
            |member: &Member| Some(Url::parse(&member.url).ok()?.origin().ascii_serialization());
        self.others.lock().iter().filter_map(origin).collect()
    }
}

/// The WebSocket of the node that clients reach at `node_url`.
pub(crate) fn socket_url(node_url: &Url) -> String {
    let url = node_url.as_str().replacen("http", "ws", 1);
    let url = url.trim_end_matches('/');
    format!("{}/ws", url.strip_suffix("/ws").unwrap_or(url))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nodes_socket_lies_under_its_url() {
        for (node, socket) in [
            ("http://127.0.0.1:8080", "ws://127.0.0.1:8080/ws"),
            (
                "https://wuzi.example/node/2/",
                "wss://wuzi.example/node/2/ws",
            ),
            (
                "https://wuzi.example/node/2/ws",
                "wss://wuzi.example/node/2/ws",
            ),
        ] {
            assert_eq!(socket_url(&node.parse().unwrap()), socket);
        }
    }
}

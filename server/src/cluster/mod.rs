//! One site on several nodes. They share nothing but PostgreSQL: `docs/cluster.md` has the plan.

mod bulletin;
mod lease;

use std::sync::Arc;

use parking_lot::Mutex;
use url::Url;
use wuzi_protocol::ListedRoom;

use self::bulletin::Bulletin;
use crate::app::App;
use crate::store::NodeId;

/// A room stays on the node that opened it, which saves its players a second socket, unless that
/// node has this many rooms and a quarter more than the emptiest.
const PLACEMENT_SLACK: usize = 32;

/// What this node last heard of the others. On SQLite there never are any.
#[derive(Default)]
pub(crate) struct Cluster(Mutex<News>);

#[derive(Default)]
struct News {
    others: Vec<Member>,
    /// Players online on the whole site.
    visitors: u32,
}

struct Member {
    id: NodeId,
    url: String,
    bulletin: Bulletin,
}

impl Cluster {
    /// Keeps this node a member. Returns only if the others have taken it for dead.
    pub(crate) async fn run(app: &Arc<App>) {
        tokio::select! {
            () = lease::keep(app) => {}
            () = bulletin::exchange(app) => {}
        }
    }

    /// The node that should host a new room, if not this one.
    pub(crate) fn emptier_node(&self, own_rooms: usize) -> Option<NodeId> {
        let mut news = self.0.lock();
        let emptiest = news
            .others
            .iter_mut()
            .min_by_key(|member| member.bulletin.rooms)?;
        let rooms = emptiest.bulletin.rooms;
        (own_rooms > rooms + rooms / 4 + PLACEMENT_SLACK).then(|| {
            // Its next bulletin is a moment away, and a burst should not all go to one node.
            emptiest.bulletin.rooms += 1;
            emptiest.id
        })
    }

    /// The `count` best listed games of each other node.
    pub(crate) fn showcase(&self, count: usize) -> Vec<ListedRoom> {
        let news = self.0.lock();
        news.others
            .iter()
            .flat_map(|member| member.bulletin.showcase.iter().take(count))
            .cloned()
            .collect()
    }

    /// Listed games in play on the other nodes.
    pub(crate) fn playing(&self) -> usize {
        self.0
            .lock()
            .others
            .iter()
            .map(|member| member.bulletin.playing)
            .sum()
    }

    pub(crate) fn visitors(&self) -> u32 {
        self.0.lock().visitors
    }

    /// The origins to which a page may be redirected.
    pub(crate) fn socket_origins(&self) -> Vec<String> {
        let origin =
            |member: &Member| Some(Url::parse(&member.url).ok()?.origin().ascii_serialization());
        self.0.lock().others.iter().filter_map(origin).collect()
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
    fn a_room_stays_here_until_this_node_is_clearly_fuller_and_a_burst_is_spread() {
        let member = |id, rooms| Member {
            id,
            url: String::new(),
            bulletin: Bulletin {
                rooms,
                ..Bulletin::default()
            },
        };
        let cluster = Cluster(Mutex::new(News {
            others: vec![member(1, 101), member(2, 100)],
            visitors: 0,
        }));
        assert_eq!(cluster.emptier_node(157), None);
        assert_eq!(
            [500; 3].map(|own| cluster.emptier_node(own)),
            [Some(2), Some(1), Some(2)]
        );
        assert_eq!(Cluster::default().emptier_node(1_000_000), None);
    }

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

//! What nodes tell each other of their games, and the choice of a node for a new one.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use wuzi_protocol::ListedRoom;

use super::{Games, LISTED};
use crate::cluster::Bulletins;
use crate::ids::NodeId;

const INTERVAL: Duration = Duration::from_millis(500);
/// A room stays on the node that opened it, which saves its players a second socket, unless that
/// node has this many rooms and a quarter more than the emptiest.
const PLACEMENT_SLACK: usize = 32;

/// With defaults, so that during an upgrade each version can read the other's.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Bulletin {
    /// Unfinished rooms in memory.
    rooms: usize,
    /// Listed games in play.
    pub(super) playing: usize,
    /// The best of those.
    pub(super) showcase: Vec<ListedRoom>,
}

impl Games {
    pub(super) async fn exchange_bulletins(&self) {
        let mut bulletins = Bulletins::new(&self.cluster);
        loop {
            let own = Bulletin {
                rooms: self.db.open_logs().len(),
                playing: self.listings.len(),
                showcase: self.listings.best(LISTED),
            };
            match bulletins.exchange(&own).await {
                Ok(others) => *self.other_nodes.lock() = others,
                Err(error) => tracing::debug!(%error, "could not exchange bulletins"),
            }
            tokio::time::sleep(INTERVAL).await;
        }
    }

    /// The node that should host a new room, if not this one.
    pub(super) fn emptier_node(&self) -> Option<NodeId> {
        emptier_node(&mut self.other_nodes.lock(), self.db.open_logs().len())
    }
}

fn emptier_node(others: &mut [(NodeId, Bulletin)], own_rooms: usize) -> Option<NodeId> {
    let (node, emptiest) = others
        .iter_mut()
        .min_by_key(|(_, bulletin)| bulletin.rooms)?;
    if own_rooms <= emptiest.rooms + emptiest.rooms / 4 + PLACEMENT_SLACK {
        return None;
    }
    // Its next bulletin is a moment away, and a burst should not all go to one node.
    emptiest.rooms += 1;
    Some(*node)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_room_stays_here_until_this_node_is_clearly_fuller_and_a_burst_is_spread() {
        let node = |id, rooms| {
            (
                NodeId(id),
                Bulletin {
                    rooms,
                    ..Bulletin::default()
                },
            )
        };
        let mut others = [node(1, 101), node(2, 100)];
        assert_eq!(emptier_node(&mut others, 157), None);
        assert_eq!(
            [500; 3].map(|own| emptier_node(&mut others, own)),
            [2, 1, 2].map(|id| Some(NodeId(id)))
        );
        assert_eq!(emptier_node(&mut [], 1_000_000), None);
    }
}

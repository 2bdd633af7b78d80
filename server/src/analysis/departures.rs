//! Who has just left, and from where. Closing one's socket for a moment is no way to get advice.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::account::Peer;
use crate::ids::PlayerId;
use crate::net::Address;

/// Far longer than a player may usually be away from a running game.
const REMEMBERED_FOR: Duration = Duration::from_secs(10 * 60);
const MOST_REMEMBERED: usize = 20_000;

/// The oldest first.
#[derive(Default)]
pub(super) struct Departures(Mutex<VecDeque<(Instant, Address, PlayerId)>>);

impl Departures {
    pub(super) fn note(&self, peer: &Peer) {
        let mut departures = self.0.lock();
        if departures.len() == MOST_REMEMBERED {
            departures.pop_front();
        }
        departures.push_back((Instant::now(), peer.address, peer.player));
    }

    pub(super) fn lately_from(&self, address: Address) -> Vec<PlayerId> {
        let departures = self.0.lock();
        let recent = departures.partition_point(|(at, ..)| at.elapsed() > REMEMBERED_FOR);
        let near = departures
            .range(recent..)
            .filter(|(_, from, _)| *from == address);
        near.map(|&(.., player)| player).collect()
    }
}

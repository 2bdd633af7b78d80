//! Divides something that all clients use, so that no address or player can take it all.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Enforcement;

type Queues<K> = Arc<Mutex<HashMap<K, Queue>>>;

/// Each key has so many turns at once. Its further claims wait, in order, and hold up no other key.
pub(crate) struct Shares<K> {
    share: usize,
    queues: Queues<K>,
}

struct Queue {
    claims: usize,
    turns: Arc<Semaphore>,
}

impl<K: Copy + Eq + Hash> Shares<K> {
    pub(crate) fn new(enforcement: Enforcement, share: usize) -> Self {
        Self {
            share: if enforcement.is_on() {
                share
            } else {
                Semaphore::MAX_PERMITS
            },
            queues: Queues::default(),
        }
    }

    /// A claim whose turn has come.
    pub(crate) async fn turn(&self, key: K) -> Claim<K> {
        let mut claim = self.claim(key);
        claim.wait_for_turn().await;
        claim
    }

    pub(crate) fn claim(&self, key: K) -> Claim<K> {
        let mut queues = self.queues.lock();
        let queue = queues.entry(key).or_insert_with(|| Queue {
            claims: 0,
            turns: Arc::new(Semaphore::new(self.share)),
        });
        queue.claims += 1;
        Claim {
            key,
            queues: self.queues.clone(),
            turns: queue.turns.clone(),
            turn: None,
        }
    }

    pub(crate) fn claims_of(&self, key: K) -> usize {
        self.queues.lock().get(&key).map_or(0, |queue| queue.claims)
    }

    /// The claims of all keys, leaving out those beyond a key's share.
    pub(crate) fn in_use(&self) -> usize {
        let queues = self.queues.lock();
        queues
            .values()
            .map(|queue| queue.claims.min(self.share))
            .sum()
    }
}

/// Counts in its [`Shares`] until it is dropped.
pub(crate) struct Claim<K: Eq + Hash> {
    key: K,
    queues: Queues<K>,
    turns: Arc<Semaphore>,
    turn: Option<OwnedSemaphorePermit>,
}

impl<K: Eq + Hash> Claim<K> {
    pub(crate) async fn wait_for_turn(&mut self) {
        self.turn = self.turns.clone().acquire_owned().await.ok();
    }
}

impl<K: Eq + Hash> Drop for Claim<K> {
    fn drop(&mut self) {
        let mut queues = self.queues.lock();
        match queues.get_mut(&self.key) {
            Some(queue) if queue.claims > 1 => queue.claims -= 1,
            _ => drop(queues.remove(&self.key)),
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[test]
    fn claims_beyond_a_share_wait_and_take_nothing_from_other_keys() {
        let shares = Shares::new(Enforcement::On, 1);
        let first = shares.turn('a').now_or_never().unwrap();
        let mut second = Box::pin(shares.turn('a'));
        assert!(second.as_mut().now_or_never().is_none());
        assert_eq!((shares.claims_of('a'), shares.in_use()), (2, 1));
        assert!(shares.turn('b').now_or_never().is_some());
        drop(first);
        assert!(second.now_or_never().is_some());
        assert!(shares.queues.lock().is_empty());
    }
}

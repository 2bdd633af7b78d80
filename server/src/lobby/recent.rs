//! What a node remembers for as long as letters about it may be late, or have to be sent again.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;
use std::time::Duration;

use crate::db::nodes::LEASE;
use crate::time::Timestamp;

/// A node that is out of touch for longer has dropped its clients.
const KEPT: Duration = LEASE.saturating_mul(2);

pub(super) struct Recent<K, V> {
    entries: HashMap<K, (Timestamp, V)>,
    /// The oldest first.
    insertions: VecDeque<(Timestamp, K)>,
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self {
            entries: HashMap::new(),
            insertions: VecDeque::new(),
        }
    }
}

impl<K: Clone + Eq + Hash, V> Recent<K, V> {
    /// Tells whether the key is new.
    pub(super) fn insert(&mut self, key: K, value: V, now: Timestamp) -> bool {
        self.forget_the_old(now);
        self.insertions.push_back((now, key.clone()));
        self.entries.insert(key, (now, value)).is_none()
    }

    pub(super) fn inserted_at(&self, key: &K) -> Option<Timestamp> {
        self.entries.get(key).map(|&(at, _)| at)
    }

    pub(super) fn values(&mut self, now: Timestamp) -> impl Iterator<Item = &V> {
        self.forget_the_old(now);
        self.entries.values().map(|(_, value)| value)
    }

    fn forget_the_old(&mut self, now: Timestamp) {
        let old = self.insertions.partition_point(|(at, _)| *at + KEPT < now);
        for (at, key) in self.insertions.drain(..old) {
            if self.entries.get(&key).is_some_and(|entry| entry.0 == at) {
                self.entries.remove(&key);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_is_kept_from_its_last_insertion() {
        let mut recent = Recent::default();
        assert!(recent.insert('a', 1, Timestamp(0)));
        assert!(recent.insert('b', 2, Timestamp(0)));
        assert!(!recent.insert('a', 3, Timestamp(5)));
        assert!(recent.values(Timestamp(5) + KEPT).eq(&[3]));
        assert_eq!(recent.values(Timestamp(6) + KEPT).count(), 0);
    }
}

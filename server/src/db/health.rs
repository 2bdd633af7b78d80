//! Whether this server can store changes: its commits succeed, and in a cluster its lease holds.

use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::watch;

/// A process whose heartbeat has stopped for this long was frozen, which is an outage like any other.
const FREEZE: Duration = Duration::from_secs(2);

/// Counts the outages that are over. Whoever finds it changed knows that there has been one,
/// even if it began and ended between two looks.
pub(crate) type Outages = u64;

#[derive(Clone, Copy)]
pub(crate) enum Lease {
    /// The only server of a SQLite file needs none.
    Unneeded,
    /// By this machine's clock, and sooner than the database's would say.
    Until(Instant),
    Lapsed,
}

pub(super) struct Health {
    state: Mutex<State>,
    announced: watch::Sender<bool>,
}

struct State {
    commits_succeed: bool,
    lease: Lease,
    outages: Outages,
    /// None until the first beat.
    last_beat: Option<Instant>,
}

impl State {
    fn has_lease(&self) -> bool {
        match self.lease {
            Lease::Unneeded => true,
            Lease::Until(end) => Instant::now() < end,
            Lease::Lapsed => false,
        }
    }

    fn is_healthy(&self) -> bool {
        self.commits_succeed && self.has_lease()
    }
}

impl Health {
    pub(super) fn new(lease: Lease) -> Self {
        Self {
            state: Mutex::new(State {
                commits_succeed: true,
                lease,
                outages: 0,
                last_beat: None,
            }),
            announced: watch::Sender::new(true),
        }
    }

    /// None during an outage.
    pub(super) fn outages(&self) -> Option<Outages> {
        let mut state = self.state.lock();
        self.notice_freeze(&mut state, Instant::now());
        state.is_healthy().then_some(state.outages)
    }

    pub(super) fn beat(&self, now: Instant) {
        let mut state = self.state.lock();
        self.notice_freeze(&mut state, now);
        state.last_beat = Some(now);
    }

    /// Whoever asks first after a freeze notices it, since a room may wake before the next beat.
    fn notice_freeze(&self, state: &mut State, now: Instant) {
        if state
            .last_beat
            .is_some_and(|last_beat| now.saturating_duration_since(last_beat) > FREEZE)
        {
            (state.outages, state.last_beat) = (state.outages + 1, Some(now));
            self.announced.send_replace(state.is_healthy());
        }
    }

    pub(super) fn subscribe(&self) -> watch::Receiver<bool> {
        self.announced.subscribe()
    }

    pub(super) fn has_lease(&self) -> bool {
        self.state.lock().has_lease()
    }

    pub(super) fn commits_succeed(&self) -> bool {
        self.state.lock().commits_succeed
    }

    pub(super) fn set_commits_succeed(&self, succeed: bool) {
        self.change(|state| state.commits_succeed = succeed);
    }

    pub(super) fn set_lease(&self, lease: Lease) {
        self.change(|state| state.lease = lease);
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.state.lock();
        let was_healthy = state.is_healthy();
        change(&mut state);
        let (is_healthy, has_recovered) = (state.is_healthy(), state.is_healthy() && !was_healthy);
        state.outages += Outages::from(has_recovered);
        if has_recovered || is_healthy != *self.announced.borrow() {
            self.announced.send_replace(is_healthy);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_freeze_and_a_failure_each_count_as_an_outage_and_a_steady_heartbeat_does_not() {
        let (health, start) = (
            Health::new(Lease::Unneeded),
            Instant::now() + Duration::from_secs(3600),
        );
        let outages_at = |seconds| {
            health.beat(start + Duration::from_secs(seconds));
            health.outages()
        };
        assert_eq!([0, 1, 2, 9, 10].map(outages_at), [0, 0, 0, 1, 1].map(Some));
        health.set_commits_succeed(false);
        assert_eq!(outages_at(11), None);
        health.set_commits_succeed(true);
        assert_eq!(outages_at(12), Some(2));
    }
}

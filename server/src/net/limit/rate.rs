//! Limits on how often: a burst at once, then one at each interval.

use std::hash::Hash;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use wuzi_protocol::{ErrorCode, Refusal};

use super::{Enforcement, Shares};

const USES_BETWEEN_CLEANUPS: usize = 4096;

#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub(crate) burst: NonZeroU32,
    pub(crate) interval: Duration,
    /// Completes "too many …".
    what: &'static str,
}

impl Allowance {
    pub(crate) const fn new(burst: u32, interval: Duration, what: &'static str) -> Self {
        assert!(!interval.is_zero());
        Self {
            burst: NonZeroU32::new(burst).expect("a burst of at least one"),
            interval,
            what,
        }
    }

    fn quota(self, enforcement: Enforcement) -> Option<Quota> {
        Some(
            Quota::with_period(self.interval)
                .filter(|_| enforcement.is_on())?
                .allow_burst(self.burst),
        )
    }
}

/// One allowance for each key.
pub(crate) struct Rate<K: Clone + Eq + Hash> {
    limiter: Option<DefaultKeyedRateLimiter<K>>,
    uses_until_cleanup: AtomicUsize,
    what: &'static str,
}

impl<K: Clone + Eq + Hash> Rate<K> {
    pub(crate) fn new(enforcement: Enforcement, allowance: Allowance) -> Self {
        Self {
            limiter: allowance.quota(enforcement).map(RateLimiter::keyed),
            uses_until_cleanup: USES_BETWEEN_CLEANUPS.into(),
            what: allowance.what,
        }
    }

    /// Counts one use, or refuses it.
    pub(crate) fn check(&self, key: &K) -> Result<(), Refusal> {
        self.try_use(key).map_err(|_| too_many(self.what))
    }

    /// On `Err`, tells how long it is until the next use is allowed.
    fn try_use(&self, key: &K) -> Result<(), Duration> {
        let Some(limiter) = &self.limiter else {
            return Ok(());
        };
        if self.uses_until_cleanup.fetch_sub(1, Ordering::Relaxed) == 1 {
            // Forgets the keys whose allowance is full again. The more are left, the longer until
            // the next time, so the cost for each use stays constant.
            limiter.retain_recent();
            limiter.shrink_to_fit();
            let uses = USES_BETWEEN_CLEANUPS + limiter.len();
            self.uses_until_cleanup.store(uses, Ordering::Relaxed);
        }
        let outcome = limiter.check_key(key);
        outcome.map_err(|early| early.wait_time_from(limiter.clock().now()))
    }
}

/// One allowance for each key, past which a use is not refused, but waits for its turn.
pub(crate) struct Pace<K: Copy + Eq + Hash> {
    rate: Rate<K>,
    waiting: Shares<K>,
}

impl<K: Copy + Eq + Hash> Pace<K> {
    pub(crate) fn new(enforcement: Enforcement, allowance: Allowance) -> Self {
        Self {
            rate: Rate::new(enforcement, allowance),
            waiting: Shares::new(Enforcement::On, 1),
        }
    }

    /// Counts one use.
    pub(crate) async fn keep(&self, key: K) {
        if self.rate.try_use(&key).is_ok() {
            return;
        }
        // Boxed, so that the many callers that never wait do not carry its memory.
        Box::pin(async {
            let _turn = self.waiting.turn(key).await;
            while let Err(wait) = self.rate.try_use(&key) {
                tokio::time::sleep(wait).await;
            }
        })
        .await;
    }
}

/// The allowance of whoever holds it.
pub(crate) struct OwnRate {
    limiter: Option<DefaultDirectRateLimiter>,
    what: &'static str,
}

impl OwnRate {
    pub(crate) fn new(enforcement: Enforcement, allowance: Allowance) -> Self {
        Self {
            limiter: allowance.quota(enforcement).map(RateLimiter::direct),
            what: allowance.what,
        }
    }

    /// Counts one use, or refuses it.
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        match &self.limiter {
            Some(limiter) => limiter.check().map_err(|_| too_many(self.what)),
            None => Ok(()),
        }
    }
}

fn too_many(what: &str) -> Refusal {
    Refusal::new(
        ErrorCode::RateLimited,
        format!("too many {what}; wait a moment"),
    )
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[test]
    fn keys_that_have_gone_quiet_are_forgotten() {
        let rate = Rate::new(
            Enforcement::On,
            Allowance::new(1, Duration::from_nanos(1), "uses"),
        );
        (0..10 * USES_BETWEEN_CLEANUPS).for_each(|key| rate.check(&key).unwrap());
        assert!(rate.limiter.unwrap().len() < 2 * USES_BETWEEN_CLEANUPS);
    }

    #[tokio::test]
    async fn past_its_pace_a_key_waits_and_another_does_not() {
        let pace = |interval| Pace::new(Enforcement::On, Allowance::new(2, interval, "uses"));
        let slow = pace(Duration::from_secs(3600));
        let is_at_once = ['a', 'a', 'a', 'b'].map(|key| slow.keep(key).now_or_never().is_some());
        assert_eq!(is_at_once, [true, true, false, true]);

        let (interval, start) = (Duration::from_millis(10), std::time::Instant::now());
        let brisk = pace(interval);
        futures::future::join_all([(); 5].map(|()| brisk.keep('a'))).await;
        assert!(start.elapsed() >= 3 * interval);
    }
}

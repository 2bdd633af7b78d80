//! Limits on how often: a burst at once, then one at each interval.

use std::hash::Hash;
use std::num::NonZeroU32;
use std::time::Duration;

use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use wuzi_protocol::{ErrorCode, Refusal};

use super::Shares;

#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub(super) burst: NonZeroU32,
    pub(super) interval: Duration,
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

    fn quota(self, enforced: bool) -> Option<Quota> {
        Some(
            Quota::with_period(self.interval)
                .filter(|_| enforced)?
                .allow_burst(self.burst),
        )
    }
}

/// One allowance for each key.
pub(crate) struct Rate<K: Clone + Eq + Hash> {
    limiter: Option<DefaultKeyedRateLimiter<K>>,
    what: &'static str,
}

impl<K: Clone + Eq + Hash> Rate<K> {
    pub(crate) fn new(enforced: bool, allowance: Allowance) -> Self {
        Self {
            limiter: allowance.quota(enforced).map(RateLimiter::keyed),
            what: allowance.what,
        }
    }

    /// Counts one use, or refuses it.
    pub(crate) fn check(&self, key: &K) -> Result<(), Refusal> {
        match &self.limiter {
            Some(limiter) => limiter.check_key(key).map_err(|_| too_many(self.what)),
            None => Ok(()),
        }
    }

    pub(crate) fn forget_the_quiet(&self) {
        if let Some(limiter) = &self.limiter {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

/// One allowance for each key, past which a use is not refused, but waits for its turn.
pub(crate) struct Pace<K: Copy + Eq + Hash> {
    pub(super) rate: Rate<K>,
    waiting: Shares<K>,
}

impl<K: Copy + Eq + Hash> Pace<K> {
    pub(super) fn new(enforced: bool, allowance: Allowance) -> Self {
        Self {
            rate: Rate::new(enforced, allowance),
            waiting: Shares::new(true, 1),
        }
    }

    /// Counts one use.
    pub(crate) async fn keep(&self, key: K) {
        let Some(limiter) = &self.rate.limiter else {
            return;
        };
        if limiter.check_key(&key).is_ok() {
            return;
        }
        // Boxed, so that the many callers that never wait do not carry its memory.
        Box::pin(async {
            let _turn = self.waiting.turn(key).await;
            while let Err(early) = limiter.check_key(&key) {
                tokio::time::sleep(early.wait_time_from(limiter.clock().now())).await;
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
    pub(super) fn new(enforced: bool, allowance: Allowance) -> Self {
        Self {
            limiter: allowance.quota(enforced).map(RateLimiter::direct),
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

    #[tokio::test]
    async fn past_its_pace_a_key_waits_and_another_does_not() {
        let pace = |interval| Pace::new(true, Allowance::new(2, interval, "uses"));
        let slow = pace(Duration::from_secs(3600));
        let is_at_once = ['a', 'a', 'a', 'b'].map(|key| slow.keep(key).now_or_never().is_some());
        assert_eq!(is_at_once, [true, true, false, true]);

        let (interval, start) = (Duration::from_millis(10), std::time::Instant::now());
        let brisk = pace(interval);
        futures::future::join_all([(); 5].map(|()| brisk.keep('a'))).await;
        assert!(start.elapsed() >= 3 * interval);
    }
}

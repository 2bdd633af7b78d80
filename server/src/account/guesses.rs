//! Limits on wrong passwords. Right ones cost nothing, and the guesses of others never keep out
//! an address that has made none of its own.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use wuzi_protocol::{ErrorCode, Refusal};

use super::NameKey;
use crate::net::limit::{Address, Allowance, Enforcement};

const GUESSES_PER_ADDRESS: Allowance = Allowance::new(300, Duration::from_secs(5), "guesses");
const GUESSES_PER_NAME_AND_ADDRESS: Allowance =
    Allowance::new(10, Duration::from_secs(60), "guesses");
/// Past this, an address has one guess at a time.
const GUESSES_PER_NAME: Allowance = Allowance::new(50, Duration::from_secs(60), "guesses");
const CLEANUP_INTERVAL: Duration = Duration::from_secs(60);

/// None where limits are lifted.
pub(crate) struct Guesses(Option<Mutex<Tallies>>);

impl Guesses {
    pub(super) fn new(enforcement: Enforcement) -> Self {
        Self(enforcement.is_on().then(|| Mutex::new(Tallies::new())))
    }

    pub(crate) fn check(&self, name: &NameKey, address: Address) -> Result<(), Refusal> {
        match &self.0 {
            Some(tallies) if !tallies.lock().allow(name, address, Instant::now()) => {
                let message = "too many wrong passwords; wait a minute";
                Err(Refusal::new(ErrorCode::RateLimited, message))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn count_wrong(&self, name: &NameKey, address: Address) {
        if let Some(tallies) = &self.0 {
            tallies.lock().count(name, address, Instant::now());
        }
    }
}

struct Tallies {
    by_address: Tally<Address>,
    by_name: Tally<NameKey>,
    by_both: Tally<(NameKey, Address)>,
}

impl Tallies {
    fn new() -> Self {
        Self {
            by_address: Tally::new(GUESSES_PER_ADDRESS),
            by_name: Tally::new(GUESSES_PER_NAME),
            by_both: Tally::new(GUESSES_PER_NAME_AND_ADDRESS),
        }
    }

    fn allow(&self, name: &NameKey, address: Address, now: Instant) -> bool {
        let both = (name.clone(), address);
        let has_guessed = self.by_both.clear_at(&both, now) > now;
        self.by_address.allows(&address, now)
            && self.by_both.allows(&both, now)
            && (self.by_name.allows(name, now) || !has_guessed)
    }

    fn count(&mut self, name: &NameKey, address: Address, now: Instant) {
        self.by_address.count(address, now);
        self.by_name.count(name.clone(), now);
        self.by_both.count((name.clone(), address), now);
    }
}

/// An allowance that, unlike a `Rate`, can be consulted without being used.
struct Tally<K> {
    allowance: Allowance,
    /// When each key's count will have drained away.
    clear_at: HashMap<K, Instant>,
    cleaned_up: Instant,
}

impl<K: Eq + Hash> Tally<K> {
    fn new(allowance: Allowance) -> Self {
        Self {
            allowance,
            clear_at: HashMap::new(),
            cleaned_up: Instant::now(),
        }
    }

    fn clear_at(&self, key: &K, now: Instant) -> Instant {
        self.clear_at.get(key).map_or(now, |&at| at.max(now))
    }

    fn allows(&self, key: &K, now: Instant) -> bool {
        self.clear_at(key, now) - now <= self.allowance.interval * (self.allowance.burst.get() - 1)
    }

    fn count(&mut self, key: K, now: Instant) {
        let at = self.clear_at(&key, now) + self.allowance.interval;
        let latest = now + self.allowance.interval * self.allowance.burst.get();
        self.clear_at.insert(key, at.min(latest));
        if now > self.cleaned_up + CLEANUP_INTERVAL {
            self.forget_the_quiet(now);
        }
    }

    fn forget_the_quiet(&mut self, now: Instant) {
        self.clear_at.retain(|_, at| *at > now);
        self.clear_at.shrink_to_fit();
        self.cleaned_up = now;
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    fn address(number: u8) -> Address {
        IpAddr::from([192, 0, 2, number]).into()
    }

    /// Guesses until refused, and tells how many guesses got through.
    fn guess(tallies: &mut Tallies, name: &str, from: u8, now: Instant) -> usize {
        let (name, mut passed) = (NameKey::new(name), 0);
        while tallies.allow(&name, address(from), now) {
            tallies.count(&name, address(from), now);
            passed += 1;
        }
        passed
    }

    #[test]
    fn strangers_slow_themselves_and_do_not_lock_the_owner_out() {
        let (tallies, now) = (&mut Tallies::new(), Instant::now());
        let passed: Vec<_> = (0..8).map(|n| guess(tallies, "alice", n, now)).collect();
        assert_eq!(passed, [10, 10, 10, 10, 10, 1, 1, 1]);
        assert!(tallies.allow(&NameKey::new("alice"), address(99), now));
        assert_eq!(guess(tallies, "ALICE", 0, now), 0);
        assert_eq!(guess(tallies, "alice", 0, now + Duration::from_secs(60)), 1);
    }

    #[test]
    fn one_address_has_room_for_the_slips_of_a_classroom_and_no_more() {
        let (tallies, now) = (&mut Tallies::new(), Instant::now());
        let passed = (0..100).map(|n| guess(tallies, &format!("pupil {n}"), 1, now));
        assert_eq!(passed.sum::<usize>(), 60 * 5);
    }
}

//! The limits on making and using accounts. Those on wrong passwords are in `guesses`.

use std::time::Duration;

use super::guesses::Guesses;
use crate::ids::PlayerId;
use crate::net::limit::{Address, Allowance, Enforcement, Rate};

const GUESTS_PER_ADDRESS: Allowance = Allowance::new(300, Duration::from_secs(2), "new guests");
const REGISTRATIONS_PER_ADDRESS: Allowance =
    Allowance::new(240, Duration::from_secs(15), "new accounts");
/// Right or wrong, each is hashed.
const PASSWORDS_PER_ADDRESS: Allowance = Allowance::new(600, Duration::from_millis(500), "logins");
const NICKNAMES_PER_GUEST: Allowance = Allowance::new(5, Duration::from_secs(600), "nicknames");

pub(super) struct Limits {
    pub(super) enforcement: Enforcement,
    pub(super) guests: Rate<Address>,
    pub(super) registrations: Rate<Address>,
    pub(super) passwords: Rate<Address>,
    pub(super) nicknames: Rate<PlayerId>,
    pub(super) guesses: Guesses,
}

impl Limits {
    pub(super) fn new(enforcement: Enforcement) -> Self {
        Self {
            enforcement,
            guests: Rate::new(enforcement, GUESTS_PER_ADDRESS),
            registrations: Rate::new(enforcement, REGISTRATIONS_PER_ADDRESS),
            passwords: Rate::new(enforcement, PASSWORDS_PER_ADDRESS),
            nicknames: Rate::new(enforcement, NICKNAMES_PER_GUEST),
            guesses: Guesses::new(enforcement),
        }
    }
}

//! Argon2id, a few hashes at a time and off the runtime. However many wait, the memory taken is
//! that of those few.

use std::num::NonZero;
use std::sync::Arc;
use std::thread;

use argon2::password_hash::phc::{self, Output, Salt};
use argon2::{ARGON2ID_IDENT, Algorithm, Argon2, Block, Params, Version};
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use wuzi_protocol::{ErrorCode, Refusal};

use super::secret::Password;
use crate::net::limit::{Address, Claim, Enforcement, Shares};

/// Each password takes 19 MiB while it is hashed.
const HASHES_AT_ONCE: usize = 4;
/// The last of these waits about half a minute on a small machine.
const HASHES_WAITING: usize = 1000;

/// 19 MiB and two passes, as OWASP advises. Each stored hash names its own costs.
const COSTS: Params = Params::DEFAULT;
const VERSION: Version = Version::V0x13;
const SALT_BYTES: usize = 16;

pub(crate) struct Hasher {
    by_address: Shares<Address>,
    places: Semaphore,
    turns: Arc<Semaphore>,
    /// Kept for the next hash: an allocator would keep a freed copy for every thread.
    spare_memory: Arc<Mutex<Vec<Vec<Block>>>>,
}

impl Hasher {
    pub(crate) fn new(enforcement: Enforcement) -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        Self {
            by_address: Shares::new(enforcement, HASHES_AT_ONCE),
            places: Semaphore::new(if enforcement.is_on() {
                HASHES_WAITING
            } else {
                Semaphore::MAX_PERMITS
            }),
            // The other half of the cores is for the games.
            turns: Arc::new(Semaphore::new((cores / 2).clamp(1, HASHES_AT_ONCE))),
            spare_memory: Arc::default(),
        }
    }

    /// Waits behind those who came first, but behind only a few of each other address.
    pub(super) async fn turn(&self, address: Address) -> Result<Turn, Refusal> {
        let _place = self.places.try_acquire().map_err(|_| busy())?;
        let _claim = self.by_address.turn(address).await;
        let permit = self.turns.clone().acquire_owned().await;
        Ok(Turn {
            _claim,
            _permit: permit.map_err(|_| busy())?,
            spare_memory: self.spare_memory.clone(),
        })
    }
}

/// The right to one hash.
pub(super) struct Turn {
    _claim: Claim<Address>,
    _permit: OwnedSemaphorePermit,
    spare_memory: Arc<Mutex<Vec<Vec<Block>>>>,
}

impl Turn {
    pub(super) async fn hash(self, password: Password) -> Result<PasswordHash, Refusal> {
        self.run(move |memory| PasswordHash::new(&password, memory))
            .await
    }

    /// With no hash to match, it takes as long to say no.
    pub(super) async fn verify(
        self,
        password: Password,
        stored: Option<PasswordHash>,
    ) -> Result<bool, Refusal> {
        self.run(move |memory| match stored {
            Some(stored) => stored.matches(&password, memory),
            None => PasswordHash::new(&password, memory).map(|_| false),
        })
        .await
    }

    /// The turn lasts until the work is done, even if whoever asked has left.
    async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(&mut Vec<Block>) -> anyhow::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let done = tokio::task::spawn_blocking(move || {
            let turn = self;
            let mut memory = turn.spare_memory.lock().pop().unwrap_or_default();
            let outcome = work(&mut memory);
            turn.spare_memory.lock().push(memory);
            outcome
        });
        let outcome = done.await.unwrap_or_else(|error| Err(error.into()));
        outcome.map_err(|error| {
            tracing::error!(%error, "could not hash a password");
            Refusal::new(ErrorCode::Unavailable, "the password could not be checked")
        })
    }
}

/// In the PHC string format: `$argon2id$v=19$…`.
#[derive(Clone)]
pub(crate) struct PasswordHash(pub(crate) String);

impl PasswordHash {
    pub(crate) fn new(password: &Password, memory: &mut Vec<Block>) -> anyhow::Result<Self> {
        let salt = Salt::new(&rand::random::<[u8; SALT_BYTES]>())?;
        let hash = phc::PasswordHash {
            algorithm: ARGON2ID_IDENT,
            version: Some(VERSION.into()),
            params: COSTS.try_into()?,
            hash: Some(derive(password, &salt, COSTS, memory)?),
            salt: Some(salt),
        };
        Ok(Self(hash.to_string()))
    }

    fn matches(&self, password: &Password, memory: &mut Vec<Block>) -> anyhow::Result<bool> {
        let stored = phc::PasswordHash::new(&self.0)?;
        let (Some(salt), Some(expected)) = (&stored.salt, &stored.hash) else {
            anyhow::bail!("a stored hash is incomplete");
        };
        // Outputs are compared in constant time.
        Ok(derive(password, salt, Params::try_from(&stored)?, memory)? == *expected)
    }
}

fn derive(
    password: &Password,
    salt: &Salt,
    costs: Params,
    memory: &mut Vec<Block>,
) -> anyhow::Result<Output> {
    memory.resize(costs.block_count(), Block::default());
    let mut output = [0; Params::DEFAULT_OUTPUT_LEN];
    let argon2 = Argon2::new(Algorithm::Argon2id, VERSION, costs);
    argon2.hash_password_into_with_memory(password.as_bytes(), salt, &mut output, memory)?;
    Ok(Output::new(&output)?)
}

fn busy() -> Refusal {
    Refusal::new(
        ErrorCode::Busy,
        "too many are logging in just now; try again soon",
    )
}

#[cfg(test)]
mod tests {
    use argon2::PasswordVerifier;

    use super::*;

    #[test]
    fn a_hash_made_in_used_memory_is_standard_argon2id_with_a_salt_of_its_own() {
        let (password, memory) = (Password::guess(&"correct horse".into()), &mut Vec::new());
        let [first, second] = [(); 2].map(|()| PasswordHash::new(&password, memory).unwrap());
        assert_ne!(first.0, second.0);
        assert!(second.0.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"));
        let checked = Argon2::default().verify_password(b"correct horse", second.0.as_str());
        assert!(checked.is_ok());
        assert!(first.matches(&password, memory).unwrap());
        let wrong = Password::guess(&"Correct horse".into());
        assert!(!first.matches(&wrong, memory).unwrap());
    }
}

//! Passwords and recovery codes, as people type them.

use std::ops::RangeInclusive;

use rand::RngExt;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;
use wuzi_protocol::{ErrorCode, Refusal, Secret};

const PASSWORD_LENGTH: RangeInclusive<usize> = 8..=256;

/// Without the letters and digits that people mistake for each other.
const CODE_ALPHABET: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
/// Five groups of five signs: 125 bits.
const CODE_GROUP: usize = 5;

/// Normalised, so that it is the same from every keyboard.
pub(crate) struct Password(String);

impl Password {
    /// One that may be set.
    pub(crate) fn new(typed: &Secret) -> Result<Self, Refusal> {
        if !PASSWORD_LENGTH.contains(&typed.expose().chars().count()) {
            let (least, most) = PASSWORD_LENGTH.into_inner();
            let message = format!("a password has {least} to {most} characters");
            return Err(Refusal::new(ErrorCode::BadPassword, message));
        }
        Ok(Self::guess(typed))
    }

    /// One that is only to be checked.
    pub(super) fn guess(typed: &Secret) -> Self {
        Self(typed.expose().nfkc().collect())
    }

    pub(super) fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

/// A random secret that can be copied by hand.
pub(crate) fn new_code() -> Secret {
    let mut rng = rand::rng();
    let mut sign = || char::from(CODE_ALPHABET[rng.random_range(..CODE_ALPHABET.len())]);
    let groups = [(); CODE_GROUP].map(|()| (0..CODE_GROUP).map(|_| sign()).collect::<String>());
    groups.join("-").into()
}

/// A code is random and long, so a fast hash without salt is enough.
pub(crate) fn hash_recovery_code(typed: &Secret) -> Vec<u8> {
    let signs = typed.expose().nfkc().filter(|sign| sign.is_alphanumeric());
    Sha256::digest(signs.collect::<String>().to_uppercase()).to_vec()
}

//! What a write needs to have to itself while other nodes write too.

use sha2::{Digest, Sha256};
use wuzi_protocol::RoomId;

use crate::ids::PlayerId;

/// Transactions that name the same lock take turns. Each takes all of its locks at its start, in
/// sorted order, so they never deadlock. SQLite has one writer, and needs none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lock(pub(super) i64);

impl Lock {
    /// The player's row, sessions, secrets and ratings, even those that have no row yet.
    pub(crate) fn player(id: PlayerId) -> Self {
        Self::named(uuid::Uuid::from(id))
    }

    /// Whether the room exists, and which node has it.
    pub(crate) fn room(id: &RoomId) -> Self {
        Self::named(id.as_str())
    }

    /// Every version must get the same number from a name, so the hash is a standard one.
    pub(crate) fn named(name: impl AsRef<[u8]>) -> Self {
        let mut number = [0; 8];
        number.copy_from_slice(&Sha256::digest(name)[..8]);
        Self(i64::from_be_bytes(number))
    }
}

//! Bounds the memory of large files, from when one begins to arrive until its answer has been sent.

use bytes::Bytes;
use wuzi_protocol::{ErrorCode, Refusal};

use crate::net::limit::{Address, Claim, Enforcement, Shares};

/// On the whole server. It is never lifted.
const AT_ONCE: usize = 16;
/// Fewer than an address has background jobs, so that a classmate's pages still load.
const PER_ADDRESS: usize = 2;
/// A file this small is not counted, so that slow transfers of large ones cannot keep it out.
const SMALL_BYTES: u64 = 32 * 1024;

pub(in crate::gateway) struct Transfers(Shares<Address>);

/// Counts until it is dropped.
pub(super) struct Transfer {
    _claim: Option<Claim<Address>>,
}

impl Transfers {
    pub(in crate::gateway) fn new(enforcement: Enforcement) -> Self {
        Self(Shares::new(enforcement, PER_ADDRESS))
    }

    /// A file whose length is not known counts as large.
    pub(super) async fn admit(
        &self,
        asker: Address,
        length: Option<u64>,
    ) -> Result<Transfer, Refusal> {
        if length.is_some_and(|length| length <= SMALL_BYTES) {
            return Ok(Transfer { _claim: None });
        }
        let mut claim = self.0.claim(asker);
        if self.0.in_use() > AT_ONCE {
            return Err(Refusal::new(
                ErrorCode::Busy,
                "too many files are being read; try again soon",
            ));
        }
        claim.wait_for_turn().await;
        Ok(Transfer {
            _claim: Some(claim),
        })
    }
}

impl Transfer {
    /// An answer that keeps this transfer counted until the client has taken it.
    pub(super) fn answer(self, content: impl Into<Vec<u8>>) -> Bytes {
        Bytes::from_owner(Answer {
            content: content.into(),
            _transfer: self,
        })
    }
}

struct Answer {
    content: Vec<u8>,
    _transfer: Transfer,
}

impl AsRef<[u8]> for Answer {
    fn as_ref(&self) -> &[u8] {
        &self.content
    }
}

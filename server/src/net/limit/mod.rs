//! The kinds of limit. Each feature states its own, and `docs/limits.md` lists them all.
//!
//! Limits by address leave room for a classroom of 60 behind one router.

mod address;
mod rate;
mod shares;

use wuzi_protocol::{ErrorCode, Refusal};

pub(crate) use self::address::{Address, Census, Place};
pub(crate) use self::rate::{Allowance, OwnRate, Pace, Rate};
pub(crate) use self::shares::{Claim, Shares};

/// Whether limits on rates and counts apply. Those on size always do.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Enforcement {
    On,
    Off,
}

impl Enforcement {
    pub(crate) fn is_on(self) -> bool {
        self == Self::On
    }

    /// Refuses one more if there are `count` already.
    pub(crate) fn check(self, count: usize, cap: Cap) -> Result<(), Refusal> {
        let Cap { most, code, what } = cap;
        if self.is_on() && count >= most {
            return Err(Refusal::new(
                code,
                format!("there are already {most} {what}"),
            ));
        }
        Ok(())
    }
}

/// A limit on how many there are of something.
#[derive(Clone, Copy)]
pub(crate) struct Cap {
    pub(crate) most: usize,
    code: ErrorCode,
    /// Completes "there are already 100 …".
    what: &'static str,
}

impl Cap {
    /// For one player, connection or address.
    pub(crate) const fn own(most: usize, what: &'static str) -> Self {
        let code = ErrorCode::RateLimited;
        Self { most, code, what }
    }

    /// For what many askers fill together, so that none of them is blamed.
    pub(crate) const fn shared(most: usize, what: &'static str) -> Self {
        let code = ErrorCode::Busy;
        Self { most, code, what }
    }
}

//! How large tournaments may be, and how often they may be made and changed.

use std::time::Duration;

use wuzi_protocol::System;

use crate::net::limit::Allowance;
use crate::time::days;

pub(super) const NAME_LENGTH: usize = 60;
pub(super) const ANNOUNCEMENT_LENGTH: usize = 500;
pub(super) const MOST_ROUNDS: u32 = 30;
pub(super) const MOST_MINUTES: u32 = 12 * 60;
pub(super) const MOST_PAUSE: u32 = 7 * 24 * 60 * 60;
pub(super) const MOST_WAIT: u32 = 60 * 60;
/// How far ahead a start may lie, and how long a tournament waits to be started by hand.
pub(super) const LONGEST_ADVANCE: Duration = days(90);
/// Every pairing reads them all.
pub(super) const MOST_GAMES: usize = 100_000;
pub(super) const UNFINISHED_PER_ORGANISER: usize = 20;

pub(super) const CREATIONS_PER_ACCOUNT: Allowance =
    Allowance::new(20, Duration::from_secs(300), "new tournaments");
pub(super) const CHANGES_PER_PLAYER: Allowance =
    Allowance::new(60, Duration::from_secs(1), "changes to tournaments");
pub(super) const CHANGES_PER_ADDRESS: Allowance =
    Allowance::new(600, Duration::from_millis(100), "changes to tournaments");

pub(super) fn most_players(system: System) -> u32 {
    match system {
        System::Arena => 5_000,
        // Pairing takes time by the cube of their number.
        System::Swiss => 600,
        _ => 64,
    }
}

//! What can go wrong in a run, and its full size.

use std::fmt;
use std::time::Duration;

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Scenario {
    /// One server on SQLite is killed at random moments, behind an unreliable network
    Kills,
    /// One server is given an older copy of its database, so the audit must fail
    Amnesia,
    /// One of three nodes is killed
    NodeKilled,
    /// One of three nodes is frozen past its lease, then woken
    NodeFrozen,
    /// One of three nodes has its connections to the database closed and refused
    NodeRefused,
    /// One of three nodes hears nothing from the database, and is not told
    NodeBlackHoled,
    /// PostgreSQL restarts under three nodes
    DatabaseRestart,
    /// Three nodes are stopped and started, one after another
    RollingRestart,
    /// Three nodes of an older release are upgraded one after another, behind nginx
    Upgrade,
}

impl Scenario {
    pub(crate) fn is_cluster(self) -> bool {
        !matches!(self, Self::Kills | Self::Amnesia)
    }

    /// An older copy of the database would forget them, and an older release refuse them.
    pub(crate) fn has_extras(self) -> bool {
        !matches!(self, Self::Amnesia | Self::Upgrade)
    }

    pub(crate) fn games(self) -> u32 {
        if self.is_cluster() { 300 } else { 200 }
    }

    pub(crate) fn faults(self, asked_for: Option<u32>) -> u32 {
        match self {
            Self::Kills => asked_for.unwrap_or(100),
            // Every node must be upgraded, or the audit could not start it again.
            Self::Upgrade => asked_for.unwrap_or(3).max(3),
            _ => asked_for.unwrap_or(3),
        }
    }

    /// On a network that loses a move, players soon try another socket. In a cluster they wait, so
    /// that it is the site and the client library that get them back into their games.
    pub(crate) fn patience(self) -> Duration {
        Duration::from_secs(if self.is_cluster() { 20 } else { 3 })
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.to_possible_value().ok_or(fmt::Error)?;
        f.write_str(name.get_name())
    }
}

//! How hard a search thinks, and about what.

use std::time::Instant;

use super::score::{INFINITE, Score};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) deadline: Option<Instant>,
    /// No iteration begins after this, where time that is saved can be used later.
    pub(crate) last_start: Option<Instant>,
    /// For each thread.
    pub(crate) nodes: u64,
    /// In plies.
    pub(crate) depth: u32,
    /// How many of the best moves get a score of their own.
    pub(crate) lines: usize,
    /// A move that is worse than the best by more than this gets none.
    pub(crate) margin: Score,
    /// The longest run of fours that a probe looks for.
    pub(crate) fours: u32,
    /// The most that chance adds to a move's score.
    pub(crate) noise: Score,
    pub(crate) seed: u64,
    /// Searches share what they have learnt only under the same salt.
    pub(crate) salt: u64,
    /// Whether to search even a forced move, for its score.
    pub(crate) needs_score: bool,
}

impl Limits {
    /// Full strength, without end.
    pub(crate) const NONE: Self = Self {
        deadline: None,
        last_start: None,
        nodes: u64::MAX,
        depth: 100,
        lines: 1,
        margin: 2 * INFINITE,
        fours: 20,
        noise: 0,
        seed: 0,
        salt: 0,
        needs_score: true,
    };
}

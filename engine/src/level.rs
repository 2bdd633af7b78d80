//! The eight levels of play, and how each comes to its move.

use std::time::{Duration, Instant};

use crate::classic::Attention;
use crate::search::Limits;
use crate::search::score::Score;

/// How strongly the engine plays, from 1 to 8.
///
/// Level 1 overlooks things as a beginner does, level 2 looks one move ahead, and level 8 is full
/// strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// For levels 3 to 8: the nodes to search, the longest run of fours to see, the noise, and the most
/// milliseconds that this can need. People climb these levels, so when the engine gets stronger the
/// numbers change until each level scores evenly against what it was.
const EFFORTS: [(u64, u32, Score, u64); 6] = [
    (0, 0, 280, 10),
    (62, 1, 200, 10),
    (460, 3, 100, 20),
    (1_500, 6, 40, 50),
    (9_000, 20, 16, 200),
    (u64::MAX, 20, 6, 1_500),
];
const FIRST_TO_SEARCH: u8 = 3;

impl Level {
    /// Full strength.
    pub const MAX: Self = Self(8);

    /// `None` unless `level` is from 1 to 8.
    pub const fn new(level: u8) -> Option<Self> {
        if level >= 1 && level <= Self::MAX.0 {
            Some(Self(level))
        } else {
            None
        }
    }

    /// The level's number.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// How long a server should allow for a move. Only the top level always uses it all.
    pub fn thinking_time(self) -> Duration {
        Duration::from_millis(self.effort().3)
    }

    /// What the classic scorer looks at, for the levels that play by it.
    pub(crate) fn attention(self, seed: u64) -> Option<Attention> {
        match self.0 {
            1 => Some(Attention::wandering(seed)),
            2 => Some(Attention::FULL),
            _ => None,
        }
    }

    /// The limits of this level's searches, which even the lowest levels use in an opening.
    pub(crate) fn limits(self, deadline: Instant, seed: u64) -> Limits {
        let (nodes, fours, noise, _) = self.effort();
        // A lower level must not profit from what a deeper search has left in the table.
        let salt = if self == Self::MAX {
            0
        } else {
            crate::scramble::scramble(seed)
        };
        Limits {
            deadline: Some(deadline),
            nodes,
            fours,
            noise,
            seed,
            salt,
            needs_score: false,
            ..Limits::NONE
        }
    }

    fn effort(self) -> (u64, u32, Score, u64) {
        EFFORTS[usize::from(self.0.saturating_sub(FIRST_TO_SEARCH))]
    }
}

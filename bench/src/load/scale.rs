//! How much work each row does.

use std::time::Duration;

#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub(super) repeats: usize,
    /// The time between the moves of one game.
    pub(super) pace: Duration,
    /// How long one stretch of play is measured.
    pub(super) window: Duration,
    /// Games at once, where the peers take part.
    pub(super) games: usize,
    /// Connections at once: of players, of spectators or of seekers.
    pub(super) players: usize,
    /// The most connections that the search for the machine's limit opens.
    pub(super) ceiling: usize,
    /// Finished games in the large database. The small one has a hundredth of them.
    pub(super) stored_games: usize,
    /// Games that one server plays through.
    pub(super) lifetime_games: usize,
    pub(super) ai_games: usize,
    /// Rated seeks that wait at once. Each needs an account, whose password is slow to hash.
    pub(super) rated_seekers: usize,
    /// How long statements are counted.
    pub(super) counting_time: Duration,
}

impl Scale {
    pub(super) const FULL: Self = Self {
        repeats: 3,
        pace: Duration::from_secs(1),
        window: Duration::from_secs(6),
        games: 2_000,
        players: 10_000,
        ceiling: 100_000,
        stored_games: 1_000_000,
        lifetime_games: 200_000,
        ai_games: 200,
        rated_seekers: 300,
        counting_time: Duration::from_secs(10),
    };

    pub(super) const TINY: Self = Self {
        repeats: 1,
        pace: Duration::from_millis(50),
        window: Duration::from_millis(300),
        games: 40,
        players: 80,
        ceiling: 100,
        stored_games: 2_000,
        lifetime_games: 100,
        ai_games: 2,
        rated_seekers: 4,
        counting_time: Duration::from_secs(1),
    };

    /// Games at once, where every connection is a player's.
    pub(super) fn crowded_games(&self) -> usize {
        self.players / 2
    }
}

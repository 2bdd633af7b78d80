//! A tournament's score sheet, and all that follows from it: the standings and the next pairings.
//! Nothing here does I/O or draws lots, so the same sheet always gives the same answer.

mod arena;
mod round_robin;
mod standings;
mod swiss;
#[cfg(test)]
mod tests;

use wuzi_protocol::System;

pub(super) use self::round_robin::cycle;
pub(super) use self::standings::Place;

/// A player's index in [`Sheet::players`].
pub(super) type Index = usize;
/// A win, in half points.
pub(super) const WIN: u8 = 2;

#[derive(Clone, Debug)]
pub(super) struct Sheet {
    pub(super) system: System,
    /// In the order in which they joined.
    pub(super) players: Vec<Player>,
    /// By round.
    pub(super) boards: Vec<Board>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Player {
    /// Orders those with the same score.
    pub(super) rating: i32,
    /// Whether they are to be paired.
    pub(super) is_in: bool,
    /// They joined after the start, for which they get half a point.
    pub(super) is_late: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Board {
    pub(super) pair: Pair,
    /// Half points by seat; None while the game runs.
    pub(super) scores: Option<[u8; 2]>,
    /// A draw after very few moves, which an arena does not reward.
    pub(super) is_early_draw: bool,
}

/// By seat. Without a second player it is a bye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pair(pub(super) Index, pub(super) Option<Index>);

/// One of a player's boards, as they saw it.
#[derive(Clone, Copy)]
struct Outing {
    opponent: Option<Index>,
    sat_first: bool,
    score: Option<u8>,
    is_early_draw: bool,
}

impl Sheet {
    /// Each player's boards, in the order of play.
    fn outings(&self) -> Vec<Vec<Outing>> {
        let mut outings = vec![Vec::new(); self.players.len()];
        for board in &self.boards {
            let Pair(first, second) = board.pair;
            for (seat, player, opponent) in [(0, Some(first), second), (1, second, Some(first))] {
                if let Some(player) = player {
                    outings[player].push(Outing {
                        opponent,
                        sat_first: seat == 0,
                        score: board.scores.map(|scores| scores[seat]),
                        is_early_draw: board.is_early_draw,
                    });
                }
            }
        }
        outings
    }

    /// Those who are to be paired, the leader first.
    fn field(&self, half_points: &[u32]) -> Vec<Index> {
        let mut field =
            Vec::from_iter((0..self.players.len()).filter(|&one| self.players[one].is_in));
        field.sort_by_key(|&one| std::cmp::Reverse((half_points[one], self.players[one].rating)));
        field
    }
}

/// How a player's games have fallen between the two seats.
#[derive(Clone, Copy, Default)]
struct Seats {
    /// Games in the first seat, less those in the second.
    balance: i32,
    /// How many of the latest games in a row were in the first seat; negative for the second.
    run: i32,
}

impl Seats {
    fn of(outings: &[Outing]) -> Self {
        let games = outings.iter().filter(|outing| outing.opponent.is_some());
        games.fold(Self::default(), |seats, game| seats.after(game.sat_first))
    }

    fn after(self, sits_first: bool) -> Self {
        let step = if sits_first { 1 } else { -1 };
        Self {
            balance: self.balance + step,
            run: if self.run.signum() == step {
                self.run + step
            } else {
                step
            },
        }
    }

    /// Whether that seat keeps the balance within two, and the run below three.
    fn allows(self, sits_first: bool) -> bool {
        let (next, step) = (self.after(sits_first), if sits_first { 1 } else { -1 });
        next.balance * step <= 2 && next.run.abs() < 3
    }

    /// Positive if the first seat is due, negative if the second is; the larger, the more so.
    fn claim(self) -> i32 {
        -(4 * self.balance + self.run.clamp(-2, 2))
    }
}

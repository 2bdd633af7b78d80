//! Pairs those in an arena who are free.

use super::{Index, Pair, Seats, Sheet};

impl Sheet {
    /// Each meets the nearest in rank who was not their last opponent. Of an odd number, the one who
    /// has played last is paired last, so that nobody waits twice.
    pub(in crate::tournament) fn arena_round(&self) -> Vec<Pair> {
        let outings = self.outings();
        let mut free = self.field(&self.half_points(&outings));
        let is_duel = free.len() == 2;
        free.retain(|&one| outings[one].last().is_none_or(|game| game.score.is_some()));
        let last_opponent = |one: Index| outings[one].last().and_then(|game| game.opponent);
        // Once one of the two has met someone else, they may meet again.
        let may_meet = |one, other| {
            is_duel || last_opponent(one) != Some(other) || last_opponent(other) != Some(one)
        };
        if free.len() % 2 == 1 {
            let latest = self
                .boards
                .iter()
                .rev()
                .flat_map(|board| [board.pair.1, Some(board.pair.0)]);
            let waits = latest.flatten().find(|one| free.contains(one));
            free.sort_by_key(|&one| Some(one) == waits);
        }
        let mut pairs = Vec::new();
        free.reverse();
        while let Some(one) = free.pop() {
            if let Some(nearest) = free.iter().rposition(|&other| may_meet(one, other)) {
                let other = free.remove(nearest);
                let [own, theirs] = [one, other].map(|player| Seats::of(&outings[player]).claim());
                pairs.push(if own >= theirs {
                    Pair(one, Some(other))
                } else {
                    Pair(other, Some(one))
                });
            }
        }
        pairs
    }
}

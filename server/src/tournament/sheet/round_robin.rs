//! The rounds of a round robin, by Berger's tables, in which the seats alternate as far as they can.

use super::{Pair, Sheet};

/// The rounds in which everyone meets everyone once.
pub(in crate::tournament) fn cycle(players: usize) -> usize {
    players.next_multiple_of(2).saturating_sub(1)
}

impl Sheet {
    /// `round` counts from 0. It pairs those who have left too, since their games are forfeited.
    pub(in crate::tournament) fn round_robin_round(&self, round: usize) -> Vec<Pair> {
        let cycle = cycle(self.players.len());
        let is_return = round >= cycle;
        // The return games start with those of the second round, or else some would sit in the same
        // seat three times running.
        let step = if is_return && cycle > 1 {
            (round + 1) % cycle
        } else {
            round % cycle
        };
        // The last player stays put, and meets the one around whom the others are mirrored.
        let pivot = step * cycle.div_ceil(2) % cycle;
        let top = if step % 2 == 0 {
            (pivot, cycle)
        } else {
            (cycle, pivot)
        };
        let others = (1..cycle.div_ceil(2))
            .map(|board| ((pivot + board) % cycle, (pivot + cycle - board) % cycle));
        let pair = |(first, second)| match (first, second) {
            (absent, present) | (present, absent) if absent == self.players.len() => {
                Pair(present, None)
            }
            _ if is_return => Pair(second, Some(first)),
            _ => Pair(first, Some(second)),
        };
        let mut pairs = Vec::from_iter([top].into_iter().chain(others).map(pair));
        pairs.sort_by_key(|Pair(_, second)| second.is_none());
        pairs
    }
}

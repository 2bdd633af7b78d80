//! Pairs a round of a Swiss, as the cheapest perfect matching of its players.

use integer_blossom::min_weight_perfect_matching;

use super::{Index, Pair, Seats, Sheet};

/// What a pair costs, the gravest first. No amount of a later part outweighs one of an earlier.
#[derive(Default)]
struct Cost {
    /// A rematch, or a second bye.
    is_forbidden: bool,
    /// One of the two must take a seat that is not allowed.
    breaks_seats: bool,
    /// Of the player who gets the bye.
    bye_score: u32,
    /// Between the two scores. It counts squared, so that two small gaps go before a wide one.
    gap: u32,
    /// Both are due the same seat.
    has_clash: bool,
    /// From the pairing of the top half against the bottom half, in places.
    displacement: usize,
}

impl Cost {
    /// Each part has enough bits for its sum over a round.
    fn total(&self) -> i128 {
        let parts = [
            (self.is_forbidden.into(), 12),
            (self.breaks_seats.into(), 12),
            (self.bye_score.into(), 12),
            (i128::from(self.gap).pow(2), 28),
            (self.has_clash.into(), 12),
            ((self.displacement as i128).pow(2), 32),
        ];
        parts
            .into_iter()
            .fold(0, |total, (part, bits)| (total << bits) + part)
    }
}

/// A player of the round. They stand in the order of their ranks.
struct Ranked {
    player: Index,
    score: u32,
    seats: Seats,
    /// The ranks of those with the same score.
    group: std::ops::Range<usize>,
    /// By rank, whom they have met; the last is the bye.
    has_met: Vec<bool>,
}

impl Sheet {
    /// The top board first, and a bye last. None if every pairing has a rematch or a second bye.
    pub(in crate::tournament) fn swiss_round(&self) -> Option<Vec<Pair>> {
        let field = self.ranked();
        // In an odd field the last vertex is the bye.
        let size = field.len().next_multiple_of(2);
        let mut costs = vec![0; size * size];
        for higher in 0..field.len() {
            for lower in higher + 1..size {
                costs[higher * size + lower] = cost(&field, higher, lower).total();
            }
        }
        let mates = min_weight_perfect_matching(&costs, size)
            .into_iter()
            .enumerate();
        let mut pairs = Vec::new();
        for (higher, lower) in mates.filter(|(higher, lower)| higher < lower) {
            let (one, other) = (&field[higher], field.get(lower));
            if one.has_met[lower] {
                return None;
            }
            pairs.push(match other {
                Some(other) if !sits_first(one, other, pairs.len()) => {
                    Pair(other.player, Some(one.player))
                }
                _ => Pair(one.player, other.map(|other| other.player)),
            });
        }
        pairs.sort_by_key(|Pair(_, second)| second.is_none());
        Some(pairs)
    }

    fn ranked(&self) -> Vec<Ranked> {
        let outings = self.outings();
        let scores = self.half_points(&outings);
        let field = self.field(&scores);
        let mut ranks = vec![None; self.players.len()];
        field
            .iter()
            .enumerate()
            .for_each(|(rank, &player)| ranks[player] = Some(rank));
        let ranked = |&player: &Index| {
            let (score, mut has_met) = (scores[player], vec![false; field.len() + 1]);
            let met = outings[player].iter().map(|outing| outing.opponent);
            for rank in
                met.filter_map(|other| other.map_or(Some(field.len()), |other| ranks[other]))
            {
                has_met[rank] = true;
            }
            Ranked {
                player,
                score,
                seats: Seats::of(&outings[player]),
                group: field.partition_point(|&other| scores[other] > score)
                    ..field.partition_point(|&other| scores[other] >= score),
                has_met,
            }
        };
        Vec::from_iter(field.iter().map(ranked))
    }
}

fn cost(field: &[Ranked], higher: usize, lower: usize) -> Cost {
    let (one, is_forbidden) = (&field[higher], field[higher].has_met[lower]);
    let Some(other) = field.get(lower) else {
        return Cost {
            is_forbidden,
            bye_score: one.score,
            displacement: 2 * (one.group.end - 1 - higher),
            ..Cost::default()
        };
    };
    Cost {
        is_forbidden,
        breaks_seats: !fits(one, other, true) && !fits(one, other, false),
        bye_score: 0,
        gap: one.score - other.score,
        has_clash: one.seats.claim() * other.seats.claim() > 0,
        displacement: if one.score == other.score {
            (lower - higher).abs_diff(one.group.len() / 2)
        } else {
            // The last of one group should meet the first of the next.
            2 * (one.group.end - 1 - higher + lower - other.group.start)
        },
    }
}

/// Whether both may sit so, with `one` first or second.
fn fits(one: &Ranked, other: &Ranked, is_first: bool) -> bool {
    one.seats.allows(is_first) && other.seats.allows(!is_first)
}

/// Whether the higher ranked of the two takes the first seat.
fn sits_first(higher: &Ranked, lower: &Ranked, board: usize) -> bool {
    let (own, theirs) = (higher.seats.claim(), lower.seats.claim());
    match (fits(higher, lower, true), fits(higher, lower, false)) {
        (first, second) if first != second => first,
        _ if own != theirs => own > theirs,
        _ if own != 0 => own > 0,
        _ => board.is_multiple_of(2),
    }
}

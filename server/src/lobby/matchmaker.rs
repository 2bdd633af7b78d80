//! Who plays whom, and who begins. These are plain functions; the seeks are in the store.

use std::cmp::Ordering;

use wuzi_protocol::Settings;
use wuzi_rules::Seat;

use crate::store::seeks::{Seek, Seeker};

/// How far apart two ratings may be at first, and how much further for each second of waiting.
const RATING_GAP: i64 = 150;
const WIDENING_PER_SECOND: i64 = 50;

/// The nearest in rating of those near enough, and of those the one who has waited longest.
pub(super) fn best_partner(seeker: &Seeker, candidates: &[Seek], now: i64) -> Option<Seek> {
    let gap = |other: &Seek| i64::from(seeker.rating.abs_diff(other.seeker.rating));
    let is_near = |other: &&Seek| {
        let waited_ms = (now - seeker.since.min(other.seeker.since)).max(0);
        gap(other) <= RATING_GAP + WIDENING_PER_SECOND * waited_ms / 1000
    };
    candidates
        .iter()
        .filter(is_near)
        .min_by_key(|other| (gap(other), other.id))
        .copied()
}

/// What two seekers who suit each other play. If either would do, the one who waited chooses.
pub(super) fn agreed_settings(seeker: &Seeker, waiting: &Seeker) -> Settings {
    if seeker.any_clock && waiting.offers_its_clock() {
        waiting.settings
    } else {
        seeker.settings
    }
}

/// The seeker's seat: whoever has begun fewer of their recent games begins. None calls for lots.
pub(super) fn seat_against(seeker: &Seeker, other: &Seeker) -> Option<Seat> {
    match seeker.first_moves.cmp(&other.first_moves) {
        Ordering::Less => Some(Seat::First),
        Ordering::Equal => None,
        Ordering::Greater => Some(Seat::Second),
    }
}

/// A newcomer begins, and from then on they take turns.
pub(super) fn seat_against_ai(seeker: &Seeker) -> Seat {
    if seeker.first_moves <= 0 {
        Seat::First
    } else {
        Seat::Second
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::testing::seeker;

    fn partner(own: i32, others: &[i32], waited_ms: i64) -> Option<i64> {
        let seeks = others.iter().zip(0..).map(|(&rating, id)| Seek {
            id,
            seeker: Seeker {
                rating,
                ..seeker(1)
            },
        });
        best_partner(
            &Seeker {
                rating: own,
                ..seeker(1)
            },
            &seeks.collect::<Vec<_>>(),
            waited_ms,
        )
        .map(|seek| seek.id)
    }

    #[test]
    fn the_nearest_rating_is_preferred_and_then_the_longest_wait() {
        assert_eq!(partner(1500, &[1380, 1600, 1620], 0), Some(1));
        assert_eq!(partner(1500, &[1600, 1400], 0), Some(0));
    }

    #[test]
    fn the_range_widens_with_waiting() {
        assert_eq!(partner(1380, &[2030], 9_900), None);
        assert_eq!(partner(1380, &[2030], 10_000), Some(0));
    }

    #[test]
    fn the_one_who_has_begun_less_often_begins() {
        let [seldom, often] = [-2, 3].map(|first_moves| Seeker {
            first_moves,
            ..seeker(1)
        });
        assert_eq!(seat_against(&seldom, &often), Some(Seat::First));
        assert_eq!(seat_against(&often, &seldom), Some(Seat::Second));
        assert_eq!(seat_against(&often, &often), None);
    }
}

//! Glicko-2, with each game as a rating period of its own.

use std::time::Duration;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2_rating_period};
use wuzi_protocol::SeatRating;

use crate::time::DAY;

/// A week without a game makes a rating as much less certain as an empty period does.
const IDLE_PERIOD_DAYS: i64 = 7;
/// After this long without a game, a rating is no longer settled by its number of games.
const LAPSE_DAYS: i64 = 365;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rating {
    pub(crate) value: f64,
    pub(crate) deviation: f64,
    pub(crate) volatility: f64,
    pub(crate) games: u32,
    /// Since the last game.
    pub(crate) idle_days: i64,
}

impl Rating {
    /// A rating is provisional until its deviation is down to this, or it has [`Self::SETTLED_GAMES`].
    pub(crate) const SETTLED_DEVIATION: f64 = 110.0;
    /// Wins that were expected hardly lower the deviation, so the best player's would stay high.
    pub(crate) const SETTLED_GAMES: u32 = 30;

    /// The rating after one period with these opponents, and the half points won from each.
    pub(crate) fn after(self, games: &[(Self, u8)]) -> Self {
        let outcome = |half_points| match half_points {
            0 => Outcomes::LOSS,
            1 => Outcomes::DRAW,
            _ => Outcomes::WIN,
        };
        let results: Vec<_> = games
            .iter()
            .map(|&(other, won)| (other.glicko(), outcome(won)))
            .collect();
        let next = glicko2_rating_period(&self.glicko(), &results, &Glicko2Config::new());
        Self::new(next, self.games + games.len() as u32)
    }

    pub(crate) fn after_idling(self, idle: Duration) -> Self {
        let days = (idle.as_secs() / DAY.as_secs()) as i64;
        let periods = 0..days / IDLE_PERIOD_DAYS;
        let decayed = periods.fold(self.glicko(), |rating, _| decay_deviation(&rating));
        Self {
            idle_days: days,
            ..Self::new(decayed, self.games)
        }
    }

    pub(crate) fn shown(self) -> SeatRating {
        let is_proven = self.games >= Self::SETTLED_GAMES && self.idle_days < LAPSE_DAYS;
        SeatRating::builder()
            .value(self.value.round() as i32)
            .provisional(self.deviation > Self::SETTLED_DEVIATION && !is_proven)
            .build()
    }

    fn new(
        Glicko2Rating {
            rating,
            deviation,
            volatility,
        }: Glicko2Rating,
        games: u32,
    ) -> Self {
        Self {
            value: rating,
            deviation,
            volatility,
            games,
            idle_days: 0,
        }
    }

    fn glicko(self) -> Glicko2Rating {
        Glicko2Rating {
            rating: self.value,
            deviation: self.deviation,
            volatility: self.volatility,
        }
    }
}

impl Default for Rating {
    fn default() -> Self {
        Self::new(Glicko2Rating::new(), 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rating(value: f64, deviation: f64) -> Rating {
        Rating {
            value,
            deviation,
            ..Rating::default()
        }
    }

    #[test]
    fn it_reproduces_the_worked_example_of_glickmans_paper() {
        let games = [
            (rating(1400.0, 30.0), 2),
            (rating(1550.0, 100.0), 0),
            (rating(1700.0, 300.0), 0),
        ];
        let after = rating(1500.0, 200.0).after(&games);
        // The paper rounds as it goes, and so prints 1464.06 for what is 1464.051.
        assert!((after.value - 1464.06).abs() < 0.01, "{after:?}");
        assert!((after.deviation - 151.52).abs() < 0.005, "{after:?}");
        assert!((after.volatility - 0.05999).abs() < 0.00001, "{after:?}");
    }

    #[test]
    fn someone_who_wins_nearly_every_game_is_settled_by_their_number() {
        let mut champion = Rating::default();
        for game in 1..=200 {
            let half_points = if game % 100 == 50 { 0 } else { 2 };
            champion = champion.after(&[(rating(1300.0, 100.0), half_points)]);
            assert_eq!(champion.shown().provisional, game < 30, "{champion:?}");
        }
        assert!(
            champion.deviation > Rating::SETTLED_DEVIATION,
            "{champion:?}"
        );
        assert!(champion.after_idling(365 * DAY).shown().provisional);
    }

    #[test]
    fn a_rating_is_provisional_at_first_and_again_after_years_away() {
        assert!(Rating::default().shown().provisional);
        let settled = rating(1800.0, 60.0);
        assert!(!settled.after_idling(30 * DAY).shown().provisional);
        assert!(settled.after_idling(3 * 365 * DAY).shown().provisional);
    }
}

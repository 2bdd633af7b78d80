//! A player's puzzle rating and streak.

use crate::account::Rating;
use crate::db::{Result, Sql, params};
use crate::ids::PlayerId;
use crate::time::{DAY, Timestamp};

/// Low, so that a beginner's first puzzles can be solved. A few successes lift it far.
const FIRST_RATING: f64 = 900.0;
/// No place on earth is further from UTC.
const GREATEST_OFFSET_MINUTES: i16 = 14 * 60;

/// Counted from 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Day(pub(super) i64);

impl Day {
    pub(super) fn of(time: Timestamp, utc_offset: i16) -> Self {
        let minutes = utc_offset.clamp(-GREATEST_OFFSET_MINUTES, GREATEST_OFFSET_MINUTES);
        Self((time.millis() + i64::from(minutes) * 60_000).div_euclid(DAY.as_millis() as i64))
    }
}

pub(super) struct Standing {
    pub(super) rating: Rating,
    streak: u32,
    pub(super) best_streak: u32,
    solved_on: Day,
    /// The number of the newest game that has been searched for missed wins.
    pub(super) searched_to: i64,
}

impl Default for Standing {
    fn default() -> Self {
        Self {
            rating: Rating {
                value: FIRST_RATING,
                ..Rating::default()
            },
            streak: 0,
            best_streak: 0,
            solved_on: Day(0),
            searched_to: 0,
        }
    }
}

impl Standing {
    pub(super) fn load(sql: &mut dyn Sql, player: PlayerId) -> Result<Self> {
        let select = "SELECT rating, deviation, volatility, attempts, streak, best_streak, solved_on, searched_to
                      FROM puzzle_solvers WHERE player = ?1";
        let standing =
            |(value, deviation, volatility, games, streak, best_streak, day, searched_to)| Self {
                rating: Rating {
                    value,
                    deviation,
                    volatility,
                    games,
                    idle_days: 0,
                },
                streak,
                best_streak,
                solved_on: Day(day),
                searched_to,
            };
        Ok(sql
            .first(select, params![player])?
            .map_or_else(Self::default, standing))
    }

    pub(super) fn store(&self, sql: &mut dyn Sql, player: PlayerId) -> Result<()> {
        let upsert = "INSERT INTO puzzle_solvers
                      (player, rating, deviation, volatility, attempts, streak, best_streak, solved_on, searched_to)
                      VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
                      ON CONFLICT (player) DO UPDATE SET rating = ?2, deviation = ?3, volatility = ?4,
                      attempts = ?5, streak = ?6, best_streak = ?7, solved_on = ?8, searched_to = ?9";
        let rating = self.rating;
        let values = params![
            player,
            rating.value,
            rating.deviation,
            rating.volatility,
            rating.games,
            self.streak,
            self.best_streak,
            self.solved_on.0,
            self.searched_to
        ];
        sql.execute(upsert, values).map(drop)
    }

    /// It stands until a whole day has gone by without a solved puzzle.
    pub(super) fn streak_on(&self, Day(today): Day) -> u32 {
        if today - self.solved_on.0 <= 1 {
            self.streak
        } else {
            0
        }
    }

    pub(super) fn solve_on(&mut self, today: Day) {
        if today > self.solved_on {
            (self.streak, self.solved_on) = (self.streak_on(today) + 1, today);
            self.best_streak = self.best_streak.max(self.streak);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_grows_once_a_day_and_ends_with_a_day_missed() {
        let mut standing = Standing::default();
        for day in [100, 100, 101, 100, 102] {
            standing.solve_on(Day(day));
        }
        assert_eq!(
            [102, 103, 104].map(|day| standing.streak_on(Day(day))),
            [3, 3, 0]
        );
        standing.solve_on(Day(104));
        assert_eq!((standing.streak_on(Day(104)), standing.best_streak), (1, 3));
    }

    #[test]
    fn the_day_is_the_solvers_own() {
        let evening = Timestamp(100 * DAY.as_millis() as i64 + 20 * 3_600_000);
        let days = [0, 8 * 60, i16::MIN].map(|offset| Day::of(evening, offset).0);
        assert_eq!(days, [100, 101, 100]);
    }
}

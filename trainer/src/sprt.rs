//! The sequential probability ratio test, which ends a match as soon as its result is clear.

use std::str::FromStr;

use anyhow::{Error, Result, ensure};

use crate::Tally;

/// How often it may call equals stronger, and how often it may miss the gain that it looks for.
const ERROR_RATE: f64 = 0.05;
/// The spread among a few pairs says little, so it counts as if so many more had been played with
/// the spread of two tossed coins.
const PRIOR_PAIRS: f64 = 10.0;
const PRIOR_VARIANCE: f64 = 0.125;

/// A test of "stronger by so many Elo" against "no stronger". It is read from that number.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    elo: f64,
}

impl Sprt {
    /// Whether the first engine is the stronger. `None` while more games are needed.
    pub fn is_stronger(self, tally: &Tally) -> Option<bool> {
        let ratio = self.log_likelihood_ratio(tally);
        (ratio.abs() >= ((1.0 - ERROR_RATE) / ERROR_RATE).ln()).then_some(ratio > 0.0)
    }

    /// The decision in words.
    pub fn describe(self, tally: &Tally) -> String {
        let decision = match self.is_stronger(tally) {
            Some(true) => "stronger",
            Some(false) => "no stronger",
            None => "undecided",
        };
        let ratio = self.log_likelihood_ratio(tally);
        format!("{decision} (SPRT for {} Elo, LLR {ratio:.2})", self.elo)
    }

    /// By the normal approximation, with the two games of a start as one trial.
    fn log_likelihood_ratio(self, tally: &Tally) -> f64 {
        let (pairs, points) = (tally.pairs() as f64, tally.shares().sum::<f64>());
        let mean = points / pairs.max(1.0);
        let squares: f64 = tally.shares().map(|share| (share - mean).powi(2)).sum();
        let variance = (squares + PRIOR_PAIRS * PRIOR_VARIANCE) / (pairs + PRIOR_PAIRS);
        let (even, ahead) = (0.5, 1.0 / (1.0 + 10_f64.powf(-self.elo / 400.0)));
        (ahead - even) * (points - pairs * (ahead + even) / 2.0) / variance
    }
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let elo = text.parse()?;
        ensure!((1.0..=1_000.0).contains(&elo), "expected 1 to 1000 Elo");
        Ok(Self { elo })
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::Verdict::{Loss, Win};

    /// In how many of 200 matches a player who wins this share of games is called stronger.
    fn passes(share: f64) -> usize {
        let (test, mut random) = (Sprt { elo: 50.0 }, SmallRng::seed_from_u64(1));
        let mut play = || {
            let mut tally = Tally::default();
            loop {
                tally.add([(); 2].map(|()| if random.random_bool(share) { Win } else { Loss }));
                if let Some(decision) = test.is_stronger(&tally) {
                    return decision;
                }
            }
        };
        (0..200).filter(|_| play()).count()
    }

    #[test]
    fn it_errs_about_once_in_twenty_either_way() {
        let (equal, fifty_elo_ahead) = (passes(0.5), passes(0.5715));
        assert!((2..=20).contains(&equal), "{equal}");
        assert!((180..=198).contains(&fifty_elo_ahead), "{fifty_elo_ahead}");
    }
}

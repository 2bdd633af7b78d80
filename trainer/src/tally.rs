//! A match's score as an Elo difference, with its 95% interval.

use std::fmt;

/// So many standard errors to each side hold 95% of a normal distribution.
const STANDARD_ERRORS: f64 = 1.96;

/// How a game ended for the first engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No points.
    Loss,
    /// Half a point.
    Draw,
    /// One point.
    Win,
}

/// The results so far: two games for each start, one with each colour.
#[derive(Default)]
pub struct Tally {
    pairs: Vec<[Verdict; 2]>,
}

impl Tally {
    /// Counts the two games of one start.
    pub fn add(&mut self, pair: [Verdict; 2]) {
        self.pairs.push(pair);
    }

    pub(crate) fn pairs(&self) -> usize {
        self.pairs.len()
    }

    fn count(&self, verdict: Verdict) -> usize {
        self.pairs
            .as_flattened()
            .iter()
            .filter(|&&game| game == verdict)
            .count()
    }

    /// The first engine's share of the points in each pair.
    pub(crate) fn shares(&self) -> impl Iterator<Item = f64> {
        self.pairs
            .iter()
            .map(|pair| f64::from(pair[0] as u8 + pair[1] as u8) / 4.0)
    }

    fn score(&self) -> f64 {
        self.shares().sum::<f64>() / self.pairs.len() as f64
    }

    /// Wilson's interval for the score, which stays honest near 0 and 1. The two games of a start
    /// are not independent, so the number of trials is what the spread among pairs amounts to.
    fn interval(&self) -> [f64; 2] {
        let (score, pairs) = (self.score(), self.pairs.len() as f64);
        let variance = self
            .shares()
            .map(|share| (share - score).powi(2))
            .sum::<f64>()
            / pairs;
        let trials = if variance > 0.0 {
            pairs * score * (1.0 - score) / variance
        } else {
            pairs
        };
        let pull = STANDARD_ERRORS.powi(2) / trials;
        let radius = (pull * score * (1.0 - score) + pull * pull / 4.0).sqrt();
        [-radius, radius].map(|offset| (score + pull / 2.0 + offset) / (1.0 + pull))
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [wins, draws, losses] =
            [Verdict::Win, Verdict::Draw, Verdict::Loss].map(|verdict| self.count(verdict));
        let [low, high] = self.interval().map(elo);
        let score = self.score();
        write!(
            out,
            "+{wins} ={draws} -{losses}, {:.1}%, Elo {:+.0} ({low:+.0} to {high:+.0})",
            100.0 * score,
            elo(score)
        )
    }
}

fn elo(score: f64) -> f64 {
    const ROUNDING: f64 = 1e-9;
    match score {
        ..ROUNDING => f64::NEG_INFINITY,
        _ if score > 1.0 - ROUNDING => f64::INFINITY,
        _ => 400.0 * (score / (1.0 - score)).log10(),
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Draw, Loss, Win};
    use super::*;

    fn tally(pairs: &[([Verdict; 2], usize)]) -> String {
        let pairs = pairs
            .iter()
            .flat_map(|&(pair, times)| vec![pair; times])
            .collect();
        Tally { pairs }.to_string()
    }

    #[test]
    fn three_points_in_four_are_191_elo() {
        assert_eq!(
            tally(&[([Win, Win], 50), ([Win, Loss], 25), ([Draw, Draw], 25)]),
            "+125 =50 -25, 75.0%, Elo +191 (+146 to +236)"
        );
    }

    #[test]
    fn a_clean_sweep_gives_only_a_lower_bound() {
        assert_eq!(
            tally(&[([Win, Win], 10)]),
            "+20 =0 -0, 100.0%, Elo +inf (+166 to +inf)"
        );
    }
}

//! Positions from self-play, with what the network should say of them.

use wuzi_engine::training::{Inputs, Reader, Score, WON, chance};
use wuzi_rules::Point;

use crate::episode::Episode;

/// How much of a position's target comes from the rest of the game, not from its own search.
const HINDSIGHT: f32 = 0.7;
/// A move that scores this much less than the best should be e times less likely.
const TEMPERATURE: f32 = 15.0;

#[derive(Clone)]
pub(crate) struct Sample {
    pub(crate) inputs: Inputs,
    /// The mover's chance of winning.
    pub(crate) value: f32,
    /// Indices of candidates, with the chance that each should get. Empty if there is nothing to
    /// learn from them.
    pub(crate) policy: Vec<(usize, f32)>,
}

/// The positions of `episode` that the search would ask the network about, last first.
pub(crate) fn samples(episode: &Episode) -> Vec<Sample> {
    let mut reader = Reader::new(episode.rule, episode.size);
    let mut positions = Vec::new();
    for turn in &episode.turns {
        let best = turn.lines.first().filter(|_| !reader.faces_four());
        positions.push((turn, best, best.and_then(|_| reader.inputs())));
        reader.play(turn.played);
    }

    // Later searches saw more, so their verdicts flow back for as long as the best moves were played.
    let mut samples = Vec::new();
    let mut later: Option<f32> = None;
    for (turn, best, inputs) in positions.into_iter().rev() {
        later = later.map(|opponents| 1.0 - opponents);
        let Some(&(best, score)) = best else { continue };
        let own = chance(score);
        let hindsight = later.filter(|_| turn.played == best && score.abs() < WON);
        let value = hindsight.map_or(own, |later| own + HINDSIGHT * (later - own));
        later = Some(value);
        samples.extend(inputs.map(|inputs| Sample {
            policy: policy(&inputs, &turn.lines, score),
            inputs,
            value,
        }));
    }
    samples
}

fn policy(inputs: &Inputs, lines: &[(Point, Score)], best: Score) -> Vec<(usize, f32)> {
    if best <= -WON || inputs.candidates.len() < 2 {
        return Vec::new();
    }
    let weigh = |&(point, score): &(Point, Score)| {
        let mut candidates = inputs.candidates.iter();
        let index = candidates.position(|candidate| candidate.point == point)?;
        Some((index, ((score - best).min(0) as f32 / TEMPERATURE).exp()))
    };
    let mut policy: Vec<(usize, f32)> = lines.iter().map_while(weigh).collect();
    let total: f32 = policy.iter().map(|&(_, weight)| weight).sum();
    policy.iter_mut().for_each(|(_, weight)| *weight /= total);
    policy
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// Five positions, first first. White slips in the third.
    pub(crate) fn short_game() -> Vec<Sample> {
        let game = "renju 15 h8 h9 i9 g7,g7,-80,g8,-95 i8,i8,90 i7,j8,-120 g8,g8,300 j8,j8,-29990";
        samples(&game.parse().unwrap()).into_iter().rev().collect()
    }

    fn percent(share: f32) -> u32 {
        (share * 100.0).round() as u32
    }

    #[test]
    fn a_result_flows_back_as_far_as_the_last_slip() {
        let values: Vec<u32> = short_game().iter().map(|at| percent(at.value)).collect();
        assert_eq!(values, [38, 64, 35, 95, 0]);
    }

    #[test]
    fn close_moves_share_the_policy_and_a_lost_position_has_none() {
        let game = short_game();
        let named = |&(index, share): &(usize, f32)| {
            format!(
                "{} {}",
                game[0].inputs.candidates[index].point,
                percent(share)
            )
        };
        let shares: Vec<String> = game[0].policy.iter().map(named).collect();
        assert_eq!(shares, ["g7 73", "g8 27"]);
        assert_eq!(game[4].policy, []);
    }
}

//! What decided a game, from an assessment of each of its positions.

use wuzi_rules::{Move, Point, Variant};

/// A side whose chance is below this is losing.
const LOSING: f32 = 0.25;
/// A side whose chance is below this has lost, for all that the engine can see.
const LOST: f32 = 0.01;

/// The engine's judgement of one position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Assessment {
    /// The best point for the side to move. `None` once the game is over.
    pub best: Option<Point>,
    /// Black's chance of winning, from 0 to 1, with a draw as half.
    pub black_chance: f32,
    /// A forced win for the side to move: both sides' stones, played out to the five.
    pub forced_win: Option<Vec<Point>>,
}

/// The story of a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// Black's chance in each position, from the empty board to the last.
    pub chances: Vec<f32>,
    /// The move that cost the losing side most, of those that it never recovered from.
    pub decisive: Option<Mistake>,
    /// Each move that let a forced win slip.
    pub missed_wins: Vec<MissedWin>,
}

/// A move, and a better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The index of the move, from 0.
    pub ply: usize,
    /// What the engine would have played.
    pub better: Point,
}

/// A forced win that was not taken.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MissedWin {
    /// The index of the move that was played in its place, from 0.
    pub ply: usize,
    /// Both sides' stones from that position to the five.
    pub line: Vec<Point>,
}

impl Review {
    /// Reviews `moves`, given an assessment of the position before each and of the last position.
    ///
    /// Moves beyond the last assessment are left out. The stones of an opening rule are never
    /// blamed, since they were not freely chosen or not meant to win.
    ///
    /// The first mover is taken for black. Where white began, from a set-up, give white's chances
    /// and read [`Self::chances`] as white's.
    pub fn new(variant: Variant, moves: &[Move], assessments: &[Assessment]) -> Self {
        let moves = &moves[..moves.len().min(assessments.len().saturating_sub(1))];
        let chances = with_hindsight(moves, assessments);
        let missed = |ply: usize| {
            let line = assessments[ply].forced_win.clone()?;
            // A slower win that was later proven against the best reply is no miss.
            let reply = moves.get(ply + 1).zip(assessments.get(ply + 2));
            let still_wins = reply.is_some_and(|(reply, next)| {
                reply.point() == assessments[ply + 1].best && next.forced_win.is_some()
            });
            let has_slipped = for_mover(chances[ply + 1], ply) < 1.0 - LOST && !still_wins;
            let spurns_five = line.len() == 1 && assessments[ply + 1].best.is_some();
            (moves[ply].point() != line.first().copied() && (has_slipped || spurns_five))
                .then_some(MissedWin { ply, line })
        };
        let first_free = variant.opening().most_stones();
        Self {
            decisive: decisive(moves, assessments, &chances, first_free),
            missed_wins: (first_free..moves.len()).filter_map(missed).collect(),
            chances,
        }
    }
}

/// Black's chances. Where the best move was played, the next position's deeper view counts.
fn with_hindsight(moves: &[Move], assessments: &[Assessment]) -> Vec<f32> {
    let mut chances: Vec<f32> = assessments
        .iter()
        .map(|assessment| assessment.black_chance)
        .collect();
    for (ply, played) in moves.iter().enumerate().rev() {
        let is_best = played.point() == assessments[ply].best;
        let proved_better = for_mover(chances[ply + 1], ply) > for_mover(chances[ply], ply);
        let was_refuted = is_best && !(LOST..=1.0 - LOST).contains(&chances[ply + 1]);
        if assessments[ply].forced_win.is_none() && (was_refuted || (proved_better && is_best)) {
            chances[ply] = chances[ply + 1];
        }
    }
    chances
}

fn decisive(
    moves: &[Move],
    assessments: &[Assessment],
    chances: &[f32],
    first_free: usize,
) -> Option<Mistake> {
    let last = *chances.last()?;
    let loser = (0..2).find(|&side| for_mover(last, side) < LOSING)?;
    let chance = |ply: usize| for_mover(chances[ply], loser);
    let last_level = (0..moves.len())
        .rfind(|&ply| chance(ply) >= 0.5)
        .unwrap_or(0);
    (last_level.max(first_free)..moves.len())
        .filter(|ply| ply % 2 == loser)
        .filter_map(|ply| {
            let better = assessments[ply]
                .best
                .filter(|&best| Some(best) != moves[ply].point())?;
            // Roots make the last of a chance weigh most: a blunder outweighs a drift before it.
            let cost = chance(ply).sqrt() - chance(ply + 1).sqrt();
            Some((cost, Mistake { ply, better }))
        })
        .filter(|&(cost, _)| cost > 0.0)
        .max_by(|(one, _), (other, _)| one.total_cmp(other))
        .map(|(_, mistake)| mistake)
}

/// The chance of the side that makes the move at `ply`.
fn for_mover(black_chance: f32, ply: usize) -> f32 {
    if ply.is_multiple_of(2) {
        black_chance
    } else {
        1.0 - black_chance
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The decisive ply of six moves, none the best, given black's chance around each.
    fn decisive_ply(chances: [f32; 7]) -> Option<usize> {
        let point = |name: &str| name.parse::<Point>().unwrap();
        let moves = ["h8", "h9", "i8", "i9", "j8", "a1"].map(|name| Move::from(point(name)));
        let assessments = chances.map(|black_chance| Assessment {
            best: Some(point("o15")),
            black_chance,
            forced_win: None,
        });
        decisive(&moves, &assessments, &chances, 0).map(|mistake| mistake.ply)
    }

    #[test]
    fn the_move_that_gives_up_a_last_real_chance_is_decisive() {
        let drift_then_blunder = [0.86, 0.86, 0.86, 0.80, 0.92, 0.90, 1.0];
        assert_eq!(decisive_ply(drift_then_blunder), Some(5));
        let lost_already = [0.86, 0.86, 0.84, 0.84, 0.998, 0.998, 1.0];
        assert_eq!(decisive_ply(lost_already), Some(3));
    }
}

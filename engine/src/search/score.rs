//! Scores: the log-odds of winning for the side to move, or the distance to a proven five.

/// Higher is better for the side to move.
pub type Score = i32;

/// The score of log-odds of one, which is a 73% chance.
pub(crate) const UNIT: f32 = 200.0;
const FIVE: Score = 30_000;
/// Beyond every score.
pub(crate) const INFINITE: Score = FIVE + 1;
/// From here up a score is a proven win.
pub const WON: Score = FIVE - 1_000;
const HIGHEST_ESTIMATE: f32 = 5_000.0;

/// The score of making five with the stone that is so many plies from the root.
pub(crate) const fn win_at(ply: usize) -> Score {
    FIVE - ply as Score
}

pub(crate) fn is_proven(score: Score) -> bool {
    score.abs() >= WON
}

/// The plies from the root to the five of a proven win or loss.
pub(crate) fn plies_to_five(score: Score) -> u32 {
    FIVE.abs_diff(score.abs())
}

pub(crate) fn from_log_odds(log_odds: f32) -> Score {
    (log_odds * UNIT).clamp(-HIGHEST_ESTIMATE, HIGHEST_ESTIMATE) as Score
}

/// The chance of winning, with a draw as half.
pub fn chance(score: Score) -> f32 {
    1.0 / (1.0 + (-score as f32 / UNIT).exp())
}

/// The same score with any five in it counted as so many plies nearer.
pub(crate) fn nearer(score: Score, plies: i32) -> Score {
    if is_proven(score) {
        score + score.signum() * plies
    } else {
        score
    }
}

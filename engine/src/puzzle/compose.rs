//! Makes a puzzle of a position from a game: first a quick sketch, and then the proof and rating.

use wuzi_rules::{Point, Variant};

use super::judge::{GLANCE, THOROUGH};
use super::{Judge, Kind, Purpose, Puzzle, Ruling};
use crate::{Position, Win};

/// The nodes in which a win must be found. Harder ones could not be judged quickly.
const SKETCH: u64 = 3 * GLANCE;
/// What one move's surprise counts for at most, in bits.
const GREATEST_SURPRISE: f32 = 8.0;

impl Judge {
    /// The puzzle that the position after `stones` seems to hold, with no rating yet. Asked for
    /// fours, it may find a trap.
    pub fn sketch(&mut self, variant: Variant, stones: &[Point], kind: Kind) -> Option<Puzzle> {
        let mut puzzle = Puzzle {
            variant,
            kind,
            moves: 1,
            rating: 0,
            stones: stones.to_vec(),
        };
        let position = puzzle.position_after(&[]);
        let board = self.solver.inspect(&position);
        if kind == Kind::Defence {
            // With a four of its own the defender could put off the choice.
            let has_fours = !board.fours(position.to_move).is_empty();
            return (!has_fours && self.holding_moves(&position)?.len() == 1).then_some(puzzle);
        }
        if board.faces_four() && board.five().is_none() {
            return None;
        }
        if kind == Kind::Threes && self.win(Kind::Fours, &position, SKETCH).win != Win::None {
            return None;
        }
        let line = self.win(kind, &position, SKETCH).line;
        let (&last, before) = line.split_last()?;
        if kind != Kind::Threes {
            let is_five = self.makes_five(&puzzle.position_after(before), last);
            puzzle.kind = if is_five { Kind::Fours } else { Kind::Trap };
        }
        puzzle.moves = line.len().div_ceil(2).try_into().ok()?;
        Some(puzzle)
    }

    /// Counts its moves and rates it. None unless every move of its solution is proved within the
    /// limits of a ruling, and a careless move would spoil it.
    pub fn finish(&mut self, sketch: Puzzle) -> Option<Puzzle> {
        let position = sketch.position_after(&[]);
        let line = self.solution(&sketch)?;
        let (has_point, depth) = if sketch.kind == Kind::Defence {
            let threat = self.win(Kind::Fours, &position.after_a_pass(), THOROUGH);
            let rest = self.win(Kind::Threes, &position.after(line[0]), THOROUGH);
            (rest.line.is_empty(), threat.line.len().div_ceil(2))
        } else {
            (self.is_urgent(&position, &line), line.len().div_ceil(2))
        };
        let own_plies = (0..line.len()).step_by(2);
        let surprise =
            own_plies.map(|ply| self.surprise(&sketch.position_after(&line[..ply]), line[ply]));
        has_point.then_some(Puzzle {
            rating: rating(&sketch, depth, surprise.sum()),
            moves: line.len().div_ceil(2).try_into().ok()?,
            ..sketch
        })
    }

    /// Both sides' stones when the judge plays against itself. None if a step is not proved.
    pub fn solution(&mut self, puzzle: &Puzzle) -> Option<Vec<Point>> {
        let mut line = Vec::new();
        loop {
            let at = self.advise(puzzle, &line)?;
            match self.judge(puzzle, &line, at) {
                Ruling::Solved => return Some([line, vec![at]].concat()),
                Ruling::GoOn { reply, is_proved } if is_proved => line.extend([at, reply]),
                _ => return None,
            }
        }
    }

    /// In bits. The network never learns of wins that the search sees at a glance.
    fn surprise(&mut self, position: &Position, at: Point) -> f32 {
        match Purpose::in_puzzle(self, position, at) {
            Purpose::Five | Purpose::BlocksFour | Purpose::OpenFour => 0.0,
            Purpose::FourThree | Purpose::DoubleThree => 1.0,
            _ => {
                let mut moves = self.solver.likeliest(position).into_iter();
                let played = moves.find(|&(other, _)| other == at);
                played.map_or(GREATEST_SURPRISE, |(_, bits)| bits.min(GREATEST_SURPRISE))
            }
        }
    }

    /// Whether the opponent, given a move, could win first or take the win away.
    fn is_urgent(&mut self, position: &Position, win: &[Point]) -> bool {
        let passed = position.after_a_pass();
        self.win(Kind::Fours, &passed, SKETCH).win == Win::Fours
            || self.spoiler(Kind::Threes, &passed, win).is_some()
    }
}

/// A guess, from how many moves one must look ahead, how unlikely the network finds the right ones,
/// and how many stones there are to look at.
fn rating(puzzle: &Puzzle, depth: usize, surprise: f32) -> u16 {
    let base = match puzzle.kind {
        Kind::Fours => 450.0,
        Kind::Defence => 520.0,
        Kind::Threes => 620.0,
        Kind::Trap => 900.0,
    };
    let stones = puzzle.stones.len().min(60) as f32;
    (base + 290.0 * (depth as f32).log2() + 75.0 * surprise.powf(0.75) + 4.0 * stones) as u16
}

//! Levels 1 and 2: the classic scorer, which looks one move ahead.
//!
//! Each stretch of five points that holds stones of one colour only adds to the worth of its empty
//! points, and the point worth most to either side is played.

use wuzi_rules::{Colour, Point};

use crate::board::{Board, CELLS, Cell, DIRECTIONS, Position, Threat, steps_between};
use crate::engine::EARLY_STONES;
use crate::scramble::scramble;

/// What a stretch is worth by its stones, if they are the mover's and if they are the opponent's.
const WORTH: [[u32; 5]; 2] = [[0, 220, 420, 2_100, 20_000], [0, 200, 400, 2_000, 10_000]];
/// By direction, the percentage of moves on which a beginner misses what the opponent is building.
/// People miss diagonals most.
const MISSED_THREATS: [u64; DIRECTIONS] = [45, 45, 60, 60];
/// The percentage of moves on which a beginner forgets their own lines in one direction.
const MISSED_CHANCES: u64 = 45;

/// The most that a point gains by chance among the first stones: about two stretches of one stone.
const EARLY_NOISE: u64 = 400;

/// The lines that a player looks at: the mover's and then the opponent's, by direction.
#[derive(Clone, Copy)]
pub(crate) struct Attention([[bool; DIRECTIONS]; 2]);

impl Attention {
    pub(crate) const FULL: Self = Self([[true; DIRECTIONS]; 2]);

    /// A beginner's attention for one move.
    pub(crate) fn wandering(seed: u64) -> Self {
        let notices = |line: usize, missed| scramble(scramble(seed) ^ line as u64) % 100 >= missed;
        Self([
            std::array::from_fn(|direction| notices(direction, MISSED_CHANCES)),
            std::array::from_fn(|direction| {
                notices(DIRECTIONS + direction, MISSED_THREATS[direction])
            }),
        ])
    }
}

/// The best of `points`, or of all allowed points. `board` holds `position`.
///
/// Whatever the attention, a five is made or blocked.
pub(crate) fn choose(
    position: &Position,
    board: &Board,
    points: Option<&[Point]>,
    attention: Attention,
    seed: u64,
) -> Option<Point> {
    let mover = position.to_move;
    let worth = worth(position, attention);
    let nearby = board.nearby();
    let merit = |&point: &Point| {
        let cell = Cell::from(point);
        let fives = [mover, mover.other()].map(|colour| board.threat(cell, colour) == Threat::Five);
        let [own, enemy] = worth[cell.index()];
        let remoteness = if position.stones.is_empty() {
            steps_between(point, position.size.centre())
        } else {
            u8::from(!nearby.contains(cell))
        };
        let luck = scramble(scramble(seed) ^ cell.index() as u64);
        let noise = if position.stones.len() < EARLY_STONES {
            luck % EARLY_NOISE
        } else {
            0
        };
        // A point that is worth nothing stays so, or the noise would lead far from the stones.
        let best = own.max(enemy);
        (
            fives,
            best + best.min(noise as u32),
            own.min(enemy),
            std::cmp::Reverse(remoteness),
            luck,
        )
    };
    let allowed = board
        .empty()
        .iter()
        .filter(|&cell| board.is_allowed(cell, mover))
        .filter_map(Cell::point);
    allowed
        .filter(|point| points.is_none_or(|points| points.contains(point)))
        .max_by_key(merit)
}

/// Each cell's worth to the mover and to the opponent.
fn worth(position: &Position, attention: Attention) -> Vec<[u32; 2]> {
    let mut stones: [Option<Colour>; CELLS] = [None; CELLS];
    for &(point, colour) in &position.stones {
        stones[Cell::from(point).index()] = Some(colour);
    }
    let is_on_board = |cell: Cell| {
        cell.point()
            .is_some_and(|point| position.size.contains(point))
    };
    let mut worth = vec![[0; 2]; CELLS];
    for start in position.size.points().map(Cell::from) {
        for direction in (0..DIRECTIONS).filter(|&direction| is_on_board(start.step(direction, 4)))
        {
            let stretch = [0, 1, 2, 3, 4].map(|distance| start.step(direction, distance).index());
            let held = |colour| {
                stretch
                    .iter()
                    .filter(|&&cell| stones[cell] == Some(colour))
                    .count()
            };
            let (side, count) = match (held(position.to_move), held(position.to_move.other())) {
                (own @ 1..5, 0) => (0, own),
                (0, enemy @ 1..5) => (1, enemy),
                _ => continue,
            };
            if attention.0[side][direction] {
                stretch
                    .iter()
                    .for_each(|&cell| worth[cell][side] += WORTH[side][count]);
            }
        }
    }
    worth
}

//! Finds alternating moves that lead to a position which was set up.

use crate::point::DIRECTIONS;
use crate::{Board, Colour, Move, Point, Rule, Setup, Size};

/// After this many stones that could not have been played, no order of the rest is looked for.
const MOST_DEAD_ENDS: usize = 4;

/// None if the numbers of stones do not fit. In Renju, passes stand in for those that one side
/// lacks. The moves may still be illegal, if no order is legal.
pub(super) fn moves_to(setup: &Setup, rule: Rule, size: Size) -> Option<Vec<Move>> {
    let (black, white) = (setup.black.len(), setup.white.len());
    let length = match setup.to_move {
        Colour::Black => 2 * black.max(white),
        Colour::White => 2 * black.saturating_sub(1).max(white) + 1,
    };
    let may_pass = rule.allows_passing() && black >= 2 && white >= 1;
    if length != black + white && !may_pass {
        return None;
    }
    let mut position = Unplaying {
        board: setup.board(size).ok()?,
        stones: [setup.black.clone(), setup.white.clone()],
        dead_ends: 0,
    };
    let mut moves = vec![Move::Pass; length];
    for (index, at) in moves.iter_mut().enumerate().rev() {
        let colour = Colour::of_move(index);
        if index / 2 < position.stones[colour as usize].len() {
            *at = Move::Place(position.take_back(colour, rule, index + 1 == length));
        }
    }
    Some(moves)
}

/// A position from which stones are taken back.
struct Unplaying {
    board: Board,
    /// The stones of each colour, in the file's order.
    stones: [Vec<Point>; 2],
    dead_ends: usize,
}

impl Unplaying {
    /// Removes a stone that could have been the latest move, as late in the file's order as can
    /// be. If none could, any will do; the judge then finds the order illegal.
    fn take_back(&mut self, colour: Colour, rule: Rule, is_last_move: bool) -> Point {
        let wins = |board: &Board, point| {
            board
                .get(point)
                .is_some_and(|stone| rule.winning_line(board, point, stone).is_some())
        };
        let stones = &mut self.stones[colour as usize];
        let must_win = is_last_move && stones.iter().any(|&point| wins(&self.board, point));
        let could_be_latest = |&point: &Point| {
            let mut before = self.board.clone();
            before.set(point, None);
            let is_forbidden = rule.has_fouls(colour) && before.foul(point).is_some();
            // Taking a stone away can shorten a six to a five, or unblock a five in Caro.
            let mut neighbours = DIRECTIONS
                .into_iter()
                .flat_map(|way| [-1, 1].map(|steps| point.along(way, steps)))
                .flatten();
            wins(&self.board, point) == must_win
                && !is_forbidden
                && !neighbours.any(|other| wins(&before, other))
        };
        let found = if self.dead_ends < MOST_DEAD_ENDS {
            stones.iter().rposition(could_be_latest)
        } else {
            None
        };
        self.dead_ends += usize::from(found.is_none());
        let point = stones.remove(found.unwrap_or(stones.len() - 1));
        self.board.set(point, None);
        point
    }
}

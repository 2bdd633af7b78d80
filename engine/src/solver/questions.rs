//! The smaller questions that judging a puzzle puts to the solver.

use wuzi_rules::Point;

use super::budget::Budget;
use super::defences::{defences, line_without_defence};
use super::fours::{Outcome, Reach};
use super::{Solution, Solver, Win, points, solution};
use crate::board::Board;
use crate::{Limits, Position, Stop};

/// What the side to move can do about its opponent's last move.
pub(crate) enum Answers {
    /// These moves may stop the threat, and no other does.
    Defences(Vec<Point>),
    /// Nothing stops it. The point is a move in vain; there is none if black may not block a four.
    InVain(Option<Point>),
    /// It is proved that no win by fours is threatened.
    NoThreat,
    /// The nodes ran out first.
    Unknown,
}

impl Solver {
    /// From here on, the same questions get the same answers as from a new solver.
    pub(crate) fn forget(&mut self) {
        self.fours.forget();
    }

    pub(crate) fn inspect(&mut self, position: &Position) -> &Board {
        self.board.load(position);
        &self.board
    }

    /// As [`Self::solve`], where [`Win::None`] only says that there is no win by fours.
    pub(crate) fn solve_by_fours(&mut self, position: &Position, nodes: u64) -> Solution {
        self.begin(position, nodes);
        match self.shortest_by_fours() {
            Outcome::Won(attack) => solution(Win::Fours, &attack.line(&mut self.board)),
            Outcome::Lost => solution(Win::None, &[]),
            Outcome::Unknown => solution(Win::Unknown, &[]),
        }
    }

    /// Whether it is proved that no win by fours takes so many moves or fewer.
    pub(crate) fn lacks_win_within(&mut self, position: &Position, moves: u8, nodes: u64) -> bool {
        self.begin(position, nodes);
        // A trap ends in a four, and any other win in the five after it.
        let win = self.fours.win(&mut self.board, Reach::up_to(moves)).won();
        let is_too_long = |line: Vec<_>| line.len() > 2 * usize::from(moves);
        !self.fours.budget.is_spent()
            && win.is_none_or(|win| is_too_long(win.line(&mut self.board)))
    }

    pub(crate) fn answers(&mut self, position: &Position, nodes: u64) -> Answers {
        self.begin(position, nodes);
        if self.board.faces_four() {
            let blocks = Vec::from_iter(self.board.answers_to_four().into_iter().flatten());
            return if blocks.is_empty() {
                Answers::InVain(self.board.block().and_then(|cell| cell.point()))
            } else {
                Answers::Defences(points(&blocks))
            };
        }
        self.board.pass();
        let threat = self.shortest_by_fours();
        self.board.pass();
        match threat {
            Outcome::Won(attack) => match defences(&mut self.board, &attack) {
                none if none.is_empty() => {
                    let line = line_without_defence(&mut self.board, &attack);
                    Answers::InVain(points(&line).first().copied())
                }
                some => Answers::Defences(points(&some)),
            },
            Outcome::Lost => Answers::NoThreat,
            Outcome::Unknown => Answers::Unknown,
        }
    }

    /// Every allowed move, the network's favourite first, each with its surprise in bits.
    pub(crate) fn likeliest(&mut self, position: &Position) -> Vec<(Point, f32)> {
        self.board.load(position);
        let board = &self.board;
        let moves = self
            .threats
            .guide
            .likeliest(board, board.empty(), usize::MAX);
        let allowed = moves
            .into_iter()
            .filter(|&(cell, _)| board.is_allowed(cell, board.to_move()));
        allowed
            .filter_map(|(cell, bits)| Some((cell.point()?, bits)))
            .collect()
    }

    fn begin(&mut self, position: &Position, nodes: u64) {
        self.board.load(position);
        self.fours.budget = Budget::new(Limits::new().nodes(nodes), &Stop::new());
    }
}

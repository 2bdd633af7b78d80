//! The moves that a search expects, read back from the table and from the threats.

use wuzi_rules::Point;

use super::root::Root;
use super::score::{Score, is_proven};
use super::{MAX_PLY, Report, Worker};
use crate::board::{Cell, Threat};

impl Worker {
    pub(super) fn report(&mut self, root: &Root) -> Report {
        // Reading a line back must not use up the search's nodes, or a report would change it.
        let nodes = self.nodes;
        let line = |(cell, score)| (score, self.variation(cell, score));
        let lines = root.lines().map(line).collect();
        self.nodes = nodes;
        Report {
            depth: root.depth,
            nodes: self.all_nodes(),
            lines,
        }
    }

    /// Legal moves from `first` on, as far as they are known and no further than a five.
    fn variation(&mut self, first: Cell, score: Score) -> Vec<Point> {
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some(cell) = next {
            line.extend(cell.point());
            if self.board.threat(cell, self.board.to_move()) == Threat::Five
                || line.len() == MAX_PLY
            {
                break;
            }
            self.board.play(cell);
            next = self.expected_move(is_proven(score));
        }
        while self.board.ply() > 0 {
            self.board.undo();
        }
        line
    }

    fn expected_move(&mut self, is_decided: bool) -> Option<Cell> {
        let (board, mover) = (&self.board, self.board.to_move());
        if let Some((cell, _)) = board.plain_winning_move() {
            return Some(cell);
        }
        if board.faces_four() {
            return board.block();
        }
        let remembered = self.recall().and_then(|entry| entry.best);
        if let Some(cell) = remembered.filter(|&cell| board.is_allowed(cell, mover)) {
            return Some(cell);
        }
        if !is_decided {
            return None;
        }
        // The loser has no best move in the table, and a run of fours has only its first.
        let defences = board.defences().unwrap_or_default();
        let defence = defences.iter().find(|&cell| {
            board.is_allowed(cell, mover) && board.threat(cell, mover) < Threat::Four
        });
        self.win_by_fours().map(|(four, _)| four).or(defence)
    }
}

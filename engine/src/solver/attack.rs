//! A win by fours, with every answer to each of them.

use crate::board::{Board, Cell, Threat};

/// A five, or a four that leads to one.
pub(super) struct Attack {
    pub(super) cell: Cell,
    /// How it goes on after each answer. Only in Caro can a four have two.
    pub(super) answers: Vec<(Cell, Attack)>,
    pub(super) is_five: bool,
}

impl Attack {
    /// The most fours that it takes.
    pub(super) fn fours(&self) -> u8 {
        let further = self.answers.iter().map(|(_, next)| next.fours()).max();
        further.unwrap_or(0).saturating_add((!self.is_five).into())
    }

    /// Both sides' stones against the longest defence.
    pub(super) fn line(&self, board: &mut Board) -> Vec<Cell> {
        // A stone that the attack was not made for can shorten it.
        if let Some(five) = board.five() {
            return vec![five];
        }
        let mut line = vec![self.cell];
        board.play(self.cell);
        let answers = board.answers_to_four();
        let open = self
            .answers
            .iter()
            .filter(|(answer, _)| answers.contains(&Some(*answer)));
        if let Some((answer, next)) = open.max_by_key(|(_, next)| next.fours()) {
            line.push(*answer);
            board.play(*answer);
            line.extend(next.line(board));
            board.undo();
        } else {
            line.extend(line_of_unstoppable_four(board));
        }
        board.undo();
        line
    }

    /// Whether the same moves win on `board`, which is not quite the one that they were found on.
    pub(super) fn still_wins(&self, board: &mut Board) -> bool {
        let attacker = board.to_move();
        if board.five().is_some() {
            return true;
        }
        if !board.fours(attacker).contains(self.cell) || !board.is_allowed(self.cell, attacker) {
            return false;
        }
        board.play(self.cell);
        let wins = board.count(attacker.other(), Threat::Five) == 0
            && board.answers_to_four().into_iter().flatten().all(|answer| {
                board.play(answer);
                let wins = match self.answers.iter().find(|&&(known, _)| known == answer) {
                    Some((_, next)) => next.still_wins(board),
                    None => board.five().is_some(),
                };
                board.undo();
                wins
            });
        board.undo();
        wins
    }
}

/// A block in vain and the five, or nothing if black may not even block.
pub(super) fn line_of_unstoppable_four(board: &mut Board) -> Vec<Cell> {
    let Some(block) = board.block() else {
        return Vec::new();
    };
    board.play(block);
    let five = board.five();
    board.undo();
    [block].into_iter().chain(five).collect()
}

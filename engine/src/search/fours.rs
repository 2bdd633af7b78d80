//! Wins by continuous fours (VCF): every reply is forced, so they are cheap to find at any depth.

use super::Worker;
use crate::board::{Cell, Threat};

/// The most fours that one probe tries, since a crowded board offers them in countless orders.
const PROBE_BUDGET: u32 = 200;

impl Worker {
    /// A four that starts a forced win for the side to move, and the ply of the five.
    pub(super) fn win_by_fours(&mut self) -> Option<(Cell, usize)> {
        let mut budget = PROBE_BUDGET;
        self.attack(None, self.limits.fours, &mut budget)
    }

    /// Tries each four that builds on the `previous` one.
    fn attack(
        &mut self,
        previous: Option<Cell>,
        fours_left: u32,
        budget: &mut u32,
    ) -> Option<(Cell, usize)> {
        let attacker = self.board.to_move();
        if fours_left == 0 || self.board.fours(attacker).is_empty() {
            return None;
        }
        // A bare four leads nowhere, unless the point that blocks it is forbidden.
        let weakest = if self.board.ruleset().restricts(attacker.other()) {
            Threat::Four
        } else {
            Threat::FourPlus
        };
        let must_block = self.board.faces_four();
        let fours = *self.board.fours(attacker);
        for cell in fours.iter() {
            let threat = self.board.threat(cell, attacker);
            let is_promising = if must_block {
                self.board.threat(cell, attacker.other()) == Threat::Five
            } else {
                threat >= Threat::FourThree
                    || (threat >= weakest && previous.is_none_or(|four| cell.is_in_line_with(four)))
            };
            if !is_promising || *budget == 0 || !self.board.is_allowed(cell, attacker) {
                continue;
            }
            *budget -= 1;
            self.nodes += 1;
            self.board.play(cell);
            let five = self.defend(cell, fours_left - 1, budget);
            self.board.undo();
            if let Some(ply) = five {
                return Some((cell, ply));
            }
        }
        None
    }

    /// The ply of the attacker's five, if every answer to `four` loses.
    fn defend(&mut self, four: Cell, fours_left: u32, budget: &mut u32) -> Option<usize> {
        if self.board.count(self.board.to_move(), Threat::Five) > 0 {
            return None;
        }
        let mut longest = self.board.ply() + 2;
        for answer in self.board.answers_to_four().into_iter().flatten() {
            self.board.play(answer);
            let five = match self.board.plain_win() {
                Some(plies) => Some(self.board.ply() + plies),
                None => self
                    .attack(Some(four), fours_left, budget)
                    .map(|(_, ply)| ply),
            };
            self.board.undo();
            longest = longest.max(five?);
        }
        Some(longest)
    }
}

//! How well each point has done lately in this search, which corrects the policy.

use wuzi_rules::Colour;

use super::{Depth, PLY};
use crate::board::{CELLS, Cell};

pub(super) struct History([[i16; CELLS]; 2]);

impl History {
    const LIMIT: i32 = 1 << 13;
    /// What a record at the limit adds to a rating.
    const GREATEST_BONUS: i32 = 90;
    const REWARD_PER_DEPTH: i32 = 8;

    pub(super) fn new() -> Self {
        Self([[0; CELLS]; 2])
    }

    /// Marks up a move that refuted the opponent's, and marks down those tried before it.
    pub(super) fn reward(
        &mut self,
        colour: Colour,
        cell: Cell,
        failures: impl Iterator<Item = Cell>,
        depth: Depth,
    ) {
        let reward = (depth + 2 * PLY).min(10 * PLY) * Self::REWARD_PER_DEPTH;
        self.record(colour, cell, reward);
        failures.for_each(|failure| self.record(colour, failure, -reward / 2));
    }

    /// Moves a point's record by `change`, and by less the nearer it is to the limit.
    fn record(&mut self, colour: Colour, cell: Cell, change: i32) {
        let record = &mut self.0[colour as usize][cell.index()];
        *record += (change - i32::from(*record) * change.abs() / Self::LIMIT) as i16;
    }

    #[inline(always)]
    pub(super) fn bonus(&self, colour: Colour, cell: Cell) -> i32 {
        i32::from(self.0[colour as usize][cell.index()]) * Self::GREATEST_BONUS / Self::LIMIT
    }
}

//! The definitions of a win by fours and by threats, tried over every move.

use std::collections::HashMap;

use wuzi_engine::Win;
use wuzi_rules::Colour;

use super::grid::Grid;

/// The search gives up beyond so many positions.
const MOST_POSITIONS: usize = 10_000;

/// Whether there is a win of this `kind`. `None` if it would take too long to tell.
pub(super) fn wins(grid: &Grid, attacker: Colour, kind: Win) -> Option<bool> {
    let mut search = BruteForce {
        attacker,
        known: HashMap::new(),
    };
    let wins = search.wins(grid, kind == Win::Threats);
    (search.known.len() < MOST_POSITIONS).then_some(wins)
}

struct BruteForce {
    attacker: Colour,
    known: HashMap<(Grid, bool), bool>,
}

impl BruteForce {
    fn wins(&mut self, grid: &Grid, by_threats: bool) -> bool {
        let (attacker, defender) = (self.attacker, self.attacker.other());
        if let Some(&wins) = self.known.get(&(grid.clone(), by_threats)) {
            return wins;
        }
        if self.known.len() >= MOST_POSITIONS {
            return false;
        }
        let wins = !grid.fives(attacker).is_empty()
            || (by_threats && self.wins(grid, false))
            || grid.moves(attacker).any(|point| {
                let next = grid.with(point, attacker);
                let is_threat = match by_threats {
                    true => self.wins(&next, false),
                    false => !next.fives_through(point, attacker).is_empty(),
                };
                is_threat
                    && next.fives(defender).is_empty()
                    && next
                        .moves(defender)
                        .all(|reply| self.wins(&next.with(reply, defender), by_threats))
            });
        self.known.insert((grid.clone(), by_threats), wins);
        wins
    }
}

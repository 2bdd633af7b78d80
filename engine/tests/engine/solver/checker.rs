//! Checks a proof against every defence. The solver is asked for the winner's moves, and trusted in
//! nothing.

use std::collections::HashSet;

use wuzi_engine::{Limits, Solution, Solver, Win};
use wuzi_rules::{Colour, Point};

use super::grid::Grid;

/// Far more than any win by fours in a proof needs, but an end if there is none.
const NODES: u64 = 5_000_000;

/// Panics unless `solution`, the last of `solver`, is a legal line and a sound proof.
pub(super) fn confirm(solver: &mut Solver, grid: &Grid, winner: Colour, solution: &Solution) {
    confirm_line(grid, winner, &solution.line);
    let mut checker = Checker {
        solver,
        winner,
        confirmed: HashSet::new(),
    };
    let is_sound = match solution.win {
        Win::Fours => checker.wins_by_fours(grid, &solution.line, true),
        _ => checker.wins_by_threats(grid),
    };
    assert!(is_sound, "{solution:?} for {winner} in {grid:?}");
}

/// Panics unless `line` is a win by fours that needs no move but its own.
pub(super) fn confirm_fours(solver: &mut Solver, grid: &Grid, winner: Colour, line: &[Point]) {
    confirm_line(grid, winner, line);
    let mut checker = Checker {
        solver,
        winner,
        confirmed: HashSet::new(),
    };
    assert!(
        checker.wins_by_fours(grid, line, false),
        "{line:?} for {winner} in {grid:?}"
    );
}

/// The line is legal, and ends in a five or in a four that the loser may not block.
fn confirm_line(start: &Grid, winner: Colour, line: &[Point]) {
    let (mut grid, mut mover) = (start.clone(), winner);
    for (index, &point) in line.iter().enumerate() {
        assert!(grid.allows(point, mover), "{line:?} in {start:?}");
        if grid.makes_five(point, mover) {
            assert_eq!(
                (mover, index + 1),
                (winner, line.len()),
                "{line:?} in {start:?}"
            );
            return;
        }
        (grid, mover) = (grid.with(point, mover), mover.other());
    }
    let fives = grid.fives(winner);
    let is_trapped = !fives.is_empty() && fives.iter().all(|&five| !grid.allows(five, mover));
    assert!(mover != winner && is_trapped, "{line:?} in {start:?}");
}

struct Checker<'a> {
    solver: &'a mut Solver,
    winner: Colour,
    confirmed: HashSet<Grid>,
}

impl Checker<'_> {
    /// The winner is to move. Each move must be a threat, and each legal reply must lose.
    fn wins_by_threats(&mut self, grid: &Grid) -> bool {
        let (winner, loser) = (self.winner, self.winner.other());
        if self.confirmed.contains(grid) {
            return true;
        }
        let Some(line) = self.ask(grid) else {
            return false;
        };
        if self.wins_by_fours(grid, &line, false) {
            return true;
        }
        let next = grid.with(line[0], winner);
        if !grid.allows(line[0], winner) || !next.fives(loser).is_empty() {
            return false;
        }
        let Some(threat) = self.ask_for_fours(&next) else {
            return false;
        };
        let wins = self.wins_by_fours(&next, &threat, true)
            && next.moves(loser).all(|reply| {
                let grid = next.with(reply, loser);
                let counters = grid.fives_through(reply, loser);
                self.follows(&grid, &threat, &counters, false) || self.wins_by_threats(&grid)
            });
        if wins {
            self.confirmed.insert(grid.clone());
        }
        wins
    }

    fn wins_by_fours(&mut self, grid: &Grid, line: &[Point], may_ask: bool) -> bool {
        self.follows(grid, line, &grid.fives(self.winner.other()), may_ask)
    }

    /// Whether the winner's stones of `line` are fours that win, where the loser threatens to make
    /// five on `counters`. If the loser can leave the line, the solver may be asked for another.
    fn follows(&mut self, grid: &Grid, line: &[Point], counters: &[Point], may_ask: bool) -> bool {
        let (winner, loser) = (self.winner, self.winner.other());
        let Some(&stone) = line.first().filter(|&&stone| grid.allows(stone, winner)) else {
            return false;
        };
        if grid.makes_five(stone, winner) {
            return true;
        }
        let next = grid.with(stone, winner);
        let fives = next.fives_through(stone, winner);
        if fives.is_empty() || counters.iter().any(|&five| next.makes_five(five, loser)) {
            return false;
        }
        // Whatever stops a five stands on its point or in line with it.
        let replies = [fives[0]].into_iter().chain(next.in_line_with(fives[0]));
        let mut replies = replies.filter(|&reply| next.board.get(reply).is_none());
        replies.all(|reply| {
            let grid = next.with(reply, loser);
            if fives.iter().any(|&five| grid.makes_five(five, winner)) || !next.allows(reply, loser)
            {
                return true;
            }
            let counters = grid.fives_through(reply, loser);
            match line {
                [_, expected, rest @ ..] if *expected == reply => {
                    self.follows(&grid, rest, &counters, may_ask)
                }
                _ if may_ask => self
                    .ask_for_fours(&grid)
                    .is_some_and(|line| self.follows(&grid, &line, &counters, true)),
                _ => false,
            }
        })
    }

    fn ask(&mut self, grid: &Grid) -> Option<Vec<Point>> {
        let position = grid.position(self.winner);
        self.solver
            .continuation(&position, Limits::new().nodes(NODES))
    }

    fn ask_for_fours(&mut self, grid: &Grid) -> Option<Vec<Point>> {
        let position = grid.position(self.winner);
        self.solver
            .win_by_fours(&position, Limits::new().nodes(NODES))
    }
}

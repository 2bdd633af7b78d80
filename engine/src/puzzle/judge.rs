//! Judges a solver's move, and plays the defender.
//!
//! Its limits are counted in nodes and it remembers nothing, so a line always gets the same ruling,
//! on every node of a cluster and however busy that is.

use wuzi_rules::Point;

use super::{Kind, Puzzle};
use crate::board::Threat;
use crate::solver::Answers;
use crate::{Limits, Position, Solution, Solver, Stop, Win};

const PROOF_BYTES: usize = 32 << 20;
/// The nodes for a first look at each defence, which settles most of them.
pub(super) const GLANCE: u64 = 2_000;
/// The nodes that the other defences then share.
pub(super) const THOROUGH: u64 = 60_000;
/// How many of the network's favourite moves are tried against a move that threatens nothing.
const FAVOURITES: usize = 4;

/// Makes and judges puzzles. Keep one for each thread.
pub struct Judge {
    pub(super) solver: Solver,
}

/// What a solver's move leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// The puzzle is over.
    Solved,
    /// The move was not refuted.
    GoOn {
        /// The defence that lasts longest.
        reply: Point,
        /// Whether the solver is known to win still, in the moves that are left.
        is_proved: bool,
    },
    /// The move is wrong.
    Failed {
        /// Why.
        fault: Fault,
        /// Both sides' stones, from the opponent's reply on.
        refutation: Vec<Point>,
    },
}

/// Why a move is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It is no four, or where threes count too, no threat.
    NotForcing,
    /// After the defence, no win of the kind is left.
    Defended,
    /// The opponent wins by fours.
    Loses,
    /// The moves that are left are too few for a win.
    TooLong,
}

impl Default for Judge {
    fn default() -> Self {
        Self {
            solver: Solver::new(PROOF_BYTES),
        }
    }
}

impl Judge {
    /// Judges the move `at`, which follows `line`. All these moves must be legal.
    pub fn judge(&mut self, puzzle: &Puzzle, line: &[Point], at: Point) -> Ruling {
        self.solver.forget();
        let before = puzzle.position_after(line);
        if self.makes_five(&before, at) {
            return Ruling::Solved;
        }
        let after = before.after(at);
        let counter = self.solver.solve_by_fours(&after, THOROUGH);
        if counter.win == Win::Fours {
            return failed(Fault::Loses, counter.line);
        }
        if puzzle.kind == Kind::Defence {
            return Ruling::Solved;
        }
        let is_four = self.solver.inspect(&after).faces_four();
        let answers = if is_four || puzzle.kind == Kind::Threes {
            self.solver.answers(&after, THOROUGH)
        } else {
            Answers::NoThreat
        };
        let moves_left = usize::from(puzzle.most_moves()).saturating_sub(line.len() / 2 + 1);
        match answers {
            Answers::InVain(None) => Ruling::Solved,
            Answers::NoThreat => {
                let win = self.win(puzzle.kind, &before, THOROUGH).line;
                let spoiler = self.spoiler(puzzle.kind, &after, &win);
                failed(Fault::NotForcing, Vec::from_iter(spoiler))
            }
            _ if moves_left == 0 => failed(Fault::TooLong, Vec::new()),
            Answers::InVain(Some(reply)) => Ruling::GoOn {
                reply,
                is_proved: true,
            },
            Answers::Defences(defences) => self.resist(puzzle.kind, &after, &defences, moves_left),
            Answers::Unknown => {
                let favourite = self.solver.likeliest(&after).first().copied();
                favourite.map_or(Ruling::Solved, |(reply, _)| unproved(reply))
            }
        }
    }

    /// A right move after `line`, if one is found.
    pub fn advise(&mut self, puzzle: &Puzzle, line: &[Point]) -> Option<Point> {
        self.solver.forget();
        let position = puzzle.position_after(line);
        if puzzle.kind == Kind::Defence {
            return self.holding_moves(&position)?.first().copied();
        }
        // More than a ruling had, so that what it proved is found again.
        let win = self.win(puzzle.kind, &position, 4 * THOROUGH);
        win.line.first().copied()
    }

    fn resist(
        &mut self,
        kind: Kind,
        position: &Position,
        defences: &[Point],
        moves_left: usize,
    ) -> Ruling {
        let ranked = self.solver.likeliest(position).into_iter();
        let mut open = Vec::from_iter(ranked.map(|(at, _)| at).filter(|at| defences.contains(at)));
        let mut longest: Option<(usize, Point)> = None;
        for is_glance in [true, false] {
            let share = THOROUGH / open.len().max(1) as u64;
            for defence in std::mem::take(&mut open) {
                let nodes = if is_glance { GLANCE } else { share };
                let Solution { win, line } = self.win(kind, &position.after(defence), nodes);
                match win {
                    Win::None => return failed(Fault::Defended, vec![defence]),
                    Win::Unknown => open.push(defence),
                    _ if longest.is_some_and(|(plies, _)| plies >= line.len()) => {}
                    _ => longest = Some((line.len(), defence)),
                }
            }
        }
        match (open.first(), longest) {
            (Some(&reply), _) => unproved(reply),
            (None, Some((plies, reply))) if plies <= 2 * moves_left => Ruling::GoOn {
                reply,
                is_proved: true,
            },
            (None, Some((_, reply))) if kind != Kind::Threes => {
                let fours = moves_left.try_into().unwrap_or(u8::MAX);
                if self
                    .solver
                    .lacks_win_within(&position.after(reply), fours, THOROUGH)
                {
                    failed(Fault::TooLong, vec![reply])
                } else {
                    unproved(reply)
                }
            }
            // A win by threats may be shorter than its proof.
            (None, Some((_, reply))) => unproved(reply),
            (None, None) => Ruling::Solved,
        }
    }

    /// A move after which the opponent, who had `win`, seems to have none of this kind.
    pub(super) fn spoiler(
        &mut self,
        kind: Kind,
        position: &Position,
        win: &[Point],
    ) -> Option<Point> {
        let ranked = self.solver.likeliest(position).into_iter().enumerate();
        let tries = ranked.filter(|(rank, (at, _))| *rank < FAVOURITES || win.contains(at));
        tries.map(|(_, (at, _))| at).find(|&at| {
            let after = position.after(at);
            // A four would only put the win off.
            !self.solver.inspect(&after).faces_four()
                && self.win(kind, &after, GLANCE).line.is_empty()
        })
    }

    /// The moves that stop all of the opponent's wins by fours. None if no such win is threatened,
    /// or if some move cannot be settled.
    pub(super) fn holding_moves(&mut self, position: &Position) -> Option<Vec<Point>> {
        let Answers::Defences(defences) = self.solver.answers(position, THOROUGH) else {
            return None;
        };
        let mut holding = Vec::new();
        for at in defences {
            match self
                .solver
                .solve_by_fours(&position.after(at), THOROUGH)
                .win
            {
                Win::None => holding.push(at),
                Win::Unknown => return None,
                _ => {}
            }
        }
        Some(holding)
    }

    pub(super) fn win(&mut self, kind: Kind, position: &Position, nodes: u64) -> Solution {
        if kind == Kind::Threes {
            let limits = Limits::new().nodes(nodes);
            self.solver.solve(position, limits, &Stop::new())
        } else {
            self.solver.solve_by_fours(position, nodes)
        }
    }

    pub(super) fn makes_five(&mut self, position: &Position, at: Point) -> bool {
        let board = self.solver.inspect(position);
        board.threat(at.into(), position.to_move) == Threat::Five
    }
}

fn unproved(reply: Point) -> Ruling {
    Ruling::GoOn {
        reply,
        is_proved: false,
    }
}

fn failed(fault: Fault, refutation: Vec<Point>) -> Ruling {
    Ruling::Failed { fault, refutation }
}

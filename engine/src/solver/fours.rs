//! Wins by fours (VCF): a depth-first search, with a table of the positions in which it failed.

use std::cmp::Reverse;

use super::attack::Attack;
use super::budget::Budget;
use crate::board::{Board, Cell, Threat};
use crate::{Limits, Stop};

/// Slots of eight bytes.
const FAILURES: usize = 1 << 19;
/// As a number of fours: any number.
const ENDLESS: u8 = u8::MAX;

/// How a search ended for the attacker.
pub(super) enum Outcome<T> {
    Won(T),
    /// There is no win of the kind.
    Lost,
    /// There is none in what was searched.
    Unknown,
}

impl<T> Outcome<T> {
    pub(super) fn won(self) -> Option<T> {
        match self {
            Self::Won(win) => Some(win),
            Self::Lost | Self::Unknown => None,
        }
    }
}

/// Which runs of fours a search tries.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub(super) fours: u8,
    pub(super) nodes: u64,
    /// Only fours that build on the one before, which spares the countless orders of the others.
    pub(super) only_connected: bool,
}

impl Reach {
    pub(super) const ALL: Self = Self::up_to(ENDLESS);

    pub(super) const fn up_to(fours: u8) -> Self {
        Self {
            fours,
            nodes: u64::MAX,
            only_connected: false,
        }
    }

    pub(super) const fn connected(nodes: u64) -> Self {
        Self {
            nodes,
            only_connected: true,
            ..Self::ALL
        }
    }
}

pub(super) struct Fours {
    pub(super) budget: Budget,
    /// A position's hash, with the most fours that are known not to win it as its lowest byte.
    failures: Vec<u64>,
    /// The fours that are left to try, of all the positions on the way to the current one.
    pending: Vec<Cell>,
    only_connected: bool,
    last_node: u64,
}

impl Fours {
    pub(super) fn new() -> Self {
        Self {
            budget: Budget::new(Limits::new(), &Stop::new()),
            failures: vec![0; FAILURES],
            pending: Vec::new(),
            only_connected: false,
            last_node: 0,
        }
    }

    pub(super) fn forget(&mut self) {
        self.failures.fill(0);
    }

    /// Looks for a win of the side to move.
    pub(super) fn win(&mut self, board: &mut Board, reach: Reach) -> Outcome<Attack> {
        self.only_connected = reach.only_connected;
        self.last_node = self.budget.nodes().saturating_add(reach.nodes);
        self.attack(board, None, reach.fours)
    }

    fn attack(&mut self, board: &mut Board, previous: Option<Cell>, left: u8) -> Outcome<Attack> {
        if let Some(cell) = board.five() {
            return Outcome::Won(Attack {
                cell,
                answers: Vec::new(),
                is_five: true,
            });
        }
        if board.fours(board.to_move()).is_empty() {
            return Outcome::Lost;
        }
        match self.fours_that_fail(board.hash()) {
            ENDLESS => return Outcome::Lost,
            failed if failed >= left => return Outcome::Unknown,
            _ => {}
        }
        let first = self.pending.len();
        let mut is_lost = self.add_fours(board, previous);
        while self.pending.len() > first
            && let Some(four) = self.pending.pop()
        {
            match self.try_four(board, four, left) {
                Outcome::Lost => {}
                Outcome::Unknown => is_lost = false,
                won => {
                    self.pending.truncate(first);
                    return won;
                }
            }
        }
        if is_lost {
            self.remember_failure(board.hash(), ENDLESS);
            return Outcome::Lost;
        }
        if !self.only_connected && !self.is_spent() {
            self.remember_failure(board.hash(), left);
        }
        Outcome::Unknown
    }

    fn try_four(&mut self, board: &mut Board, four: Cell, left: u8) -> Outcome<Attack> {
        if !board.is_allowed(four, board.to_move()) {
            return Outcome::Lost;
        }
        if self.is_spent() {
            return Outcome::Unknown;
        }
        self.budget.count_node();
        board.play(four);
        let outcome = self.defend(board, four, if left == ENDLESS { left } else { left - 1 });
        board.undo();
        outcome
    }

    fn defend(&mut self, board: &mut Board, four: Cell, left: u8) -> Outcome<Attack> {
        if board.five().is_some() {
            return Outcome::Lost;
        }
        let mut answers = Vec::new();
        for answer in board.answers_to_four().into_iter().flatten() {
            board.play(answer);
            let outcome = self.attack(board, Some(four), left);
            board.undo();
            match outcome {
                Outcome::Won(next) => answers.push((answer, next)),
                failure => return failure,
            }
        }
        Outcome::Won(Attack {
            cell: four,
            answers,
            is_five: false,
        })
    }

    /// Adds the fours to try, the likeliest last. Returns whether those are all that could win.
    fn add_fours(&mut self, board: &Board, previous: Option<Cell>) -> bool {
        let attacker = board.to_move();
        let (fours, first) = (board.fours(attacker), self.pending.len());
        if board.faces_four() {
            let blocks = board.answers_to_four().into_iter().flatten();
            self.pending
                .extend(blocks.filter(|&cell| fours.contains(cell)));
            return true;
        }
        // A bare four leads nowhere, unless the point that blocks it is forbidden.
        let may_trap = board.ruleset().restricts(attacker.other());
        let promise = |cell: Cell| {
            let threat = board.threat(cell, attacker);
            let builds = (may_trap || threat >= Threat::FourPlus)
                && previous.is_none_or(|four| cell.is_in_line_with(four));
            (builds || threat >= Threat::FourThree, threat)
        };
        let mut is_complete = true;
        for cell in fours.iter() {
            if promise(cell).0 || !self.only_connected {
                self.pending.push(cell);
            } else {
                is_complete = false;
            }
        }
        self.pending[first..].sort_unstable_by_key(|&cell| (promise(cell), Reverse(cell.index())));
        is_complete
    }

    fn is_spent(&self) -> bool {
        self.budget.is_spent() || self.budget.nodes() >= self.last_node
    }

    fn fours_that_fail(&self, hash: u64) -> u8 {
        let slot = self.failures[hash as usize % FAILURES];
        if (slot ^ hash) >> u8::BITS == 0 {
            slot as u8
        } else {
            0
        }
    }

    fn remember_failure(&mut self, hash: u64, fours: u8) {
        self.failures[hash as usize % FAILURES] = hash & !u64::from(u8::MAX) | u64::from(fours);
    }
}

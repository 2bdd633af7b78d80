//! Proofs that the side to move wins by force, or that it cannot.
//!
//! Wins by fours are found by a depth-first search ([`fours`]), and wins by threats by a
//! proof-number search on top of it ([`threats`]). The network only chooses what is tried first.

mod attack;
mod budget;
mod defences;
mod fours;
mod graph;
mod guide;
mod questions;
mod threats;

use wuzi_rules::Point;

use crate::board::{Board, Cell};
use crate::{Limits, Position, Stop};
use attack::Attack;
use budget::Budget;
use fours::{Fours, Outcome, Reach};
pub(crate) use questions::Answers;
use threats::Threats;

/// The nodes for each quick look for a win by fours, before a search of every order of them.
const QUICK_LOOK: u64 = 5_000;
/// Quick looks try each number of fours below this.
const SHORT_WIN: u8 = 10;

/// Proves wins by fours (VCF) and by threats (VCT) under every rule. Keep one for each thread.
///
/// ```
/// use wuzi_engine::{Limits, Position, Solver, Stop, Win};
/// use wuzi_rules::{Colour, Rule, Size};
///
/// let three = ["g8".parse()?, "h8".parse()?, "i8".parse()?];
/// let position = Position::new(Rule::Renju, Size::default(), &three, &[], Colour::Black)?;
/// let solution = Solver::new(16 << 20).solve(&position, Limits::new(), &Stop::new());
/// assert_eq!((solution.win, solution.line.len()), (Win::Fours, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    board: Board,
    fours: Fours,
    threats: Threats,
}

/// How the side to move can force a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Win {
    /// Every move of the winner's makes a four, until the five.
    Fours,
    /// After every move of the winner's, a win by fours would follow if the opponent passed.
    Threats,
    /// It is proven that there is neither. A win by quiet moves may still exist.
    None,
    /// A limit was reached first.
    Unknown,
}

impl Win {
    /// `vcf`, `vct`, `none` or `unknown`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fours => "vcf",
            Self::Threats => "vct",
            Self::None => "none",
            Self::Unknown => "unknown",
        }
    }
}

/// The answer of a [`Solver`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// A win by fours is preferred.
    pub win: Win,
    /// Both sides' stones in the shortest win that was found, against the longest defence. It runs
    /// to the five, or in Renju to a four that black may not block. Empty if there is no win.
    pub line: Vec<Point>,
}

impl Solver {
    /// A solver that gives up on a proof once it fills about so many bytes. It needs 4 MiB more.
    pub fn new(memory_bytes: usize) -> Self {
        Self {
            board: Board::new(),
            fours: Fours::new(),
            threats: Threats::new(memory_bytes),
        }
    }

    /// Solves `position` within the time and the nodes of `limits`, or until `stop` is given.
    pub fn solve(&mut self, position: &Position, limits: Limits, stop: &Stop) -> Solution {
        self.board.load(position);
        self.threats.forget();
        let whole = Budget::new(limits, stop);
        // On a crowded board the fours alone could take all the time.
        self.fours.budget = whole.half();
        if let Outcome::Won(attack) = self.shortest_by_fours() {
            return solution(Win::Fours, &attack.line(&mut self.board));
        }
        self.fours.budget = whole.after(&self.fours.budget);
        match self.threats.solve(&mut self.board, &mut self.fours) {
            Outcome::Won(line) => solution(Win::Threats, &line),
            Outcome::Lost => solution(Win::None, &[]),
            Outcome::Unknown => solution(Win::Unknown, &[]),
        }
    }

    /// How the last proof goes on from `position`, in which the winner is to move: against any
    /// defence, and not only the one in [`Solution::line`]. Where that needs no threats, this is a
    /// search for a win by fours within `limits`. It serves the checker, and may change.
    #[doc(hidden)]
    pub fn continuation(&mut self, position: &Position, limits: Limits) -> Option<Vec<Point>> {
        self.board.load(position);
        if let Some(line) = self.threats.proven(&self.board) {
            return Some(points(line));
        }
        self.win_by_fours(position, limits)
    }

    /// Any win by fours that is found within `limits`, which leaves the last proof as it is. It
    /// serves the checker, and may change.
    #[doc(hidden)]
    pub fn win_by_fours(&mut self, position: &Position, limits: Limits) -> Option<Vec<Point>> {
        self.board.load(position);
        self.fours.budget = Budget::new(limits, &Stop::new());
        let attack = self.any_by_fours().won()?;
        Some(points(&attack.line(&mut self.board)))
    }

    fn shortest_by_fours(&mut self) -> Outcome<Attack> {
        let mut outcome = self.any_by_fours();
        while let Outcome::Won(attack) = &outcome
            && let Some(fours) = attack.fours().checked_sub(1)
            && let Some(shorter) = self.fours.win(&mut self.board, Reach::up_to(fours)).won()
        {
            outcome = Outcome::Won(shorter);
        }
        outcome
    }

    fn any_by_fours(&mut self) -> Outcome<Attack> {
        let short = (0..SHORT_WIN).map(|fours| Reach {
            nodes: QUICK_LOOK,
            ..Reach::up_to(fours)
        });
        let reaches = short.chain([Reach::connected(QUICK_LOOK), Reach::ALL]);
        let mut outcomes = reaches.map(|reach| self.fours.win(&mut self.board, reach));
        let settled = outcomes.find(|outcome| !matches!(outcome, Outcome::Unknown));
        settled.unwrap_or(Outcome::Unknown)
    }
}

fn solution(win: Win, line: &[Cell]) -> Solution {
    Solution {
        win,
        line: points(line),
    }
}

fn points(line: &[Cell]) -> Vec<Point> {
    line.iter().filter_map(|cell| cell.point()).collect()
}

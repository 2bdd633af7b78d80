//! The search: alpha-beta that spends its depth where the policy expects the best move to be.
//!
//! Replies to fours are free and replies to threes are few and cheap, so sequences of threats (VCT)
//! are followed far beyond the nominal depth. Every new position is probed for a win by fours.
//!
//! Further threads search the same position and share nothing but the table (lazy SMP).

mod fours;
mod history;
mod limits;
mod moves;
mod node;
mod root;
pub(crate) mod score;
mod selectivity;
mod table;
mod variation;
mod window;
mod worker;

use std::sync::Arc;
use std::thread;

use wuzi_rules::Point;

use crate::Stop;
use crate::board::{Board, Cell, CellSet, Position, Ruleset};
use crate::network::Network;
pub(crate) use limits::Limits;
use moves::Moves;
use root::Root;
use score::Score;
use table::Table;
use worker::Worker;

/// Depth in fractions of a ply.
type Depth = i32;
const PLY: Depth = 16;
/// The longest line that is searched, which bounds the stack.
const MAX_PLY: usize = 120;

/// A move and its score.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finding {
    pub(crate) best: Point,
    pub(crate) score: Score,
}

/// How far a search has come.
#[derive(Clone, Debug)]
pub(crate) struct Report {
    /// In plies.
    pub(crate) depth: u32,
    /// Of all threads.
    pub(crate) nodes: u64,
    /// Best first: a score, and the moves that lead to it.
    pub(crate) lines: Vec<(Score, Vec<Point>)>,
}

impl Report {
    pub(crate) fn best(&self) -> Option<Point> {
        self.lines.first()?.1.first().copied()
    }
}

/// All that a search needs, kept from one to the next.
pub(crate) struct Searcher {
    /// Runs on the caller's thread, and gives the answer.
    leader: Worker,
    /// Only fill the table.
    helpers: Vec<Worker>,
}

impl Searcher {
    pub(crate) fn new(network: Arc<Network>, table_bytes: usize) -> Self {
        Self {
            leader: Worker::new(network, Table::new(table_bytes)),
            helpers: Vec::new(),
        }
    }

    /// Builds now the tables that the first search under `ruleset` would have to.
    pub(crate) fn prepare(&self, ruleset: Ruleset) {
        self.leader.evaluator.network().prepare(ruleset);
    }

    /// Replaces the transposition table with an empty one.
    pub(crate) fn resize(&mut self, table_bytes: usize) {
        // The old one goes first, so that the two never count against a memory limit together.
        self.share_table(&Table::new(0));
        self.share_table(&Table::new(table_bytes));
    }

    /// Forgets what earlier searches found.
    pub(crate) fn clear(&mut self) {
        self.leader.table.clear();
    }

    pub(crate) fn set_threads(&mut self, threads: usize) {
        let helper = || self.leader.helper();
        self.helpers.resize_with(threads.saturating_sub(1), helper);
    }

    /// Lets `stop` end the searches from now on, and no earlier signal.
    pub(crate) fn obey(&mut self, stop: Stop) {
        self.leader.stop = stop;
    }

    /// Whether the signal that it obeys has been given.
    pub(crate) fn is_stopped(&self) -> bool {
        self.leader.stop.is_stopped()
    }

    /// The threats of `position`, without a search.
    pub(crate) fn inspect(&mut self, position: &Position) -> &Board {
        self.leader.board.load(position);
        &self.leader.board
    }

    /// The best move among `points`, or anywhere. `None` if no move is allowed.
    pub(crate) fn search(
        &mut self,
        position: &Position,
        points: Option<&[Point]>,
        limits: Limits,
    ) -> Option<Finding> {
        self.rank(position, points, limits).first().copied()
    }

    /// As many of the best moves as `limits` asks for, best first.
    pub(crate) fn rank(
        &mut self,
        position: &Position,
        points: Option<&[Point]>,
        limits: Limits,
    ) -> Vec<Finding> {
        let root = self.run(position, points, limits, &mut |_, _| {});
        let finding = |(cell, score): (Cell, Score)| {
            Some(Finding {
                best: cell.point()?,
                score,
            })
        };
        root.lines().filter_map(finding).collect()
    }

    /// As [`Self::rank`] with whole lines, which it also reports after each depth and at the end.
    pub(crate) fn analyse(
        &mut self,
        position: &Position,
        points: Option<&[Point]>,
        limits: Limits,
        on_depth: &mut dyn FnMut(&Report),
    ) -> Report {
        let mut reported = None;
        let root = self.run(position, points, limits, &mut |leader, root| {
            on_depth(reported.insert(leader.report(root)));
        });
        let last = self.leader.report(&root);
        if reported.is_none_or(|earlier| earlier.lines != last.lines) {
            on_depth(&last);
        }
        last
    }

    /// The allowed points near a stone, in the policy's order.
    pub(crate) fn likeliest(&mut self, position: &Position) -> Vec<Point> {
        let Worker {
            board, evaluator, ..
        } = &mut self.leader;
        board.load(position);
        Moves::in_order(board, None, evaluator)
            .filter(|&(cell, _)| board.is_allowed(cell, position.to_move))
            .filter_map(|(cell, _)| cell.point())
            .collect()
    }

    fn run(
        &mut self,
        position: &Position,
        points: Option<&[Point]>,
        limits: Limits,
        on_depth: &mut dyn FnMut(&mut Worker, &Root),
    ) -> Root {
        let centre = [position.size.centre()];
        let points = points.or(position.stones.is_empty().then_some(&centre));
        let points: Option<CellSet> =
            points.map(|points| points.iter().copied().map(Cell::from).collect());
        self.leader.begin(position, limits);
        let finished = StopOnDrop(Stop::new());
        thread::scope(|scope| {
            for (index, helper) in self.helpers.iter_mut().enumerate() {
                helper.join(&self.leader, finished.0.clone());
                let help = move || {
                    helper.load(position, limits);
                    // Every other one keeps a ply ahead, so that they do not all repeat each other.
                    helper.deepen(points, 2 - index as u32 % 2, &mut |_, _| {});
                };
                // If the system has no thread to give, the search is only weaker.
                let _ = thread::Builder::new().spawn_scoped(scope, help);
            }
            let _finished = finished;
            self.leader.deepen(points, 1, on_depth)
        })
    }

    fn share_table(&mut self, table: &Table) {
        for worker in self.helpers.iter_mut().chain([&mut self.leader]) {
            worker.table = table.clone();
        }
    }
}

/// Ends the helpers when the leader returns, and also if the caller's callback panics.
struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

//! One thread's part of a search, and when it must end.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use super::history::History;
use super::moves::Moves;
use super::table::Table;
use super::{Limits, MAX_PLY};
use crate::Stop;
use crate::board::{Board, Position};
use crate::network::{Evaluator, Network};

/// Nodes between two looks at the clock: some tens of microseconds.
const CLOCK_INTERVAL: u64 = 64;
/// A score gets this many nodes whatever the limits, since the network alone misjudges a four.
const FEWEST_NODES_FOR_SCORE: u64 = 100;

pub(super) struct Worker {
    pub(super) board: Board,
    pub(super) evaluator: Evaluator,
    pub(super) table: Table,
    pub(super) history: History,
    /// By ply, so that no node allocates.
    pub(super) moves: Vec<Moves>,
    pub(super) limits: Limits,
    pub(super) stop: Stop,
    pub(super) stopped: bool,
    pub(super) nodes: u64,
    next_check: u64,
    /// The nodes of all threads, and how many of its own this one has added to them.
    all_nodes: Arc<AtomicU64>,
    nodes_added: u64,
}

impl Worker {
    pub(super) fn new(network: Arc<Network>, table: Table) -> Self {
        Self {
            board: Board::new(),
            evaluator: Evaluator::new(network),
            table,
            history: History::new(),
            moves: std::iter::repeat_with(Moves::default)
                .take(MAX_PLY)
                .collect(),
            limits: Limits::NONE,
            stop: Stop::new(),
            stopped: false,
            nodes: 0,
            next_check: 0,
            all_nodes: Arc::default(),
            nodes_added: 0,
        }
    }

    /// A worker for another thread of the same searches.
    pub(super) fn helper(&self) -> Self {
        Self {
            all_nodes: Arc::clone(&self.all_nodes),
            ..Self::new(Arc::clone(self.evaluator.network()), self.table.clone())
        }
    }

    /// Starts a search as its leader.
    pub(super) fn begin(&mut self, position: &Position, limits: Limits) {
        self.table.begin(limits.salt);
        self.all_nodes.store(0, Ordering::Relaxed);
        self.load(position, limits);
    }

    /// Takes part in the search that `leader` has begun, until it is `finished`.
    pub(super) fn join(&mut self, leader: &Self, finished: Stop) {
        (self.table, self.stop) = (leader.table.clone(), finished);
    }

    pub(super) fn load(&mut self, position: &Position, limits: Limits) {
        self.board.load(position);
        self.history = History::new();
        (self.limits, self.nodes, self.nodes_added) = (limits, 0, 0);
        self.stopped = false;
        self.next_check = if limits.needs_score {
            FEWEST_NODES_FOR_SCORE
        } else {
            0
        };
    }

    pub(super) fn count_node(&mut self) {
        self.nodes += 1;
        self.check_limits_if_due();
    }

    pub(super) fn check_limits_if_due(&mut self) {
        if self.nodes < self.next_check {
            return;
        }
        self.all_nodes();
        self.next_check = (self.nodes + CLOCK_INTERVAL).min(self.limits.nodes);
        self.stopped = self.nodes >= self.limits.nodes
            || self.stop.is_stopped()
            || self
                .limits
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline);
    }

    /// Adds its latest nodes to those of all threads, and returns the sum.
    pub(super) fn all_nodes(&mut self) -> u64 {
        let latest = self.nodes - std::mem::replace(&mut self.nodes_added, self.nodes);
        self.all_nodes.fetch_add(latest, Ordering::Relaxed) + latest
    }
}

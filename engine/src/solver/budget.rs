//! The nodes and the time that a proof may take.

use std::time::Instant;

use crate::{Limits, Stop};

/// Nodes between two looks at the clock.
const CLOCK_INTERVAL: u64 = 128;

#[derive(Clone)]
pub(super) struct Budget {
    deadline: Option<Instant>,
    most_nodes: u64,
    stop: Stop,
    nodes: u64,
    is_spent: bool,
}

impl Budget {
    pub(super) fn new(limits: Limits, stop: &Stop) -> Self {
        Self {
            deadline: limits.0.deadline,
            most_nodes: limits.0.nodes,
            stop: stop.clone(),
            nodes: 0,
            is_spent: false,
        }
    }

    pub(super) fn half(&self) -> Self {
        let now = Instant::now();
        let halfway = |deadline: Instant| now + deadline.saturating_duration_since(now) / 2;
        Self {
            deadline: self.deadline.map(halfway),
            most_nodes: self.most_nodes / 2,
            ..self.clone()
        }
    }

    /// What is left once the nodes of `part` are taken.
    pub(super) fn after(self, part: &Self) -> Self {
        Self {
            nodes: part.nodes,
            ..self
        }
    }

    pub(super) fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(CLOCK_INTERVAL) {
            self.is_spent = self.nodes >= self.most_nodes
                || self.stop.is_stopped()
                || self.deadline.is_some_and(|end| Instant::now() >= end);
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(super) fn is_spent(&self) -> bool {
        self.is_spent
    }
}

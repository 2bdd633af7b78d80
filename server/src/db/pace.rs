//! When the writer commits: at once on a quiet server, and at intervals on a busy one.

use std::time::{Duration, Instant};

/// A commit costs more than the network does for a move. Once this many jobs share one, the
/// server is busy enough that waiting for more of them pays.
const CROWD: u32 = 4;
/// How long the server counts as busy after such a commit.
const CROWD_MEMORY: Duration = Duration::from_millis(250);
/// A busy server waits until about this many jobs have come. Shared by so many, a commit costs
/// each of them little.
const FULL_COMMIT: u32 = 16;
const SHORTEST_GATHER: Duration = Duration::from_millis(4);
/// For each node, so that spreading the same games over more of them makes no more work for the
/// database.
const LONGEST_GATHER: Duration = Duration::from_millis(8);
/// Further nodes make a move wait no longer.
const MOST_NODES: u32 = 3;

#[derive(Default)]
pub(super) struct CommitPace {
    last_commit: Option<Instant>,
    busy_until: Option<Instant>,
}

impl CommitPace {
    /// When the next commit may begin, after one of `jobs` that began at `started`.
    pub(super) fn next_commit(&mut self, started: Instant, jobs: u32, other_nodes: u32) -> Instant {
        let gathered_for = started - self.last_commit.replace(started).unwrap_or(started);
        if jobs >= CROWD {
            self.busy_until = Some(started + CROWD_MEMORY);
        }
        if self.busy_until.is_none_or(|until| until <= started) {
            return started;
        }
        let nodes = MOST_NODES.min(1 + other_nodes);
        let until_full = gathered_for * FULL_COMMIT / jobs.max(1);
        started + until_full.clamp(SHORTEST_GATHER, LONGEST_GATHER * nodes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The milliseconds that the writer waits after each of these commits: when, and of how many.
    fn waits<const N: usize>(other_nodes: u32, commits: [(u64, u32); N]) -> [u128; N] {
        let (mut pace, start) = (CommitPace::default(), Instant::now());
        commits.map(|(at, jobs)| {
            let started = start + Duration::from_millis(at);
            (pace.next_commit(started, jobs, other_nodes) - started).as_millis()
        })
    }

    #[test]
    fn a_commit_waits_only_for_a_while_after_a_crowd() {
        assert_eq!(waits(0, [(0, 3), (2, 4), (10, 1), (252, 1)]), [0, 8, 8, 0]);
    }

    #[test]
    fn the_faster_jobs_come_the_shorter_is_the_wait() {
        assert_eq!(waits(0, [(0, 1), (6, 16), (12, 200)]), [0, 6, 4]);
    }

    #[test]
    fn more_nodes_each_commit_less_often_up_to_a_limit() {
        assert_eq!(waits(1, [(0, 1), (10, 4)]), [0, 16]);
        assert_eq!(waits(100, [(0, 1), (10, 4)]), [0, 24]);
    }
}

//! When the writer commits: at once on a quiet server, and at intervals on a busy one.

use std::time::{Duration, Instant};

/// A commit costs more than the network does for a move. From this many jobs a second on the whole
/// site, waiting for more of them pays. One address cannot send so many.
const BUSY_RATE: f64 = 1500.0;
/// The time over which the rate is averaged.
const RATE_MEMORY: Duration = Duration::from_millis(250);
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
    /// Jobs a second, as an exponential moving average.
    rate: f64,
}

impl CommitPace {
    /// When the next commit may begin, after one of `jobs` that began at `started`.
    pub(super) fn next_commit(&mut self, started: Instant, jobs: u32, other_nodes: u32) -> Instant {
        let gathered_for = started - self.last_commit.replace(started).unwrap_or(started);
        let memory = RATE_MEMORY.as_secs_f64();
        self.rate *= (-gathered_for.as_secs_f64() / memory).exp();
        self.rate += f64::from(jobs) / memory;
        let nodes = MOST_NODES.min(1 + other_nodes);
        if self.rate * f64::from(nodes) < BUSY_RATE {
            return started;
        }
        let until_full = gathered_for * FULL_COMMIT / jobs.max(1);
        started + until_full.clamp(SHORTEST_GATHER, LONGEST_GATHER * nodes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The milliseconds that the writer waits after each stretch: two seconds of commits, with so
    /// many jobs each, that come at this interval.
    fn waits<const N: usize>(other_nodes: u32, stretches: [(u32, u64); N]) -> [u128; N] {
        let (mut pace, mut now) = (CommitPace::default(), Instant::now());
        stretches.map(|(jobs, interval)| {
            let waits = (0..2000 / interval).map(|_| {
                now += Duration::from_millis(interval);
                pace.next_commit(now, jobs, other_nodes) - now
            });
            waits.fold(0, |_, wait| wait.as_millis())
        })
    }

    #[test]
    fn commits_wait_only_while_the_server_is_busy() {
        assert_eq!(waits(0, [(1, 1), (50, 100), (2, 1), (1, 1)]), [0, 0, 8, 0]);
    }

    #[test]
    fn the_faster_jobs_come_the_shorter_is_the_wait() {
        assert_eq!(waits(0, [(16, 6), (200, 6)]), [6, 4]);
    }

    #[test]
    fn more_nodes_each_commit_less_often_up_to_a_limit() {
        assert_eq!(waits(1, [(8, 10)]), [16]);
        assert_eq!(waits(100, [(6, 10)]), [24]);
    }
}

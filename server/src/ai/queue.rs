//! Shares the AI's threads: the most urgent move first, and reviews in the gaps, or every so
//! often if there are none.
//!
//! It is bounded by the limits on AI games, hints and reviews, each of which has one job here.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};
use wuzi_engine::Engine;

/// A search cannot be interrupted, so one that takes the last free thread is kept this short.
/// That is the longest that an urgent move waits behind a leisurely one.
const LAST_THREAD: Duration = Duration::from_millis(100);
/// However many moves there are, a review gets a short turn this often: half of one thread.
const REVIEW_INTERVAL: Duration = Duration::from_millis(200);

/// Thinks until the instant that it is given.
pub(super) type Work = Box<dyn FnOnce(&mut Engine, Instant) + Send>;

pub(super) enum Urgency {
    By(Instant),
    /// For a step of a review, which takes about as long as [`LAST_THREAD`].
    WhenIdle,
}

pub(super) struct Queue {
    state: Mutex<Jobs>,
    arrived: Condvar,
}

impl Queue {
    pub(super) fn new(threads: usize) -> Self {
        Self {
            state: Mutex::new(Jobs::new(threads)),
            arrived: Condvar::new(),
        }
    }

    pub(super) fn push(&self, urgency: Urgency, work: Work) {
        self.state.lock().push(urgency, work);
        self.arrived.notify_one();
    }

    /// Waits for a job, and tells until when it may think. None once the queue is closed.
    pub(super) fn next(&self) -> Option<(Work, Instant)> {
        let mut jobs = self.state.lock();
        jobs.free_threads += 1;
        while !jobs.closed {
            if let Some(job) = jobs.take(Instant::now()) {
                return Some(job);
            }
            if jobs.reviews.is_empty() {
                self.arrived.wait(&mut jobs);
            } else {
                let due = jobs.review_due;
                self.arrived.wait_until(&mut jobs, due);
            }
        }
        None
    }

    pub(super) fn len(&self) -> usize {
        let jobs = self.state.lock();
        jobs.moves.len() + jobs.reviews.len()
    }

    pub(super) fn close(&self) {
        self.state.lock().closed = true;
        self.arrived.notify_all();
    }
}

struct Jobs {
    /// By deadline, then by arrival.
    moves: BTreeMap<(Instant, u64), Work>,
    reviews: VecDeque<Work>,
    /// From when the next review goes before the moves.
    review_due: Instant,
    arrivals: u64,
    threads: usize,
    free_threads: usize,
    closed: bool,
}

impl Jobs {
    fn new(threads: usize) -> Self {
        Self {
            moves: BTreeMap::new(),
            reviews: VecDeque::new(),
            review_due: Instant::now(),
            arrivals: 0,
            threads,
            free_threads: 0,
            closed: false,
        }
    }

    fn push(&mut self, urgency: Urgency, work: Work) {
        self.arrivals += 1;
        match urgency {
            Urgency::By(deadline) => drop(self.moves.insert((deadline, self.arrivals), work)),
            Urgency::WhenIdle => self.reviews.push_back(work),
        }
    }

    fn take(&mut self, now: Instant) -> Option<(Work, Instant)> {
        let is_last_thread = self.free_threads == 1;
        let is_gap = self.moves.is_empty() && !is_last_thread;
        let (work, time) = if !self.reviews.is_empty() && (is_gap || now >= self.review_due) {
            self.review_due = now + REVIEW_INTERVAL;
            (self.reviews.pop_front()?, LAST_THREAD)
        } else {
            let ((deadline, _), work) = self.moves.pop_first()?;
            // The jobs behind this one have at least as long, so an even share serves them all.
            let rounds = (self.moves.len() / self.threads + 1) as u32;
            let share = deadline.saturating_duration_since(now) / rounds;
            (
                work,
                if is_last_thread {
                    share.min(LAST_THREAD)
                } else {
                    share
                },
            )
        };
        self.free_threads -= 1;
        Some((work, now + time))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    fn two_free_threads(urgencies: impl IntoIterator<Item = Urgency>) -> Jobs {
        let mut jobs = Jobs {
            free_threads: 2,
            ..Jobs::new(2)
        };
        urgencies
            .into_iter()
            .for_each(|urgency| jobs.push(urgency, Box::new(|_, _| {})));
        jobs
    }

    #[test]
    fn between_its_turns_a_review_waits_for_moves_and_leaves_the_last_thread_free() {
        let now = Instant::now();
        let mut jobs = two_free_threads([Urgency::WhenIdle, Urgency::By(now + 900 * MS)]);
        jobs.review_due = now + MS;
        assert_eq!(jobs.take(now).unwrap().1, now + 900 * MS);
        assert!(jobs.take(now).is_none());
        jobs.free_threads += 1;
        assert_eq!(jobs.take(now).unwrap().1, now + LAST_THREAD);
    }

    #[test]
    fn however_many_moves_wait_reviews_get_half_of_a_thread() {
        let mut now = Instant::now();
        let moves = (0..1000).map(|_| Urgency::By(now + 900_000 * MS));
        let mut jobs = two_free_threads(moves.chain((0..100).map(|_| Urgency::WhenIdle)));
        jobs.review_due = now;
        for _ in 0..20 {
            jobs.free_threads = 1;
            now = jobs.take(now).unwrap().1;
        }
        assert_eq!((jobs.moves.len(), jobs.reviews.len()), (990, 90));
    }

    #[test]
    fn two_hundred_moves_at_once_each_get_time_and_none_is_late() {
        let start = Instant::now();
        let deadline = start + 1000 * MS;
        let mut jobs = two_free_threads((0..200).map(|_| Urgency::By(deadline)));
        let mut free_at = [start; 2];
        while !jobs.moves.is_empty() {
            free_at.sort();
            let (_, until) = jobs.take(free_at[0]).unwrap();
            assert!(until - free_at[0] >= 4 * MS && until <= deadline);
            free_at[0] = until;
            jobs.free_threads += 1;
        }
    }
}

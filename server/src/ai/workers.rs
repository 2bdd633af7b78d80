//! Where positions are analysed and puzzles judged: threads apart from those that choose moves, and of a lower
//! priority. Askers take turns.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;
use wuzi_engine::Stop;

use crate::background;

/// Each turn has a thread, which borrows a `Tool` meanwhile.
pub(crate) struct Workers<Tool> {
    turns: Arc<Semaphore>,
    waiting: AtomicUsize,
    /// Made when first needed, so that a server on which nobody studies never pays for them.
    idle: Arc<Mutex<Vec<Tool>>>,
}

impl<Tool: Default + Send + 'static> Workers<Tool> {
    pub(crate) fn new() -> Self {
        let threads =
            thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).clamp(1, 8));
        Self {
            turns: Arc::new(Semaphore::new(threads)),
            waiting: AtomicUsize::new(0),
            idle: Arc::default(),
        }
    }

    /// Runs `work` when its turn has come. Its `Stop` is given once it has had `slice` and someone
    /// else waits, or when this future is dropped. None if it panicked.
    pub(crate) async fn take_turn<T: Send + 'static>(
        &self,
        slice: Duration,
        others_wait: impl Fn() -> bool,
        work: impl FnOnce(&mut Tool, &Stop) -> T + Send + 'static,
    ) -> Option<T> {
        let turn = {
            let _counted = Waiting::among(&self.waiting);
            self.turns.clone().acquire_owned().await.ok()?
        };
        let (stop, idle) = (StopOnDrop(Stop::new()), self.idle.clone());
        let ((reply, mut answer), signal) = (oneshot::channel(), stop.0.clone());
        let think = move || {
            background::lowest_priority();
            let spare = idle.lock().pop();
            let mut tool = spare.unwrap_or_default();
            let outcome = work(&mut tool, &signal);
            idle.lock().push(tool);
            drop(turn);
            let _ = reply.send(outcome);
        };
        thread::Builder::new()
            .name("worker".to_owned())
            .spawn(think)
            .ok()?;
        loop {
            if let Ok(outcome) = timeout(slice, &mut answer).await {
                return outcome.ok();
            }
            if others_wait() || self.waiting.load(Ordering::Relaxed) > 0 {
                stop.0.stop();
            }
        }
    }
}

struct Waiting<'a>(&'a AtomicUsize);

impl<'a> Waiting<'a> {
    fn among(count: &'a AtomicUsize) -> Self {
        count.fetch_add(1, Ordering::Relaxed);
        Self(count)
    }
}

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

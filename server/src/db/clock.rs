//! The database's clock, read without asking it each time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::time::Timestamp;

/// A smaller difference is most likely the delay of the answer.
const TOLERANCE: Duration = Duration::from_millis(100);

/// Holds the last reading of another machine's clock, and when it was taken. Until there is one,
/// as with SQLite, the time is this machine's.
#[derive(Clone, Default)]
pub(crate) struct Clock(Arc<Mutex<Option<(Timestamp, Instant)>>>);

impl Clock {
    pub(super) fn now(&self) -> Timestamp {
        match *self.0.lock() {
            Some((reading, taken)) => reading + taken.elapsed(),
            None => Timestamp(jiff::Timestamp::now().as_millisecond()),
        }
    }

    /// `reading` was made at some moment between `asked` and now.
    pub(super) fn correct(&self, reading: Timestamp, asked: Instant) {
        let own = self.now();
        let is_first = self.0.lock().is_none();
        if is_first || own < reading - TOLERANCE || own > reading + asked.elapsed() + TOLERANCE {
            *self.0.lock() = Some((reading, Instant::now()));
        }
    }
}

//! Work on several threads at once.

use std::fmt;
use std::panic::resume_unwind;
use std::str::FromStr;
use std::thread;

use anyhow::{Error, Result, ensure};

const MOST: usize = 1_024;

/// How many threads to work on: by default, one for each core.
#[derive(Clone, Copy)]
pub(crate) struct Threads(usize);

impl Threads {
    /// Runs `work` once on each thread.
    pub(crate) fn each<R: Send>(self, work: impl Fn() -> R + Sync) -> Vec<R> {
        self.split(&vec![(); self.0], |_| work())
    }

    /// Gives each thread an equal part of `items`, and returns the results in order.
    pub(crate) fn split<T: Sync, R: Send>(
        self,
        items: &[T],
        work: impl Fn(&[T]) -> R + Sync,
    ) -> Vec<R> {
        let mut parts = items.chunks(items.len().div_ceil(self.0).max(1));
        thread::scope(|scope| {
            let own = parts.next();
            let others: Vec<_> = parts.map(|part| scope.spawn(|| work(part))).collect();
            let others = others
                .into_iter()
                .map(|other| other.join().unwrap_or_else(|panic| resume_unwind(panic)));
            own.map(&work).into_iter().chain(others).collect()
        })
    }
}

impl Default for Threads {
    fn default() -> Self {
        Self(thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST)))
    }
}

impl FromStr for Threads {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let count = text.parse()?;
        ensure!((1..=MOST).contains(&count), "expected 1 to {MOST}");
        Ok(Self(count))
    }
}

impl fmt::Display for Threads {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

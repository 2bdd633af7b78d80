//! A write that waits for the writer: a closure, with the type of its value erased.

use std::panic::{self, AssertUnwindSafe};

use tokio::sync::oneshot;

use super::{DbError, Lock, Result, Sql};

pub(super) trait Work: Send {
    fn locks(&self) -> &[Lock];
    /// Keeps the value for later, since it is true only once the commit has succeeded.
    fn run(&mut self, sql: &mut dyn Sql) -> Result<()>;
    /// Whether its last run ended in an error.
    fn has_failed(&self) -> bool;
    fn answer(self: Box<Self>, commit: Result<()>);
}

pub(super) fn boxed<T: Send + 'static>(
    locks: Vec<Lock>,
    work: impl Fn(&mut dyn Sql) -> Result<T> + Send + 'static,
    reply: oneshot::Sender<Result<T>>,
) -> Box<dyn Work> {
    Box::new(Closure {
        locks,
        work,
        value: None,
        reply,
    })
}

struct Closure<F, T> {
    locks: Vec<Lock>,
    work: F,
    /// None until it has run.
    value: Option<Result<T>>,
    reply: oneshot::Sender<Result<T>>,
}

impl<T: Send, F: Fn(&mut dyn Sql) -> Result<T> + Send> Work for Closure<F, T> {
    fn locks(&self) -> &[Lock] {
        &self.locks
    }

    fn run(&mut self, sql: &mut dyn Sql) -> Result<()> {
        let value = panic::catch_unwind(AssertUnwindSafe(|| (self.work)(sql)))
            .unwrap_or_else(|_| Err(DbError::Failed("a write panicked".to_owned())));
        let value = self.value.insert(value);
        value.as_ref().map(drop).map_err(DbError::clone)
    }

    fn has_failed(&self) -> bool {
        matches!(self.value, Some(Err(_)))
    }

    fn answer(self: Box<Self>, commit: Result<()>) {
        let value = self.value.unwrap_or(Err(DbError::Closed));
        let _ = self.reply.send(commit.and(value));
    }
}

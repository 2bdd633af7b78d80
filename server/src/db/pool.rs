//! A few connections, for work that runs off the runtime and outside the shared commit.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Semaphore;

use super::{Connector, DbError, Result, Sql};

#[derive(Clone)]
pub(crate) struct ConnectionPool {
    connector: Connector,
    idle: Arc<Mutex<Vec<Box<dyn Sql>>>>,
    permits: Arc<Semaphore>,
}

impl ConnectionPool {
    /// Work beyond `size` at once waits its turn.
    pub(super) fn new(connector: Connector, size: usize) -> Self {
        Self {
            connector,
            idle: Arc::default(),
            permits: Arc::new(Semaphore::new(size)),
        }
    }

    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut dyn Sql) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (pool, permit) = (self.clone(), self.permits.clone().acquire_owned().await);
        let done = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            let idle = pool.idle.lock().pop();
            let mut sql = idle.map_or_else(|| (pool.connector)(), Ok)?;
            let value = work(&mut *sql).inspect_err(|_| pool.forget_connections())?;
            pool.idle.lock().push(sql);
            Ok(value)
        });
        done.await
            .map_err(|error| DbError::Failed(error.to_string()))?
    }

    /// After a failure, since what broke one connection has likely broken all.
    pub(super) fn forget_connections(&self) {
        self.idle.lock().clear();
    }
}

//! Where long work is done: a second runtime, whose threads give way to those that run the games.

use std::num::NonZero;
use std::{io, thread};

use tokio::runtime::{Builder, Handle, Runtime};
use tokio_util::task::AbortOnDropHandle;
use wuzi_protocol::{ErrorCode, Refusal};

use crate::net::limit::{Address, Enforcement, Shares};

/// Fewer than the database has readers, so that one address never holds them all.
const JOBS_PER_ADDRESS: usize = 3;

tokio::task_local! {
    /// Set inside a job.
    static HAS_TURN: ();
}

pub(crate) struct Background {
    handle: Handle,
    /// Taken when this is dropped.
    runtime: Option<Runtime>,
    jobs: Shares<Address>,
}

impl Background {
    pub(crate) fn start() -> io::Result<Self> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let runtime = Builder::new_multi_thread()
            .worker_threads((cores / 2).clamp(1, 4))
            .thread_name("background")
            .on_thread_start(lower_priority)
            // A new job goes before the next step of a long one.
            .global_queue_interval(1)
            .enable_time()
            .build()?;
        Ok(Self {
            handle: runtime.handle().clone(),
            runtime: Some(runtime),
            jobs: Shares::new(Enforcement::On, JOBS_PER_ADDRESS),
        })
    }

    /// Runs `job` once it is the asker's turn, and drops it if the caller goes away.
    ///
    /// A long job calls [`tokio::task::yield_now`] between its steps: that is where others get the
    /// thread, and where it can be dropped.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        asker: Address,
        job: impl Future<Output = T> + Send + 'static,
    ) -> Result<T, Refusal> {
        // Jobs that each waited for a second turn would hold up their address for ever.
        if HAS_TURN.try_with(|()| ()).is_ok() {
            return Ok(job.await);
        }
        let turn = self.jobs.turn(asker).await;
        let task = self.handle.spawn(async move {
            let _turn = turn;
            HAS_TURN.scope((), job).await
        });
        AbortOnDropHandle::new(task).await.map_err(|error| {
            tracing::error!(%error, "a job failed");
            Refusal::new(ErrorCode::Unavailable, "that could not be worked out")
        })
    }
}

/// Dropping a runtime would wait for its threads, which a task may not do.
impl Drop for Background {
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

/// Lowers this thread's priority, so that people's moves get a core first. Only Linux sets
/// priorities by thread.
pub(crate) fn lower_priority() {
    lower_priority_by(5);
}

/// For work that may take all the time there is, and so must give way to the AI's moves too.
pub(crate) fn lowest_priority() {
    lower_priority_by(15);
}

#[cfg_attr(
    not(target_os = "linux"),
    expect(unused_variables, reason = "only Linux can")
)]
fn lower_priority_by(steps: i32) {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{getpid, getpriority_process, setpriority_process};
        // Counted from the main thread's, since this one may have inherited a lowered priority.
        let usual = getpriority_process(Some(getpid())).unwrap_or_default();
        let _ = setpriority_process(None, usual + steps);
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;
    use std::sync::Arc;

    use futures::FutureExt;
    use futures::future::join_all;
    use tokio::sync::{Barrier, oneshot};
    use tokio::task::yield_now;

    use super::*;

    #[tokio::test]
    async fn a_job_within_a_job_needs_no_turn_of_its_own() {
        let background = Arc::new(Background::start().unwrap());
        let asker = Address::from(IpAddr::from([192, 0, 2, 1]));
        let all_have_turns = Arc::new(Barrier::new(JOBS_PER_ADDRESS));
        let jobs = (0..JOBS_PER_ADDRESS).map(|_| {
            let (inside, all_have_turns) = (background.clone(), all_have_turns.clone());
            background.run(asker, async move {
                all_have_turns.wait().await;
                inside.run(asker, async { "done" }).now_or_never()
            })
        });
        for outcome in join_all(jobs).await {
            assert_eq!(outcome, Ok(Some(Ok("done"))));
        }
    }

    #[tokio::test]
    async fn endless_jobs_hold_up_only_their_own_address_and_end_with_their_askers() {
        let background = Background::start().unwrap();
        let [greedy, other] = [1, 2].map(|last| Address::from(IpAddr::from([192, 0, 2, last])));
        let (mut askers, mut ends) = (Vec::new(), Vec::new());
        for _ in 0..JOBS_PER_ADDRESS {
            let (alive, end) = oneshot::channel::<()>();
            let mut asker = Box::pin(background.run(greedy, async move {
                let _alive = alive;
                loop {
                    yield_now().await;
                }
            }));
            assert!(asker.as_mut().now_or_never().is_none());
            askers.push(asker);
            ends.push(end);
        }
        let mut one_more = Box::pin(background.run(greedy, async { "at last" }));
        assert!(one_more.as_mut().now_or_never().is_none());
        assert_eq!(background.run(other, async { "soon" }).await, Ok("soon"));
        assert!(one_more.as_mut().now_or_never().is_none());

        drop(askers);
        for end in ends {
            assert!(end.await.is_err());
        }
        assert_eq!(one_more.await, Ok("at last"));
    }
}

//! Where the AI thinks: a fixed set of threads outside the runtime.

mod queue;
mod workers;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use tokio::sync::oneshot;
use wuzi_engine::puzzle::Purpose;
use wuzi_engine::{Assessment, Engine, Level, Position};
use wuzi_rules::{Action, Game, Move, Point};

use self::queue::{Queue, Urgency};
pub(crate) use self::workers::Workers;
use crate::background;

const TABLE_BYTES: usize = 16 * 1024 * 1024;

pub(crate) struct Pool {
    queue: Arc<Queue>,
    games: Arc<()>,
}

/// Counts as one game for as long as it lives.
pub(crate) struct Ticket {
    _count: Arc<()>,
}

impl Pool {
    pub(crate) fn start() -> std::io::Result<Self> {
        // Two at least, so that one can be kept free of reviews.
        let threads = thread::available_parallelism().map_or(2, |cores| cores.get().clamp(2, 8));
        let queue = Arc::new(Queue::new(threads));
        for _ in 0..threads {
            let queue = queue.clone();
            thread::Builder::new()
                .name("ai".to_owned())
                .spawn(move || think(&queue))?;
        }
        Ok(Self {
            queue,
            games: Arc::default(),
        })
    }

    /// Answers by `deadline`, time in the queue included: under load it thinks less.
    pub(crate) async fn choose_move(
        &self,
        game: Game,
        level: Level,
        deadline: Instant,
    ) -> Option<Action> {
        let act = move |engine: &mut Engine, until| engine.act(&game, level, until, rand::random());
        self.run(Urgency::By(deadline), act).await?
    }

    /// The best stone, and what it does.
    pub(crate) async fn hint(
        &self,
        game: Game,
        deadline: Instant,
    ) -> Option<(Point, wuzi_protocol::Purpose)> {
        let hint = move |engine: &mut Engine, until| {
            let Action::Play(Move::Place(at)) =
                engine.act(&game, Level::MAX, until, rand::random())?
            else {
                return None;
            };
            Some((
                at,
                told(Purpose::in_game(engine, &Position::from(&game), at)),
            ))
        };
        self.run(Urgency::By(deadline), hint).await?
    }

    /// The same answer each time. It lets moves go first, and `nodes` must be few enough for that.
    pub(crate) async fn assess_repeatably(&self, game: Game, nodes: u64) -> Option<Assessment> {
        let assess = move |engine: &mut Engine, _| engine.assess_repeatably(&game, nodes);
        self.run(Urgency::WhenIdle, assess).await
    }

    /// None if the engine panicked.
    async fn run<T: Send + 'static>(
        &self,
        urgency: Urgency,
        work: impl FnOnce(&mut Engine, Instant) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = oneshot::channel();
        let unless_withdrawn = move |engine: &mut Engine, until| {
            if !reply.is_closed() {
                let _ = reply.send(work(engine, until));
            }
        };
        self.queue.push(urgency, Box::new(unless_withdrawn));
        answer.await.ok()
    }

    pub(crate) fn count_game(&self) -> Ticket {
        Ticket {
            _count: self.games.clone(),
        }
    }

    pub(crate) fn games(&self) -> usize {
        Arc::strong_count(&self.games) - 1
    }

    pub(crate) fn queued(&self) -> usize {
        self.queue.len()
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.queue.close();
    }
}

/// The engine's word in the protocol's.
pub(crate) fn told(purpose: Purpose) -> wuzi_protocol::Purpose {
    use wuzi_protocol::Purpose as Told;
    match purpose {
        Purpose::Five => Told::Five,
        Purpose::BlocksFour => Told::BlocksFour,
        Purpose::OpenFour => Told::OpenFour,
        Purpose::FourThree => Told::FourThree,
        Purpose::Four => Told::Four,
        Purpose::BlocksThree => Told::BlocksThree,
        Purpose::DoubleThree => Told::DoubleThree,
        Purpose::Three => Told::Three,
        Purpose::Prevents => Told::Prevents,
        Purpose::Builds => Told::Builds,
    }
}

fn think(queue: &Queue) {
    background::lower_priority();
    // Made at the first job, so that a server without AI games never pays for the table.
    let mut engine = None;
    while let Some((work, until)) = queue.next() {
        let run = AssertUnwindSafe(|| {
            work(
                engine.get_or_insert_with(|| Engine::new(TABLE_BYTES)),
                until,
            )
        });
        if panic::catch_unwind(run).is_err() {
            tracing::error!("the engine panicked, and is replaced");
            engine = None;
        }
    }
}

//! Many people solve puzzles at once, and what that does to running games.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail};
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde_json::json;
use wuzi_client::protocol::{Puzzle, PuzzleRuling};
use wuzi_engine::{Engine, Level};
use wuzi_rules::{Action, Game, Move, Opening, Variant};

use crate::load::report::{Report, Target};
use crate::load::server::{Kind, http};
use crate::load::spread::Spread;
use crate::load::{Bench, client};

/// Wins by threats come twice, since they cost the most to judge.
const THEMES: [&str; 6] = ["threes", "fours", "defence", "threes", "trap", "long"];
/// The network's first impression: often a threat, and often the wrong one.
const LEVEL: Option<Level> = Level::new(3);

/// What the solvers share.
struct Class {
    url: String,
    /// Between one solver's moves.
    thinking: Duration,
    engine: Mutex<Engine>,
    is_over: AtomicBool,
    /// The milliseconds that each ruling took.
    waits: Mutex<Vec<f64>>,
}

pub(super) async fn measure(bench: &Bench, report: &mut Report) -> anyhow::Result<()> {
    let (scale, solvers) = (&bench.scale, bench.scale.games / 20);
    let server = Kind::Wuzi.start(bench).await?;
    let mut crowd = server.seat(scale.games / 4).await?;
    let [mut alone, mut beside, mut waits] = <[Spread; 3]>::default();
    let mut rulings = 0;
    for _ in 0..scale.repeats {
        alone.add(server.host(&mut crowd, scale).await?.latencies.p99());
        let class = Arc::new(Class {
            url: server.url.clone(),
            thinking: 2 * scale.pace,
            engine: Mutex::new(Engine::new(1 << 16)),
            is_over: AtomicBool::new(false),
            waits: Mutex::default(),
        });
        let mut threads: Vec<JoinHandle<_>> = Vec::new();
        for _ in 0..solvers {
            let guest = client::guest(&server.url).await?;
            let token = guest
                .welcome()
                .token
                .clone()
                .context("a guest got no token")?;
            let (class, bearer) = (class.clone(), format!("Bearer {}", token.expose()));
            threads.push(thread::spawn(move || class.keep_solving(&bearer)));
        }
        beside.add(server.host(&mut crowd, scale).await?.latencies.p99());
        class.is_over.store(true, Ordering::Relaxed);
        let joined = tokio::task::spawn_blocking(|| {
            let mut outcomes = threads.into_iter().map(JoinHandle::join);
            outcomes.try_for_each(|outcome| outcome.map_err(|_| anyhow!("a solver panicked"))?)
        });
        joined.await??;
        let mut taken = class.waits.lock();
        taken.sort_by(f64::total_cmp);
        waits.add(
            *taken
                .get(taken.len() * 99 / 100)
                .context("no move was judged")?,
        );
        rulings += taken.len();
    }
    let work = format!(
        "p99 in {} games beside {solvers} solvers of puzzles",
        scale.games / 4
    );
    report
        .line(&work, &beside, "ms")
        .beside("alone", &alone)
        .target(Target::Times(1.3));
    report.line(
        &format!("p99 of the wait for a ruling, of {rulings}"),
        &waits,
        "ms",
    );
    Ok(())
}

impl Class {
    fn keep_solving(&self, bearer: &str) -> anyhow::Result<()> {
        let agent = http();
        thread::sleep(self.thinking.mul_f64(rand::random()));
        loop {
            let theme = THEMES[rand::random_range(..THEMES.len())];
            let next = agent.get(format!("{}/api/puzzles/next?theme={theme}", self.url));
            let Puzzle { id, position, .. } = read(next.header("authorization", bearer).call()?)?;
            let variant = Variant::new(position.rule, position.size, Opening::None)?;
            let mut game = Game::from_setup(variant, position.setup)?;
            loop {
                let action = LEVEL.and_then(|level| {
                    self.engine
                        .lock()
                        .act(&game, level, Instant::now(), rand::random())
                });
                let Some(action) = action else {
                    bail!("the engine has no move in puzzle {id}");
                };
                game.apply(&action)?;
                let (post, asked) = (
                    agent.post(format!("{}/api/puzzles/{id}/moves", self.url)),
                    Instant::now(),
                );
                let body = json!({"moves": game.moves()}).to_string();
                let ruling: PuzzleRuling = read(post.header("authorization", bearer).send(body)?)?;
                self.waits.lock().push(asked.elapsed().as_secs_f64() * 1e3);
                if self.is_over.load(Ordering::Relaxed) {
                    return Ok(());
                }
                thread::sleep(self.thinking);
                match ruling.reply {
                    Some(reply) => game.apply(&Action::Play(Move::Place(reply)))?,
                    None => break,
                }
            }
        }
    }
}

fn read<T: DeserializeOwned>(mut answer: ureq::http::Response<ureq::Body>) -> anyhow::Result<T> {
    Ok(serde_json::from_reader(answer.body_mut().as_reader())?)
}

//! Many pairs at once: seating them, and having them play by a timetable.

use std::ops::Sub;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tokio::task::JoinSet;
use tokio::time::sleep_until;

use super::latency::Latencies;
use super::pair::Pair;
use super::scale::Scale;
use super::script::GAME_LENGTH;

/// Pairs that connect at once: few enough for any listener's backlog.
pub(super) const WAVE: usize = 500;
/// A timed game is called off unless both players soon make a move.
pub(super) const OPENING_MOVES: usize = 2;

#[derive(Default)]
pub(super) struct Crowd {
    pub(super) pairs: Vec<Pair>,
}

/// What was measured during one stretch of play.
pub(super) struct Stretch<Cost = Duration> {
    /// Moves that were delivered within the window.
    pub(super) moves: usize,
    /// By how much the meter rose meanwhile: unless stated, the server's CPU time.
    pub(super) cost: Cost,
    pub(super) latencies: Latencies,
}

impl Stretch {
    pub(super) fn micros_per_move(&self) -> f64 {
        self.cost.as_secs_f64() * 1e6 / self.moves as f64
    }
}

impl Crowd {
    /// Seats the players of this many games, spread over the given nodes.
    pub(super) async fn seat(urls: &[&str], games: usize) -> anyhow::Result<Self> {
        let mut crowd = Self::default();
        while crowd.pairs.len() < games {
            crowd
                .grow(urls, WAVE.min(games - crowd.pairs.len()))
                .await?;
        }
        Ok(crowd)
    }

    /// Seats more pairs. On failure, those that did get a game stay.
    pub(super) async fn grow(&mut self, urls: &[&str], games: usize) -> anyhow::Result<()> {
        self.pairs.iter_mut().try_for_each(Pair::keep_alive)?;
        let mut seating = JoinSet::new();
        for number in (self.pairs.len()..).take(games) {
            // Every pairing of two nodes is as frequent as behind a load balancer.
            let urls = [number, number / urls.len()].map(|n| urls[n % urls.len()].to_owned());
            seating.spawn(async move {
                let mut pair = Pair::connect([&urls[0], &urls[1]], number).await?;
                pair.begin(1).await?;
                for _ in 0..OPENING_MOVES {
                    pair.play().await?;
                }
                anyhow::Ok(pair)
            });
        }
        let mut outcome = Ok(());
        for seated in seating.join_all().await {
            outcome = outcome.and(seated.map(|pair| self.pairs.push(pair)));
        }
        outcome
    }

    /// Plays this many whole games in each pair, as fast as the server allows.
    pub(super) async fn warm_up(&mut self, games: usize) -> anyhow::Result<()> {
        self.each(|mut pair| async move {
            for _ in 0..games * GAME_LENGTH {
                pair.play_on().await?;
            }
            Ok(pair)
        })
        .await
    }

    /// Has every pair sit in its game and do nothing but ping.
    pub(super) async fn idle(&mut self, time: Duration) -> anyhow::Result<()> {
        self.each(|mut pair| async move { pair.idle(time).await.map(|()| pair) })
            .await
    }

    /// Has every pair seek a new game at once, and tells how many were paired in a second.
    pub(super) async fn pairings_a_second(&mut self) -> anyhow::Result<f64> {
        let started = Instant::now();
        self.each(|mut pair| async move { pair.begin(1).await.map(|()| pair) })
            .await?;
        Ok(self.pairs.len() as f64 / started.elapsed().as_secs_f64())
    }

    /// Makes one move in each game for each `pace`, and reads a meter at both ends of the window.
    ///
    /// A move's latency runs from when it was due, so a server that falls behind is charged
    /// with the moves that had to wait.
    pub(super) async fn play<Cost: Sub<Output = Cost>>(
        &mut self,
        scale: &Scale,
        meter: impl AsyncFn() -> anyhow::Result<Cost>,
    ) -> anyhow::Result<Stretch<Cost>> {
        self.stagger(scale).await?;
        let (pace, start) = (scale.pace, Instant::now() + scale.pace / 4);
        let window = start + pace..start + pace + scale.window;
        let (latencies, moves) = (Latencies::default(), Arc::new(AtomicUsize::new(0)));
        let mut random = StdRng::seed_from_u64(7);
        let playing = self.each(|mut pair| {
            let (window, latencies, moves) = (window.clone(), latencies.clone(), moves.clone());
            let mut due = start + pace.mul_f64(random.random());
            async move {
                while due < window.end {
                    sleep_until(due.into()).await;
                    let delivered = pair.play_on().await?;
                    if window.contains(&delivered) {
                        moves.fetch_add(1, Ordering::Relaxed);
                    }
                    if window.contains(&due) {
                        latencies.record(delivered - due);
                    }
                    due += pace;
                }
                Ok(pair)
            }
        });
        let metering = async {
            sleep_until(window.start.into()).await;
            let before = meter().await?;
            sleep_until(window.end.into()).await;
            Ok(meter().await? - before)
        };
        let ((), cost) = tokio::try_join!(playing, metering)?;
        Ok(Stretch {
            moves: moves.load(Ordering::Relaxed),
            cost,
            latencies,
        })
    }

    async fn stagger(&mut self, scale: &Scale) -> anyhow::Result<()> {
        self.each(|mut pair| {
            let head_start = head_start(pair.number(), scale);
            async move {
                while pair.place().ply() < head_start {
                    pair.play().await?;
                }
                Ok(pair)
            }
        })
        .await
    }

    /// Gives each pair a task of its own, and waits for them all.
    async fn each<F>(&mut self, work: impl FnMut(Pair) -> F) -> anyhow::Result<()>
    where
        F: Future<Output = anyhow::Result<Pair>> + Send + 'static,
    {
        let mut tasks: JoinSet<_> = self.pairs.drain(..).map(work).collect();
        while let Some(pair) = tasks.join_next().await {
            self.pairs.push(pair??);
        }
        Ok(())
    }
}

/// The moves that a game has behind it when the timetable starts. Enough games are near their
/// end that one move in 40 ends a game and leads to a new seek, as on a site in full swing.
pub(super) fn head_start(number: usize, scale: &Scale) -> usize {
    let to_come = 1 + scale.window.div_duration_f64(scale.pace).ceil() as usize;
    let ply = number % GAME_LENGTH;
    if ply + to_come >= GAME_LENGTH {
        ply.max(OPENING_MOVES)
    } else {
        OPENING_MOVES
    }
}

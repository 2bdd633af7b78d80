//! Gradient descent over games.

use anyhow::{Result, ensure};
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use wuzi_engine::training::Weights;

use crate::adam::Adam;
use crate::gradient::{Losses, gradient};
use crate::sample::{self, Sample};
use crate::threads::Threads;

/// Samples for one step.
const BATCH: usize = 2_048;
/// Games whose samples are in memory, and shuffled, together.
const GAMES_AT_ONCE: usize = 2_048;
/// One game in so many is kept out of training to measure it, up to [`GAMES_AT_ONCE`].
const HELD_OUT: usize = 40;

#[derive(clap::Args)]
#[group(id = "fit")]
pub(crate) struct Options {
    /// Passes over the games
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..=1_000))]
    epochs: u32,
    /// The first step's size, up to 1; it falls to nothing by the last
    #[arg(long, default_value_t = 0.004)]
    rate: f32,
}

/// Learns from `games`, each a line of text, starting `from` some weights or random ones.
pub(crate) fn fit(
    from: Option<Weights>,
    games: Vec<String>,
    options: &Options,
    threads: Threads,
) -> Result<Weights> {
    let is_sane = options.rate > 0.0 && options.rate <= 1.0;
    ensure!(is_sane, "the rate must be above 0 and at most 1");
    let mut random = SmallRng::seed_from_u64(0);
    let mut weights = from.unwrap_or_else(|| random_weights(&mut random));
    let (mut games, held_out) = hold_out(games);
    ensure!(!games.is_empty(), "too few games to learn from");
    let held_out = samples(&held_out, threads)?;
    let mut adam = Adam::new();
    let mut games_left = games.len() * options.epochs as usize;
    let rate_per_game = options.rate / games_left as f32;
    for epoch in 1..=options.epochs {
        let mut trained = Losses::default();
        games.shuffle(&mut random);
        for games in games.chunks(GAMES_AT_ONCE) {
            let mut samples = samples(games, threads)?;
            samples.shuffle(&mut random);
            let games_per_batch = (games.len() * BATCH) as f32 / samples.len() as f32;
            for (done, batch) in samples.chunks(BATCH).enumerate() {
                let slope = shared_gradient(&weights, batch, &mut trained, threads);
                let left = games_left as f32 - done as f32 * games_per_batch;
                adam.step(&mut weights, slope, rate_per_game * left);
            }
            games_left -= games.len();
        }
        let mut tested = Losses::default();
        shared_gradient(&weights, &held_out, &mut tested, threads);
        let positions = trained.values;
        println!("epoch {epoch}, {positions} positions: {trained}; held out: {tested}");
    }
    Ok(weights)
}

/// The games to train on, and those held out.
fn hold_out(games: Vec<String>) -> (Vec<String>, Vec<String>) {
    let every = HELD_OUT.max(games.len() / GAMES_AT_ONCE);
    let (mut kept, mut held_out) = (Vec::new(), Vec::new());
    for (index, game) in games.into_iter().enumerate() {
        match index % every {
            0 => held_out.push(game),
            _ => kept.push(game),
        }
    }
    (kept, held_out)
}

fn samples(games: &[String], threads: Threads) -> Result<Vec<Sample>> {
    let parts = threads.split(games, |games| {
        let samples = games.iter().map(|game| Ok(sample::samples(&game.parse()?)));
        samples.collect::<Result<Vec<_>>>()
    });
    let parts: Vec<_> = parts.into_iter().collect::<Result<_>>()?;
    Ok(parts.into_iter().flatten().flatten().collect())
}

fn shared_gradient(
    weights: &Weights,
    batch: &[Sample],
    losses: &mut Losses,
    threads: Threads,
) -> Weights {
    let mut sum = Weights::zero();
    for (mut slopes, part) in threads.split(batch, |part| gradient(weights, part)) {
        *losses += part;
        for (sums, slopes) in sum.tensors().into_iter().zip(slopes.tensors()) {
            for (sum, slope) in sums.iter_mut().zip(slopes) {
                *sum += *slope;
            }
        }
    }
    sum
}

/// Small random weights, from which every channel can learn something of its own.
pub(crate) fn random_weights(random: &mut SmallRng) -> Weights {
    let mut weights = Weights::zero();
    let mut scatter =
        |tensor: &mut [f32], spread: f32| tensor.fill_with(|| random.random_range(-spread..spread));
    scatter(weights.value_lines.as_flattened_mut(), 0.03);
    scatter(weights.kernel.as_flattened_mut(), 0.3);
    scatter(weights.hidden.as_flattened_mut(), 0.15);
    scatter(&mut weights.output, 0.2);
    scatter(weights.policy_lines.as_flattened_mut(), 0.05);
    scatter(&mut weights.emphasis_bias, 0.6);
    weights
}

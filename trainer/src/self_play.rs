//! Games of the engine against itself, from random starts and with a slip now and then.

use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use indicatif::ProgressBar;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use wuzi_engine::training::{Effort, Network, Player, Score, WON};

use crate::episode::{Episode, Turn};
use crate::files::Journal;
use crate::start::Start;
use crate::threads::Threads;

/// A game this long has little left to teach.
const LONGEST_GAME: usize = 110;
/// How many moves besides the best get a score, if they are within [`MARGIN`] of it.
const RIVALS: usize = 2;
const MARGIN: Score = 30;
/// How often a worse move is played, so that the network also sees what the search must refute.
const SLIP_CHANCE: f64 = 0.04;
const SLIP_NOISE: Score = 400;
const SLIP_NODES: u64 = 150;

#[derive(Clone, clap::Args)]
#[group(id = "self_play")]
pub(crate) struct Options {
    /// How many games to play
    #[arg(long, default_value_t = 10_000)]
    games: u32,
    /// Positions to search for each move
    #[arg(long, default_value_t = 2_000)]
    nodes: u64,
}

impl Options {
    /// What is left once so many games are `played`.
    pub(crate) fn less(&self, played: usize) -> Self {
        Self {
            games: (self.games as usize).saturating_sub(played) as u32,
            ..*self
        }
    }
}

/// Adds games to `journal`. Which thread plays a game changes only its place there.
pub(crate) fn play(
    network: &Network,
    options: &Options,
    seed: u64,
    journal: &Journal<Episode>,
    threads: Threads,
) -> Result<()> {
    let games = u64::from(options.games);
    let (next, progress) = (AtomicU64::new(0), ProgressBar::new(games));
    let first_seed: u64 = SmallRng::seed_from_u64(seed).random();
    let results = threads.each(|| {
        let mut player = Player::new(network);
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= games {
                return Ok(());
            }
            let mut random = SmallRng::seed_from_u64(first_seed.wrapping_add(index));
            journal.append(&play_one(&mut player, options.nodes, &mut random)?)?;
            progress.inc(1);
        }
    });
    progress.finish_and_clear();
    results.into_iter().collect()
}

fn play_one(player: &mut Player, nodes: u64, random: &mut SmallRng) -> Result<Episode> {
    player.forget();
    let start = Start::draw(player, random)?;
    let mut reader = start.reader();
    let unsearched = |&played| Turn {
        played,
        lines: Vec::new(),
    };
    let mut turns: Vec<Turn> = start.stones.iter().map(unsearched).collect();
    let effort = Effort {
        nodes,
        rivals: RIVALS,
        margin: MARGIN,
        ..Effort::default()
    };
    while turns.len() < LONGEST_GAME {
        let lines = player.search(reader.position(), effort);
        let Some(&(mut played, score)) = lines.first() else {
            break;
        };
        if random.random_bool(SLIP_CHANCE) {
            let slip = Effort {
                nodes: SLIP_NODES,
                noise: SLIP_NOISE,
                seed: random.random(),
                ..Effort::default()
            };
            let slips = player.search(reader.position(), slip);
            played = slips.first().map_or(played, |&(point, _)| point);
        }
        turns.push(Turn { played, lines });
        if score >= WON && reader.inputs().is_none() {
            break;
        }
        reader.play(played);
    }
    Ok(Episode {
        rule: start.rule,
        size: start.size,
        turns,
    })
}

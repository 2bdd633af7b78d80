//! A match between two sets of weights, at equal nodes so that a busy machine cannot disturb it.

use std::fmt;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Error, Result, bail};
use indicatif::ProgressBar;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use wuzi_engine::training::{Effort, Network, Player, WON};

use crate::files::Journal;
use crate::start::Start;
use crate::threads::Threads;
use crate::{Sprt, Tally, Verdict};

/// A game that is still open after so many moves counts as drawn.
const LONGEST_GAME: usize = 140;

#[derive(clap::Args)]
#[group(id = "duel")]
pub(crate) struct Options {
    /// The gain in Elo that a match must tell from none
    #[arg(long, value_name = "ELO", default_value = "20")]
    pub(crate) sprt: Sprt,
    /// The most starts of a match, each with both colours; the undecided do not win
    #[arg(long, default_value_t = 2_000, value_parser = clap::value_parser!(u32).range(1..))]
    pairs: u32,
    /// Positions to search for each move of a match
    #[arg(long, default_value_t = 2_000)]
    match_nodes: u64,
}

/// Adds to the `tally` of the first of `networks` until the test decides.
pub(crate) fn play(
    networks: &[Network; 2],
    options: &Options,
    tally: Tally,
    journal: Option<&Journal<Pair>>,
    threads: Threads,
) -> Result<Tally> {
    let is_over = |tally: &Tally| {
        tally.pairs() >= options.pairs as usize || options.sprt.is_stronger(tally).is_some()
    };
    let (shared, progress) = (Mutex::new(tally), ProgressBar::new_spinner());
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let results = threads.each(|| {
        let mut players = networks.each_ref().map(Player::new);
        let mut random = SmallRng::seed_from_u64(rand::random());
        while !is_over(&lock()) {
            let start = Start::draw(&mut players[1], &mut random)?;
            let pair = Pair([0, 1].map(|opener| {
                let effort = Effort {
                    nodes: options.match_nodes,
                    seed: random.random(),
                    ..Effort::default()
                };
                play_one(&mut players, &start, opener, effort)
            }));
            let mut tally = lock();
            // A pair that ends after the decision must not undo it.
            if !is_over(&tally) {
                journal.map_or(Ok(()), |journal| journal.append(&pair))?;
                tally.add(pair.0);
                progress.set_message(tally.to_string());
            }
        }
        Ok(())
    });
    progress.finish_and_clear();
    results.into_iter().collect::<Result<()>>()?;
    Ok(std::mem::take(&mut lock()))
}

/// A game in which the player at `opener` moves first. A proven win ends it.
fn play_one(players: &mut [Player; 2], start: &Start, opener: usize, effort: Effort) -> Verdict {
    let mut reader = start.reader();
    for mover in (opener..LONGEST_GAME + opener).map(|turn| turn % 2) {
        let lines = players[mover].search(reader.position(), effort);
        match lines.first() {
            Some(&(_, WON..)) if mover == 0 => return Verdict::Win,
            Some(&(_, WON..)) => return Verdict::Loss,
            Some(&(point, _)) => reader.play(point),
            None => break,
        }
    }
    Verdict::Draw
}

/// The two games of a start, written as in `win draw`.
pub(crate) struct Pair(pub(crate) [Verdict; 2]);

impl fmt::Display for Pair {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.0.map(|verdict| match verdict {
            Verdict::Loss => "loss",
            Verdict::Draw => "draw",
            Verdict::Win => "win",
        });
        write!(out, "{first} {second}")
    }
}

impl FromStr for Pair {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let verdict = |word| match word {
            "loss" => Ok(Verdict::Loss),
            "draw" => Ok(Verdict::Draw),
            "win" => Ok(Verdict::Win),
            _ => bail!("expected win, draw or loss, not \"{word}\""),
        };
        let (first, second) = line.split_once(' ').context("expected two results")?;
        Ok(Self([verdict(first)?, verdict(second)?]))
    }
}

//! Plays games between the AI's levels, whose slips are like people's, and takes at most one puzzle
//! from each.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Error, Result};
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use wuzi_engine::puzzle::{Judge, Kind, Puzzle};
use wuzi_engine::{Engine, Level};
use wuzi_rules::{Action, Game, Move, Opening, Point, Rule, Size, Variant};

use super::stock::{RULES, Stock};
use crate::files::Journal;
use crate::threads::Threads;

const FEWEST_STONES: usize = 8;
const MOST_STONES: usize = 90;
/// How many positions of a game are searched for a win by threats, which is slow.
const TRIES_FOR_THREES: usize = 6;

#[derive(clap::Args)]
#[group(id = "puzzles")]
pub(crate) struct Options {
    /// The file of puzzles. Those that it holds are kept, and only what it lacks is added
    out: PathBuf,
    /// How many games to play
    #[arg(long, default_value_t = 20_000)]
    games: u64,
    /// The same seed gives the same games
    #[arg(long)]
    seed: u64,
}

struct Entry(Puzzle);

impl FromStr for Entry {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        Ok(Self(line.parse()?))
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

pub(crate) fn run(options: &Options, threads: Threads) -> Result<()> {
    let (journal, lines) = Journal::<Entry>::open(&options.out)?;
    let mut stock = Stock::default();
    for line in lines {
        stock.add(&line.parse()?);
    }
    let (stock, begun) = (Mutex::new(stock), AtomicU64::new(0));
    let stock = || stock.lock().unwrap_or_else(PoisonError::into_inner);
    let outcomes = threads.each(|| {
        let (mut engine, mut judge) = (Engine::new(1 << 20), Judge::default());
        loop {
            let number = begun.fetch_add(1, Ordering::Relaxed);
            if number >= options.games {
                return Ok(());
            }
            let mut random = SmallRng::seed_from_u64(options.seed.rotate_left(32) ^ number);
            let game = play(
                &mut engine,
                RULES[number as usize % RULES.len()],
                &mut random,
            )?;
            let kinds = [Kind::Threes, Kind::Defence];
            let wanted = kinds.map(|kind| stock().wants_kind(game.variant().rule(), kind));
            let sketches = sketches(&mut judge, &game, wanted, &mut random).into_iter();
            let mut by_need = Vec::from_iter(sketches.map(|one| (stock().need(&one), one)));
            by_need.retain(|&(need, _)| need > 0.0);
            by_need.sort_by(|one, other| other.0.total_cmp(&one.0));
            let mut finished = by_need.into_iter().filter_map(|(_, one)| judge.finish(one));
            if let Some(puzzle) = finished.find(|puzzle| stock().add(puzzle)) {
                journal.append(&Entry(puzzle))?;
            }
        }
    });
    println!("{} puzzles in {}", stock().len(), options.out.display());
    outcomes.into_iter().collect()
}

/// Begins as people do: in the centre, and near it.
fn play(engine: &mut Engine, rule: Rule, random: &mut SmallRng) -> Result<Game> {
    let size = Size::default();
    let mut game = Game::new(Variant::new(rule, size, Opening::None)?);
    let from_centre = |at: &Point| {
        let lines = [at.column(), at.row()].map(|line| line.abs_diff(size.get() / 2));
        lines[0].max(lines[1])
    };
    for reach in [0, 1, 3] {
        let free = size.points().filter(|&at| game.board().get(at).is_none());
        let near = Vec::from_iter(free.filter(|at| from_centre(at) <= reach));
        if let Some(&at) = near.choose(random) {
            game.apply(&Action::Play(Move::Place(at)))?;
        }
    }
    // White is the stronger, or black's head start would end most games early.
    let black = random.random_range(1..=4);
    let levels = [black, black + random.random_range(0..=2)].map(Level::new);
    let (never, seed) = (Instant::now() + Duration::from_secs(60), random.random());
    while game.moves().len() < MOST_STONES
        && let Some(level) = levels[game.moves().len() % 2]
        && let Some(action @ Action::Play(Move::Place(_))) = engine.act(&game, level, never, seed)
    {
        game.apply(&action)?;
    }
    Ok(game)
}

fn sketches(
    judge: &mut Judge,
    game: &Game,
    [wants_threes, wants_defences]: [bool; 2],
    random: &mut SmallRng,
) -> Vec<Puzzle> {
    let stones = Vec::from_iter(game.moves().iter().filter_map(|played| played.point()));
    let mut lengths = Vec::from_iter(FEWEST_STONES..stones.len());
    lengths.shuffle(random);
    let mut found = Vec::new();
    for (tries, length) in lengths.into_iter().enumerate() {
        let mut sketch = |kind| judge.sketch(game.variant(), &stones[..length], kind);
        found.extend(sketch(Kind::Fours));
        if wants_threes && tries < TRIES_FOR_THREES {
            found.extend(sketch(Kind::Threes));
        }
        if wants_defences {
            found.extend(sketch(Kind::Defence));
        }
    }
    found
}

//! Tries the starting ratings out: the AI's levels solve the built-in puzzles against the judge.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use wuzi_engine::puzzle::{Judge, Kind, Puzzle, Ruling};
use wuzi_engine::{Engine, Level};
use wuzi_rules::{Action, Game, Move};

use crate::threads::Threads;

const LEVELS: [u8; 5] = [1, 2, 3, 4, 5];
/// The width of a row of the table, in rating points.
const BAND: u16 = 300;

#[derive(clap::Args)]
#[group(id = "trial")]
pub(crate) struct Options {
    /// Take only one puzzle in so many
    #[arg(long, default_value = "1")]
    every: std::num::NonZeroUsize,
}

pub(crate) fn run(options: &Options, threads: Threads) {
    let puzzles = Vec::from_iter(Puzzle::built_in().step_by(options.every.get()));
    let results = threads.split(&puzzles, |puzzles| {
        let (mut engine, mut judge) = (Engine::new(1 << 20), Judge::default());
        let mut trial = |puzzle| LEVELS.map(|level| solves(&mut engine, &mut judge, puzzle, level));
        Vec::from_iter(puzzles.iter().map(&mut trial))
    });
    let mut bands: BTreeMap<(bool, u16), Vec<_>> = BTreeMap::new();
    for (puzzle, solved) in puzzles.iter().zip(results.concat()) {
        let band = (puzzle.kind == Kind::Defence, puzzle.rating / BAND * BAND);
        bands.entry(band).or_default().push(solved);
    }
    println!("goal\trating\tpuzzles\tfailed by levels {LEVELS:?}");
    for ((is_defence, from), results) in bands {
        let failed = (0..LEVELS.len()).map(|level| {
            let count = results.iter().filter(|solved| !solved[level]).count();
            format!("\t{:.0}%", 100.0 * count as f32 / results.len() as f32)
        });
        let (goal, failed) = (
            if is_defence { "defend" } else { "win" },
            String::from_iter(failed),
        );
        println!("{goal}\t{from}\t{}{failed}", results.len());
    }
}

fn solves(engine: &mut Engine, judge: &mut Judge, puzzle: &Puzzle, level: u8) -> bool {
    let never = Instant::now() + Duration::from_secs(60);
    let mut line = Vec::new();
    loop {
        let moves = Vec::from_iter(puzzle.stones.iter().chain(&line).map(|&at| Move::Place(at)));
        let game = Game::from_moves(puzzle.variant, &moves).ok();
        let action = game.zip(Level::new(level));
        let action = action.and_then(|(game, level)| engine.act(&game, level, never, 1));
        let Some(Action::Play(Move::Place(at))) = action else {
            return false;
        };
        match judge.judge(puzzle, &line, at) {
            Ruling::GoOn { reply, .. } => line.extend([at, reply]),
            ruling => return ruling == Ruling::Solved,
        }
    }
}

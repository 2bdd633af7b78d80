//! The command line: the whole loop, and each of its steps alone.

use std::io::{stdin, stdout};
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use wuzi_engine::training::{Network, counting_weights};

use crate::episode::Episode;
use crate::files::{self, Journal};
use crate::threads::Threads;
use crate::{Tally, duel, fit, generations, puzzles, self_play};

/// Trains the engine's network on its own games.
#[derive(Parser)]
#[command(name = "wuzi-train")]
pub struct Trainer {
    #[command(subcommand)]
    task: Task,
    /// How many threads to work on, up to 1024
    #[arg(long, global = true, default_value_t)]
    threads: Threads,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Play, fit, match and keep the winner, again and again; goes on where it was stopped
    Run(generations::Options),
    /// Write the weights to start from: a plain count of the stones in each line
    Start {
        /// The weights file to write
        out: PathBuf,
    },
    /// Play games against itself, and append them to a file
    Play {
        /// The weights to play with
        weights: PathBuf,
        /// The file of games to append to
        out: PathBuf,
        #[command(flatten)]
        options: self_play::Options,
        /// The same seed gives the same games
        #[arg(long)]
        seed: u64,
    },
    /// Learn new weights from games
    Fit {
        /// The weights file to write
        out: PathBuf,
        /// Files of games
        #[arg(required = true)]
        games: Vec<PathBuf>,
        /// The weights to go on from, in place of random ones
        #[arg(long)]
        from: Option<PathBuf>,
        #[command(flatten)]
        options: fit::Options,
    },
    /// Play two files of weights against each other, until a sequential test decides
    Match {
        /// The weights whose score is reported
        first: PathBuf,
        /// Their opponent
        second: PathBuf,
        #[command(flatten)]
        options: duel::Options,
    },
    /// Mine puzzles from the engine's own games, and add them to a file
    Puzzles(puzzles::mine::Options),
    /// Let each level of the AI try the built-in puzzles, and print how often it fails, by rating
    TryPuzzles(puzzles::trial::Options),
    /// Speak the Gomocup protocol with the given weights, for a match against others
    Engine {
        /// A weights file
        weights: PathBuf,
    },
}

impl Trainer {
    /// Does what the command line asks.
    pub fn run(self) -> Result<()> {
        let network = |path: PathBuf| files::load_weights(&path).map(Network::new);
        match self.task {
            Task::Run(options) => generations::run(&options, self.threads),
            Task::Start { out } => files::replace(&out, &counting_weights().into_bytes()),
            Task::Play {
                weights,
                out,
                options,
                seed,
            } => {
                let network = network(weights)?;
                let (journal, _) = Journal::<Episode>::open(&out)?;
                self_play::play(&network, &options, seed, &journal, self.threads)
            }
            Task::Fit {
                out,
                games,
                from,
                options,
            } => {
                let from = from.as_deref().map(files::load_weights).transpose()?;
                let games = games.iter().map(|path| files::lines::<Episode>(path));
                let games = games.collect::<Result<Vec<_>>>()?.concat();
                let weights = fit::fit(from, games, &options, self.threads)?;
                files::replace(&out, &weights.into_bytes())
            }
            Task::Match {
                first,
                second,
                options,
            } => {
                let networks = [network(first)?, network(second)?];
                let tally = duel::play(&networks, &options, Tally::default(), None, self.threads)?;
                println!("{tally}; {}", options.sprt.describe(&tally));
                Ok(())
            }
            Task::Puzzles(options) => puzzles::mine::run(&options, self.threads),
            Task::TryPuzzles(options) => {
                puzzles::trial::run(&options, self.threads);
                Ok(())
            }
            Task::Engine { weights } => Ok(network(weights)?.serve(stdin().lock(), stdout())?),
        }
    }
}

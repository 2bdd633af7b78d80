//! The training loop. Its whole state is a folder, so it goes on wherever it was stopped.
//!
//! ```text
//! best.bin             the champion: the weights that won last
//! 0001/games.txt       the champion's games against itself
//! 0001/candidate.bin   the weights learnt from the latest games
//! 0001/match.txt       their games against the champion
//! 0001/result.txt      the score; written last, when the generation is done
//! ```

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use wuzi_engine::training::{Network, Weights};

use crate::duel::Pair;
use crate::episode::Episode;
use crate::files::{self, Journal};
use crate::threads::Threads;
use crate::{Tally, duel, fit, self_play};

const CHAMPION: &str = "best.bin";
const GAMES: &str = "games.txt";
const CANDIDATE: &str = "candidate.bin";
const MATCH: &str = "match.txt";
const RESULT: &str = "result.txt";

#[derive(clap::Args)]
#[group(id = "run")]
pub(crate) struct Options {
    /// The folder for games and weights; without a best.bin in it, the built-in weights start
    folder: PathBuf,
    /// End when this generation is done, in place of never
    #[arg(long)]
    generations: Option<u32>,
    /// How many of the latest games are learnt from; a million take about 1 GB of memory
    #[arg(long, default_value_t = 500_000)]
    window: usize,
    #[command(flatten)]
    self_play: self_play::Options,
    #[command(flatten)]
    fit: fit::Options,
    #[command(flatten)]
    duel: duel::Options,
}

pub(crate) fn run(options: &Options, threads: Threads) -> Result<()> {
    let _lock = lock(&options.folder)?;
    let champion = options.folder.join(CHAMPION);
    if !champion.exists() {
        files::replace(&champion, &Weights::built_in().into_bytes())?;
    }
    for number in 1..=options.generations.unwrap_or(u32::MAX) {
        let generation = Generation {
            number,
            options,
            threads,
        };
        if !generation.path(RESULT).exists() {
            generation.finish(&champion)?;
        }
    }
    Ok(())
}

/// Keeps a second trainer out of the folder, until this one ends in any way.
fn lock(folder: &Path) -> Result<File> {
    let file = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock")));
    let file = file.with_context(|| format!("cannot write in {}", folder.display()))?;
    file.try_lock()
        .with_context(|| format!("another trainer is using {}", folder.display()))?;
    Ok(file)
}

#[derive(Clone, Copy)]
struct Generation<'a> {
    number: u32,
    options: &'a Options,
    threads: Threads,
}

impl Generation<'_> {
    /// Does the steps that are left.
    fn finish(self, champion_path: &Path) -> Result<()> {
        fs::create_dir_all(self.path(""))
            .with_context(|| format!("cannot create {}", self.path("").display()))?;
        let champion = files::load_weights(champion_path)?;
        if !self.path(CANDIDATE).exists() {
            self.play(&champion)?;
            let (games, options) = (self.latest_games()?, &self.options.fit);
            let candidate = fit::fit(Some(champion.clone()), games, options, self.threads)?;
            files::replace(&self.path(CANDIDATE), &candidate.into_bytes())?;
        }
        let candidate = files::load_weights(&self.path(CANDIDATE))?;
        let tally = self.challenge([candidate.clone(), champion])?;
        let test = self.options.duel.sprt;
        if test.is_stronger(&tally) == Some(true) {
            files::replace(champion_path, &candidate.into_bytes())?;
        }
        let result = format!("{tally}; {}\n", test.describe(&tally));
        print!("generation {}: {result}", self.number);
        files::replace(&self.path(RESULT), result.as_bytes())
    }

    fn play(self, champion: &Weights) -> Result<()> {
        let (journal, played) = Journal::<Episode>::open(&self.path(GAMES))?;
        let left = self.options.self_play.less(played.len());
        let network = Network::new(champion.clone());
        self_play::play(&network, &left, rand::random(), &journal, self.threads)
    }

    fn latest_games(self) -> Result<Vec<String>> {
        let mut games = Vec::new();
        for number in (1..=self.number).rev() {
            let path = Self { number, ..self }.path(GAMES);
            // Old games may be deleted to save space.
            if games.len() < self.options.window && path.exists() {
                games.extend(files::lines::<Episode>(&path)?.into_iter().rev());
            }
        }
        games.truncate(self.options.window);
        Ok(games)
    }

    fn challenge(self, weights: [Weights; 2]) -> Result<Tally> {
        let (journal, played) = Journal::<Pair>::open(&self.path(MATCH))?;
        let mut tally = Tally::default();
        for line in played {
            tally.add(line.parse::<Pair>()?.0);
        }
        let (networks, options) = (weights.map(Network::new), &self.options.duel);
        duel::play(&networks, options, tally, Some(&journal), self.threads)
    }

    fn path(self, file: &str) -> PathBuf {
        let folder = format!("{:04}", self.number);
        self.options.folder.join(folder).join(file)
    }
}

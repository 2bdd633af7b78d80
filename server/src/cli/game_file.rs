//! Reads a file of games for a command, and says on stderr what was left out or guessed.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::Args;
use wuzi_rules::Size;
use wuzi_rules::record::{GameFile, MAX_FILE_BYTES, ReadError, Reading, Record, Warning};

/// Further bad games are only counted.
const FAULTS_SHOWN: usize = 100;

#[derive(Args)]
pub(super) struct Source {
    /// A game file of any format that Wuzi reads, or a list of moves; - is stdin
    file: PathBuf,
    /// The board of a file that states none [default: 15, or as large as the moves need]
    #[arg(long)]
    size: Option<Size>,
}

impl Source {
    /// Hands the sound games to `consume`, which reports to the tally those that it cannot take.
    pub(super) fn read<T>(
        &self,
        consume: impl FnOnce(&mut dyn Iterator<Item = Record>, &Tally) -> anyhow::Result<T>,
    ) -> anyhow::Result<(T, Tally)> {
        let name = if self.is_stdin() {
            "stdin".to_owned()
        } else {
            self.file.display().to_string()
        };
        let bytes = self
            .bytes()
            .with_context(|| format!("cannot read {name}"))?;
        let file_name = self
            .file
            .file_name()
            .unwrap_or_default()
            .display()
            .to_string();
        let file = GameFile::new(&bytes)
            .with_context(|| name.clone())?
            .named(&file_name);
        let tally = Tally {
            name,
            counts: Default::default(),
        };
        let outcome = consume(
            &mut file
                .readings(self.size)
                .filter_map(|reading| tally.note(reading)),
            &tally,
        )?;
        Ok((outcome, tally))
    }

    fn is_stdin(&self) -> bool {
        self.file.as_os_str() == "-"
    }

    fn bytes(&self) -> io::Result<Vec<u8>> {
        let source: Box<dyn Read> = match self.is_stdin() {
            true => Box::new(io::stdin()),
            false => Box::new(File::open(&self.file)?),
        };
        // One byte more than the limit, so that the reader can tell that it was passed. Only the
        // pages that are filled cost memory, whereas a buffer that grows is copied.
        let mut bytes = Vec::with_capacity(MAX_FILE_BYTES + 2);
        source
            .take(MAX_FILE_BYTES as u64 + 1)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

pub(super) struct Tally {
    name: String,
    counts: std::cell::RefCell<Counts>,
}

#[derive(Default)]
struct Counts {
    games: usize,
    faults: usize,
    /// Held back, since it is the command's own error if there is only one game.
    last_fault: Option<String>,
    /// The first of each kind, with its game, and how many games had that kind.
    warnings: Vec<(Warning, usize, usize)>,
}

impl Tally {
    pub(super) fn add_fault(&self, fault: impl Display) {
        let mut counts = self.counts.borrow_mut();
        counts.faults += 1;
        if counts.faults <= FAULTS_SHOWN
            && let Some(earlier) = counts.last_fault.replace(fault.to_string())
        {
            self.say(earlier);
        }
    }

    pub(super) fn say(&self, remark: impl Display) {
        eprintln!("wuzi: {}: {remark}", self.name);
    }

    /// Fails if a game was left out.
    pub(super) fn conclude(self) -> anyhow::Result<()> {
        let Counts {
            games,
            faults,
            last_fault,
            warnings,
        } = self.counts.take();
        for (warning, game, count) in warnings {
            match (games, count) {
                (1, _) => self.say(warning),
                (_, 1) => self.say(format_args!("game {game}: {warning}")),
                _ => self.say(format_args!(
                    "game {game} and {} more: {warning}",
                    count - 1
                )),
            }
        }
        let name = &self.name;
        match last_fault {
            None => Ok(()),
            Some(fault) if games == 1 => bail!("{name}: {fault}"),
            Some(fault) => {
                bail!("{name}: {fault}\nwuzi: {name}: {faults} of {games} games were left out")
            }
        }
    }

    fn note(&self, reading: Result<Reading, ReadError>) -> Option<Record> {
        self.counts.borrow_mut().games += 1;
        let reading = reading.inspect_err(|fault| self.add_fault(fault)).ok()?;
        let Counts {
            games, warnings, ..
        } = &mut *self.counts.borrow_mut();
        for warning in reading.warnings {
            match warnings
                .iter_mut()
                .find(|(known, ..)| known.kind == warning.kind)
            {
                Some((.., count)) => *count += 1,
                None => warnings.push((warning, *games, 1)),
            }
        }
        Some(reading.record)
    }
}

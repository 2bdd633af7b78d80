//! `wuzi collection`: games from elsewhere, for the explorer.

use std::io::{self, Write};

use anyhow::ensure;
use clap::Subcommand;
use indicatif::{ProgressBar, ProgressIterator, ProgressStyle};
use wuzi_rules::{Opening, Rule, Variant};

use super::game_file::Source;
use super::options::Database;
use crate::explorer::collections;

const NAME_LENGTH: usize = 60;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Import a file of games under a name; a collection of that name is replaced
    Add {
        /// What players see it as
        name: String,
        #[command(flatten)]
        source: Source,
        /// File every game under this rule, as for a file that states none
        #[arg(long)]
        rule: Option<Rule>,
        #[command(flatten)]
        database: Database,
    },
    /// Print the collections
    List(Database),
    /// Remove a collection
    Remove {
        name: String,
        #[command(flatten)]
        database: Database,
    },
}

pub(super) fn run(command: &Command) -> anyhow::Result<()> {
    let mut out = io::stdout();
    match command {
        Command::Add {
            name,
            source,
            rule,
            database,
        } => add(name, source, *rule, database),
        Command::List(database) => {
            for collection in collections::list(&mut *database.connect()?)? {
                writeln!(out, "{}: {} games", collection.name, collection.games)?;
            }
            Ok(())
        }
        Command::Remove { name, database } => {
            ensure!(
                collections::remove(&mut *database.connect()?, name)?,
                "there is no collection of that name"
            );
            Ok(writeln!(out, "removed {name}")?)
        }
    }
}

fn add(name: &str, source: &Source, rule: Option<Rule>, database: &Database) -> anyhow::Result<()> {
    ensure!(
        (1..=NAME_LENGTH).contains(&name.chars().count()) && !name.contains(char::is_control),
        "a collection's name is one line of 1 to {NAME_LENGTH} characters"
    );
    let mut sql = database.connect()?;
    let progress =
        ProgressBar::no_length().with_style(ProgressStyle::with_template("{pos} games")?);
    let ((read, added), tally) = source.read(|games, _| {
        let mut read = 0;
        let games = games.progress_with(progress).map(|mut record| {
            let changed =
                rule.and_then(|rule| Variant::new(rule, record.variant.size(), Opening::None).ok());
            (read, record.variant) = (read + 1, changed.unwrap_or(record.variant));
            record
        });
        let added = collections::import(&mut *sql, name, games)?;
        Ok((read, added))
    })?;
    if read > added {
        tally.say(format_args!(
            "left out, as called off, set up or empty: {}",
            read - added
        ));
    }
    if read > 0 {
        ensure!(added > 0, "no game is left, so nothing has changed");
        writeln!(io::stdout(), "{name}: {added} games")?;
    }
    tally.conclude()
}
